"""What the passes work with. None of it tells what another pass has found."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic

from .._cases.puzzle import Case
from .._cases.space import CaseSpace
from .._cases.stream import case_stream
from .._errors import InputError
from .._instrument.evaluator import Evaluator
from .._instrument.subject import Subject
from .._puzzles import examiner_for
from .._puzzles.examiner import Examiner
from .._run.executable import SourceProgram
from .._run.function import Function
from .._run.opening import open_program
from .._run.program import CompileError
from .._trials.trials import Trial, Trials

_MOST_FAILURES = 6
"""Those of one program mostly have one cause, so more add only runs."""


@dataclass(frozen=True)
class Context(Generic[Case]):
    space: CaseSpace[Case]
    trials: Trials[Case]
    seed: int
    may_shrink: bool
    """A case of the user's own stays as it is."""
    most_seconds: float
    """What the judge would surely not wait for."""
    subject: Subject | None
    """There is none for a command, for a language without a grammar, or for a function without a source."""
    _evaluator: Evaluator | None
    _built: Future[bool] | None

    def untried(self) -> Iterator[Case]:
        return (case for case in case_stream(self.space, self.seed) if case not in self.trials.seen)

    @property
    def evaluator(self) -> Evaluator | None:
        """The evaluator of the instrumented copy, once that has been built."""
        return self._evaluator if self._built and self.trials.runner.wait(self._built) else None

    @cached_property
    def _examiner(self) -> Examiner[Case] | None:
        evaluator = self.evaluator
        return examiner_for(self.space)(self.space, evaluator, self.seed) if evaluator else None

    def examiner(self, failure: Trial[Case]) -> Examiner[Case] | None:
        """The examiner of the program's parts.

        There is none if a function, once it is written out as a program, does not fail alike.
        """
        if self.subject and isinstance(self.trials.program, Function):
            alone = self.run_alone(failure)
            if (alone.verdict, alone.run.answer) != (failure.verdict, failure.run.answer):
                return None
        return self._examiner

    def run_alone(self, failure: Trial[Case]) -> Trial[Case]:
        """The same case, in a process of the subject's own."""
        assert self.subject
        run = self.trials.runner.with_workers(1).alone(partial(self.subject.program.run, failure.case))
        return failure._replace(run=run)

    def failures(self, failure: Trial[Case]) -> tuple[Case, ...]:
        """Its case, and a few others that failed alike, the smallest first."""
        alike = (
            trial.case for trial in self.trials.having(failure.verdict) if self.space.is_modelled(trial.case)
        )
        return tuple(dict.fromkeys([failure.case, *alike]))[:_MOST_FAILURES]

    @property
    def runs(self) -> tuple[int, int]:
        """How many runs there have been of the program, and of its instrumented copy."""
        return len(self.trials.seen), self._evaluator.runs if self._evaluator else 0


@contextmanager
def open_context(
    space: CaseSpace[Case],
    trials: Trials[Case],
    seed: int,
    may_shrink: bool,
    most_seconds: float,
    time_limit: float,
) -> Iterator[Context[Case]]:
    """The instrumented copy takes seconds to build, so that begins at once."""
    with ExitStack() as stack:
        subject = _subject(trials, time_limit, stack)
        evaluator = built = None
        if subject:
            output_file = next(filter(None, (trial.run.output_file for trial in trials.seen.values())), "")
            evaluator = Evaluator(subject, trials.runner.with_workers(subject.program.workers), output_file)
            stack.callback(evaluator.close)
            pool, cancelled = stack.enter_context(ThreadPoolExecutor(1)), threading.Event()
            stack.callback(cancelled.set)
            examiner = examiner_for(space)
            built = pool.submit(evaluator.build, cancelled, examiner.depth(space), examiner.watches_boards)
        yield Context(space, trials, seed, may_shrink, most_seconds, subject, evaluator, built)


def _subject(trials: Trials[Any], time_limit: float, stack: ExitStack) -> Subject | None:
    program = trials.program
    if isinstance(program, SourceProgram):
        return Subject(program) if program.project.source.grammar else None
    if isinstance(program, Function) and program.script:
        with suppress(CompileError, InputError):
            written = stack.enter_context(open_program(program.script.text, None, trials.puzzle, time_limit))
            assert isinstance(written, SourceProgram)
            return Subject(written, program.script.excerpts)
    return None
