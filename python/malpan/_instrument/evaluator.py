"""Runs jobs on an instrumented copy of a program, builds that anew for new mutants, and counts the cost."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial

from tree_sitter import Node

from .._errors import InputError
from .._mutation.mutant import Mutant, Patch, Span
from .._mutation.safety import is_safe, plumbing
from .._run.program import CompileError
from .._source.code import Code
from .._trials.runner import Runner
from .bounds import Bound, find_bounds
from .copies import Instrumented, Rewritten, Switched
from .cpp import CppProbes
from .harness import Harness
from .java import JavaProbes
from .javascript import JavaScriptProbes
from .job import Job, Observation
from .probes import Probes
from .python import PythonProbes
from .subject import Subject

_log = logging.getLogger("malpan")
_PROBES: dict[str, Callable[[Code, bool], Probes]] = {
    "python": PythonProbes,
    "cpp": CppProbes,
    "java": JavaProbes,
    "javascript": JavaScriptProbes,
}
_MOST_SITES = _MOST_MUTANTS = 4000
"""They must fit into the recorders' arrays."""
_BLOCKS_A_RUN = {"python": 6_000}
_COMPILED_BLOCKS_A_RUN = 300_000
"""So many blocks take about as long as it takes to start a job."""


class Evaluator:
    probes: Probes
    bounds: list[Bound]

    def __init__(self, subject: Subject, runner: Runner, output_file: str) -> None:
        """Nothing works before `build`. `output_file` is where the program writes, if it does not print."""
        self.subject, self.code = subject, subject.code
        self._runner, self._output_file = runner, output_file
        self._harness: Harness | None = None
        self._observed: dict[Job, Observation] = {}
        self._allowed: dict[Patch, bool] = {}
        self._refused: set[Patch] = set()
        self.short_run = _BLOCKS_A_RUN.get(self.code.grammar, _COMPILED_BLOCKS_A_RUN)
        """The unit in which fuel is given out, so that an allowance takes as long in every language."""
        self.runs = 0
        self.spent = 0.0
        """In short runs."""

    def build(self, depth: int | None, cancelled: threading.Event) -> bool:
        """Makes the first copy, and says whether it could.

        With a `depth`, the copy notes boards and can be cut from that many moves. Without, it can be steered.
        """
        with suppress(RecursionError):
            self.probes = _PROBES[self.code.grammar](self.code, depth is not None)
            self.bounds = [] if depth is None else find_bounds(self.code, depth)
            return len(self.code.block_of) < _MOST_SITES and self._rebuild((), cancelled)
        return False

    def _rebuild(self, patches: Sequence[Patch], cancelled: threading.Event) -> bool:
        program = self.subject.program
        copy: Instrumented
        try:
            if isinstance(self.probes, PythonProbes):
                copy = Rewritten(program, self.probes, cancelled)
            else:
                copy = Switched(program, self.probes, self.bounds, patches, cancelled)
        except (CompileError, InputError) as error:  # C is built as C++, whose compiler may be missing.
            _log.debug("the instrumented copy does not build: %s", error)
            return False
        self.close()
        self._harness = Harness(copy, self._runner, self._output_file)
        return True

    def close(self) -> None:
        if self._harness:
            self._harness.close()

    @property
    def copy(self) -> Instrumented:
        assert self._harness
        return self._harness.copy

    def load(self, mutants: Sequence[Mutant], applied: Sequence[Patch]) -> list[Mutant]:
        """Makes mutants ready to run beside the `applied` patches. Returns those that can, the cheapest first."""
        distinct: dict[tuple[Patch, ...], Mutant] = {}
        for mutant in sorted(mutants, key=lambda mutant: mutant.cost):
            if all(
                self._is_allowed(patch) and not any(map(patch.clashes, applied)) for patch in mutant.patches
            ):
                distinct.setdefault(mutant.patches, mutant)
        mutants = list(distinct.values())[:_MOST_MUTANTS]
        wanted = [*applied, *(patch for mutant in mutants for patch in mutant.patches)]
        if not all(patch.switch in self._refused or self.copy.has(patch) for patch in wanted):
            self._runner.alone(partial(self._rebuild, [p for p in wanted if p.switch not in self._refused]))
            self._refused.update(patch.switch for patch in wanted if not self.copy.has(patch))
        if not all(map(self.copy.has, applied)):
            return []
        return [mutant for mutant in mutants if all(map(self.copy.has, mutant.patches))]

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
        """No job is run twice."""
        assert self._harness
        new = [job for job in dict.fromkeys(jobs) if job not in self._observed]
        for job, observation in zip(new, self._harness.run(new), strict=True):
            self._observed[job] = observation
            self.runs += 1
            self.spent += 1 + observation.work / self.short_run
        return [self._observed[job] for job in jobs]

    def run_one(self, job: Job) -> Observation:
        return self.run([job])[0]

    def entered(self, observation: Observation) -> dict[Node, int]:
        """How often a run has entered each block that it came to."""
        pairs = zip(self.code.blocks, observation.trace.counts, strict=False)
        return {block: count for block, count in pairs if count}
