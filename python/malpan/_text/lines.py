"""Reads a line of free text as a row or as a heading.

A row is the longest run of cells on its line. A label may stand before it and a remark after it, and those
may hold single numbers. Any other number or mark beside it is refused. So is a heading that looks like a row.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from .. import _native
from .decode import at, cited
from .names import SIZE, is_capacity
from .rows import BOUNDARY, Heading, Item, Row
from .tokens import Token, TokenKind, tokens

MOST_TOKENS = 20_000
"""On one line. A whole board of 64x64 with its commas has fewer than half as many."""
_MOST_NUMBERS_IN_A_HEADING = 4
"""A title may hold a problem's number and a date. With more, the line is a damaged row."""
_PLAIN_ROW = re.compile(r"[ \t]*+((?:[0-9]{1,18}+[ \t]++){0,4200}+[0-9]{0,18}+)\n")
_RUN_TOGETHER = re.compile(r"(?<![\w/=.])(?:[1-5]{7,}|[1-5](?:-[1-5]){4,})(?!\w)")
_MOVE_CAPTION = re.compile(
    r"[0-9]\. (?:up|down|left|right|위|아래|왼쪽|오른쪽)(?: |$)|(?i:^after\b)|이동 ?후|밀면:?$"
)
"""What stands above a board that a move has made, also in malpan's own output."""
_SIZE = re.compile(
    rf"(?:(?:#|//|static|final|const|int|let|var) *)*(?P<name>{SIZE}) *[=:] *(?P<size>[0-9]{{1,9}})"
    r"(?: *[x\u00d7] *(?P=size))? *[;,]? *(?:(?:#|//).*)?"
)
_SQUARE = re.compile(r"(?:.*\()?(?P<size>[0-9]{1,2}) *[x\u00d7] *(?P=size)\)?:?")

_WORDS = {TokenKind.WORD, TokenKind.ANSWER_WORD, TokenKind.CASE_LABEL, TokenKind.DATE}
_ANNOUNCERS = {TokenKind.ARROW, TokenKind.ANSWER_WORD}
_DAMAGE = {TokenKind.BAD_NUMBER, TokenKind.CELL_WORD, TokenKind.BLANK_CELL, TokenKind.ELLIPSIS}
_PREFIXES = {TokenKind.COMMENT, TokenKind.BULLET}
_WRAPPING = {TokenKind.QUOTE, TokenKind.SEPARATOR, TokenKind.SLASH, TokenKind.COMMENT_END}
_LABEL_ENDS = (
    _WORDS
    | _PREFIXES
    | {TokenKind.ARROW, TokenKind.COLON, TokenKind.ORDINAL, TokenKind.OPEN, TokenKind.CLOSE}
)
_REMARK_STARTS = _WORDS | {
    TokenKind.ARROW,
    TokenKind.COLON,
    TokenKind.COMMENT,
    TokenKind.OPEN,
    TokenKind.CLOSE,
}
_DASHES = ("-", "--", "–", "—")  # noqa: RUF001


class _Run(NamedTuple):
    """Cells that belong together: one row, or several with slashes between them."""

    first: int
    last: int
    """These two are places among the line's tokens."""
    rows: list[list[int]]

    @property
    def numbers(self) -> list[int]:
        return [number for row in self.rows for number in row]


