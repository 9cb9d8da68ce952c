"""Places in a source."""

from typing import NamedTuple

TOP_LEVEL = "<module>"
"""The name of the function that is a source itself."""


class Lines(NamedTuple):
    """They count from 1, and both are included."""

    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def holds(self, line: int) -> bool:
        return self.first <= line <= self.last


class Place(NamedTuple):
    lines: Lines
    function: str = TOP_LEVEL
    is_in_source: bool = True
    """A checked function may call one from another file or cell."""
