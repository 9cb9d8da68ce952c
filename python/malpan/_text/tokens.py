"""Lexes a text. A token's kind is one character, so that a grammar is a pattern over the text's `shape`."""

import re
from array import array

from .._errors import InputError
from .decode import at, quoted

_END = r"(?![\w²³]|[-+.*^]+\w|\.\s*[]0-9]|,0\d\d)"
_NEXT = rf"(?:[ \t]*+[,;|]?[ \t]*+[0-9]++{_END})"
_QUOTED = r"(?:[ \t,]|\\[rnt])"
_TOKENS = {
    "\n": r"\n",
    # A date, which then counts as a word.
    "d": r"[12][0-9]{3}[-./][01]?[0-9][-./][0-3]?[0-9]\b(?:[ T][0-9]+(?::[0-9]+)+)?",
    "N": rf"[0-9]++{_END}{_NEXT}{{2,4200}}+",  # Three numbers or more, but never many more than a board has.
    "m": rf"[0-9]++{_END}{_NEXT}",
    "o": r"[0-9]{1,3}\.(?=\s)(?!\s+[0-9]+\.)",  # An ordinal.
    "n": rf"[0-9]++{_END}",
    "q": rf"""["'`]{_QUOTED}*+[0-9]++{_QUOTED}*+["'`]""",
    "s": rf"""["'`]{_QUOTED}*+[0-9]++(?:{_QUOTED}++[0-9]*+){{1,4200}}+["'`]""",
    "?": r"(?<=[0-9\" ])[,;|][ \"]*+[,;|][,;| \"]{0,99}+(?=[0-9])",  # A cell is blank.
    ">": r"(?<![-=])[-=]{1,9}+>(?=[ \t]*+\S)|^[ \t]*+[-=]{1,9}+>|[→⇒⟶➡➔]",
    "#": r"#+|//+|/\*+|<!--|^[ \t]*+(?:[>%]|[-*•·]++(?=\s))",
    "/": r"/|(?:\\r)?\\n",
    ":": r"[:=]+",
    "[": r"(?:new +\w+(?:\[\w*\])+ *)?[\[{]",
    "]": r"[\]}]",
    "(": r"\(",
    ")": r"\)",
    "a": r"(?i:(?<!wrong )(?:ans(?:wers?)?|out(?:puts?)?|expected|results?|score)(?![a-z])"
    "|정답|답|(?:예제)?출력|결과)",
    # A label that numbers a case.
    "l": r"(?i:(?:case|test|tc|example|sample|game|예제|케이스|테스트) *#? *[0-9]++(?![\w.]))",
    "x": r"(?i:zero|one|two|three|four|five|eight|sixteen|nan|none|null)\b|[OIl][OIl0-9]*\b",
    # The sizes in a declaration belong to its name.
    "w": r"https?://\S+|[^\W\d][\w.-]*+(?:\[[\w+]*\])*+|[0-9]++(?![0-9OoIl²³]*+\b)[^\W\d]\w*+",
    "!": r"[-+−–.]?\d(?:[\w.+*^-]|,0\d\d)*+",  # noqa: RUF001
}
"""The first that matches wins. x and ! are damaged numbers, and what matches none is ornament."""
_SIGNIFICANT = re.compile("[1-9][0-9]*|0(?![0-9])")


class Tokens:
    def __init__(self, text: str) -> None:
        self.source, self._starts, self._ends, shape = text, array("I"), array("I"), bytearray()
        kinds = f" {''.join(_TOKENS)}".encode()
        table = "|".join(f"({pattern})" for pattern in _TOKENS.values())
        for token in re.finditer(rf"(?m)(?:{table})(?:(?<!\n)[ \t]*+)?|[ \t]++", text):
            if kind := token.lastindex:
                shape.append(kinds[kind])
                self._starts.append(token.start())
                self._ends.append(token.end(kind))
        self.shape = shape.decode().replace("d", "w")

    def text(self, first: int, last: int | None = None) -> str:
        return self.source[self._starts[first] : self._ends[first if last is None else last]]

    def end(self, index: int) -> int:
        return self._ends[index]

    def line_at(self, index: int) -> str:
        start = self._starts[index]
        return self.source[self.source.rfind("\n", 0, start) + 1 : self.source.index("\n", start)]

    def numbers(self, index: int, line: int) -> list[int]:
        return read_numbers(self.text(index), line)

    def damage(self, index: int, line: int) -> InputError:
        word = self.text(index)
        causes = {r"^[-−–]\d": "minus-sign", r"\d\.|\.\d": "decimal-point", r"^\d*[OoIl][\dOoIl]*$": "letter"}  # noqa: RUF001
        key = next((key for pattern, key in causes.items() if re.search(pattern, word)), "not-a-number")
        key = (
            "blank-cell" if self.shape[index] == "?" else "left-over" if self.shape[index] in "nmNqs" else key
        )
        return at(line, key, word=quoted(word), letter=word.lstrip("0123456789")[:1])


def read_numbers(text: str, line: int) -> list[int]:
    words = _SIGNIFICANT.findall(text)
    if max(map(len, words), default=0) > 18:
        for word in words:
            if len(word) > 19 or int(word) >= 2**63:
                raise at(line, "number-too-large", word=quoted(word))
    return list(map(int, words))
