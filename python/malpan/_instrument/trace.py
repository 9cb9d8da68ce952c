"""What was seen of a run.

The recorders write 32-bit integers. A record is a site, the depth of calls, the length of what follows, and
that: for each variable with a grid in it, a number and then the cells. A note holds the values that a patch
has passed to the recorder. The last record counts how often each block was entered.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_COUNTS, _NOTE = -1, -2


class Record(NamedTuple):
    site: int
    depth: int
    content: tuple[int, ...]


@dataclass(frozen=True)
class Trace:
    data: bytes = b""
    """The records as they were written."""
    counts: Sequence[int] = ()
    """By block."""

    @classmethod
    def read(cls, data: bytes, blocks: int) -> "Trace":
        """Parts the records from the counts. A run that has crashed may leave no counts."""
        end = len(data) - 4 * (3 + blocks)
        last = _numbers(data[end:]) if end >= 0 else []
        return cls(data[:end], last[3:]) if last[:3] == [_COUNTS, 0, blocks] else cls(data)

    @cached_property
    def records(self) -> list[Record]:
        return list(_records(_numbers(self.data)))

    @property
    def notes(self) -> list[tuple[int, ...]]:
        return [record.content for record in self.records if record.site == _NOTE]


def _numbers(data: bytes) -> list[int]:
    return memoryview(data)[: len(data) // 4 * 4].cast("i").tolist()


def _records(numbers: list[int]) -> Iterator[Record]:
    place = 0
    while place + 3 <= len(numbers) and place + 3 <= (end := place + 3 + numbers[place + 2]) <= len(numbers):
        yield Record(numbers[place], numbers[place + 1], tuple(numbers[place + 3 : end]))
        place = end
