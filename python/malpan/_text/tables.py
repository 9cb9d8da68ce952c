"""Reads tables: those with commas, semicolons, tabs or bars through `csv`, and those that pandas prints."""

import csv
import re
from collections.abc import Generator, Iterator
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from . import frames, values
from .decode import at
from .frames import Arrangement, TableLine
from .grammar import Grammar
from .rows import BOUNDARY, Item

_DELIMITER = re.compile(r'(?:"[^"]{0,99999}+"|[^\n,;\t|\[\]{}()"]){0,200}+([,;\t|])')
_PRINTED_HEADER = re.compile(r" *+(?:[01](?: ++[0-9]++)*+|[^\W\d]\S*+)(?: ++[^\W\d]\S*+)*+ *+\n")
_RULE = re.compile(r"[ |:+]*+[-=]{2}[-=|:+ ]*+\n")
_OUTER_BARS = re.compile(r" *\|(.*)\| *\n")
_MORE_THAN_A_CELL = re.compile(r"[0-9] +\S|\S +[0-9]|->|=>|//|/\*|[\[\](){}:=]")
_LONGEST_RECORD = 1 << 17
"""The csv module refuses a longer field."""


class _Line(NamedTuple):
    record: TableLine
    follows_blank: bool
    end: int
    """Where the text goes on after it."""


class _Cursor:
    """Hands out the lines of a text, as `csv` wants them, and keeps count of how far it has got."""

    def __init__(self, text: str, start: int, line: int) -> None:
        self._text = text
        self.position, self.line = start, line

    def __iter__(self) -> Iterator[str]:
        while (end := self._text.find("\n", self.position, self.position + _LONGEST_RECORD) + 1) > 0:
            line = self._text[self.position : end]
            self.position, self.line = end, self.line + 1
            if line[0] in " |:+-=":
                line = _without_frame(line)
            yield line


def _without_frame(line: str) -> str:
    """A line of a table in Markdown, without its outer bars. A rule becomes a lone bar."""
    if _RULE.fullmatch(line):
        return "|\n" if "|" in line or "+" in line else "\n"
    return f"{framed[1]}\n" if (framed := _OUTER_BARS.fullmatch(line)) else line


def _lines(text: str, start: int, line: int, delimiter: str | None) -> Iterator[_Line]:
    """The records from here on. With no delimiter, spaces part the cells."""
    cursor = _Cursor(text, start, line)
    parsed = (
        csv.reader(cursor, delimiter=delimiter, skipinitialspace=True)
        if delimiter
        else map(str.split, cursor)
    )
    follows_blank = False
    try:
        for cells in parsed:
            if len(cells) < 2 and not "".join(cells).strip():
                follows_blank = True
            elif delimiter != "|" or cells != ["", ""]:
                yield _Line(TableLine(line, cells), follows_blank, cursor.position)
                follows_blank = False
            line = cursor.line
    except csv.Error:
        return


