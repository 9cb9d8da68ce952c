"""Reads JSON and Python literals with their own parsers, and takes the rows from the value.

Here a number may be excused as the answer beside a case, or as another field of a record that holds one.
"""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from . import frames
from .decode import at, cited
from .frames import TableLine
from .grammar import Grammar
from .lines import read_string
from .names import SIZE, Series
from .rows import BOUNDARY, Heading, Item, Row
from .tokens import LONGEST_RUN, not_a_number

# These keep a parser's value and tree within bounds. A larger text is read a record at a time.
_MOST_JSON_BYTES = 230 << 20
_BYTES_FOR_A_MARK = {"[": 100, "{": 200, '"': 50, ":": 100, ",": 9, ".": 32, "e": 32, "E": 32, "-": 32}
LONGEST_LITERAL = 256 << 10
_DEEPEST = 8
"""A list of boards within a record or two needs five levels."""

_CASE_KEY = re.compile(r"(?i)inputs?|boards?|grid|dice|data|cases|games|tests|입력|보드|주사위")
_RESULT_KEY = re.compile(rf"{frames.ANSWER_NAME.pattern}|after|final|end|next|moved")
_OWN_KEYS = ("moves", "index", "columns")
"""The lists that malpan and pandas write beside a case."""
_WRITTEN_CASE = re.compile(r"[\s\[({]*+[0-9]++(?:[\s,;|/\[\](){}]++[0-9]++)++[\s\])}]*+")
_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_COMMENT = r"(?:#|//)[^\n]*+|/\*[^\n]{0,200}?\*/"
_BRACKET = re.compile(rf"{_STRING}|(?P<comment>{_COMMENT})|(?P<open>[\[{{(])|(?P<close>[\]}})])")
_SPACE = re.compile(r"\s*+")


def literal_rows(text: str, line: int, grammar: Grammar[Any]) -> Iterator[Item] | None:
    """The rows of a text that is wholly JSON, JSON records in a row, or a Python literal."""
    if not text.lstrip().startswith(("[", "{", "(", '"', "'")):
        return None
    for parse in (_parse_json, _parse_literal):
        try:
            roots = parse(text)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            continue
        walk = _Walk(grammar, _Lines(text, line, roots))
        return walk.items(roots if len(roots) > 1 else roots[0], line, 0)
    return None


def record_at(text: str, start: int, line: int) -> str:
    """The text of the record whose brace stands at `start`."""
    depth = 0
    for bracket in _BRACKET.finditer(text, start, start + LONGEST_LITERAL):
        if bracket["open"]:
            depth += 1
        elif bracket["close"] and (depth := depth - 1) == 0:
            return text[start : bracket.end()]
    if len(text) - start > LONGEST_LITERAL:
        raise at(line, "record-too-large", limit=LONGEST_LITERAL >> 10)
    raise at(line, "never-closed")


def as_plain_record(record: str) -> str:
    """Drops a record's comments, and puts quotes around the keys that JavaScript leaves bare."""

    def plain(part: re.Match[str]) -> str:
        return "" if part["comment"] else f'"{part[0]}"' if part["key"] else part[0]

    return re.sub(rf"{_STRING}|(?P<comment>{_COMMENT})|(?P<key>[^\W\d]\w*+(?= *:))", plain, record)


def read_record(record: dict[str, str], line: int, grammar: Grammar[Any]) -> Iterator[Item]:
    """The rows of a table's record, of which one cell holds a whole case."""
    cases = [cell for cell in record.values() if is_written_case(cell)]
    if len(cases) == 1 and cases[0][0].isdecimal():
        return chain([BOUNDARY], _sizes(record, cases[0], line), read_string(cases[0], line))
    return _Walk(grammar, _Lines("", line, [])).items(record, line, 0)


def is_written_case(cell: str) -> bool:
    return _WRITTEN_CASE.fullmatch(cell) is not None


