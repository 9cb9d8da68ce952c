"""What the judge would say of a run whose answer is right."""

from collections.abc import Iterator
from typing import Any

from .._messages import Message
from .._puzzles.base import Puzzle
from .._run.program import Habit, Run

_MEMORY = 512 << 20


def excesses(puzzle: Puzzle[Any], allowance: tuple[int, int], run: Run) -> Iterator[Habit]:
    """The judge has limits only for the rules that it sets."""
    if puzzle.judges_seconds is None or run.failure:
        return
    limit = puzzle.judges_seconds * allowance[0] + allowance[1]
    if run.seconds > limit:
        yield Habit(Message("too-slow", seconds=run.seconds, limit=limit), "time-limit")
    if run.memory > _MEMORY:
        yield Habit(Message("too-much-memory", memory=run.memory >> 20, limit=_MEMORY >> 20), "runtime-error")
