"""What there is to know about a puzzle."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from .._finding import Finding, Scene
    from .._games import Game2048, GameYut
    from .._messages import Message
    from .._native import _Models
    from .._run.watch.trace import Lens, Trace
    from .._text.grammar import Found

Case = TypeVar("Case")
"""A board or dice, as tuples."""


class Puzzle(ABC, Generic[Case]):
    """A puzzle with its options fixed."""

    options: dict[str, int]
    """The options that apply to it, by their names in Python."""
    title: str
    """It states the options, and so tells any two puzzles apart."""
    judges_seconds: int | None
    """The time limit, if the judge sets the puzzle with these options."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.title == other.title

    def __hash__(self) -> int:
        return hash(self.title)

    @abstractmethod
    def read(self, text: bytes) -> Iterator[Found[Any]]: ...

    @abstractmethod
    def write(self, case: Case) -> str:
        """The judge's input."""

    @abstractmethod
    def pack(self, case: Case) -> str:
        """A case that is legal for the judge as one word, with a character for each number."""

    @abstractmethod
    def unpack(self, word: str) -> Case: ...

    @abstractmethod
    def as_case(self, value: Any) -> Case:
        """A user's value, if the judge's format can hold it."""

    @abstractmethod
    def samples(self) -> tuple[Case, Case]:
        """Cases of one size, with different answers, that most programs get right quickly."""

    @abstractmethod
    def slowest(self) -> Case:
        """A legal case that leaves a plain search the most to do."""

    def every_case(self) -> list[Case]:
        """All that there are, if they are too few to be worth choosing among."""
        return []

    def excess(self, case: Case) -> tuple[int, Message] | None:
        """The line of the judge's input that is outside its limits, and why."""
        return None

    def is_modelled(self, case: Case) -> bool:
        """Whether it is within the limits that the models know."""
        return self.excess(case) is None

    @abstractmethod
    def as_lists(self, case: Case) -> list[Any]:
        """What a checked function gets."""

    @abstractmethod
    def size(self, case: Case) -> int:
        """How many cells or dice it has."""

    @abstractmethod
    def answer(self, case: Case, timeout: float | None = None) -> int: ...

    @abstractmethod
    def solve(self, case: Case, timeout: float | None = None) -> tuple[int, Game2048 | GameYut]:
        """The answer and a best play."""

    @property
    @abstractmethod
    def models(self) -> _Models[Case, Any]:
        """The wrong programs, and the cases that expose them."""

    @abstractmethod
    def simpler(self, case: Case) -> Iterator[list[Case]]:
        """Legal cases that are simpler than this one, in groups, the boldest first."""

    @abstractmethod
    def divergence(self, case: Case, model: Any) -> Scene | None:
        """The move at which a model goes wrong on a case that exposes it."""

    @abstractmethod
    def is_quick(self, case: Case) -> bool:
        """Whether programs and models both take little time over it."""

    @abstractmethod
    def worth_watching(self, failures: list[Case]) -> list[Case]:
        """Of some cases with wrong answers, the simplest first, the one or two that would show most."""

    @abstractmethod
    def watch(self, case: Case, answer: int, record: Callable[[Lens], Trace | None]) -> Finding | None:
        """What a run shows of why the program gives this wrong answer."""

    @abstractmethod
    def traits(self, case: Case) -> list[Message]:
        """What is true of a case that could be why a program fails on it, the most telling first."""

    def twins(self, case: Case) -> list[Case]:
        """Other cases that any even-handed program gives the same answer to."""
        return []
