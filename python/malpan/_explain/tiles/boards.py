"""Moves and symmetries of boards that are held as tuples."""

from functools import lru_cache

from ... import _native
from ..._messages import Message
from ..._solve.games import DIRECTIONS as DIRECTIONS
from ..._values.figure import BoardsFigure, Panel
from ..._values.types import FrozenBoard


def images(board: FrozenBoard) -> list[FrozenBoard]:
    """The eight mirror images and rotations, the board itself first."""
    # Reversing the rows is far cheaper than transposing, and the move test spends most of its time here.
    flipped, columns = board[::-1], transposed(board)
    mirrored, turned = transposed(columns[::-1]), transposed(flipped)
    return [board, flipped, mirrored, mirrored[::-1], columns, turned, columns[::-1], turned[::-1]]


def position_of(board: FrozenBoard) -> FrozenBoard:
    """The one of its images that stands for all."""
    return min(images(board))


def transposed(board: FrozenBoard) -> FrozenBoard:
    return tuple(zip(*board))  # noqa: B905 - A keyword doubles the time of the call.


def slid(board: FrozenBoard, direction: str) -> FrozenBoard:
    return tuple(map(tuple, _native.slide(board, direction)))


def largest(board: FrozenBoard) -> int:
    return max(map(max, board))


@lru_cache(maxsize=1 << 14)
def held_boards(content: tuple[int, ...], side: int) -> dict[int, FrozenBoard]:
    """By variable, the boards in a record of a trace."""
    size = 1 + side * side
    return {
        content[start]: tuple(content[row : row + side] for row in range(start + 1, start + size, side))
        for start in range(0, len(content) - size + 1, size)
    }


def move_figure(before: FrozenBoard, direction: str) -> BoardsFigure:
    after = Panel(Message("after", direction=direction), slid(before, direction), direction=direction)
    return BoardsFigure((Panel(Message("before"), before), after))


def positions_within(board: FrozenBoard, moves: int) -> set[FrozenBoard]:
    boards = {board}
    for _ in range(moves):
        boards |= {slid(own, direction) for own in boards for direction in DIRECTIONS}
    return set(map(position_of, boards))
