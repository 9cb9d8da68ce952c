"""Rows of numbers, as the grammars of cases get them."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple, TypeAlias, TypeVar

from .._errors import InputError
from .._messages import Message
from .decode import at

_T = TypeVar("_T")
Found: TypeAlias = tuple[_T, int, Message | None]
"""A board or a list of dice, the line on which it begins, and any doubt about it that is no error."""
Cells: TypeAlias = Sequence[Sequence[int | str]]
"""A table, in which a blank cell is ''."""


class Heading(NamedTuple):
    """Whatever parts two rows, other than blank lines."""

    line: int = 0
    text: str = ""
    announces_answers: bool = False
    size: int | None = None
    has_cells: bool = False
    """Whether its numbers could be those of a damaged row."""


class Row(NamedTuple):
    line: int
    numbers: list[int]
    is_bracketed: bool = False
    """Whether it is one of the lists in a list of lists."""
    may_be_numbered: bool = False
    """Its first number follows a #, which may also begin a comment."""
    blanks: int = 0
    heading: Heading | None = None
    """This and the blank lines stand before it."""

    @property
    def is_lone(self) -> bool:
        return len(self.numbers) == 1 and not self.is_bracketed

    def stray(self, key: str) -> InputError:
        return at(self.line, key, number=self.numbers[0])


class Rows:
    """Only the rows that are looked ahead at are held. The last is empty, and has the last heading."""

    def __init__(self, items: Iterator[Row | Heading | None]) -> None:
        self._rows, self._ahead = self._joined(items), deque[Row]()

    @staticmethod
    def _joined(items: Iterator[Row | Heading | None]) -> Iterator[Row]:
        blanks = 0
        heading: Heading | None = Heading()
        for item in items:
            if isinstance(item, Row):
                yield Row(*item[:4], blanks, heading)
                blanks, heading = 0, None
            elif item is None:
                blanks += 1
            elif item.text or not heading:
                heading = item
        yield Row(0, [], heading=heading or Heading())

    def peek(self, count: int) -> list[Row]:
        self._ahead.extend(islice(self._rows, max(0, count - len(self._ahead))))
        return list(islice(self._ahead, count))

    def block(self, most: int) -> list[Row]:
        """The next row, and those that follow it with no heading between."""
        self.peek(1)
        block = [self._ahead[0], *takewhile(lambda row: row.heading is None, islice(self._ahead, 1, most))]
        while len(self._ahead) == len(block) < most and block[-1].numbers:
            self._ahead.append(row := next(self._rows))
            block += [row] * (row.heading is None)
        return block

    def take(self, count: int) -> None:
        for _ in range(count):
            self._ahead.popleft()

    @property
    def next(self) -> Row:
        return self._ahead[0] if self._ahead else self.peek(1)[0]


def counted(cases: Iterator[Found[_T]], count: Row | None, noun: str) -> Iterator[Found[_T]]:
    found = 0
    for case in cases:
        found += 1
        yield case
    if count and count.numbers[0] != found:
        raise at(count.line, f"miscounted-{noun}", count=count.numbers[0], found=found)
    if not found:
        raise InputError(Message(f"no-{noun}").text())
