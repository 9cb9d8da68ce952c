"""One run of an instrumented copy: what is asked of it, and what comes back."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from .._mutation.mutant import Patch
from .bounds import Bound
from .trace import Trace


class Layout(IntEnum):
    """How a program holds a board."""

    FLAT = -1
    FROM_ZERO = 0
    FROM_ONE = 1


class Focus(NamedTuple):
    """What a run is to record."""

    sites: Sequence[int] = ()
    side: int = 0
    layout: Layout = Layout.FROM_ZERO
    is_timed: bool = False
    """Whether Python counts microseconds and not blocks, since one of its calls may do any amount of work."""


class Cut(NamedTuple):
    """Lowers the bounds of a search, so that it plays a smaller game."""

    bounds: tuple[Bound, ...] = ()
    moves: int = 0
    """How many fewer it makes."""
    piece_bounds: tuple[Bound, ...] = ()
    pieces: int = 0
    """How many it is left with."""

    def amounts(self) -> dict[Bound, int]:
        fewer_pieces = {bound: max(0, (bound.rounds or 0) - self.pieces) for bound in self.piece_bounds}
        return {bound: self._amount(bound) for bound in self.bounds} | fewer_pieces

    def _amount(self, bound: Bound) -> int:
        if bound.level:
            # The loop of a move that is cut runs once, and the statement that makes it not at all.
            return (bound.rounds or 2) - 1 if bound.level <= self.moves else 0
        # Each move less takes two bits from the number of plays.
        return 2 * self.moves if bound.counts_plays else self.moves


class Schedule(NamedTuple):
    """Steers a search, by passing over rounds of the loops that make its choices.

    The first of them to start runs only round `first[0]`, the one that starts within that round only round
    `first[1]`, and so on. The next runs the rounds of `then`, and any further one runs them all. The rounds
    of a choice that is written out are its statements.
    """

    choices: tuple[int, ...] = ()
    first: tuple[int, ...] = ()
    then: tuple[int, ...] = ()
    """In ascending order."""


class Job(NamedTuple):
    case: Any
    fuel: int
    """The most blocks that it may enter."""
    cut: Cut = Cut()
    schedule: Schedule = Schedule()
    focus: Focus = Focus()
    patches: tuple[Patch, ...] = ()

    def patched(self, patches: Sequence[Patch]) -> "Job":
        return self._replace(patches=(*self.patches, *patches))


class Observation(NamedTuple):
    ending: Literal["answered", "failed", "spent"]
    answer: str | None
    trace: Trace

    @property
    def work(self) -> int:
        return sum(self.trace.counts)

    @property
    def number(self) -> int | None:
        """The answer, if it is an integer."""
        return int(self.answer) if self.answer and self.answer.removeprefix("-").isdecimal() else None
