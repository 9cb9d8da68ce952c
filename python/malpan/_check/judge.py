"""What the judge would say of a program whose answers are right."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._messages import Message
from .._run.program import Habit
from .._trials.trials import Trial, Trials

_MEGABYTES = 512
_CLEARLY_OVER = 2
"""Times are this machine's. Only one that is this many times the limit would surely be too long at the judge.
"""
_NEAR = 0.8
"""From this share of the limit on, a time is worth knowing."""


class Objection(NamedTuple):
    habit: Habit
    trial: Trial[Any]
    """The first that showed it."""


def time_limit(trials: Trials[Any]) -> float | None:
    """The seconds that the judge allows the program. It has limits only for the rules that it sets."""
    seconds, allowance = trials.puzzle.judges_seconds, trials.program.allowance
    return None if seconds is None else seconds * allowance.time_factor + allowance.extra_seconds


def clearly_over(trials: Trials[Any]) -> float:
    return _CLEARLY_OVER * (time_limit(trials) or math.inf)


def objections(trials: Trials[Any]) -> list[Objection]:
    """Each habit that the runs so far have shown, then their excesses of time and memory."""
    found: dict[Message, Objection] = {}
    for trial in trials.seen.values():
        for habit in trial.run.habits:
            found.setdefault(habit.message, Objection(habit, trial))
    return [*found.values(), *_excesses(trials)]


def _excesses(trials: Trials[Any]) -> Iterator[Objection]:
    limit = time_limit(trials)
    finished = [trial for trial in trials.seen.values() if not trial.run.failure]
    if limit is None or not finished:
        return
    slowest = max(finished, key=lambda trial: trial.run.seconds)
    seconds = slowest.run.seconds
    if seconds > _CLEARLY_OVER * limit and all(trial.verdict == "passed" for trial in trials.seen.values()):
        # Other work on the machine adds a little even to CPU time.
        seconds = min(seconds, trials.run_again(slowest.case).seconds)
    if seconds > _CLEARLY_OVER * limit:
        yield Objection(Habit(Message("too-slow", seconds=seconds, limit=limit), "time-limit"), slowest)
    elif seconds > _NEAR * limit:
        key = "over-time-limit" if seconds > limit else "near-time-limit"
        yield Objection(Habit(Message(key, seconds=seconds, limit=limit), None), slowest)
    allowance = trials.program.allowance
    allowed = _MEGABYTES * allowance.memory_factor + allowance.extra_megabytes
    largest = max(finished, key=lambda trial: trial.run.memory)
    if (used := largest.run.memory >> 20) > allowed:
        yield Objection(
            Habit(Message("too-much-memory", memory=used, limit=allowed), "runtime-error"), largest
        )
