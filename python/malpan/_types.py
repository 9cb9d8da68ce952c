"""The types that several modules share."""

from collections.abc import Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias


class ArrayLike(Protocol):
    """A NumPy array, named without importing NumPy."""

    def __array__(self) -> Any: ...


Numbers: TypeAlias = Sequence[SupportsIndex] | ArrayLike
BoardLike: TypeAlias = Sequence[Numbers] | ArrayLike
Board: TypeAlias = list[list[int]]
Step: TypeAlias = tuple[int, int, int, list[str]]
"""A move of dice yut: the die, the piece, the points, and the squares from its origin to its target."""
FrozenBoard: TypeAlias = tuple[tuple[int, ...], ...]
Dice: TypeAlias = tuple[int, ...]