class TableReader:
    """Looks for a table at the start of a line."""

    def __init__(self, text: str, grammar: Grammar[Any]) -> None:
        self._text, self._grammar = text, grammar
        self._resume_at = 0
        """No table begins before this place."""

    def read(self, start: int, line: int) -> Generator[Item, None, int] | None:
        """The rows of the table that begins here, if one does. They end with where the text goes on."""
        if start < self._resume_at:
            return None
        if delimited := _DELIMITER.match(self._text, start):
            return self._table(_without_title(_lines(self._text, start, line, delimited[1])))
        if _PRINTED_HEADER.match(self._text, start):
            return self._printed(_lines(self._text, start, line, None))
        return None

    def _printed(self, lines: Iterator[_Line]) -> Generator[Item, None, int] | None:
        """Spaces make a table only where numbers count its columns or its rows."""
        first_lines = list(islice(lines, 3))
        if len(first_lines) < 2:
            return None
        header, *body = first_lines
        titles = header.record.cells
        body = [line for line in body if len(line.record.cells) == len(body[0].record.cells)]
        has_index = len(body[0].record.cells) == len(titles) + 1
        index = [line.record.cells[0] for line in body]
        is_counted = frames.counts(index, 0) or (len(index) > 1 and frames.counts(index, 1))
        has_numbered_columns = len(titles) > 1 and frames.counts(titles[:2], 0)
        if not (has_numbered_columns or (has_index and is_counted)):
            return None
        if has_index:
            first_lines[0] = header._replace(record=TableLine(header.record.line, ["", *titles]))
        return self._table(chain(first_lines, lines), needs_header=True)

    def _table(self, lines: Iterator[_Line], needs_header: bool = False) -> Generator[Item, None, int] | None:
        first = next(lines, None)
        if first is None or len(first.record.cells) < 2:
            return None
        has_header = frames.is_header(tuple(first.record.cells), self._grammar)
        if needs_header and not has_header:
            return None
        head, rest, layout = self._head(first, self._body(first, lines, has_header), has_header)
        if len(head) < 2:
            return None
        if (
            has_header
            and len(first.record.cells) == 2
            and frames.counts([line.record.cells[0] for line in head], 0)
        ):
            has_header = False  # The first line is "0,1" by chance.
            layout = self._layout(head, has_header)
        cells = head[1].record.cells
        if has_header and None in map(frames.number_in, cells) and any(map(values.is_written_case, cells)):
            return self._records(first, chain(head[1:], rest))
        if self._is_table(head, has_header, layout):
            return self._rows(head, rest, layout)
        ends = (line.end for line, below in pairwise(head[1:]) if below.follows_blank > line.follows_blank)
        self._resume_at = next(ends, head[-1].end)
        return None

    def _head(
        self, first: _Line, body: Iterator[_Line], has_header: bool
    ) -> tuple[list[_Line], Iterator[_Line], Arrangement]:
        """The lines that decide the layout, the others, and the layout.

        A blank line ends the head if that is whole by then, unless the table is double-spaced.
        """
        head = [first]
        for line in body:
            is_full = len(head) == frames.HEAD
            if is_full or (line.follows_blank and len(head) > 1 and not head[1].follows_blank):
                layout = self._layout(head, has_header)
                if is_full or self._grammar.fits(*layout.shape):
                    return head, chain([line], body), layout
            head.append(line)
        return head, body, self._layout(head, has_header)

    def _layout(self, head: list[_Line], has_header: bool) -> Arrangement:
        return frames.layout([line.record for line in head], has_header, self._grammar)

    def _body(self, first: _Line, lines: Iterator[_Line], has_header: bool) -> Iterator[_Line]:
        """The lines that belong to the same table as the first."""
        for line in lines:
            cells = line.record.cells
            if len(cells) != len(first.record.cells):
                return
            if line.follows_blank and frames.is_header(tuple(cells), self._grammar):
                return
            if not has_header and frames.number_in(cells[-1]) is None:
                return
            yield line

    def _is_table(self, head: list[_Line], has_header: bool, layout: Arrangement) -> bool:
        """Whether the lines must be read as a table, and not as rows with labels and remarks."""
        body = head[layout.top : layout.bottom]
        cells = {line.record.cells[column] for line in body for column in layout.columns}
        words = [cell for cell in cells if frames.number_in(cell) is None]
        if not cells or any(map(_MORE_THAN_A_CELL.search, words)):
            return False
        if has_header:
            return True
        first_column = [line.record.cells[0] for line in head]
        return not words and (self._grammar.fits(*layout.shape) or frames.counts(first_column, 0))

    def _rows(
        self, head: list[_Line], rest: Iterator[_Line], layout: Arrangement
    ) -> Generator[Item, None, int]:
        height, width = layout.shape
        is_open_ended = len(head) == frames.HEAD or self._grammar.fits(height + 1, width)
        if not is_open_ended:
            yield from (layout.row(line.record) for line in head[layout.top : layout.bottom])
            if layout.top > 0:
                yield BOUNDARY
            return head[-1].end
        # With nothing to excuse, a line that is not all numbers is left to the reader of lines.
        is_bare = layout.top == 0 and width == len(head[0].record.cells)
        end = head[-1].end
        for line in chain(head[layout.top :], rest):
            if is_bare and None in map(frames.number_in, line.record.cells):
                break
            yield layout.row(line.record) if any(map(str.strip, line.record.cells)) else None
            end = line.end
        return end

    def _records(self, header: _Line, body: Iterator[_Line]) -> Generator[Item, None, int]:
        """A table in which one cell of each line holds a whole case."""
        titles = [title.strip() for title in header.record.cells]
        if len(set(titles)) < len(titles):
            raise at(header.record.line, "no-case-in-record")
        end = header.end
        for line in body:
            fields = dict(zip(titles, line.record.cells, strict=True))
            yield from values.read_record(fields, line.record.line, self._grammar)
            end = line.end
        return end


def _without_title(lines: Iterator[_Line]) -> Iterator[_Line]:
    """Passes over a title that a spreadsheet has filled up with blank cells, and the blank rows after it."""
    first = next(lines, None)
    if first is None:
        return
    title, *others = first.record.cells
    if not (others and re.search(r"[^\W\d]{2}", title) and not any(map(str.strip, others))):
        yield first
        yield from lines
        return
    for line in lines:
        if any(map(str.strip, line.record.cells)):
            yield line
            break
    yield from lines
