"""What was seen of a run.

The recorders write 32-bit integers. A record is a site, the depth of calls, the length of what follows,
and that. A length of -1 repeats the last record's content.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from .._values.place import Lines, Place

MOST_BYTES = 192 << 20
"""A recorder gives up past this."""
SHORT = 24
"""Up to this many lines are worth pointing to as a whole."""


class BoardFocus(NamedTuple):
    """At most statements, each variable that holds a grid is noted: a number for the variable, and then the
    square of cells from row and column `offset`."""

    side: int
    offset: int = 0

    @property
    def settings(self) -> tuple[int, int]:
        return self.side, self.offset


class NumberFocus:
    """Whenever a recursive function is entered, the line that called it is noted, then each integer in sight
    and the sum of each short list."""

    settings = (0, 0)
    """To a recorder, no side means numbers."""


Focus: TypeAlias = BoardFocus | NumberFocus


class Function(NamedTuple):
    name: str
    lines: Lines
    is_in_source: bool = True
    """A checked function may call one from another file or cell."""

    def at(self, lines: Lines) -> Place:
        return Place(lines, self.name, self.is_in_source)

    def top(self) -> Place:
        return self.at(Lines(self.lines.first, min(self.lines.last, self.lines.first + SHORT - 1)))


class Loop(NamedTuple):
    lines: Lines
    height: int
    """How deeply loops nest in it, itself included."""
    writes: Lines | None
    """From its first assignment to an element to its last."""


class Site(NamedTuple):
    """A place at which the program is looked at."""

    kind: Literal["entry", "statement", "end"]
    function: Function
    lines: Lines
    """Those of the statement that comes next."""
    loops: tuple[Loop, ...] = ()
    """Those around it, the outermost first."""
    loop: Loop | None = None
    """The statement itself, if it is one."""
    calls: frozenset[str] = frozenset()


class Record(NamedTuple):
    site: int
    depth: int
    start: int
    end: int
    """These two are where its content lies among the trace's numbers."""


class Trace(NamedTuple):
    sites: list[Site]
    """Every site of the program, visited or not."""
    data: bytes

    def records(self) -> Iterator[Record]:
        numbers, place, start, end = self.numbers(), 0, 0, 0
        while place + 3 <= len(numbers):
            site, depth, size = numbers[place], numbers[place + 1], numbers[place + 2]
            place += 3
            if size >= 0:
                start, end = place, place + size
                place = end
            yield Record(site, depth, start, end)

    def numbers(self) -> memoryview:
        return memoryview(self.data)[: len(self.data) // 4 * 4].cast("i")
