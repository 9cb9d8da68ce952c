"""Runs an edited source as the judge would. Only what passes here is called a repair."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, NamedTuple

from ..._errors import InputError
from ..._run.program import CompileError
from ..._run.source import Edit
from ..._trials.runner import OutOfTime
from ..._trials.trials import HasTime, Trial, Trials
from .. import sanitizers
from ..subject import Subject


class Examination(NamedTuple):
    """What an edited source has to pass."""

    failures: Sequence[Any]
    """The cases that the program fails, the first of them first."""
    essential: Sequence[Any]
    further: Iterator[Any]
    """The rest of a whole check, which is tried for as long as there is time."""
    most_seconds: float
    """A run may not take longer: to search everything is no repair of a wrong pruning."""


class Result(NamedTuple):
    passed: int = 0
    """The cases that it passed. It is 0 unless it passed all that it had to."""
    failure: Trial[Any] | None = None
    is_only_unclean: bool = False
    """Whether its answers were right, and undefined behaviour is left."""


def examine(
    subject: Subject,
    edits: Sequence[Edit],
    original: Trials[Any],
    examination: Examination,
    has_time: HasTime,
) -> Result:
    runner = original.runner.with_workers(subject.program.workers)
    try:
        edited, alarm = sanitizers.examine(subject.program, runner, examination.failures[0], edits)
        trials = Trials(original.puzzle, edited, runner)
        failure = _first_failure(
            trials, dict.fromkeys([*examination.failures, *examination.essential]), lambda: True
        )
        if failure or alarm:
            return Result(failure=failure, is_only_unclean=not failure)
        with suppress(OutOfTime):
            failure = _first_failure(trials, trials.rehearsed(examination.further), has_time)
    except (CompileError, InputError):
        return Result()
    is_quick = all(trial.run.seconds <= examination.most_seconds for trial in trials.seen.values())
    return Result(len(trials.seen) if is_quick and not failure else 0, failure)


def _first_failure(trials: Trials[Any], cases: Iterable[Any], has_time: HasTime) -> Trial[Any] | None:
    with closing(trials.run(cases, has_time)) as results:
        return next((trial for trial in results if trial.verdict != "passed"), None)