def _unique(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a key that comes twice. A repeated key would hide a value."""
    if len(record := dict(fields)) < len(fields):
        raise ValueError("a key is repeated")
    return record


def _parse_json(text: str) -> list[Any]:
    if sum(size * text.count(mark) for mark, size in _BYTES_FOR_A_MARK.items()) > _MOST_JSON_BYTES:
        raise MemoryError
    decoder, roots, end = json.JSONDecoder(object_pairs_hook=_unique), list[Any](), 0
    while (spaces := _SPACE.match(text, end)) and spaces.end() < len(text):
        root, end = decoder.raw_decode(text, spaces.end())
        if roots and not (isinstance(root, dict) and isinstance(roots[0], dict)):
            raise ValueError("only records may follow one another")
        roots.append(root)
    return roots


def _parse_literal(text: str) -> list[Any]:
    """Parses a Python literal.

    Not where Python would lose what a reader sees: a comment, a set's repeats, a repeated key, or the gaps
    between the strings that NumPy prints.
    """
    if len(text) > LONGEST_LITERAL or re.search('#|"[ \t]+"', re.sub(_STRING, '"', text)):
        raise ValueError("left to the tokens")
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text.strip(), mode="eval")
    for node in ast.walk(tree):
        if isinstance(node, ast.Set | ast.BinOp):
            raise ValueError("an array of C, or a sum")
        if isinstance(node, ast.Dict):
            _unique([(ast.dump(key) if key else "", None) for key in node.keys])
    if isinstance(tree.body, ast.Tuple) and not text.lstrip().startswith("("):
        raise ValueError("a row of a table")
    return [ast.literal_eval(tree)]


class _Lines:
    """Tells on which line a list or a record begins. They must be asked for in the order of the text."""

    def __init__(self, text: str, line: int, roots: list[Any]) -> None:
        self._text, self._line, self._counted = text, line, 0
        openers = (bracket.start() for bracket in _BRACKET.finditer(text) if bracket["open"])
        self._places = zip(_containers(roots), openers, strict=False) if "\n" in text.strip() else iter(())
        self._last: object = None

    def of(self, container: object) -> int:
        if container is not self._last:
            place = next((place for other, place in self._places if other is container), self._counted)
            self._line += self._text.count("\n", self._counted, place)
            self._counted, self._last = place, container
        return self._line


def _containers(roots: list[Any]) -> Iterator[object]:
    """Every list, tuple and record, in the order in which they open."""
    stack: list[Iterator[Any]] = [iter(roots)]
    while stack:
        for value in stack[-1]:
            if isinstance(value, list | tuple | dict):
                yield value
                stack.append(iter(value.values() if isinstance(value, dict) else value))
                break
        else:
            stack.pop()


def _is_part(value: object) -> bool:
    """Whether it could be a row, a case or several, and is not a single number or a word."""
    return isinstance(value, list | tuple | dict) or (isinstance(value, str) and is_written_case(value))


def _holds_cells(value: object, depth: int = 0) -> bool:
    if isinstance(value, str):
        return is_written_case(value)
    if not isinstance(value, list | tuple | dict) or depth > _DEEPEST:
        return False
    if isinstance(value, dict):
        return any(_holds_cells(field, depth + 1) for field in value.values())
    return any(isinstance(item, int | float) or _holds_cells(item, depth + 1) for item in value)


def _is_flat_record(value: object) -> bool:
    """Whether it is a line of a table. A report of a program that passed is none."""
    return isinstance(value, dict) and "verdict" not in value and not any(map(_is_part, value.values()))


def _sizes(record: dict[Any, Any], case: object, line: int) -> Iterator[Heading]:
    """What a record gives as the size of its case. Beside a list of cases, the same field may count them."""
    if isinstance(case, list | tuple) and any(isinstance(row, dict) or _holds_rows(row) for row in case):
        return
    for key, size in record.items():
        if re.fullmatch(SIZE, str(key)) and re.fullmatch("[0-9]{1,9}", str(size)):
            yield Heading(line, str(key), size=int(size))


def _holds_rows(value: object) -> bool:
    return isinstance(value, list | tuple) and any(map(_is_part, value))


def _cell(value: object) -> str:
    return "" if value is None else str(value)


class _Walk:
    def __init__(self, grammar: Grammar[Any], lines: _Lines) -> None:
        self._grammar, self._lines = grammar, lines

    def items(self, value: Any, line: int, depth: int) -> Iterator[Item]:
        """The rows of a value that stands for a case, or for several."""
        if depth > _DEEPEST:
            raise at(line, "nests-too-deeply")
        yield BOUNDARY
        if isinstance(value, str):
            yield from literal_rows(value, line, self._grammar) or read_string(value, line)
        elif isinstance(value, dict):
            yield from self._record(value, self._lines.of(value), depth)
        elif not isinstance(value, list | tuple):
            raise not_a_number(str(value), line)
        elif value and all(map(_is_flat_record, value)):
            yield from self._table(list(value[0]), value, line)
        elif any(map(_is_part, value)):
            yield from self._parts(value, line, depth)
        else:
            yield self._row(value)
        yield BOUNDARY

    def _row(self, cells: Sequence[Any], is_inner: bool = False) -> Row:
        line = self._lines.of(cells)
        if not cells:
            raise at(line, "empty-list")
        if len(cells) > LONGEST_RUN:
            raise at(line, "list-too-long", count=len(cells))
        if all(type(cell) is int and 0 <= cell < 2**63 for cell in cells):
            numbers = cells if isinstance(cells, list) else list(cells)
            return Row(line, numbers, "bracket" if is_inner else "line")
        written = TableLine(line, ["..." if cell is Ellipsis else str(cell) for cell in cells])
        if blank := next(filter(frames.is_blank, written.cells), None):
            raise not_a_number(blank, line)
        row = frames.Arrangement(0, 1, range(len(cells))).row(written)
        return row._replace(ending="bracket" if is_inner else "line")

    def _parts(self, parts: Sequence[Any], line: int, depth: int) -> Iterator[Item]:
        """A list of rows, a list of cases, or a case beside its answer."""
        if all(isinstance(part, str) for part in parts) and not (len(parts) == 2 and parts[1].isdecimal()):
            yield from read_string("\n".join(part.strip() for part in parts), line)
            return
        if len(parts) == 2 and not all(map(_is_part, parts)) and Ellipsis not in parts:
            yield from self.items(next(filter(_is_part, parts)), line, depth + 1)
            return
        for part in parts:
            if isinstance(part, int):
                raise at(line, "outside-brackets", number=part)
            if isinstance(part, list | tuple) and not any(map(_is_part, part)):
                yield self._row(part, is_inner=True)
            else:
                yield from self.items("..." if part is Ellipsis else part, line, depth + 1)

    def _record(self, record: dict[Any, Any], line: int, depth: int) -> Iterator[Item]:
        if _is_flat_record(record):
            yield from self._table(list(record), [record], line)
        elif all(map(_is_flat_record, record.values())):
            yield from self._columns(record, line)
        elif isinstance(record.get("columns"), list) and _is_rectangle(record.get("data"), record["columns"]):
            yield from self._split_frame(record["columns"], record["data"], line)
        elif record.get("input") is not None or "verdict" not in record:
            series = Series()
            for key in self._case_keys(record, line):
                if _RESULT_KEY.fullmatch(str(key)):
                    yield Heading(line, str(key), announces_answer=True)
                else:
                    series.add(str(key), line)
                    yield from _sizes(record, record[key], line)
                yield from self.items(record[key], line, depth + 1)

    def _case_keys(self, record: dict[Any, Any], line: int) -> list[Any]:
        """The field that is named for the case, or else every field that holds numbers."""
        if _is_part(record.get("input")):
            return ["input"]
        keys = [key for key, field in record.items() if key not in _OWN_KEYS and _holds_cells(field)]
        named = [key for key in record if _CASE_KEY.fullmatch(str(key)) and _is_part(record[key])]
        if not named:
            if not keys:
                raise at(line, "no-case-in-record")
            return keys
        for key in keys:
            if key != named[0] and (key in named or self._is_case(record[key])):
                raise at(line, "two-cases-in-record", first=cited(named[0]), second=cited(str(key)))
        return named[:1]

    def _is_case(self, value: object) -> bool:
        return self._grammar.accepts(_Walk(self._grammar, _Lines("", 0, [])).items(value, 0, 0))

    def _split_frame(self, titles: list[Any], data: list[Any], line: int) -> Iterator[Item]:
        yield from self._table(titles, [dict(zip(titles, row, strict=True)) for row in data], line)

    def _columns(self, frame: dict[Any, dict[Any, Any]], line: int) -> Iterator[Item]:
        """A frame as pandas writes it by default, column by column, or row by row in the same shape."""
        outer, inner = list(frame), list(next(iter(frame.values())))
        if any(list(column) != inner for column in frame.values()):
            raise at(line, "no-case-in-record")
        by_columns = [{title: frame[title][label] for title in outer} for label in inner]
        readings = []
        for titles, records in ((outer, by_columns), (inner, list(frame.values()))):
            if self._grammar.accepts(self._table(titles, records, line)):
                readings.append(list(self._table(titles, records, line)))
        # Rows are numbered unless someone has named them, so names on one side only are the columns'.
        has_names = [not all(str(label).isdecimal() for label in labels) for labels in (outer, inner)]
        if len(readings) == 2 and readings[0] != readings[1]:
            if has_names[0] == has_names[1]:
                raise at(line, "rows-or-columns")
            readings = [readings[has_names.index(True)]]
        yield from readings[0] if readings else self._table(outer, by_columns, line)

    def _table(self, titles: list[Any], records: Sequence[dict[Any, Any]], line: int) -> Iterator[Item]:
        if any(map(_is_part, records[0].values())):
            for record in records:
                yield from self._record(record, line, 0)
            return
        if not 0 < len(titles) <= LONGEST_RUN or any(
            record.keys() != records[0].keys() for record in records
        ):
            raise at(line, "no-case-in-record")
        head = [
            TableLine(line, [_cell(record[title]) for title in titles]) for record in records[: frames.HEAD]
        ]
        layout = frames.layout([TableLine(line, list(map(str, titles))), *head], True, self._grammar)
        is_case = len(layout.columns) > 1 and self._grammar.fits(*layout.shape)
        if not layout.columns or (len(records) == 1 and not is_case):
            raise at(line, "no-case-in-record")
        for record in records:
            yield layout.row(TableLine(line, [_cell(record[title]) for title in titles]))


def _is_rectangle(data: object, titles: list[Any]) -> bool:
    if not isinstance(data, list) or not data or not all(isinstance(title, str | int) for title in titles):
        return False
    return all(isinstance(row, list) and len(row) == len(set(titles)) == len(titles) for row in data)
