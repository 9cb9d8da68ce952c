"""Splits free text into tokens. Every character but a space is part of one."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from .._errors import InputError
from .decode import at, cited


class TokenKind(Enum):
    NEWLINE = auto()
    DATE = auto()
    ORDINAL = auto()
    CELLS = auto()
    """One or more numbers or dots, with only separators between them."""
    STRING = auto()
    """Quoted numbers: a row, or a whole case."""
    ELLIPSIS = auto()
    BLANK_CELL = auto()
    ARROW = auto()
    COMMENT = auto()
    COMMENT_END = auto()
    BULLET = auto()
    SLASH = auto()
    COLON = auto()
    SEPARATOR = auto()
    QUOTE = auto()
    OPEN = auto()
    CLOSE = auto()
    ANSWER_WORD = auto()
    CASE_LABEL = auto()
    CELL_WORD = auto()
    """What people write for a cell, and is no number."""
    WORD = auto()
    BAD_NUMBER = auto()
    MARK = auto()


ANSWER_WORDS = r"(?:ans(?:wers?)?|out(?:puts?)?|expected|results?|score)(?![a-z])|정답|답|(?:예제)?출력|결과"
CELL_WORDS = r"(?i:zero|one|two|three|four|five|eight|sixteen|nan|n/a|none|null|[xo_]+)|[OIl][OIl0-9]*"
LONGEST_RUN = 4200
"""A few more numbers than a board has. A longer run is split, and so refused."""

_NUMBER = r"[0-9]++(?![\w²³]|[-+.*^]+\w|\.\s*[]0-9]|\.[.,]|,0\d\d)"
_DOT = r"(?<![^\s,;|])\.(?![^\s,;|/])"
_STAR = r"\*(?=\s)"  # malpan marks a tile with it.
_CELL = rf"""(?:{_NUMBER}(?:{_STAR})?|{_DOT}|\*\*[0-9]+\*\*|"[0-9]+"|'[0-9]+'|`[0-9]+`)"""
_QUOTED_GAP = r"(?:[ \t,/]|\\[rnt])"

_PATTERNS = {
    TokenKind.NEWLINE: r"\n",
    TokenKind.DATE: r"[12][0-9]{3}[-./][01]?[0-9][-./][0-3]?[0-9]\b(?:[ T][0-9]+(?::[0-9]+)+)?",
    TokenKind.ORDINAL: r"[0-9]{1,3}\.(?=\s)(?![ \t]+[0-9]+\.)",
    TokenKind.CELLS: rf"{_CELL}(?:[ \t]*+[,;|│]?[ \t]*+{_CELL}){{0,{LONGEST_RUN}}}+",
    TokenKind.STRING: rf"""["'`]{_QUOTED_GAP}*+(?:[0-9]++{_QUOTED_GAP}*+){{1,{LONGEST_RUN}}}+["'`]""",
    TokenKind.ELLIPSIS: r"\.{2,}|[…⋯⋮‥]+",
    TokenKind.BLANK_CELL: r"(?<=[0-9\" ])[,;|][ \"]*+[,;|][,;| \"]{0,99}+(?=[0-9])",
    TokenKind.COMMENT_END: r"\*+/|(?<=\s)-->(?=[ \t]*$)",
    TokenKind.ARROW: r"(?<![-=])[-=]{1,9}+>|==(?!=)(?=[ \t]*[\w\[{(])|[→⇒⟶➡➔↓⇓⇩⬇▼👉]",
    TokenKind.COMMENT: r"#+|//+|/\*+|<!--|<-+|←",
    TokenKind.BULLET: r"^[ \t]*+(?:[>%][> ]*+|[-*•·]++(?=\s))",
    TokenKind.SLASH: r"/|(?:\\r)?\\n",
    TokenKind.COLON: r"[:=]+",
    TokenKind.SEPARATOR: r"[,;|│]",
    TokenKind.QUOTE: r"""["'`“”‘’]+|\*\*""",  # noqa: RUF001
    TokenKind.OPEN: r"(?:new +\w+(?:\[\w*\])+ *)?[\[{(]",
    TokenKind.CLOSE: r"[\]})]",
    TokenKind.ANSWER_WORD: rf"(?i:(?<!wrong )(?:{ANSWER_WORDS}))",
    TokenKind.CASE_LABEL: r"(?i:case|test|tc|example|sample|game|예제|케이스|테스트) *#? *[0-9]++(?!\w|\.\w)",
    TokenKind.CELL_WORD: rf"(?:{CELL_WORDS})(?![\w\[(])(?! *[:=])",
    # The sizes in a declaration belong to its name.
    TokenKind.WORD: r"https?://\S+|</?[a-z]+ ?/?>|[^\W\d](?:[\w.]|-(?!>))*+(?:\[[\w+]*\])*+"
    r"|[0-9]++(?![0-9OoIl²³]*+\b|[eE][-+]?[0-9])[^\W\d]\w*+",
    TokenKind.BAD_NUMBER: r"[-+−–.]?\d(?:[\w.+*^-]|,0\d\d)*+",  # noqa: RUF001
    TokenKind.MARK: r"(?P<mark>\S)(?P=mark)*+",
}
"""The first that matches wins."""
_TOKEN = re.compile(
    "|".join([*(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items()), r"[ \t]++"]), re.M
)
_CELL_TEXT = re.compile(r"[1-9][0-9]*|0(?![0-9])|\.")
_MOST_DIGITS = 18
"""A number of so many always fits into 64 bits."""

_CAUSES_BY_KIND = {
    TokenKind.CELLS: "left-over",
    TokenKind.STRING: "left-over",
    TokenKind.ELLIPSIS: "ellipsis",
    TokenKind.BLANK_CELL: "blank-cell",
    TokenKind.SEPARATOR: "blank-cell",
}
_CAUSES_BY_LOOK = {
    r"^[-−–]\d": "minus-sign",  # noqa: RUF001
    r"\.\.": "ellipsis",
    r"\d\.|\.\d": "decimal-point",
    r"^\d*[OoIl][\dOoIl]*$": "letter",
    r"^[\W_]+$": "stray-mark",
}


class Token(NamedTuple):
    kind: TokenKind
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def numbers(self, line: int) -> list[int]:
        """Those of its cells. A dot is 0."""
        return read_numbers(self.text, line)

    def refusal(self, line: int) -> InputError:
        """Why it cannot stand where it does."""
        if key := _CAUSES_BY_KIND.get(self.kind):
            return at(line, key, word=cited(self.text))
        return not_a_number(self.text.strip(), line)


def tokens(text: str, start: int) -> Iterator[Token]:
    for found in _TOKEN.finditer(text, start):
        if found.lastgroup:
            yield Token(TokenKind[found.lastgroup], found[0], found.start())


def read_numbers(text: str, line: int) -> list[int]:
    words = _CELL_TEXT.findall(text)
    for word in words:
        if len(word) > _MOST_DIGITS and (len(word) > _MOST_DIGITS + 1 or int(word) >= 2**63):
            raise at(line, "number-too-large", word=cited(word))
    return [0 if word == "." else int(word) for word in words]


def not_a_number(word: str, line: int) -> InputError:
    key = next((key for look, key in _CAUSES_BY_LOOK.items() if re.search(look, word)), "not-a-number")
    return at(line, key, word=cited(word), letter=word.lstrip("0123456789")[:1])
