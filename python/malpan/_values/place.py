"""Places in a source."""

from typing import NamedTuple


class Lines(NamedTuple):
    """A stretch of lines. They count from 1, and both are included."""

    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def holds(self, line: int) -> bool:
        return self.first <= line <= self.last


class Place(NamedTuple):
    lines: Lines
    function: str = ""
    """It is empty at the top level."""
    file: str = ""
    quote: tuple[str, ...] = ()
    """The text of the lines."""
    is_in_source: bool = True
    """A checked function may call one from another file or cell."""
