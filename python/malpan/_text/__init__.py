"""Reads puzzles from text as people save and paste it. docs/command-line.md states the rules.

Bytes become text in `decode`. The `reader` makes `rows` of that: of JSON or a Python literal in `values`, of
a table in `tables`, and of anything else from its `tokens`, in `lines` and `literals`. The rows become
`boards` or `dice`. The plainest texts take the short cut of `quick`.
"""

from collections.abc import Iterator
from typing import TypeVar

from .. import _native
from .._defaults import DICE
from .._values.types import Board
from .boards import Boards
from .decode import clean
from .dice import Games
from .grammar import Found, Grammar

_Case = TypeVar("_Case")


def read(text: str | bytes, grammar: Grammar[_Case]) -> Iterator[Found[_Case]]:
    """Every case in a text, with the line on which it begins."""
    text = clean(text)
    if cases := grammar.read_quickly(text):
        return cases
    from .reader import items  # Its patterns and parsers would slow every start.

    return grammar.cases(items(text, grammar))


def parse_2048(text: str | bytes) -> list[Board]:
    """Every board in a text: the judge's input, a square grid, a table, a literal, or several of these.

    >>> parse_2048("int board[2][2] = {{4, 4}, {0, 8}};  // answer: 16")
    [[[4, 4], [0, 8]]]

    Raises:
        InputError: The text is damaged, ambiguous, over 16 MiB, or holds no board. It names the line.
    """
    return [board for board, _ in read(text, Boards())]


def parse_yut(text: str | bytes, *, dice_count: int = DICE) -> list[list[int]]:
    """Every list of `dice_count` dice in a text.

    >>> parse_yut("Case 1: 5 1 4 -> 53", dice_count=3)
    [[5, 1, 4]]

    Raises:
        InputError: The text is damaged, ambiguous, over 16 MiB, or holds no dice. It names the line.
    """
    count = _native.integer_in("dice_count", dice_count, 1, _native.MAX_DICE)
    return [dice for dice, _ in read(text, Games(count))]
