"""Finds the array literals of Python, NumPy, C and Java in a text."""

import re
from collections.abc import Iterator

from . import lines
from .decode import quoted, refusal

# The brackets of `int board[4][4]` and `new int[][]` belong to a type.
_TYPE_BRACKETS = r"\bnew +\w+(?:\[\w*\])+|(?<=\w)(?:\[[\w+]*\])+"
_OPENINGS = r"(?:[\[{]|(?<!\w)\()(?:\s*+[\[{(])*+\s*+"
# A list whose first cell is damaged still counts, or the other rows would be read without it.
_LATER_NUMBER = r"[^\[\]{}()]{0,40}?,\s*+[0-9]++\s*+[,\]}]"
_FIRST_ROW = r"""["']?[0-9]|[^\[\]{}()]{0,400}+[\]}][\s,]*+[\[{]"""
_TWO_ITEMS = r"-?[0-9.]+[\s,;]+-?[0-9]"
_TOKEN = r"[\[\]{}()\n]|[^\s\[\]{}(),;\\]+"
_REPEATED = r" *\* *[0-9]"
_CLOSERS = {"[": "]", "{": "}", "(": ")"}


class Literal:
    """Lists of numbers. Those that share a pair of brackets are a group; a flat list is in none."""

    def __init__(self, first_line: int) -> None:
        self.first_line = self.last_line = first_line
        self.groups: list[list[tuple[int, list[int]]]] = []
        """Each list comes with its line."""
        self.is_nested = False


def find(texts: list[str], commented: list[bool]) -> Iterator[Literal]:
    """The literals in lines that have lost their comment marks. `commented` says which had any."""
    text = re.sub(_TYPE_BRACKETS, " ", "\n".join(texts))
    position, line, follows_row = 0, 1, False
    while opening := re.compile(_OPENINGS).search(text, position):
        skipped = text[position : opening.start()]
        line += skipped.count("\n")
        if position == 0 or "\n" in skipped:
            # Brackets after a row of plain numbers are a remark on it.
            follows_row = bool(re.compile(_TWO_ITEMS).match(skipped.rpartition("\n")[2].lstrip()))
        position = opening.end()
        if not follows_row and _holds_numbers("".join(opening[0].split()), text, position):
            literal = Literal(line)
            position = _read(literal, text, opening.start(), commented)
            line = literal.last_line
            yield literal
        else:
            line += opening[0].count("\n")


def _holds_numbers(brackets: str, text: str, start: int) -> bool:
    return bool(
        re.compile(_TWO_ITEMS).match(text, start)
        or (brackets[-1] != "(" and re.compile(_LATER_NUMBER).match(text, start))
        or (len(brackets) > 1 and re.compile(_FIRST_ROW).match(text, start))
    )


def _read(literal: Literal, text: str, start: int, commented: list[bool]) -> int:
    """Fills in the literal, and returns where it ends."""
    line = literal.first_line
    # For each open bracket: its closer, its line, and the numbers and the flat lists that it holds.
    stack: list[tuple[str, int, list[int], list[tuple[int, list[int]]]]] = []
    holds_lists = [False]
    for match in re.compile(_TOKEN).finditer(text, start):
        token = match[0]
        if token == "\n":
            line += 1
        elif commented[line - 1] and not commented[literal.first_line - 1]:
            continue
        elif token in _CLOSERS:
            if len(stack) >= 8:
                raise refusal(line, "the brackets nest too deeply")
            holds_lists[-1:] = True, False
            stack.append((_CLOSERS[token], line, [], []))
        elif token not in "]})":
            stack[-1][2].append(lines.read_number(token.strip("\"'"), line))
        else:
            closer, opened, numbers, lists = stack.pop()
            if token != closer:
                raise refusal(line, f"{quoted(token)} does not match the bracket of line {opened}")
            if not holds_lists.pop():
                if stack:
                    stack[-1][3].append((opened, numbers))
                else:
                    literal.groups.append([(opened, numbers)])
            elif numbers and closer != ")":  # A tuple may pair a case with its answer.
                raise refusal(opened, f"the number {numbers[0]} stands outside the brackets of a row")
            elif lists:
                literal.groups.append(lists)
                literal.is_nested = True
            if not stack:
                if re.compile(_REPEATED).match(text, match.end()):
                    raise refusal(line, "a list is repeated with '*': write it out")
                literal.last_line = line
                return match.end()
    raise refusal(stack[-1][1], "a bracket is never closed")
