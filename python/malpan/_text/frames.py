"""Finds the cells in a table. Its header, its index, and columns of names, notes or answers are excused."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from string import digits
from typing import Any, NamedTuple

from .. import _native
from .decode import at
from .grammar import Grammar
from .rows import Row
from .tokens import ANSWER_WORDS, CELL_WORDS, not_a_number

HEAD = _native.MAX_SIDE + 8
"""How many records decide the layout: enough for a board with its title, header and margins."""
ANSWER_NAME = re.compile(rf"(?i)(?:[a-z]+[ _])?(?:{ANSWER_WORDS}|점수)|max[ _]?tile")
_INDEX_NAME = re.compile(r"(?i)|#|unnamed.*|index|idx|id|no\.?|row|case|game|name|번호|이름")
_CASE_NAME = re.compile(r"(?i)(?:game|case|test|게임|케이스)[ _#]*[0-9]+")
_NAME = re.compile(rf"(?!(?:{CELL_WORDS})$)[^\W\d].*|[xXoOIl#]")
_NUMBER = re.compile(r"(?:\*\*|`)?([0-9]{1,19}(?:\.[0-9]{0,30})?(?:[eE]\+?[0-9]{1,2})?)(?:\*\*|`)?")
_BLANKS = ("", ".", "NaN", "nan", "<NA>")


class TableLine(NamedTuple):
    """One line of a table."""

    line: int
    cells: Sequence[str]


class Arrangement(NamedTuple):
    """Which part of a table holds its cases."""

    top: int
    """How many records stand above it."""
    bottom: int
    columns: Sequence[int]

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, len(self.columns)

    def row(self, record: TableLine) -> Row:
        numbers = list(map(number_in, map(record.cells.__getitem__, self.columns)))
        if None in numbers:
            raise not_a_number(record.cells[self.columns[numbers.index(None)]].strip(), record.line)
        return Row(record.line, numbers, "mark")  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def number_in(cell: str) -> int | None:
    """The whole number that a cell holds, however it is written. A blank cell holds 0."""
    if is_blank(cell):
        return 0
    written = _NUMBER.fullmatch(cell.strip())
    if not written:
        return None
    value = Decimal(written[1])
    return int(value) if value == int(value) and value < 2**63 else None


@lru_cache(maxsize=1024)
def is_blank(cell: str) -> bool:
    return cell.strip() in _BLANKS


@lru_cache(maxsize=1024)
def _is_name(cell: str) -> bool:
    return not is_blank(cell) and _NAME.fullmatch(cell.strip()) is not None


def counts(cells: Sequence[str], first: int) -> bool:
    """Whether these are the numbers from `first` on."""
    if not cells or cells[0].strip() != str(first):
        return False
    return list(map(str.strip, cells)) == list(map(str, range(first, first + len(cells))))


@lru_cache(maxsize=1024)
def is_header(cells: tuple[str, ...], grammar: Grammar[Any]) -> bool:
    """Whether the cells name or number the columns, and could not be a row of a case."""
    has_corner = bool(_INDEX_NAME.fullmatch(cells[0].strip()))
    titles = list(cells[1:] if has_corner else cells)
    while titles and is_blank(titles[-1]):
        titles.pop()
    names = [title for title in titles if _is_name(title)]
    numbers = [title for title in titles if not _is_name(title)]
    if not numbers:
        return len(set(names)) == len(names) > 0
    if counts(numbers, 0):
        return len(numbers) > 1 or has_corner
    is_no_row = has_corner or not all(grammar.allows(number) for number in range(1, len(numbers) + 1))
    return counts(numbers, 1) and len(numbers) > 1 and is_no_row


def layout(table: Sequence[TableLine], has_header: bool, grammar: Grammar[Any]) -> Arrangement:
    """The first way to read the table that gives whole cases, or else the plainest."""
    top = 1 if has_header else 0
    columns = _named_columns(table) if has_header else list(range(len(table[0].cells)))
    plain = Arrangement(top, len(table), columns)
    if columns[:1] == [0] and _is_index([record.cells[0] for record in table[top:]], plain, grammar):
        plain = plain._replace(columns=columns[1:])
    if grammar.fits(*plain.shape):
        return plain
    readings = [plain._replace(top=top + 1)] if _may_be_no_row(table[top:], plain) else []
    readings.append(_trimmed(table, plain))
    return next((reading for reading in readings if grammar.fits(*reading.shape)), plain)


def _is_index(first_column: list[str], plain: Arrangement, grammar: Grammar[Any]) -> bool:
    """Whether the column names or numbers the rows. One that counts from 1 could also be cells."""
    if all(map(_is_name, first_column)) or (len(first_column) > 1 and counts(first_column, 0)):
        return True
    height, width = plain.shape
    return counts(first_column, 1) and not grammar.fits(height, width) and grammar.fits(height, width - 1)


def _named_columns(table: Sequence[TableLine]) -> list[int]:
    """The columns that the header leaves for cells."""
    header, *body = table
    titles = [title.strip() for title in header.cells]
    if body and len(titles) > 2 and all(map(_CASE_NAME.match, titles[1:])):
        raise at(header.line, "games-in-columns", height=len(body), width=len(titles))
    columns = []
    for column, title in enumerate(titles):
        if _is_title_of_no_cells(title, is_first=column == 0):
            continue
        cells = (record.cells[column] for record in body)
        filled = next((cell for cell in cells if not is_blank(cell)), None)
        is_margin = filled is None and not title
        is_notes = filled and _is_name(filled) and all(_is_name(cell) or is_blank(cell) for cell in cells)
        if not (is_margin or is_notes):
            columns.append(column)
    return [columns[place] for place in _numbered_order(tuple(titles[column] for column in columns))]


@lru_cache(maxsize=64)
def _numbered_order(titles: tuple[str, ...]) -> Sequence[int]:
    """Columns such as d1, d10, d2 go by their numbers, since a writer may have sorted them as words."""
    stems = {title.rstrip(digits) for title in titles}
    if len(stems) != 1 or stems.issuperset(titles):
        return range(len(titles))
    return sorted(range(len(titles)), key=lambda place: (len(titles[place]), titles[place]))


@lru_cache(maxsize=1024)
def _is_title_of_no_cells(title: str, is_first: bool) -> bool:
    return bool(_INDEX_NAME.fullmatch(title) or ANSWER_NAME.fullmatch(title)) if title else is_first


def _may_be_no_row(body: Sequence[TableLine], plain: Arrangement) -> bool:
    """Whether the first record could number the columns, or be a size line that is filled up with blanks."""
    cells = [body[0].cells[column] for column in plain.columns] if body else []
    is_size = bool(cells) and number_in(cells[0]) == len(cells) and all(map(is_blank, cells[1:]))
    return is_size or counts(cells, 1)


def _trimmed(table: Sequence[TableLine], plain: Arrangement) -> Arrangement:
    """Drops the blank rows and columns that a spreadsheet may leave around its cells."""
    filled = [
        (row, place)
        for row in range(plain.top, plain.bottom)
        for place, column in enumerate(plain.columns)
        if table[row].cells[column].strip()
    ]
    if not filled:
        return plain
    places = [place for _, place in filled]
    return Arrangement(filled[0][0], filled[-1][0] + 1, plain.columns[min(places) : max(places) + 1])
