"""Finds the answer in what a program printed."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, TypeAlias

from .._text.decode import OUTPUT, decode
from .program import LONGEST_ANSWER

Picker: TypeAlias = Callable[[list[str]], str]
"""Chooses the line with the answer."""

_KEPT_BYTES = 4000
_NEAR_AN_END = 30
# A prompt or a label may stand before the answer, as in "N: 16" or "#1 16".
_LABELLED = r"(?:.*[:=] ?|.*[^\W\d] |#\d+ )([0-9]+)"


def ends(file: IO[bytes]) -> str:
    """The start and the end of what was written, without the blank lines around it."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    data = file.read(2 * _KEPT_BYTES)
    if size > len(data):
        file.seek(size - _KEPT_BYTES)
        tail = file.read(_KEPT_BYTES)
        data = (
            data[:_KEPT_BYTES].rpartition(b"\n")[0] + b"\n...\n" + (tail.partition(b"\n")[2].strip() or tail)
        )
    return re.sub("[\r\0]", "", decode(data, OUTPUT)).strip()


def answer_in(output: str, pick: Picker) -> str:
    line = pick(output.split("\n")).strip()[-LONGEST_ANSWER:]
    return labelled[1] if (labelled := re.fullmatch(_LABELLED, line)) else line


def last_line(lines: list[str]) -> str:
    return lines[-1]


def last_number(lines: list[str]) -> str:
    return next((line for line in reversed(lines) if re.fullmatch("-?[0-9]+", line.strip())), lines[-1])


def _line_at(place: int, lines: list[str]) -> str:
    return lines[place] if -len(lines) <= place < len(lines) else lines[-1]


def other_pickers() -> Iterator[Picker]:
    """For a program whose answer is not its last line, the likeliest first."""
    yield last_number
    for distance in range(_NEAR_AN_END):
        yield from (partial(_line_at, distance), partial(_line_at, -2 - distance))
