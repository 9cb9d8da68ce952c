"""Reads the literals and the strings on a line of code: the arrays of C, Java and NumPy, or a unit test.

Beside them, a single number is an answer or an argument. Within them every token counts, comments aside.
"""

import re
from collections.abc import Generator, Iterator
from itertools import islice
from typing import Any

from . import values
from .decode import at, cited
from .grammar import Grammar
from .lines import MOST_TOKENS, read_string
from .names import SIZE, Series, is_capacity
from .rows import BOUNDARY, Heading, Item, Row
from .tokens import LONGEST_RUN, Token, TokenKind, tokens

_DEEPEST = 8
"""Brackets. A list of boards within a record or two needs five."""
_CLOSERS = {"[": "]", "{": "}", "(": ")"}

_GAP = r"(?:\s|/\*[^\n]{0,200}?\*/|(?:#|//)[^\n]*+){0,200}+"
_OPENER = rf"(?:new +\w+(?:\[\w*\])+ *)?[\[{{(]{_GAP}"
_CELLS = r"""["']?[0-9][0-9.]*+["']?(?:\s*+,\s*+|\s++)["']?[-+.0-9]"""
_QUOTED_ROW = r"""["'][0-9]++(?:[ ,]++|\\[rnt])"""
_RECORD = r"""\{\s*+(?:"[^"\n]{0,99}"|'[^'\n]{0,99}'|[^\W\d]\w*+)\s*+:(?!:)"""
_CALL = r"(?<=[\w>])\("
_LITERAL = re.compile(
    rf"(?!{_CALL})(?:{_RECORD}|(?:{_OPENER}){{1,9}}(?:{_CELLS}|{_QUOTED_ROW}|{_RECORD})"
    rf"|(?:{_OPENER}){{2,9}}+[\w.'\"-]|\[[0-9]++\] *\*|[\[{{]\s*+(?:\n\s*+[0-9]|(?i:nan|none|null)\b))"
)
_IS_RECORD = re.compile(_RECORD)
_MAY_BE_CODE = re.compile(r"""[^\n\[{("'`]*+[^\n]""")
_ASSIGNMENT = re.compile(
    r"\b([^\W\d]\w*+)(?:\[[^]\n]*+\])*+(?: *:[^=\n]+)?\s*+=\s*+(?:[\w.]*\.?(?:as)?array\()?\Z"
)
_LONGEST_HEAD = 80
"""Characters before a bracket in which its name is looked for: a line of code."""
_REPEATED = re.compile(r" *\* *[0-9]")


def is_code(text: str, start: int) -> bool:
    """Whether the line that begins here has a literal or a string, and not just a row with a remark."""
    if not _MAY_BE_CODE.match(text, start):
        return False
    for token in islice(tokens(text, start), MOST_TOKENS):
        if token.kind is TokenKind.STRING or _opens_literal(text, token):
            return True
        if token.kind is TokenKind.NEWLINE or (
            token.kind is TokenKind.CELLS and len(token.text.split(maxsplit=1)) > 1
        ):
            break
    return False


def _opens_literal(text: str, token: Token) -> bool:
    return token.kind is TokenKind.OPEN and _LITERAL.match(text, token.start) is not None


def _leaves_case(token: Token) -> bool:
    """Whether a comment begins or a call ends, so that another board on the line is likely a result."""
    return token.kind is TokenKind.COMMENT or token.text == ")"


class _List:
    """A pair of brackets that is still open, and what it has held so far."""

    def __init__(self, closer: str, line: int) -> None:
        self.closer, self.line = closer, line
        self.numbers: list[int] = []
        self.parts = 0
        """How many lists, records and strings."""
        self.first_row: Row | None = None
        """It waits here until it is known to be a row of a board, and not a case beside its answer."""


