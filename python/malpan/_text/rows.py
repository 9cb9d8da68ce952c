"""Rows of numbers: what every form of text is reduced to, and what cases are made from."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from .decode import at


class Heading(NamedTuple):
    """Whatever parts two rows, other than blank lines. With no text, it is only the end of a case."""

    line: int = 0
    text: str = ""
    announces_answer: bool = False
    """Whether it ends in an arrow or an answer word, so that what follows may be an answer."""
    number: int | None = None
    """The number after that word, as in "Output 2". It may be the answer, or count the cases."""
    size: int | None = None
    """What it gives as the size, as in "N = 4"."""


BOUNDARY = Heading()

Ending: TypeAlias = Literal["line", "mark", "bracket"]
"""What ends a row. A line may break anywhere in a case, a slash or a table's edge ends a true row, and
brackets also give the shape of the whole."""


class Row(NamedTuple):
    line: int
    numbers: list[int]
    ending: Ending = "line"
    may_be_numbered: bool = False
    """Its first number follows a #, which may also begin a comment."""
    blanks: int = 0
    """How many blank lines stand before it."""
    heading: Heading | None = None
    """The last one before it, if any parts it from the row above."""

    @property
    def is_lone(self) -> bool:
        return len(self.numbers) == 1 and self.ending != "bracket"


Item: TypeAlias = Row | Heading | None
"""None stands for a blank line."""


class Rows:
    """A stream of rows that can be looked ahead in. It ends in an empty row, which has the last heading."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._stream = _with_headings(items)
        self._ahead = deque[Row]()

    @property
    def next(self) -> Row:
        if not self._ahead:
            self._ahead.append(next(self._stream))
        return self._ahead[0]

    def peek(self, count: int) -> list[Row]:
        """The next rows, as many as there are."""
        self._ahead.extend(islice(self._stream, max(0, count - len(self._ahead))))
        return list(islice(self._ahead, count))

    def block(self, most: int) -> list[Row]:
        """The next row, and those that follow it with no heading between."""
        block = [self.next]
        while len(block) < most and block[-1].numbers:
            if len(block) == len(self._ahead):
                self._ahead.append(next(self._stream))
            row = self._ahead[len(block)]
            if row.heading:
                break
            block.append(row)
        return block

    def take(self, count: int) -> None:
        for _ in range(count):
            self._ahead.popleft()


def _with_headings(items: Iterable[Item]) -> Iterator[Row]:
    """Gives each row the heading and the blank lines that stand before it."""
    blanks = 0
    heading: Heading | None = BOUNDARY
    for item in items:
        if item is None:
            blanks += 1
        elif isinstance(item, Heading):
            if heading and heading.size is not None and item.size is None and not item.announces_answer:
                continue  # A remark may stand between a size and its board.
            if item.text or not heading:
                heading = item
        elif blanks or heading:
            yield Row(item.line, item.numbers, item.ending, item.may_be_numbered, blanks, heading)
            blanks, heading = 0, None
        else:
            yield item
    yield Row(0, [], heading=heading or BOUNDARY)


def check_widths(rows: Iterable[Row], width: int, reason: object) -> None:
    for row in rows:
        if len(row.numbers) != width:
            raise at(row.line, "other-width", count=len(row.numbers), reason=reason)
