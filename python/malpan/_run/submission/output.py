"""Finds the answer in what a program printed."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, TypeAlias

from ..._text.decode import OUTPUT, decode
from ..program import LONGEST_ANSWER

Picker: TypeAlias = Callable[[list[str]], str]
"""Chooses the line with the answer."""

_KEPT_BYTES = 4000
"""Of each end of the output. An answer stands near one of them."""
_NEAR_AN_END = 30
"""Lines. A board of 20 rows may be printed before or after the answer."""
_MOST_UNSEEN = 8
"""Bytes. The first few tell what they are."""
# A prompt or a label may stand before the answer, as in "N: 16" or "#1 16".
_LABELLED = r"(?:.*[:=>?] ?|.*[^\W\d] |#\d+ )([0-9]+)"
_WHOLE_NUMBER = r"(?<![A-Za-z0-9.\[])-?[0-9]+(?![A-Za-z0-9]|[.,][0-9])"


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
    return decode(data, OUTPUT).replace("\r\n", "\n").strip()


def unseen_beside_number(file: IO[bytes]) -> bytes:
    """The bytes, such as a NUL, that are hidden in output which looks like one number."""
    file.seek(0)
    data = file.read(_KEPT_BYTES).strip()
    if data.isdigit() or not "".join(filter(str.isprintable, decode(data, OUTPUT))).isdecimal():
        return b""
    return b"" if re.fullmatch(rb"[0-9\s]+", data) else data.translate(None, b"0123456789")[:_MOST_UNSEEN]


def answer_in(output: str, pick: Picker) -> str:
    line = pick(output.split("\n")).strip()[-LONGEST_ANSWER:]
    if labelled := re.fullmatch(_LABELLED, line):
        return labelled[1]
    numbers = re.findall(_WHOLE_NUMBER, line)
    return str(numbers[0]) if len(numbers) == 1 else line  # As in "The answer is 16."


def last_line(lines: list[str]) -> str:
    return lines[-1]


def last_number(lines: list[str]) -> str:
    return next((line for line in reversed(lines) if re.fullmatch("-?[0-9]+", line.strip())), lines[-1])


def _line_at(place: int, lines: list[str]) -> str:
    return lines[place] if -len(lines) <= place < len(lines) else lines[-1]


def _number_in_sentence(place: int, lines: list[str]) -> str:
    numbers = re.findall(_WHOLE_NUMBER, lines[-1])
    return str(numbers[place]) if -len(numbers) <= place < len(numbers) else lines[-1]


def other_pickers() -> Iterator[Picker]:
    """The ways to pick an answer that is not simply the last line, the likeliest first."""
    yield last_number
    yield from (partial(_number_in_sentence, place) for place in (-1, 0, 1, -2))
    for distance in range(_NEAR_AN_END):
        yield from (partial(_line_at, distance), partial(_line_at, -2 - distance))
