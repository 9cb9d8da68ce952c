"""The array that `yut_table` returns."""

from array import array
from typing import Any, SupportsIndex

_SHOWN_AT_EACH_END = 3


class ScoreTable(array):  # type: ignore[type-arg]  # It takes no type argument before Python 3.12.
    """An `array` that shows only its ends, since a notebook would keep all 49 MB of its text."""

    __slots__ = ()

    def __repr__(self) -> str:
        if len(self) <= 2 * _SHOWN_AT_EACH_END:
            return repr(self[:])
        ends = [*self[:_SHOWN_AT_EACH_END], "...", *self[-_SHOWN_AT_EACH_END:]]
        return f"<array({self.typecode!r}) of {len(self):,} scores: {', '.join(map(str, ends))}>"

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """Stores it as a plain array, which opens without malpan."""
        return self[:].__reduce_ex__(protocol.__index__())
