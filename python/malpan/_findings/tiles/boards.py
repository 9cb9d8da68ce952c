"""Moves and symmetries of boards that are held as tuples."""

from ... import _native
from ..._values.types import FrozenBoard

DIRECTIONS = ("up", "down", "left", "right")


def images(board: FrozenBoard) -> list[FrozenBoard]:
    """The eight mirror images and rotations, the board itself first."""
    mirrored = tuple(row[::-1] for row in board)
    upright = [board, board[::-1], mirrored, mirrored[::-1]]
    return upright + list(map(transposed, upright))


def transposed(board: FrozenBoard) -> FrozenBoard:
    return tuple(zip(*board, strict=True))


def slid(board: FrozenBoard, direction: str) -> FrozenBoard:
    return tuple(map(tuple, _native.slide(board, direction)))


def largest(board: FrozenBoard) -> int:
    return max(map(max, board))
