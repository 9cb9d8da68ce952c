"""Reads the plainest texts in bulk: the judge's format, and bare grids or games with one kind of separator.

Anything else gives None. The general reading gives the same cases and lines, some ten times more slowly.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, count
from typing import NamedTuple

from .. import _native
from .._values.types import Board
from .grammar import Found

# A tile of 1 is left out, since 0 1 2 may number a table's rows or columns.
_TILES = (0, *(2**power for power in range(1, 41)))
_RANKS = {str(tile): rank for rank, tile in enumerate(_TILES)}
_FACES = bytes.maketrans(b"12345", bytes(range(1, _native.FACES + 1)))
_SEPARATOR = re.compile(r"[0-9]([,;] ?|\t)[0-9,]")
_MOST_SERIES = 100_000
"""They are all held at once."""
_COUNT_OF_BOARDS = re.compile(r"([1-9][0-9]{0,8}) *\n+(?=[1-9][0-9]* *\n+[0-9]+ [0-9])")
_FIRST_ROW = re.compile(r"[0-9]++(?: [0-9]++){0,63}+(?= *\n)")


class _Series(NamedTuple):
    """Boards of one size, at equal distances."""

    ranks: bytes
    side: int
    line: int
    lines_each: int


def _spaced(text: str) -> str:
    """The text with a space for its separator, if it has only one kind, and 0 between two commas."""
    found = _SEPARATOR.search(text, 0, 1000)
    if not found or text.count(" ") != text.count(found[1]) * found[1].count(" "):
        return text
    if found[1] == ",":
        text = f"\n{text}".replace(",,", ",0,").replace(",,", ",0,")
        text = text.replace("\n,", "\n0,").replace(",\n", ",0\n")[1:]
    return text if f"{found[1]}\n" in text else text.replace(found[1], " ")


def games(text: str, dice_count: int) -> Iterator[Found[list[int]]] | None:
    """One game a line, with or without their count."""
    game = rf"[1-5](?: [1-5]){{{dice_count - 1}}} *\n"
    plain = re.fullmatch(rf"(?:([1-9][0-9]{{0,8}}) *\n(?=. .))??((?:{game})++)", _spaced(text))
    if not plain or (plain[1] and int(plain[1]) != plain[2].count("\n")):
        return None
    faces = iter(plain[2].encode().translate(_FACES, b" \n"))
    return zip(map(list, zip(*[faces] * dice_count, strict=True)), count(2 if plain[1] else 1))


def boards(text: str) -> Iterator[Found[Board]] | None:
    """Boards that each have a size line, with or without their count, or that each have a blank line."""
    text = _spaced(text) + "\n"
    total = _COUNT_OF_BOARDS.match(text)
    start = total.end() if total else 0
    line = 1 + text.count("\n", 0, start)
    first_row = _FIRST_ROW.match(text, start)
    is_sized = not first_row or " " not in first_row[0]
    found: list[_Series] = []
    while start < len(text):
        read = _series_at(text, start, line, is_sized)
        if read is None or len(found) > _MOST_SERIES:
            return None
        series, end = read
        found.append(series)
        line += text.count("\n", start, end)
        start = end
    if total and int(total[1]) != sum(len(series.ranks) // series.side**2 for series in found):
        return None
    return chain.from_iterable(map(_unpacked, found))


@cache
def _series_pattern(side: int, is_sized: bool) -> re.Pattern[str]:
    """The pattern of a run of boards of one size.

    Its group is the blank lines after the first board, which all but the last must have too.
    """
    rows = rf"(?:[0-9]++(?: [0-9]++){{{side - 1}}} *\n){{{side}}}"
    if is_sized:
        board = rf"{side} *\n{rows}"
        return re.compile(rf"{board}(\n*+)(?:(?:{board}\1(?!\n)){{0,98}}+)")
    return re.compile(rf"{rows}(\n++)(?:(?:{rows}\1(?!\n)){{0,98}}+)")


def _series_at(text: str, start: int, line: int, is_sized: bool) -> tuple[_Series, int] | None:
    """The boards of one size that begin here, and where they end."""
    first_row = _FIRST_ROW.match(text, start)
    if not first_row:
        return None
    first_words = first_row[0].split()
    side = int(first_words[0][:3]) if is_sized else len(first_words)
    if not (1 if is_sized else 2) <= side <= _native.MAX_SIDE:
        return None
    run = _series_pattern(side, is_sized).match(text, start)
    if not run:
        return None
    words = run[0].split()
    if is_sized:
        del words[:: side * side + 1]
    try:
        ranks = bytes(map(_RANKS.__getitem__, words))
    except KeyError:
        return None
    height = side + 1 if is_sized else side
    return _Series(ranks, side, line, height + len(run[1])), run.end()


def _unpacked(series: _Series) -> Iterator[Found[Board]]:
    cells = map(_TILES.__getitem__, series.ranks)
    rows = map(list, zip(*[cells] * series.side, strict=True))
    boards = map(list, zip(*[rows] * series.side, strict=True))
    return zip(boards, count(series.line, series.lines_each))
