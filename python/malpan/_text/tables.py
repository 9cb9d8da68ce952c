"""Finds the tables and the JSON in a text, and leaves the rest to `lines`.

Here a number may be excused as a table's header, index or column of answers, or as a field beside `input`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise, product
from typing import TypeAlias

from .decode import at
from .lines import Lines
from .rows import Cells, Heading, Row

Fits: TypeAlias = Callable[[Cells], bool]
"""Whether this is a whole case, or cases."""

_CELL = r"[^\n,;\t|\[\]{}()/#]{0,40}+"
_DELIMITED = (
    rf"(?:{_CELL}(?P<mark>[,;\t|])(?:{_CELL}(?P=mark))*+{_CELL}\n)(?:(?:{_CELL}(?P=mark))++{_CELL}\n)++"
)
_PRINTED = r" +0(?: +[0-9]+)*+ *\n0 .*\n(?:[1-9][0-9]* .*\n)*+"
"""As pandas prints a frame."""
_INDEX_NAME = r"(?i)|unnamed.*|index|idx|id|no\.?|row|case|game|번호"
_ANSWER_NAME = r"(?i)ans(wer)?|expected|output|result|score|정답|답|출력|결과|점수"


def items(text: str, fits: Fits) -> Iterator[Row | Heading | None]:
    start, line = 0, 1
    while found := re.compile(r'(?m)^ *(\{)\s*"(?:input|verdict)"').search(text, start):
        import json

        yield from _tables(text[start : found.start()], fits, line)
        line += text.count("\n", start, found.start())
        try:
            value, start = json.JSONDecoder().raw_decode(text, found.start(1))
            case = value["input"]
        except (ValueError, KeyError, RecursionError):
            raise at(line, "not-our-json") from None
        written = case if isinstance(case, str) else "" if case is None else json.dumps(case)
        yield from chain([Heading()], Lines(written.strip().replace("\n", "/") + "\n", line).items())
        line += text.count("\n", found.start(), start)
    yield from _tables(text[start:], fits, line)


def _tables(text: str, fits: Fits, line: int) -> Iterator[Row | Heading | None]:
    text = text if text.endswith("\n") or not text else f"{text}\n"
    start = 0
    for found in re.finditer(rf"(?m)^(?:{_DELIMITED}|{_PRINTED})", text):
        if table := _table(found[0], found["mark"], fits):
            yield from Lines(before := text[start : found.start()], line).items()
            line += before.count("\n")
            yield from (Row(line + offset, [_number(cell) for cell in cells]) for offset, cells in table)
            yield Heading()
            start, line = found.end(), line + found[0].count("\n")
    yield from Lines(text[start:], line).items()


def _number(cell: int | str) -> int:
    return int(cell or 0)


def _cell(text: str) -> int | str:
    number = re.fullmatch(r"\s*(?:([0-9]{1,18})(?:\.00?)?|NaN|<NA>|)\s*", text)
    return text.strip() if not number else int(number[1]) if number[1] else ""


def _counts(cells: Sequence[int | str]) -> bool:
    """Whether these could number rows or columns, or name them."""
    if all(isinstance(cell, str) and re.fullmatch(r"[^\W\d].*", cell) for cell in cells):
        return True
    return cells[0] in (0, 1) and all(isinstance(a, int) and b == a + 1 for a, b in pairwise(cells))


def _table(text: str, mark: str | None, fits: Fits) -> Iterator[tuple[int, Sequence[int | str]]] | None:
    """Each row after the number of lines above it, unless the lines read as well without their marks."""
    import csv
    import io
    from functools import cache

    cell, shared = cache(_cell), cache(lambda row: row)
    lines = (
        re.sub(r"^ *\|(.*)\| *$", r"\1", line)
        for line in io.StringIO(text)
        if not re.match(r"[ |:]*---", line)
    )
    try:
        parts = (
            csv.reader(lines, delimiter=mark, strict=True)
            if mark
            else (re.split(" +", line.rstrip()) for line in lines)
        )
        grid: list[tuple[int | str, ...]] = [shared(tuple(map(cell, row))) for row in parts]
    except csv.Error:
        return None
    titles = next(
        (
            index
            for index, row in enumerate(grid)
            if any(row[1:]) or not isinstance(row[0], str) or not row[0]
        ),
        0,
    )
    if len(grid := grid[titles:]) < 2 or len(set(map(len, grid))) > 1:
        return None
    head, is_plain = grid[0], "." not in text and all("" not in row for row in grid)
    unanswered = [place for place, name in enumerate(head) if not re.fullmatch(_ANSWER_NAME, str(name))]
    has_index = bool(re.fullmatch(_INDEX_NAME, str(head[0]))) and _counts([row[0] for row in grid[1:]])
    has_header = len(head) > has_index and (_counts(head[has_index:]) or len(unanswered) < len(head))
    is_sized = head[0] == len(head) and not any(name != "" for name in head[1:])
    is_named = has_header and (has_index or any(isinstance(name, str) and name for name in head))
    readings = (
        [(1, has_index)] if is_named else product((0, 1)[: 1 + (has_header or is_sized)], (False, True))
    )
    chosen = None
    for top, drops_index in readings:
        if drops_index and not _counts([row[0] for row in grid[top:]]):
            continue
        body = [shared(tuple(row[place] for place in unanswered[drops_index:])) for row in grid[top:]]
        if any(isinstance(cell, str) and cell for row in set(body) for cell in row):
            continue
        if all(cell == "" for row in set(body) for cell in row):
            continue
        if fitting := next(filter(fits, _trimmed(body)), None):
            chosen = None if is_plain and not (top or drops_index) else fitting
            break
        has_hole = any(a == "" != b for row in set(body) for a, b in pairwise(row))
        if chosen is None and (is_named or "." in text or (has_hole and mark != "\t")):
            chosen = body
    return enumerate(chosen, text.count("\n") - len(body)) if chosen else None


def _trimmed(body: Cells) -> Iterator[Cells]:
    """As it is, then without the blank rows and columns around it that a spreadsheet may add."""
    yield body
    rows = [index for index, row in enumerate(body) if any(cell != "" for cell in row)]
    columns = [place for row in set(body) for place, cell in enumerate(row) if cell != ""]
    if rows:
        yield [row[min(columns) : max(columns) + 1] for row in body[rows[0] : rows[-1] + 1]]
