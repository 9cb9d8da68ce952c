"""What there is to know about a puzzle."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar

from .. import _native
from .._games import Game2048, GameYut
from .._text.rows import Case
from .._types import Flat

Input = TypeVar("Input")


class Puzzle(ABC, Generic[Input]):
    """A puzzle with its options fixed. An `Input` is what its public functions take."""

    options: dict[str, int]
    """The options that apply to it, by their names in Python."""
    title: str
    """It states the options, and so tells any two puzzles apart."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.title == other.title

    def __hash__(self) -> int:
        return hash(self.title)

    @abstractmethod
    def read(self, text: bytes) -> list[Case[Input]]: ...

    @abstractmethod
    def answer(self, value: Input, timeout: float | None = None) -> int: ...

    @abstractmethod
    def solve(self, value: Input, timeout: float | None = None) -> tuple[int, Game2048 | GameYut]:
        """The answer and a best play."""

    @abstractmethod
    def unflatten(self, case: Flat) -> Input: ...

    @abstractmethod
    def write(self, case: Flat) -> str:
        """The judge's input."""

    @property
    @abstractmethod
    def models(self) -> _native.Models:
        """The wrong programs, and the cases that expose them."""

    @abstractmethod
    def simpler(self, case: Flat) -> Iterator[list[Flat]]:
        """Legal cases that are simpler than this one, in groups, the boldest first."""

    @abstractmethod
    def moment(self, case: Flat, suspect: int) -> str | None:
        """The move at which a suspect goes wrong on a case that exposes it."""
