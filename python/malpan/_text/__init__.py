"""Reads puzzles from text as people save and paste it. docs/command-line.md states the rules.

Every number is part of a case, or is excused by a named rule, or is refused. Bytes become text (`decode`),
text becomes `tokens`, those become `rows` (by `lines` and `tables`), and rows become `boards` or `dice`.
"""

import warnings

from .. import _native
from .._defaults import DICE
from .._messages import Message
from .._types import Board
from . import boards, dice


def parse_2048(text: str | bytes) -> list[Board]:
    """Every board in a text: the judge's input, a bare grid, an array literal, or several of these.

    >>> parse_2048("int board[2][2] = {{4, 4}, {0, 8}};  // answer: 16")
    [[[4, 4], [0, 8]]]

    A bare grid that is not square may have lost a row, so it comes with a `UserWarning`.

    Raises:
        InputError: The text is damaged, ambiguous, over 16 MiB, or holds no board. It names the line.
    """
    found = []
    for board, line, doubt in boards.read(text):
        found.append(board)
        if doubt:
            warnings.warn(Message("at-line", line=line, cause=doubt).text(), stacklevel=2)
    return found


def parse_yut(text: str | bytes, *, dice_count: int = DICE) -> list[list[int]]:
    """Every list of `dice_count` dice in a text.

    >>> parse_yut("Case 1: 5 1 4 -> 53", dice_count=3)
    [[5, 1, 4]]

    Raises:
        InputError: The text is damaged, ambiguous, over 16 MiB, or holds no dice. It names the line.
    """
    count = _native.integer_in("dice_count", dice_count, 1, _native.MAX_DICE)
    return [game for game, _, _ in dice.read(text, count)]
