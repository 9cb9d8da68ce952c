"""Groups the numbers of a text into rows, and the rows into blocks between headings."""

import re
from collections.abc import Callable
from typing import Generic, TypeVar

from . import lines, literals
from .decode import clean_lines, refusal

T = TypeVar("T")

_PLAIN = re.compile(r"[0-9 ]*+")
_ROW_BREAK = r"(?<=[0-9]) */ *(?=[0-9]+[ ,])|(?:\\r)?\\n"
_EMPTY_CELL = r"""[0-9]"? *+([,;|\t])[ "]*+\1[,;|\s"]*+[0-9]"""


class Row:
    __slots__ = ("blanks_before", "has_empty_cell", "is_bracketed", "line", "numbers")

    def __init__(self, line: int, numbers: list[int]) -> None:
        self.line, self.numbers = line, numbers
        self.blanks_before = 0
        self.has_empty_cell = False
        self.is_bracketed = False
        """Whether it is one of the lists in a list of lists."""

    @property
    def is_lone(self) -> bool:
        return len(self.numbers) == 1 and not self.is_bracketed


class Block:
    """Rows with nothing but blank lines between them."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.heading: list[str] = []
        self.heading_line = 0
        self.next: Block | None = None
        """What follows, so that an error can name the heading that cut this block short."""


class Found(Generic[T]):
    """A board or a list of dice, where it begins, and any doubt about it that is no error."""

    def __init__(self, value: T, line: int, doubt: str | None = None) -> None:
        self.value, self.line, self.doubt = value, line, doubt


class _Blocks:
    def __init__(self) -> None:
        self.all = [Block()]
        self.blanks = 0

    def start(self, heading: list[str], line: int) -> None:
        block = self.all[-1].next = Block()
        block.heading, block.heading_line = heading, line
        if self.all[-1].rows:
            self.all.append(block)
        else:
            self.all[-1] = block

    def add(self, line: int, numbers: list[int]) -> Row:
        row = Row(line, numbers)
        row.blanks_before, self.blanks = self.blanks, 0
        self.all[-1].rows.append(row)
        return row

    def add_literal(self, literal: literals.Literal) -> None:
        for group in literal.groups:
            if literal.is_nested:
                self.start([], 0)
            for line, numbers in group:
                self.add(line, numbers).is_bracketed = literal.is_nested
        if literal.is_nested:
            self.start([], 0)

    def add_text(self, line: int, text: str) -> None:
        if not text.strip():
            self.blanks += 1
            return
        if _PLAIN.fullmatch(text):
            self.add(line, [lines.read_number(token, line) for token in text.split()])
            return
        for part in re.split(_ROW_BREAK, text) if "\\n" in text or _is_slashed(text) else [text]:
            tokens = lines.tokens_of(part)
            if not any(map(str.isalnum, part)) and tokens != ["→"]:
                self.blanks += 1
            elif lines.is_heading(tokens):
                self.start(tokens, line)
            else:
                self.add(line, lines.numbers_of(tokens, line)).has_empty_cell = bool(
                    re.search(_EMPTY_CELL, part)
                )


def _is_slashed(text: str) -> bool:
    """Whether this is rows on one line, as in "2 0 / 0 2"."""
    return "/" in text and not lines.is_heading(lines.tokens_of(text.replace("/", " ")))


def read_blocks(text: str | bytes) -> list[Block]:
    texts, commented = [], []
    for line in clean_lines(text):
        rest, has_marks = (line, False) if _PLAIN.fullmatch(line) else lines.without_comments(line)
        texts.append(rest)
        commented.append(has_marks)
    is_comment = [marked and _is_prose(text) for text, marked in zip(texts, commented, strict=True)]
    code = ["" if skipped else text for text, skipped in zip(texts, is_comment, strict=True)]
    # A marked number among unmarked lines, such as "#1", is a heading. Among marked rows it is one of them.
    written = [index for index, text in enumerate(texts) if text.strip()]
    marked_rows = [False, *(commented[index] and not is_comment[index] for index in written), False]
    numbered = {
        index
        for place, index in enumerate(written)
        if marked_rows[place : place + 3] == [False, True, False] and lines.is_number(texts[index].strip())
    }

    blocks, lines_read = _Blocks(), 0

    def read_lines(end: int) -> None:
        for index in range(lines_read, end):
            if index in numbered:
                blocks.start([texts[index].strip()], index + 1)
            else:
                blocks.add_text(index + 1, texts[index])

    # What shares a line with a literal is code or an answer.
    for literal in literals.find(code, commented):
        read_lines(literal.first_line - 1)
        blocks.add_literal(literal)
        lines_read = literal.last_line
    read_lines(len(texts))
    return [block for block in blocks.all if block.rows]


def _is_prose(text: str) -> bool:
    has_list = re.search(r"[\[{]\s*+(?:$|[\[{]|[0-9]++\s*+,)|^[\s\]});,]++$", text)
    return not has_list and lines.is_heading(lines.tokens_of(text))


def drop_answers(blocks: list[Block], opens_case: Callable[[list[Row], int], bool]) -> list[Block]:
    """Drops the lone numbers under a heading such as "Output", up to where a case clearly begins."""
    for block in blocks[1:]:
        if lines.announces_answers(block.heading):
            rows, answers = block.rows, 0
            while answers < len(rows) and rows[answers].is_lone and not opens_case(rows, answers):
                answers += 1
            if answers == len(rows) or opens_case(rows, answers):
                del rows[:answers]
    return [block for block in blocks if block.rows]


def paragraphs(rows: list[Row]) -> list[list[Row]]:
    """Splits where there are more blank lines than between other rows."""
    spacing, pieces = min((row.blanks_before for row in rows[1:]), default=0), list[list[Row]]()
    for row in rows:
        if row.blanks_before > spacing or not pieces:
            pieces.append([])
        pieces[-1].append(row)
    return pieces


def check_count(count: Row | None, found: int, noun: str) -> None:
    if count and count.numbers[0] != found:
        raise refusal(count.line, f"the count says {count.numbers[0]}, but the number of {noun} is {found}")


def stray_number(row: Row, role: str) -> str:
    number = row.numbers[0]
    return f"the lone number {number} is not {role}. If it is an answer, write '-> {number}'"
