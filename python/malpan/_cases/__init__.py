"""The cases of each puzzle. A `puzzle` writes and solves them, its `space` says which are worth trying and
which are simpler, and the `stream` puts them in order."""

from typing import Any

from .. import _native
from .._defaults import DICE, MOVES, PIECES
from .._errors import refusal
from .._messages import Message
from .puzzle import Puzzle
from .tiles import Tiles
from .yut import Yut

_JUDGES_MOVES = {"2048": MOVES, "12100": MOVES, "12094": 10, "2048-game": MOVES}
NAMES = (*_JUDGES_MOVES, "yut", "17825", "윷놀이", "woodstick-fraud")
"""`2048-game` and `woodstick-fraud` are Codetree's."""


def puzzle_named(
    name: str | int, max_moves: int | None = None, dice_count: int = DICE, pieces: int = PIECES
) -> Puzzle[Any]:
    """The puzzle of this name or judge's number. Its options are checked here."""
    if isinstance(name, bool) or not isinstance(name, str | int):
        raise TypeError(Message("bad-puzzle", kind=type(name).__name__).text())
    if max_moves is not None:
        max_moves = _native.integer_in("max_moves", max_moves, 0, _native.MAX_MOVES)
    dice_count = _native.integer_in("dice_count", dice_count, 1, _native.MAX_DICE)
    pieces = _native.integer_in("pieces", pieces, 1, _native.MAX_PIECES)
    if str(name) not in NAMES:
        raise refusal("not-one-of", name="puzzle", value=repr(name), choices=NAMES)
    if str(name) in _JUDGES_MOVES:
        return Tiles(_JUDGES_MOVES[str(name)] if max_moves is None else max_moves)
    return Yut(dice_count, pieces)
