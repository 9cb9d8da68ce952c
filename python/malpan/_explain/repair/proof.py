"""Runs an edited source as the judge would. Only what passes here is called a repair."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, NamedTuple

from ..._errors import InputError
from ..._instrument.subject import Subject
from ..._run.program import CompileError
from ..._source.source import Edit
from ..._trials.runner import OutOfTime
from ..._trials.trials import HasTime, Trial, Trials
from .. import sanitizers


class Examination(NamedTuple):
    """What an edited source has to pass."""

    failures: Sequence[Trial[Any]]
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
    has_right_answers: bool = False
    """If it has and did not pass, it is too slow or not clean, and a rival edit would fare no better."""


def examine(
    subject: Subject,
    edits: Sequence[Edit],
    original: Trials[Any],
    examination: Examination,
    has_time: HasTime,
) -> Result:
    runner = original.runner.with_workers(subject.program.workers)
    try:
        edited, report, warnings = sanitizers.examine(subject.program, runner, examination.failures[0], edits)
        alarm = report or sanitizers.adds_warning(subject.program, runner, warnings)
        trials = Trials(original.puzzle, edited, runner)
        first_cases = dict.fromkeys([*(trial.case for trial in examination.failures), *examination.essential])
        failure = _first_failure(trials, first_cases, lambda: True, examination.most_seconds)
        if not failure and not alarm:
            with suppress(OutOfTime):
                further = trials.rehearsed(examination.further)
                failure = _first_failure(trials, further, has_time, examination.most_seconds)
    except (CompileError, InputError):
        return Result()
    if failure and failure.verdict not in ("passed", "time-limit"):
        return Result(failure=failure)
    return Result(0 if failure or alarm else len(trials.seen), has_right_answers=True)


def _first_failure(
    trials: Trials[Any], cases: Iterable[Any], has_time: HasTime, most_seconds: float
) -> Trial[Any] | None:
    with closing(trials.run(cases, has_time)) as results:
        failures = (
            trial for trial in results if trial.verdict != "passed" or trial.run.seconds > most_seconds
        )
        return next(failures, None)
