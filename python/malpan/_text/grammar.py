"""What the two puzzles' ways of making cases from rows have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, TypeAlias, TypeVar

from .._errors import InputError, refusal
from .decode import at
from .rows import Item, Row, Rows

_Case = TypeVar("_Case")
Found: TypeAlias = tuple[_Case, int]
"""A board or a list of dice, and the line on which it begins."""


class Grammar(ABC, Generic[_Case]):
    noun: str
    """What its cases are called in the keys of messages."""

    @abstractmethod
    def allows(self, number: int) -> bool:
        """Whether a case may hold this number."""

    @abstractmethod
    def fits(self, height: int, width: int) -> bool:
        """Whether a table of this shape holds a whole case, or whole cases."""

    @abstractmethod
    def read_quickly(self, text: str) -> Iterator[Found[_Case]] | None:
        """The cases of a text in one of the plainest forms, as the rows would give them."""

    @abstractmethod
    def _take_count(self, rows: Rows) -> Row | None:
        """Takes the first row if it is the number of cases."""

    @abstractmethod
    def _cases(self, rows: Rows) -> Iterator[Found[_Case]]: ...

    def cases(self, items: Iterable[Item]) -> Iterator[Found[_Case]]:
        """The cases that the rows make. There is at least one."""
        rows = Rows(items)
        count = self._take_count(rows)
        found = 0
        for case in self._cases(rows):
            found += 1
            yield case
        if count and count.numbers[0] != found:
            raise at(count.line, f"miscounted-{self.noun}", count=count.numbers[0], found=found)
        if not found:
            raise refusal(f"no-{self.noun}")

    def accepts(self, items: Iterable[Item]) -> bool:
        """Whether the rows begin with a case."""
        try:
            next(self.cases(items))
        except InputError:
            return False
        return True
