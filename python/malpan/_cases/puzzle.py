"""A puzzle with its options fixed: its rules, and the judge's format for it."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from .._messages import Message
from .._solve.games import Game2048, GameYut
from .._text.grammar import Grammar

Case = TypeVar("Case")
"""A board or dice, as tuples."""


class Puzzle(ABC, Generic[Case]):
    options: dict[str, int]
    """The options that apply to it, by their names in Python."""
    title: str
    """It states the options, and so tells any two puzzles apart."""
    judges_seconds: int | None
    """The time limit, if the judge sets the puzzle with these options."""
    grammar: Grammar[Any]

    @property
    def task(self) -> Message:
        """What a program is given, and what it is to print."""
        return Message("set-rules-2048" if "max_moves" in self.options else "set-rules-yut", **self.options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.title == other.title

    def __hash__(self) -> int:
        return hash(self.title)

    @abstractmethod
    def answer(self, case: Case, timeout: float | None = None) -> int: ...

    @abstractmethod
    def solve(self, case: Case, timeout: float | None = None) -> tuple[int, Game2048 | GameYut]:
        """The answer and a best play."""

    @abstractmethod
    def write(self, case: Case) -> str:
        """The judge's input."""

    @abstractmethod
    def as_case(self, value: Any) -> Case:
        """A user's value, if the judge's format can hold it."""

    @abstractmethod
    def as_lists(self, case: Case) -> list[Any]:
        """What a checked function gets."""

    @abstractmethod
    def size(self, case: Case) -> int:
        """How many cells or dice it has."""

    @abstractmethod
    def samples(self) -> tuple[Case, Case]:
        """Cases of one size, with different answers, that most programs get right quickly."""

    def excess(self, case: Case) -> tuple[int, Message] | None:
        """The line of the judge's input that is outside its limits, and why."""
        return None
