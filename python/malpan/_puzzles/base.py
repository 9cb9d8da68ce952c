"""What there is to know about a puzzle."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from .._finding import Scene
    from .._games import Game2048, GameYut
    from .._native import _Models
    from .._text.rows import Found

Case = TypeVar("Case")
"""A board or dice, as tuples."""


class Puzzle(ABC, Generic[Case]):
    """A puzzle with its options fixed."""

    options: dict[str, int]
    """The options that apply to it, by their names in Python."""
    title: str
    """It states the options, and so tells any two puzzles apart."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.title == other.title

    def __hash__(self) -> int:
        return hash(self.title)

    @abstractmethod
    def read(self, text: bytes) -> list[Found[Any]]: ...

    @abstractmethod
    def write(self, case: Case) -> str:
        """The judge's input."""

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