class LineReader:
    """Reads the lines of one text in order, since a line's neighbours help to tell what it is."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._width = 0
        """Of the row just above, if there is one."""
        self._is_commented = False
        """Whether that row stands in a comment."""
        self._is_announced = False
        """Whether it stands after an arrow or an answer word."""
        self._marks: list[Token] = []
        """The line just above, if it only repeats one mark or word."""

    def read_plain(self, start: int, line: int) -> tuple[Row | None, int] | None:
        """Reads a line that is blank or only numbers, and says where the next begins."""
        plain = _PLAIN_ROW.match(self._text, start)
        if not plain or self._marks:
            return None
        numbers = list(map(int, plain[1].split()))
        self._width, self._is_commented, self._is_announced = len(numbers), False, False
        return Row(line, numbers) if numbers else None, plain.end()

    def read(self, start: int, line: int) -> list[Item]:
        """The rows of the line that begins here, or its heading."""
        on_line = takewhile(lambda token: token.kind is not TokenKind.NEWLINE, tokens(self._text, start))
        parts = list(islice(on_line, MOST_TOKENS + 1))
        if len(parts) > MOST_TOKENS:
            raise at(line, "line-too-long", limit=MOST_TOKENS)
        run = max(_runs(parts, line), key=lambda run: len(run.numbers), default=None)
        if run and self._is_row(parts, run):
            return self._rows(parts, run, line)
        _check_heading(parts, self._width, line)
        marks = [part for part in parts if part.kind is not TokenKind.SEPARATOR]
        if len({mark.text.strip() for mark in marks}) != 1:
            marks = []
        _check_marks(marks, self._width, line)
        self._width, self._is_commented, self._is_announced, self._marks = 0, False, False, marks
        return [self._heading(parts, line)]

    def _is_row(self, parts: list[Token], run: _Run) -> bool:
        numbers = run.numbers
        if len(numbers) > 2:
            return True
        if len(run.rows) > 1:  # As in "1 / 8", but not in "1/2" or "page 1 / 2".
            return len(parts) == 3 and parts[0].end < parts[1].start
        if len(numbers) == 1:
            return self._is_lone_row(parts, run)
        if _follows_hash(parts, run) and not self._is_among_comments(parts):
            return False  # "#1 16" is how Samsung's problems print an answer.
        has_words = any(part.kind in _WORDS for part in parts)
        return not has_words or self._width == 2 or _could_be_cells(numbers)

    def _is_lone_row(self, parts: list[Token], run: _Run) -> bool:
        """Whether a single number is a size, a die or a cell, and not part of a title."""
        label = [part for part in parts[: run.first] if part.kind not in _WRAPPING]
        if any(part.kind not in _PREFIXES for part in label):
            return False
        if label and not self._is_among_comments(parts):
            return False
        after = next((part for part in parts[run.last + 1 :] if part.kind not in _WRAPPING), None)
        if after and after.text == "(":
            return run.numbers[0] <= _native.MAX_SIDE
        return not after or after.kind in _ANNOUNCERS or after.kind is TokenKind.COMMENT

    def _is_among_comments(self, parts: list[Token]) -> bool:
        """Whether the line and a neighbour are both in comments, which then hold a whole case."""
        if parts[0].kind not in _PREFIXES:
            return False
        following = tokens(self._text, self._text.index("\n", parts[-1].end))
        below = next((token for token in following if token.kind is not TokenKind.NEWLINE), None)
        return self._is_commented or (below is not None and below.kind in _PREFIXES)

    def _rows(self, parts: list[Token], run: _Run, line: int) -> list[Item]:
        label, remark = parts[: run.first], parts[run.last + 1 :]
        _check_label(label, line)
        _check_remark(remark, line)
        _check_marks(self._marks, len(run.rows[0]), line - 1)
        items: list[Item] = []
        is_announced = _announces(label)
        if is_announced and not self._is_announced:
            items.append(Heading(line, self._span(label), announces_answer=True))
        if len(run.rows) > 1:
            items += (Row(line, numbers, "mark") for numbers in run.rows)
            if len(run.rows) == len(run.rows[0]):
                items.append(BOUNDARY)
        else:
            items.append(Row(line, run.rows[0], may_be_numbered=_follows_hash(parts, run)))
        self._width, self._is_announced, self._marks = len(run.rows[-1]), is_announced, []
        self._is_commented = parts[0].kind in _PREFIXES
        if remark and remark[-1].kind is TokenKind.ARROW:
            items.append(Heading(line, remark[-1].text, announces_answer=True))
        return items

    def _heading(self, parts: list[Token], line: int) -> Heading | None:
        """Reads a line that holds no cells.

        A line of mere ornament, such as a rule or a code fence, counts as blank.
        """
        if not any(part.kind in _WORDS or part.kind is TokenKind.ARROW or _has_digit(part) for part in parts):
            return None
        text = self._span(parts)
        size = _SIZE.fullmatch(text)
        if size and is_capacity(size["name"], self._text, parts[-1].end):
            return Heading(line, text)
        if size := size or _SQUARE.fullmatch(text):
            return Heading(line, text, size=int(size["size"]))
        if _MOVE_CAPTION.search(text):
            return Heading(line, text, announces_answer=True)
        parts = _without_remark(parts)
        numbered = [place for place, part in enumerate(parts) if part.kind is TokenKind.CELLS]
        before = parts[: numbered[-1]] if numbered else parts
        if not numbered or not _announces(before):
            return Heading(line, text, announces_answer=_announces(parts))
        # In "Output 2" the number may count the cases. After a colon or an arrow, it is the answer.
        may_count = before[-1].kind is not TokenKind.COLON and before[-1].kind is not TokenKind.ARROW
        return Heading(line, text, may_count, parts[numbered[-1]].numbers(line)[-1])

    def _span(self, parts: Sequence[Token]) -> str:
        return self._text[parts[0].start : parts[-1].end].strip()


def read_string(text: str, line: int) -> Iterator[Item]:
    """The rows of a quoted text, which all stand on one line of the text around it."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip() + "\n"
    reader, start = LineReader(text), 0
    while start < len(text):
        if plain := reader.read_plain(start, line):
            row, start = plain
            yield row
        else:
            yield from reader.read(start, line)
            start = text.index("\n", start) + 1


