"""What the name of a number or a list says of it."""

import re

from .decode import at, cited

SIZE = r"(?i:n|size|side|크기)"
_PLACE_IN_A_SERIES = re.compile(r"(?i)[\d\W_]|first|second|third|fourth|fifth|(?<![^\W_])[a-z]$")


class Series:
    """The names of the lists in a text. They are all cases only if they are named alike, as `board1` and
    `board2` are. Otherwise one may be a helper, such as `visited`."""

    def __init__(self) -> None:
        self._first: str | None = None

    def add(self, name: str, line: int) -> None:
        if self._first is None:
            self._first = name
        elif _stem(name) != _stem(self._first):
            raise at(line, "two-lists", first=cited(self._first), second=cited(name))


def _stem(name: str) -> str:
    return _PLACE_IN_A_SERIES.sub("", name).lower()


def is_capacity(name: str, text: str, start: int) -> bool:
    """Whether a declaration that soon follows takes its dimensions from this name."""
    return re.compile(rf"\[ *{re.escape(name)}\b").search(text, start, start + 500) is not None
