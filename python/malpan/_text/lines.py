"""Makes rows and headings of tokens. Every number goes into a row, is excused by a rule, or is refused.

The rules: a label or an ordinal before a row; an answer or a remark after it; a heading; a declaration; the
answer or the argument beside a literal or a string; a row that is commented out within a literal.
"""

import re
from collections.abc import Generator, Iterator

from .decode import at, quoted
from .rows import Heading, Row
from .tokens import Tokens, read_numbers

_LABEL = r"[^mN]*(?:[:>l]|[nw][)\]]|o)|[wl][^mN]*?(?<![x!])"
_ROW = rf"#*+(?P<label>|{_LABEL}|[^nmNq]*)[#(]?(?P<row>q+|[nmN](?:/[nmN])*+)/?(?P<remark>(?:[>:(#aw)].*)?)"
_MARKED_AS_ANSWER = r"(?:^#*>|a[:>]?)$"
_OPENING = r"(?:(?:\[|(?<!w)\()[\n#]*+){1,9}+"
_LITERAL = rf"{_OPENING}(?:[mNs]|q[qs]|(?<=\[)[x!nq]{{1,9}}[nmx!q]|(?<=[\[(]\[)[nqx!w]|(?<=\n)[nq])"
_LITERAL += r"|\[\n*+(?:#[^\n]*+\n++){1,9}+\["
_LONGEST_LINE = 400
"""Tokens. This keeps the patterns above from backtracking far."""


def _could_be_cells(numbers: list[int]) -> bool:
    return all(number <= 5 or number.bit_count() == 1 for number in numbers)


