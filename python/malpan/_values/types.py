"""The types that several modules share."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol, SupportsIndex, TypeAlias


class ArrayLike(Protocol):
    """A NumPy array, or a frame or a series of pandas, named without importing those."""

    def __array__(self) -> Any: ...


Direction: TypeAlias = Literal["up", "down", "left", "right"]
Numbers: TypeAlias = Sequence[SupportsIndex] | Iterator[SupportsIndex] | ArrayLike
BoardLike: TypeAlias = Sequence[Numbers] | Iterator[Numbers] | ArrayLike
Board: TypeAlias = list[list[int]]
FrozenBoard: TypeAlias = tuple[tuple[int, ...], ...]
Dice: TypeAlias = tuple[int, ...]


class YutMove(NamedTuple):
    die: int
    piece: int
    points: int
    path: list[str]
    """The squares from its origin to its target."""

    @property
    def target(self) -> str:
        return self.path[-1]
