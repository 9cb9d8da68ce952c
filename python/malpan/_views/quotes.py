"""Source lines and edits, laid out as compilers lay them out."""

import re
import textwrap
from collections.abc import Iterator

from rich.cells import cell_len

from .._messages import Message
from .._values.figure import Diff, Quote
from .._values.place import Lines

_Row = tuple[int, str, str]
"""A line's number in the user's file, its sign and its text."""

_TAB = 4
_LONGEST_MARK = 72
"""With the margin, it fills a line of 80 columns."""
_LONGEST_UNMARKED = 48
"""In a longer line, such as a table, the eye does not find what an edit has changed."""
_MOST_ALSO = 6
"""Other places that are listed. Four directions need three."""
_LONGEST_QUOTE = 24
"""The lines of a small terminal. The middle of a longer block is left out."""


def lines_message(lines: Lines) -> Message:
    return Message("line" if lines.length == 1 else "lines", first=lines.first, last=lines.last)


def _dedented(lines: list[str]) -> list[str]:
    return textwrap.dedent("\n".join(line.rstrip("\r").expandtabs(_TAB) for line in lines)).split("\n")


def quoted(quote: Quote) -> str:
    """Quotes lines of a source. A block is bracketed in the margin. Carets are for one line."""
    last = quote.first + len(quote.lines) - 1
    width = len(str(last))
    margin, lines = " " * width, _dedented(list(quote.lines))
    place = f"{quote.file}:{quote.first}".removeprefix(":") + (f"-{last}" if last > quote.first else "")
    head = Message("in-function", place=place, function=quote.function) if quote.function else place
    if len(lines) == 1:
        body = [f"{quote.first} | {lines[0]}", f"{margin} | " + "^" * min(_LONGEST_MARK, cell_len(lines[0]))]
    else:
        brackets = ["/", *"|" * (len(lines) - 2), "\\"]
        rows = enumerate(zip(brackets, lines, strict=True), quote.first)
        body = [f"{number:>{width}} | {bracket} {line}" for number, (bracket, line) in rows]
    if len(body) > _LONGEST_QUOTE:
        body[_LONGEST_QUOTE // 2 : -2] = [f"{margin} | | ..."]
    numbers = tuple(map(str, quote.also[:_MOST_ALSO]))
    also = [f"{margin} = {Message('also-at', lines=numbers)}"] if numbers else []
    return "\n".join([f"{margin}--> {head}", *body, *also])


def edited(diff: Diff) -> str:
    """Shows the lines that an edit changes, by their numbers.

    One that is only added has the line before it too.
    """
    hunks = [list(hunk) for hunk in _hunks(diff.diff)]
    width = len(str(max(number for hunk in hunks for number, _, _ in hunk)))
    shown = []
    for hunk in hunks:
        texts = _dedented([text for _, _, text in hunk])
        shown += [
            f"{number if sign != '+' else '':>{width}} {sign} {text}".rstrip()
            for (number, sign, _), text in zip(hunk, texts, strict=True)
        ]
        if [sign for _, sign, _ in hunk] == ["-", "+"] and cell_len(texts[0]) > _LONGEST_UNMARKED:
            shown.append(f"{'':>{width}} | {_mark_of_change(*texts)}")
    return "\n".join(shown)


def _mark_of_change(old: str, new: str) -> str:
    """What goes beneath the new line. Where something is only taken out, it marks the gap."""
    start = _shared_start(old, new)
    end = len(new) - _shared_start(old[start:][::-1], new[start:][::-1])
    return " " * cell_len(new[:start]) + "^" * max(1, cell_len(new[start:end]))


def _shared_start(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((index for index in range(shorter) if one[index] != other[index]), shorter)


def _hunks(diff: str) -> Iterator[list[_Row]]:
    """Each run of changed lines."""
    for start, body in re.findall(r"(?m)^@@ -(\d+).*\n((?:[-+ \\].*\n)*?)(?=@@ |--- .*\n\+\+\+ |\Z)", diff):
        number, before, run = int(start), list[_Row](), list[_Row]()
        for line in [*(line for line in body.split("\n") if line and line[0] != "\\"), " "]:
            if line[0] != " ":
                run.append((number, line[0], line[1:]))
            else:
                if run:
                    yield run if any(sign == "-" for _, sign, _ in run) else [*before, *run]
                before, run = [(number, "|", line[1:])] if line.strip() else before, []
            number += line[0] != "+"
