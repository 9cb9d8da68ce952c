"""The types that several modules share."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias


class ArrayLike(Protocol):
    """A NumPy array, or a frame or a series of pandas, named without importing those."""

    def __array__(self) -> Any: ...


Numbers: TypeAlias = Sequence[SupportsIndex] | Iterator[SupportsIndex] | ArrayLike
BoardLike: TypeAlias = Sequence[Numbers] | Iterator[Numbers] | ArrayLike
Board: TypeAlias = list[list[int]]
Step: TypeAlias = tuple[int, int, int, list[str]]
"""A move of dice yut: the die, the piece, the points, and the squares from its origin to its target."""
FrozenBoard: TypeAlias = tuple[tuple[int, ...], ...]
Dice: TypeAlias = tuple[int, ...]
