"""Runs jobs on an instrumented copy of a program, builds another for new mutants, and counts the cost."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cached_property, partial

from tree_sitter import Node

from .._errors import InputError
from .._mutation.mutant import Mutant, Patch, Span, patches_of
from .._mutation.safety import is_safe, plumbing
from .._run.program import CompileError
from .._source.code import Code
from .._trials.runner import Runner
from .bounds import Bound, find_bounds, find_nest, find_piece_bounds
from .copies import Instrumented, Rewritten, Switched
from .cpp import CppInstrumentation
from .harness import Harness
from .instrumentation import Instrumentation
from .java import JavaInstrumentation
from .javascript import JavaScriptInstrumentation
from .job import Job, Observation
from .python import PythonInstrumentation
from .subject import Subject

_log = logging.getLogger("malpan")
_INSTRUMENTATIONS: dict[str, Callable[[Code, bool], Instrumentation]] = {
    "python": PythonInstrumentation,
    "cpp": CppInstrumentation,
    "java": JavaInstrumentation,
    "javascript": JavaScriptInstrumentation,
}
_MOST_SITES = _MOST_MUTANTS = 4000
"""They must fit into the recorders' arrays."""
_BLOCKS_A_RUN = {"python": 6_000, "javascript": 15_000}
_COMPILED_BLOCKS_A_RUN = 300_000
"""So many blocks take about as long as it takes to start a job."""


class Evaluator:
    instrumentation: Instrumentation
    bounds: list[Bound]
    nest: list[Bound]
    piece_bounds: list[Bound]

    def __init__(self, subject: Subject, runner: Runner, output_file: str) -> None:
        """Nothing works before `build`. `output_file` is where the program writes, if it does not print."""
        self.subject, self.code = subject, subject.code
        self._runner, self._output_file = runner, output_file
        self._copies: list[Instrumented] = []
        self._harness: Harness | None = None
        self._observed: dict[Job, Observation] = {}
        self._allowed: dict[Patch, bool] = {}
        self._refused: set[Patch] = set()
        self.short_run = _BLOCKS_A_RUN.get(self.code.grammar, _COMPILED_BLOCKS_A_RUN)
        """The unit in which fuel is given out, so that an allowance takes as long in every language."""
        self.runs = 0
        self.spent = 0.0
        """In short runs."""

    def build(
        self, cancelled: threading.Event, depth: int | None = None, is_for_boards: bool = False
    ) -> bool:
        """Makes the first copy, and says whether it could.

        With the `depth` of a whole game, it can be cut. It either notes boards or can be steered.
        """
        with suppress(RecursionError):
            self.instrumentation = _INSTRUMENTATIONS[self.code.grammar](self.code, is_for_boards)
            self.bounds = [] if depth is None else find_bounds(self.code, depth)
            self.nest = find_nest(self.code, self.bounds) if is_for_boards else []
            self.piece_bounds = [] if is_for_boards else list(find_piece_bounds(self.code))
            return len(self.code.block_of) < _MOST_SITES and self._add_copy((), cancelled)
        return False

    def _add_copy(self, patches: Sequence[Patch], cancelled: threading.Event) -> bool:
        program, began = self.subject.program, time.monotonic()
        try:
            if isinstance(self.instrumentation, PythonInstrumentation):
                self._copies.append(Rewritten(program, self.instrumentation, cancelled))
            else:
                bounds = [*self.bounds, *self.nest, *self.piece_bounds]
                self._copies.append(Switched(program, self.instrumentation, bounds, patches, cancelled))
        except (CompileError, InputError) as error:  # C is built as C++, whose compiler may be missing.
            _log.debug("the instrumented copy does not build: %s", error)
            return False
        _log.debug("a copy with %d patches was built in %.2f s", len(patches), time.monotonic() - began)
        return True

    def close(self) -> None:
        if self._harness:
            self._harness.close()

    @property
    def units(self) -> list[Node]:
        """The nodes whose work a trace counts."""
        return self._copies[0].units

    def _copy_with(self, patches: Collection[Patch]) -> Instrumented | None:
        """The one that is running, if that will do."""
        copies = [*([self._harness.copy] if self._harness else []), *self._copies]
        return next((copy for copy in copies if all(map(copy.has, patches))), None)

    def load(self, mutants: Sequence[Mutant], applied: Sequence[Patch]) -> list[Mutant]:
        """Makes mutants ready to run beside the `applied` patches, and with each other.

        Returns those that can be, the cheapest first.
        """
        distinct: dict[tuple[Patch, ...], Mutant] = {}
        for mutant in sorted(mutants, key=lambda mutant: mutant.cost):
            if all(
                self._is_allowed(patch) and not any(map(patch.clashes, applied)) for patch in mutant.patches
            ):
                distinct.setdefault(mutant.patches, mutant)
        mutants = list(distinct.values())[:_MOST_MUTANTS]
        wanted = [patch for patch in (*applied, *patches_of(mutants)) if patch.switch not in self._refused]
        if not (copy := self._copy_with(wanted)):
            self._runner.alone(partial(self._add_copy, wanted))
            copy = self._copies[-1]
            self._refused.update(
                patch.switch for patch in wanted if patch not in applied and not copy.has(patch)
            )
        return [mutant for mutant in mutants if all(map(copy.has, (*applied, *mutant.patches)))]

    def _is_allowed(self, patch: Patch) -> bool:
        if patch not in self._allowed:
            is_users = self.subject.is_users(*patch.host.byte_range)
            self._allowed[patch] = is_users and is_safe(self.code, patch, self._untouchable)
        return self._allowed[patch]

    @cached_property
    def _untouchable(self) -> list[Span]:
        """The plumbing, and the edits that keep a copy from the user's files."""
        return [
            *plumbing(self.code),
            *(Span(edit.start, edit.end) for edit in self.subject.program.project.edits),
        ]

    def run(self, jobs: Sequence[Job]) -> list[Observation]:
        """Runs jobs, and gives what was seen of each. No job is run twice."""
        new = [job for job in dict.fromkeys(jobs) if job not in self._observed]
        for job, observation in zip(new, self._harness_for(new).run(new) if new else (), strict=True):
            self._observed[job] = observation
            self.runs += 1
            self.spent += 1 + observation.work / self.short_run
        return [self._observed[job] for job in jobs]

    def _harness_for(self, jobs: Sequence[Job]) -> Harness:
        copy = self._copy_with({patch for job in jobs for patch in job.patches})
        assert copy, "they were loaded together"
        if self._harness is None or self._harness.copy is not copy:
            self.close()
            self._harness = Harness(copy, self._runner, self._output_file)
        return self._harness

    def run_one(self, job: Job) -> Observation:
        return self.run([job])[0]

    def run_again(self, job: Job) -> Observation:
        """Runs a job anew, on the copy that ran last.

        A variable without a value may hold another there than in the first.
        """
        self._observed.pop(job, None)
        return self.run_one(job)

    def entered(self, observation: Observation) -> dict[Node, int]:
        """How often a run has entered each block that it came to."""
        pairs = zip(self.code.blocks, observation.trace.counts, strict=False)
        return {block: count for block, count in pairs if count}