def _runs(parts: list[Token], line: int) -> Iterator[_Run]:
    place = 0
    while place < len(parts):
        if parts[place].kind is TokenKind.CELLS:
            first, rows = place, [parts[place].numbers(line)]
            while [part.kind for part in parts[place + 1 : place + 3]] == [TokenKind.SLASH, TokenKind.CELLS]:
                place += 2
                rows.append(parts[place].numbers(line))
            yield _Run(first, place, rows)
        place += 1


def _could_be_cells(numbers: list[int]) -> bool:
    return all(number <= _native.FACES or number.bit_count() == 1 for number in numbers)


def _has_digit(token: Token) -> bool:
    return token.kind in (TokenKind.CELLS, TokenKind.STRING, TokenKind.ORDINAL, TokenKind.BAD_NUMBER)


def _is_single_mark(token: Token) -> bool:
    return (
        token.kind in (TokenKind.MARK, TokenKind.BULLET, TokenKind.CELL_WORD) and len(token.text.strip()) == 1
    )


def _without_remark(parts: list[Token]) -> list[Token]:
    """The tokens up to a comment that follows a number."""
    for place, (earlier, part) in enumerate(pairwise(parts), 1):
        if earlier.kind is TokenKind.CELLS and part.kind is TokenKind.COMMENT:
            return parts[:place]
    return parts


def _follows_hash(parts: list[Token], run: _Run) -> bool:
    return (
        run.first > 0
        and parts[run.first - 1].text == "#"
        and parts[run.first - 1].end == parts[run.first].start
    )


def _announces(parts: Sequence[Token]) -> bool:
    """Whether these end in an answer word, or have an arrow with no number after it."""
    for place, part in enumerate(reversed(parts)):
        if part.kind is TokenKind.CELLS:
            return False
        if part.kind is TokenKind.ARROW:
            return True
        if part.kind is TokenKind.ANSWER_WORD:
            return not any(later.kind in _WORDS for later in parts[len(parts) - place :])
    return False


def _check_label(label: list[Token], line: int) -> None:
    """Refuses what stands before a row unless it names or numbers it."""
    if label and label[0].text in (",", ";"):
        raise label[0].refusal(line)
    core = [part for part in label if part.kind not in _WRAPPING]
    if len(core) > 1 and core[-1].text in _DASHES and core[-2].kind in _WORDS:
        core.pop()
    if core and core[-1].kind not in _LABEL_ENDS:
        raise core[-1].refusal(line)
    if core and core[0].kind is TokenKind.CELLS and core[-1].kind is TokenKind.WORD:
        raise core[-1].refusal(line)  # As in "2 vier 4 4".
    for run in _runs(label, line):
        if len(run.numbers) > 2 or (len(run.numbers) == 2 and _could_be_cells(run.numbers)):
            raise label[run.first].refusal(line)