class CodeReader:
    """Reads one line of code, and the further lines that its literals take."""

    def __init__(self, text: str, start: int, line: int, grammar: Grammar[Any], series: Series) -> None:
        self._text, self._grammar, self._series = text, grammar, series
        self._tokens = tokens(text, start)
        self._open: list[_List] = []
        self._is_commented = False
        """Whether the whole literal stands in a comment, so that each of its lines begins with a mark."""
        self.line = line

    def read(self) -> Generator[Item, None, int]:
        """Returns where the next line begins."""
        earlier: Token | None = None
        announcer: Token | None = None
        has_case = has_string = False
        while (token := next(self._tokens)).kind is not TokenKind.NEWLINE:
            if token.kind is TokenKind.STRING or _opens_literal(self._text, token):
                if announcer:
                    yield Heading(self.line, announcer.text, announces_answer=True)
                elif not _IS_RECORD.match(self._text, token.start):
                    self._note_name(token)
                has_case, has_string = True, token.kind is TokenKind.STRING
                yield from self._string(token) if has_string else self._literal(token)
                announcer = None
            elif token.kind is TokenKind.CELLS:
                yield from self._beside(token, has_string)
                announcer = None
            elif token.kind in (TokenKind.ARROW, TokenKind.ANSWER_WORD) or (has_case and _leaves_case(token)):
                announcer = token
            elif token.text == ";":
                has_case, announcer = False, None
            elif token.kind in (TokenKind.COMMENT, TokenKind.BULLET) and not earlier:
                self._is_commented = True
            earlier = token
        if earlier and earlier.kind is TokenKind.ARROW:
            yield Heading(self.line, earlier.text, announces_answer=True)
        return token.end

    def _note_name(self, token: Token) -> None:
        if assigned := self._assigned(token):
            self._series.add(assigned, self.line)

    def _assigned(self, token: Token) -> str:
        """The name to which the value that begins here is given, if any."""
        head = self._text[max(0, token.start - _LONGEST_HEAD) : token.start]
        found = _ASSIGNMENT.search(head) if "=" in head else None
        return found[1] if found else ""

    def _beside(self, token: Token, follows_string: bool) -> Iterator[Item]:
        """Numbers outside any literal: a size, or an answer and an argument."""
        numbers = token.numbers(self.line)
        name = self._assigned(token) if len(numbers) == 1 else ""
        if re.fullmatch(SIZE, name) and not is_capacity(name, self._text, token.end):
            yield Heading(self.line, name, size=numbers[0])
        elif self._is_quoted_row(token):
            yield Row(self.line, numbers)
        elif len(numbers) > 2 or (len(numbers) == 2 and "," not in token.text):
            raise token.refusal(self.line)
        elif follows_string:
            yield BOUNDARY

    def _is_quoted_row(self, token: Token) -> bool:
        """Whether it is one quoted number before a quoted row, as in '2', '8 2', '0 4'."""
        if not re.fullmatch(r"""["'`][0-9]+["'`]""", token.text):
            return False
        skipped = (TokenKind.SEPARATOR, TokenKind.NEWLINE, TokenKind.COMMENT)
        following = (later for later in tokens(self._text, token.end) if later.kind not in skipped)
        return next(following, token).kind is TokenKind.STRING

    def _string(self, token: Token) -> Iterator[Item]:
        return read_string(re.sub(r"\\[rt]", " ", token.text[1:-1]).replace("\\n", "\n"), self.line)

    def _literal(self, token: Token) -> Iterator[Item]:
        """Reads from an opening bracket to the one that closes it."""
        while True:
            if token.kind is TokenKind.OPEN:
                yield from self._begin(token)
            elif token.kind is TokenKind.CLOSE:
                yield from self._end(token)
            elif token.kind is TokenKind.STRING or self._is_quoted_row(token):
                yield from self._add_part(self._open[-1])
                yield from self._string(token)
            elif token.kind is TokenKind.CELLS and len(self._open[-1].numbers) <= LONGEST_RUN:
                self._open[-1].numbers += token.numbers(self.line)
            elif token.kind is not TokenKind.SEPARATOR:
                raise token.refusal(self.line)
            if not self._open:
                return
            token = self._next_in_literal()

    def _next_in_literal(self) -> Token:
        """Passes over line ends and comments."""
        comment = ""
        is_line_start = False
        for token in self._tokens:
            if token.kind is TokenKind.NEWLINE:
                self.line += 1
                comment = comment if comment.startswith("/*") and not self._is_commented else ""
            elif token.kind in (TokenKind.COMMENT, TokenKind.BULLET) and self._is_commented and is_line_start:
                pass
            elif token.kind is TokenKind.COMMENT:
                comment = comment or token.text
            elif token.kind is TokenKind.COMMENT_END and comment.startswith("/*"):
                comment = ""
            elif not comment:
                return token
            is_line_start = token.kind is TokenKind.NEWLINE
        raise at(self._open[-1].line, "never-closed")

    def _begin(self, token: Token) -> Iterator[Item]:
        if len(self._open) >= _DEEPEST:
            raise at(self.line, "nests-too-deeply")
        if self._open:
            yield from self._add_part(self._open[-1])
        if _IS_RECORD.match(self._text, token.start):
            record = values.record_at(self._text, token.start, self.line)
            rows = values.literal_rows(values.as_plain_record(record), self.line, self._grammar)
            if rows is None:
                raise at(self.line, "bad-record")
            yield from rows
            self._tokens = tokens(self._text, token.start + len(record))
            self.line += record.count("\n")
        else:
            self._open.append(_List(_CLOSERS[token.text[-1]], self.line))

    def _add_part(self, outer: _List) -> Iterator[Item]:
        if not outer.parts:
            yield BOUNDARY
        outer.parts += 1
        if outer.first_row:
            yield outer.first_row
            outer.first_row = None

    def _end(self, token: Token) -> Iterator[Item]:
        closed = self._open.pop()
        if token.text != closed.closer:
            raise at(self.line, "unmatched", word=cited(token.text), opened=closed.line)
        if _REPEATED.match(self._text, token.end):
            raise at(self.line, "repeated-list")
        if closed.parts:
            yield from _end_of_parts(closed)
        elif not closed.numbers:
            raise at(closed.line, "empty-list")
        elif not self._open:
            yield Row(closed.line, closed.numbers)
        elif self._open[-1].parts == 1:
            self._open[-1].first_row = Row(closed.line, closed.numbers, "bracket")
        else:
            yield Row(closed.line, closed.numbers, "bracket")


def _end_of_parts(closed: _List) -> Iterator[Item]:
    """Ends a list of lists. A number may stand in it only as the answer beside one case."""
    if len(closed.numbers) > 1 or (closed.numbers and closed.parts > 1):
        raise at(closed.line, "outside-brackets", number=closed.numbers[0])
    if closed.first_row:
        yield closed.first_row._replace(ending="line") if closed.numbers else closed.first_row
    yield BOUNDARY
