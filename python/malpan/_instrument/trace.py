"""What was seen of a run.

The recorders write 32-bit integers. A record is a site, the depth of calls, the length of what follows,
and that. For 2048 it holds, for each variable with a grid in it, a number and then the cells. For dice yut it
holds the two sides of an addition. The last record, of site -1, counts how often each block was entered.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from .._values.place import Lines

_COUNTS = -1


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
    is_distinct: bool = True
    """Whether a record that repeats an earlier one is left out."""
    is_timed: bool = False
    """Whether Python counts microseconds and not entries, since one of its calls may do any amount of work.
    """


class Site(NamedTuple):
    """A place at which the program is looked at."""

    lines: Lines
    is_in_loop: bool = False


class Record(NamedTuple):
    site: int
    depth: int
    content: tuple[int, ...]


@dataclass(frozen=True)
class Trace:
    sites: Sequence[Site]
    """Every site of the program, visited or not."""
    data: bytes = b""
    """The records as they were written. Most edits change none of them, so they are compared unread."""
    counts: Sequence[int] = ()
    """By block."""

    @classmethod
    def read(cls, sites: Sequence[Site], data: bytes, blocks: int) -> "Trace":
        """A run that has crashed leaves no counts."""
        end = len(data) - 4 * (3 + blocks)
        last = _numbers(data[end:]) if end >= 0 else []
        return cls(sites, data[:end], last[3:]) if last[:3] == [_COUNTS, 0, blocks] else cls(sites, data)

    @cached_property
    def records(self) -> list[Record]:
        return list(_records(_numbers(self.data)))


def _numbers(data: bytes) -> list[int]:
    return memoryview(data)[: len(data) // 4 * 4].cast("i").tolist()


def _records(numbers: list[int]) -> Iterator[Record]:
    place = 0
    while place + 3 <= len(numbers) and place + 3 <= (end := place + 3 + numbers[place + 2]) <= len(numbers):
        yield Record(numbers[place], numbers[place + 1], tuple(numbers[place + 3 : end]))
        place = end
