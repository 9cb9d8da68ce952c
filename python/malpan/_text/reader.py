"""Decides which reader each part of a text goes to."""

from collections.abc import Iterator
from typing import Any

from . import arrays, literals, values
from .grammar import Grammar
from .lines import LineReader
from .names import Series
from .rows import Item
from .tables import TableReader


def items(text: str, grammar: Grammar[Any]) -> Iterator[Item]:
    """The rows and headings of a clean text."""
    text = arrays.as_plain(text)
    return values.literal_rows(text, 1, grammar) or _line_by_line(text, grammar)


def _line_by_line(text: str, grammar: Grammar[Any]) -> Iterator[Item]:
    lines, tables, series = LineReader(text), TableReader(text, grammar), Series()
    start, line = 0, 1
    while start < len(text):
        if table := tables.read(start, line):
            end = yield from table
        elif plain := lines.read_plain(start, line):
            row, end = plain
            yield row
        elif literals.is_code(text, start):
            end = yield from literals.CodeReader(text, start, line, grammar, series).read()
        else:
            yield from lines.read(start, line)
            end = text.index("\n", start) + 1
        line += text.count("\n", start, end)
        start = end
