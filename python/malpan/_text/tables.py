"""Finds the tables and the JSON in a text, and leaves the rest to `lines`.

Here a number may be excused as a table's header, index or column of answers, or as a field beside `input`.
"""

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise, product, takewhile
from typing import TypeAlias

from .decode import at, quoted
from .lines import Lines
from .rows import Cells, Heading, Row

Fits: TypeAlias = Callable[[Cells], bool]
"""Whether this is a whole case, or cases."""

_CELL = r"[^\n,;\t|\[\]{}()]{0,40}+"
_DELIMITED = (
    rf"{_CELL}(?P<mark>[,;\t|])(?:{_CELL}(?P=mark))*+{_CELL}\n(?:(?: *\n)?(?:{_CELL}(?P=mark))++{_CELL}\n)++"
)
_PRINTED = r" +0(?: +[0-9]+)*+ *\n0 .*\n(?:[1-9][0-9]* .*\n)*+"
"""As pandas prints a frame."""
_NO_ROW = r" *$|[ |:]*---"
_MORE_THAN_A_CELL = r"[0-9]+ |(?:#|[-*>]) *[0-9]|//|/\*|# |-*>| *#? *$|.*[:=]"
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
    start, counted, first = 0, 0, line
    for run in re.finditer(rf"(?m)^(?:{_DELIMITED}|{_PRINTED})", text):
        # Blank lines part tables, unless it takes all the parts to make a case.
        is_whole = re.search(r"\n *\n", run[0]) and _table(run[0], run["mark"], fits, None)
        for found in (
            [run] if is_whole else re.compile(r"(?m)^(?: *[^ \n].*\n)++").finditer(text, *run.span())
        ):
            counted, first = found.start(), first + text.count("\n", counted, found.start())
            if table := _table(found[0], run["mark"], fits, first):
                yield from Lines(text[start : found.start()], line).items()
                yield from (Row(first + offset, [_number(cell) for cell in cells]) for offset, cells in table)
                yield Heading()
                start, line = found.end(), first + found[0].count("\n")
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


def _grid(text: str, mark: str | None) -> tuple[Sequence[int], list[tuple[int | str, ...]]]:
    """How many lines stand above each row, and the rows. A title is none."""
    import csv
    import io

    offsets, grid, cell, shared = (
        array("I"),
        list[tuple[int | str, ...]](),
        cache(_cell),
        cache(lambda row: row),
    )
    for offset, line in enumerate(io.StringIO(text)):
        if not re.match(_NO_ROW, line):
            line = re.sub(r"^ *\|(.*)\| *$", r"\1", line.rstrip("\n"))
            first, *rest = map(
                cell,
                next(csv.reader([line], delimiter=mark), None) or [""]
                if mark
                else re.split(" +", line.rstrip()),
            )
            offsets.append(offset)
            grid.append(shared((first, *rest)))
    prose = list(takewhile(lambda row: all(isinstance(cell, str) for cell in row), grid[:9]))
    titles = max((index + (not any(row[1:])) for index, row in enumerate(prose) if any(row)), default=0)
    return offsets[titles:], grid[titles:]


def _table(
    text: str, mark: str | None, fits: Fits, line: int | None
) -> Iterator[tuple[int, Sequence[int | str]]] | None:
    """Each row after the number of lines above it, unless the lines read as well without their marks.
    Without the number of the first `line`, only a whole case will do."""
    offsets, grid = _grid(text, mark)
    if len(grid) < 2 or len(set(map(len, grid))) > 1:
        return None
    head, has_blanks, shared = grid[0], any("" in row for row in set(grid)), cache(lambda row: row)
    unanswered = [place for place, name in enumerate(head) if not re.fullmatch(_ANSWER_NAME, str(name))]
    has_index = bool(re.fullmatch(_INDEX_NAME, str(head[0]))) and _counts([row[0] for row in grid[1:]])
    names = head[has_index : len(head) - (head[-1] == "")]
    has_header = bool(names) and (_counts(names) or len(unanswered) < len(head))
    is_sized = head[0] == len(head) and not any(name != "" for name in head[1:])
    is_named = has_header and (has_index or any(isinstance(name, str) and name for name in head))
    if is_named:  # A column of notes holds no number.
        notes = [
            place
            for place in unanswered[1:]
            if head[place] and all(isinstance(row[place], str) for row in grid)
        ]
        unanswered = [
            place for place in unanswered if place not in notes or not any(row[place] for row in grid[1:])
        ]
    readings = (
        [(1, has_index)] if is_named else product((0, 1)[: 1 + (has_header or is_sized)], (False, True))
    )
    chosen, damage = None, None
    for top, drops_index in readings:
        if drops_index and not _counts([row[0] for row in grid[top:]]):
            continue
        body = [shared(tuple(row[place] for place in unanswered[drops_index:])) for row in grid[top:]]
        words = (
            (offset, cell)
            for offset, row in zip(offsets[top:], body, strict=True)
            for cell in row
            if isinstance(cell, str) and cell
        )
        if word := next(words, None):
            damage = damage or word
        elif fitting := next(filter(fits, _trimmed(body)), None):
            is_plain = not (top or drops_index or has_blanks or "." in text)
            return None if is_plain else zip(offsets[top:], fitting, strict=False)
        elif not chosen and any(cell != "" for row in set(body) for cell in row):
            has_hole = mark != "\t" and any(a == "" != b for row in set(body) for a, b in pairwise(row))
            chosen = zip(offsets[top:], body, strict=True) if is_named or "." in text or has_hole else None
    if (
        line
        and damage
        and not chosen
        and (is_named or has_blanks)
        and not re.match(_MORE_THAN_A_CELL, damage[1])
    ):
        raise at(line + damage[0], "not-a-number", word=quoted(damage[1]))
    return chosen if line else None


def _trimmed(body: Cells) -> Iterator[Cells]:
    """As it is, then without the blank rows and columns around it that a spreadsheet may add."""
    rows = [index for index, row in enumerate(body) if any(cell != "" for cell in row)]
    columns = [place for row in set(body) for place, cell in enumerate(row) if cell != ""]
    if rows:
        yield body
        yield [row[min(columns) : max(columns) + 1] for row in body[rows[0] : rows[-1] + 1]]
