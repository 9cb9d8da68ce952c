"""What the phases of an explanation work with, and what they have found so far."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import islice
from typing import Any, Generic

from .._cases.puzzle import Case
from .._cases.space import BoardSpace, CaseSpace
from .._cases.stream import cases, essential_count
from .._errors import InputError
from .._explain import sanitizers
from .._explain.analyst import Analyst
from .._explain.experiments import Experiments
from .._explain.fit import Fitting
from .._explain.repair.mending import Mending
from .._explain.repair.proof import Examination
from .._explain.tiles.analyst import TilesAnalyst
from .._explain.yut.analyst import YutAnalyst
from .._instrument.subject import Subject
from .._native import Change
from .._run.executable import SourceProgram
from .._run.function import Function
from .._run.opening import open_program
from .._run.program import CompileError
from .._trials.budget import Budget
from .._trials.shrink import Shrinker
from .._trials.trials import Trial, Trials
from .._values.finding import Finding
from . import judge
from .settings import Settings

_MOST_FAILURES_RETRIED = 6


def _analyst(space: CaseSpace[Any]) -> Analyst[Any]:
    return TilesAnalyst(space) if isinstance(space, BoardSpace) else YutAnalyst(space)


class Inquiry(Generic[Case]):
    def __init__(
        self,
        space: CaseSpace[Case],
        trials: Trials[Case],
        failure: Trial[Case],
        untried: Iterator[Case],
        settings: Settings,
    ) -> None:
        self.space, self.trials, self.untried, self.settings = space, trials, untried, settings
        self.failure = self.first_failure = failure
        self.analyst = _analyst(space)
        self.budget = Budget(trials)
        self.fitting = Fitting(space, trials, self.budget, settings.seed)
        self.resources = ExitStack()
        """What must be closed when the inquiry ends."""
        self.sample: list[Trial[Case]] = []
        """The trials that were chosen with no thought of this program."""
        self.findings: list[Finding] = []
        self.mending: Mending | None = None
        self.is_partial = False
        self.is_closed = False
        self._building: tuple[Experiments, Future[bool]] | None = None

    def close(self, findings: Sequence[Finding | None] = ()) -> None:
        self.findings += filter(None, findings)
        self.is_closed = True

    def shrink(self, share: float, shown: Change | None = None, avoided: Sequence[Change] = ()) -> None:
        if self.settings.inputs:
            return
        shrinker = Shrinker(self.space, self.trials, self.failure, self.budget.share(share), shown, avoided)
        try:
            shrinker.shrink(self.untried)
        finally:
            self.failure = shrinker.best

    @cached_property
    def subject(self) -> Subject | None:
        """There is none for a command, for a language without a grammar, or for a function without a
        source."""
        program = self.trials.program
        if isinstance(program, SourceProgram):
            return Subject(program) if program.project.source.grammar else None
        if isinstance(program, Function) and program.script:
            with suppress(CompileError, InputError):
                opening = open_program(program.script.text, None, self.space.puzzle, self.settings.time_limit)
                written = self.resources.enter_context(opening)
                assert isinstance(written, SourceProgram)
                return Subject(written, program.script.excerpts)
        return None

    def start_building(self) -> None:
        """The copy for experiments takes seconds to build, and is not needed until later."""
        if self.subject:
            experiments = Experiments(self.subject, self.analyst.referee, self.trials, self.settings.seed)
            pool, cancelled = self.resources.enter_context(ThreadPoolExecutor(1)), threading.Event()
            self.resources.callback(cancelled.set)
            self.resources.callback(experiments.close)
            self._building = experiments, pool.submit(experiments.build, cancelled)

    @cached_property
    def experiments(self) -> Experiments | None:
        if self._building is None:
            return None
        experiments, built = self._building
        return experiments if self.trials.runner.wait(built) else None

    @cached_property
    def alarm(self) -> sanitizers.Alarm | None:
        if self.subject and sanitizers.has_sanitizers(self.subject.program):
            with suppress(CompileError):
                examined = sanitizers.examine(self.subject.program, self.trials.runner, self.failure)
                return examined.report or next(iter(examined.warnings), None)
        return None

    def tell_alarm(self) -> None:
        if self.subject and self.alarm:
            self.findings.append(self.alarm.finding(self.subject))

    def examination(self) -> Examination:
        """A whole check, after the cases that the program is known to fail."""
        failures = [self.first_failure, self.failure, *self.trials.having(self.failure.verdict)]
        stream = cases(self.space, self.settings.seed)
        essential = list(islice(stream, essential_count(self.space, self.settings.seed)))
        further = islice(stream, max(0, self.settings.whole_runs - len(essential)))
        slowest = max(trial.run.seconds for trial in self.trials.seen.values())
        most_seconds = max(2 * slowest, judge.clearly_over(self.trials))
        return Examination(failures[:_MOST_FAILURES_RETRIED], essential, further, most_seconds)
