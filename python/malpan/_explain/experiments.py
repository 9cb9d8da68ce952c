"""All that is needed to run edited copies of one program: its mutants, and the bench that tests them."""

import threading
from contextlib import ExitStack, closing
from functools import cached_property
from typing import Any

from .._errors import InputError
from .._instrument.bounds import limits
from .._instrument.copies import Instrumented
from .._instrument.harness import Harness, instrument
from .._instrument.subject import Subject
from .._mutation.catalogue import mutants
from .._mutation.mutant import Mutant
from .._mutation.statements import initialised
from .._run.program import CompileError
from .._source.code import function_of
from .._source.syntax import lines_of
from .._trials.trials import Trials
from .moves.bench import Bench
from .moves.referee import Referee


class Experiments:
    def __init__(self, subject: Subject, referee: Referee[Any], trials: Trials[Any], seed: int) -> None:
        self.subject, self.code, self._referee, self._trials, self._seed = (
            subject,
            subject.code,
            referee,
            trials,
            seed,
        )
        self._numbers = referee.whole.numbers
        self._limits = limits(self.code, self._numbers)
        self._copy: Instrumented | None = None
        self.mutants: list[Mutant] = []
        self._resources = ExitStack()

    def close(self) -> None:
        self._resources.close()

    def build(self, cancelled: threading.Event) -> bool:
        """Says whether there is a copy. Nothing else works without one."""
        subject, has_pieces = self.subject, self._referee.whole.is_yut
        try:
            made = mutants(self.code, subject.program.project.edits, self._numbers, has_pieces)
            made = [
                own for own in made if all(subject.is_users(*patch.host.byte_range) for patch in own.patches)
            ]
            patches = [patch for mutant in made for patch in mutant.patches]
            self._copy = copy = instrument(
                subject.program, self.code, not has_pieces, self._limits, patches, cancelled
            )
        except (
            CompileError,
            InputError,
            RecursionError,
        ):  # C is built as C++, whose compiler may be missing.
            return False
        self.mutants = [mutant for mutant in made if copy and all(map(copy.has, mutant.patches))]
        return copy is not None

    def initialise(self, variable: str, line: int) -> bool:
        """Has every test set this variable of the function around that line, and says whether it can."""
        for statement in self.code.block_of:
            function = function_of(statement)
            if (
                function
                and lines_of(function).holds(line)
                and initialised(statement, variable) in self.mutants
            ):
                self.bench.given = initialised(statement, variable).patches
                return True
        return False

    @cached_property
    def harness(self) -> Harness:
        assert self._copy
        output_file = next(filter(None, (trial.run.output_file for trial in self._trials.seen.values())), "")
        runner = self._trials.runner.with_workers(self.subject.program.workers)
        return self._resources.enter_context(closing(Harness(self._copy, runner, output_file)))

    @cached_property
    def bench(self) -> Bench:
        failures = [
            trial.case
            for verdict in ("wrong-answer", "runtime-error")
            for trial in self._trials.having(verdict)
        ]
        return Bench(self.harness, self._referee, self._limits, failures, self._seed)
