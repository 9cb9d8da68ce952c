"""What the public functions accept."""

from collections.abc import Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias


class ArrayLike(Protocol):
    """A NumPy array, named without importing NumPy."""

    def __array__(self) -> Any: ...


Numbers: TypeAlias = Sequence[SupportsIndex] | ArrayLike
BoardLike: TypeAlias = Sequence[Numbers] | ArrayLike
Board: TypeAlias = list[list[int]]