class Lines:
    def __init__(self, text: str, first_line: int) -> None:
        self._tokens = Tokens(text)
        self._shape, self._line = self._tokens.shape, first_line

    def items(self) -> Iterator[Row | Heading | None]:
        """None stands for a blank line."""
        shape, start, width, was_marked = self._shape, 0, 0, False
        while start < len(shape):
            end = shape.index("\n", start)
            line = shape[start:end]
            if not line.strip("#:/?"):
                yield None
            elif ("[" in line or "(" in line or "s" in line) and self._is_code(start, end):
                end, width = (yield from self._code(start)), 0
            else:
                is_among_marked = line[0] == "#" and (
                    was_marked or bool(re.compile(r"\n++#").match(shape, end))
                )
                items = self._plain(line, start, width, is_among_marked)
                width = len(items[-1].numbers) if isinstance(items[-1], Row) else 0
                was_marked = bool(width) and line[0] == "#"
                yield from items
            start, self._line = end + 1, self._line + 1

    def _numbers(self, index: int) -> list[int]:
        return self._tokens.numbers(index, self._line)

    def _plain(self, line: str, start: int, width: int, is_among_marked: bool) -> list[Row] | list[Heading]:
        """`width` is that of the row just above."""
        tokens = self._tokens
        if line in ("n", "m", "N"):
            return [Row(self._line, self._numbers(start))]
        found = re.fullmatch(_ROW, line) if len(line) <= _LONGEST_LINE else None
        if not found or not self._is_row(found, start, width, is_among_marked):
            return [self._heading(line, start, width)]
        for index, kind in enumerate(found["remark"], start + found.start("remark")):
            is_marked = kind != "N" and re.search("[>:(#a]", self._shape[start + found.end("row") : index])
            if kind in "nmN" and _could_be_cells(self._numbers(index)) and not (is_marked and kind == "n"):
                if not (is_marked and re.search("[wa]", found["remark"])):
                    raise tokens.damage(index, self._line)
            elif kind in "N?":
                raise tokens.damage(index, self._line)
        indices = [index for index in range(*found.span("row")) if line[index] != "/"]
        rows = [self._numbers(start + index) for index in indices]
        is_glued = found.start("row") == 1 and bool(re.match("#[0-9]", tokens.text(start, start + 1)))
        rows = [[number for (number,) in rows]] if "q" in found["row"] else rows
        return [Row(self._line, numbers, may_be_numbered=is_glued) for numbers in rows]

    def _is_row(self, found: re.Match[str], start: int, width: int, is_among_marked: bool) -> bool:
        label, row, remark = found["label"], found["row"], found["remark"]
        if re.search(_MARKED_AS_ANSWER, found.string[: found.start("row")]) or re.search("[x!?]$", label):
            return False
        if "N" in row or "m/" in row or "/m" in row or "qq" in row:
            return True
        if row == "m":
            is_numbered = not is_among_marked and re.match(
                "#[0-9]", self._tokens.text(start, start + len(label) + 1)
            )
            is_bare = not label and not remark.startswith(("w", "("))
            could_be = is_bare or width == 2 or _could_be_cells(self._numbers(start + found.start("row")))
            return could_be and not is_numbered
        is_alone = found.string[0] == "#" and not is_among_marked
        is_enclosed = found.string[: found.start("row")].endswith("(") or re.match(r"\)|[:w]", remark)
        is_adorned = re.match(r"\s*([^\w\s])\1+ *\d+ *\1+\s*$", self._tokens.line_at(start))
        return len(row) == 1 and not (label or is_alone or is_enclosed or is_adorned)

    def _heading(self, line: str, start: int, width: int) -> Heading:
        tokens, text = self._tokens, self._tokens.text(start, start + len(line) - 1)
        words = len(text.split(maxsplit=_LONGEST_LINE))
        is_answer = re.match(r"[^nmN]*a|#*>", line[:_LONGEST_LINE])
        cells = [index for index, kind in enumerate(line, start) if kind in "nmNq"]
        cells = [index for index in cells[:_LONGEST_LINE] if _could_be_cells(self._numbers(index))]
        count = sum(len(self._numbers(index)) for index in cells)
        is_damaged_row = (
            ("N" in line and not is_answer)
            or (count > 4 and not is_answer)
            or re.match("#*(?:[nm?]+[x!]|[x!][nmx!?])", line)
            or (re.search("[x!?]", line) and not re.search("[wal:>o]", line) and line != "x")
            or (cells and width > 1 and width == words and re.fullmatch("[nm][nmw]*", line))
        )
        run_together = re.search(r"(?<![\w/=.])(?:[1-5]{7,}|[1-5](?:-[1-5]){4,})(?!\w)", text)
        if run_together:
            raise at(self._line, "run-together", word=quoted(run_together[0]))
        if is_damaged_row:
            culprit = re.search("[x!?]", line) or re.search("(?<=[nmN]).", line) or re.search("[nmN]", line)
            raise tokens.damage(start + (culprit.start() if culprit else 0), self._line)
        size = re.fullmatch(r"[nN] *[=:] *([0-9]{1,9})", text)
        announces = ("a" in line or line == ">") and not re.search("[:>][nmN]", line)
        return Heading(self._line, text, announces, size and int(size[1]), 2 * count >= words > 1)

    def _is_code(self, start: int, end: int) -> bool:
        """Brackets after a row of plain numbers are a remark on it."""
        line = self._shape[start:end]
        if re.match("#*[mN]", line) and not re.search(r"[\[(][mN]", line):
            return False
        return "s" in line or any(
            re.compile(_LITERAL).match(self._shape, start + bracket.start())
            for bracket in re.finditer(r"[\[(]", line)
        )

    def _code(self, index: int) -> Generator[Row | Heading, None, int]:
        """Reads the literals and strings of a line. Returns the end of the line on which they end."""
        shape, is_commented, is_paired = self._shape, self._shape[index] == "#", False
        while (kind := shape[index]) != "\n":
            if kind in "[(" and re.compile(_LITERAL).match(shape, index):
                index = yield from self._literal(index, is_commented)
            elif kind == "s" or (kind == "q" and re.compile(r"q[^\nq]{0,9}s").match(shape, index)):
                yield from self._string(index)
                is_paired = True
            elif kind in "N?" or (
                kind == "m" and not re.search("[w#a].{0,9}$", shape[max(0, index - 10) : index])
            ):
                raise self._tokens.damage(index, self._line)
            index += 1
        if is_paired and shape[index - 1] != "s":
            yield Heading()
        return index

    def _string(self, index: int) -> Iterator[Row]:
        for part in self._tokens.text(index).split("\\n"):
            if numbers := read_numbers(part, self._line):
                yield Row(self._line, numbers)

    def _literal(self, first: int, is_commented: bool) -> Generator[Row | Heading, None, int]:
        """Returns the index of its last bracket."""
        shape, tokens = self._shape, self._tokens
        stack: list[tuple[str, Row, list[str]]] = []  # The closer, the numbers, and the kinds of the items.
        is_skipping = False
        for index in range(first, len(shape)):
            kind = shape[index]
            if kind == "\n":
                self._line += 1
            if kind in "\n#":
                is_skipping = kind == "#" and not (is_commented and shape[index - 1] in "\n#")
            elif is_skipping:
                continue
            elif kind in "[(":
                if len(stack) >= 8:
                    raise at(self._line, "nests-too-deeply")
                if stack and not stack[-1][2]:
                    stack[-1][2].append("[")
                    yield Heading()
                stack.append(
                    ({"[": "]", "{": "}", "(": ")"}[tokens.text(index)[-1]], Row(self._line, []), [])
                )
            elif kind == "s" or (kind == "q" and re.compile(r"q[\n#]*s").match(shape, index)):
                stack[-1][2][:] = "s"
                yield from self._string(index)
            elif kind in "nmNq" and len(stack[-1][1].numbers) < 5000:
                stack[-1][1].numbers.extend(self._numbers(index))
            elif kind not in "])":
                raise tokens.damage(index, self._line)
            else:
                closer, row, holds = stack.pop()
                if tokens.text(index) != closer:
                    raise at(self._line, "unmatched", word=quoted(tokens.text(index)), opened=row.line)
                if (
                    len(row.numbers) > (closer == ")" or holds == ["s"]) and holds
                ):  # A case may pair with its answer.
                    raise at(row.line, "outside-brackets", number=row.numbers[0])
                if not holds and not row.numbers:
                    raise at(row.line, "empty-list")
                yield Heading() if holds else row._replace(is_bracketed=bool(stack))
                if re.compile(r" *\* *[0-9]").match(tokens.source, tokens.end(index)):
                    raise at(self._line, "repeated-list")
                if not stack:
                    return index
        raise at(stack[-1][1].line, "never-closed")
