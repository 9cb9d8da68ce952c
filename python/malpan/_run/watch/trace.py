"""What was seen of a run.

The recorders write 32-bit integers. A record is a site, the depth of calls, the length of what follows,
and that. A length of -1 repeats the last record's content.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

MOST_BYTES = 192 << 20
"""A recorder gives up past this."""
SHORT = 24
"""Up to this many lines are worth pointing to as a whole."""
TOP_LEVEL = "<module>"
"""The name of the function that is a Python source itself."""

Lines: TypeAlias = tuple[int, int]


def length(lines: Lines) -> int:
    return lines[1] - lines[0] + 1


class Lens(NamedTuple):
    """What to note.

    With a `side`, at most statements: each variable that holds a grid, as a number for the variable and then
    the square of cells from row and column `offset`. Without one, whenever a recursive function is entered:
    the line that called it, then each integer in sight and the sum of each short list.
    """

    side: int = 0
    offset: int = 0


class Function(NamedTuple):
    name: str
    lines: Lines
    is_in_source: bool = True
    """A checked function may call one from another file or cell."""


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


class Trace(NamedTuple):
    sites: list[Site]
    """Every site of the program, visited or not."""
    data: bytes

    def records(self) -> Iterator[tuple[int, int, int, int]]:
        """Each record's site, depth, and where its content starts and ends, counted in integers."""
        numbers, place, start, end = self.numbers(), 0, 0, 0
        while place + 3 <= len(numbers):
            site, depth, size = numbers[place], numbers[place + 1], numbers[place + 2]
            place += 3
            if size >= 0:
                start, end = place, place + size
                place = end
            yield site, depth, start, end

    def numbers(self) -> memoryview:
        return memoryview(self.data)[: len(self.data) // 4 * 4].cast("i")