def _check_remark(remark: list[Token], line: int) -> None:
    """Refuses what stands after a row unless it is a remark, or an answer of one number."""
    core = [part for part in remark if part.kind not in _WRAPPING]
    follows_string = len(core) > 1 and remark[0].kind is TokenKind.QUOTE and core[0].text == "."
    if follows_string:
        core.pop(0)  # As in a call of `.split()`.
    elif len(core) > 1 and core[0].text in _DASHES and core[1].kind in _WORDS:
        core.pop(0)
    if core and core[0].kind not in _REMARK_STARTS:
        raise core[0].refusal(line)
    for run in _runs(remark, line):
        before = {part.kind for part in remark[: run.first]}
        is_marked = bool(before & {*_ANNOUNCERS, TokenKind.COLON, TokenKind.COMMENT, TokenKind.OPEN})
        if len(run.numbers) == 1:
            is_excused = is_marked or not _could_be_cells(run.numbers)
        else:
            is_in_a_sentence = is_marked and TokenKind.WORD in before and not before & _ANNOUNCERS
            is_excused = len(run.numbers) == 2 and is_in_a_sentence
        if not is_excused:
            raise remark[run.first].refusal(line)


def _check_heading(parts: list[Token], width: int, line: int) -> None:
    """Refuses a line that is no row, but may have been one. `width` is that of the row just above."""
    for part in parts:
        if together := _RUN_TOGETHER.search(part.text):
            raise at(line, "run-together", word=cited(together[0]))
    core = [part for part in parts if part.kind not in _PREFIXES and part.kind not in _WRAPPING]
    if culprit := _damage_among_cells(core) or _word_among_cells(core, width, line):
        raise culprit.refusal(line)


def _damage_among_cells(core: list[Token]) -> Token | None:
    """A mark that stands with cells or alone, where no word makes a title of the line."""
    kinds = [part.kind for part in core]
    is_title = any(kind in _WORDS or kind in (TokenKind.ARROW, TokenKind.COLON) for kind in kinds)
    if is_title and not all(kind is TokenKind.CELLS or kind in _DAMAGE for kind in kinds[:2]):
        return None
    for part in core[:2] if is_title else core:
        if (
            part.kind is TokenKind.CELL_WORD
            and TokenKind.CELLS not in kinds
            and (len(core) == 1 or _is_single_mark(part))
        ):
            continue
        if part.kind in _DAMAGE or (_is_single_mark(part) and TokenKind.CELLS in kinds and not is_title):
            return part
    return None


def _word_among_cells(core: list[Token], width: int, line: int) -> Token | None:
    """What breaks up a line that has more cells than a title would, or that fills out the row above."""
    cells = [part for part in core if part.kind is TokenKind.CELLS and _could_be_cells(part.numbers(line))]
    count = sum(len(part.numbers(line)) for part in cells)
    others = [part for part in core if part.kind is not TokenKind.CELLS]
    is_like_the_row_above = (
        bool(cells)
        and cells[0] is core[0]
        and count + len(others) == width
        and all(part.kind is TokenKind.WORD for part in others)
    )
    damaged = [part for part in others if part.kind is TokenKind.BAD_NUMBER]
    if damaged and count + len(damaged) > _MOST_NUMBERS_IN_A_HEADING:
        return damaged[0]
    if count > _MOST_NUMBERS_IN_A_HEADING or is_like_the_row_above:
        return next((part for part in others if part.start > cells[0].start), cells[-1])
    return None


def _check_marks(marks: list[Token], width: int, line: int) -> None:
    """Refuses a line such as "- - -" beside rows whose own empty cell would pass for a bullet or a remark."""
    if width and len(marks) == width + 1:
        raise marks[0].refusal(line)
