"""Moves and symmetries of boards that are held as tuples."""

from functools import lru_cache
from itertools import chain
from random import Random

from ... import _native
from ..._messages import Message
from ..._solve.games import DIRECTIONS as DIRECTIONS
from ..._values.figure import BoardsFigure, Panel
from ..._values.types import FrozenBoard

_LARGEST_TILE = 1 << 30
_TELLTALE = ((1, 2), (3, 4))


def transposed(board: FrozenBoard) -> FrozenBoard:
    return tuple(zip(*board))  # noqa: B905 - A keyword doubles the time of the call.


def images(board: FrozenBoard) -> list[FrozenBoard]:
    """The eight mirror images and rotations, the board itself first."""
    # Reversing the rows is far cheaper than transposing.
    flipped, columns = board[::-1], transposed(board)
    mirrored, turned = transposed(columns[::-1]), transposed(flipped)
    return [board, flipped, mirrored, mirrored[::-1], columns, turned, columns[::-1], turned[::-1]]


_INVERSES = [images(image).index(_TELLTALE) for image in images(_TELLTALE)]


def turned_back(board: FrozenBoard, image: int) -> FrozenBoard:
    """The board of which this is the image of that number."""
    return images(board)[_INVERSES[image]] if image else board


@lru_cache(maxsize=1 << 14)
def position_of(board: FrozenBoard) -> FrozenBoard:
    """The one of its images that stands for all, since programs turn and mirror their boards."""
    return min(images(board))


@lru_cache(maxsize=1 << 14)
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


def is_board(grid: FrozenBoard) -> bool:
    """Whether the rules say what a move makes of it."""
    return all(0 <= cell < _LARGEST_TILE and cell.bit_count() < 2 for row in grid for cell in row)


def lines_along(board: FrozenBoard, direction: str) -> FrozenBoard:
    """Those in which the tiles move. Given such lines, it gives the board again."""
    return transposed(board) if direction in ("up", "down") else board


def children(board: FrozenBoard) -> list[FrozenBoard]:
    return [slid(board, direction) for direction in DIRECTIONS]


@lru_cache(maxsize=256)
def boards_within(board: FrozenBoard, moves: int) -> tuple[FrozenBoard, ...]:
    """Those that at most so many moves lead to, the nearest first."""
    nearer = boards_within(board, moves - 1) if moves else ()
    return tuple(dict.fromkeys([board, *(child for parent in nearer for child in children(parent))]))


def lively_board(side: int, random: Random) -> FrozenBoard:
    """A board with gaps and few kinds of tile, on which each move merges, and gives a position of its own."""
    unit = random.choice((2, 2, 2, 16, 64, 128))
    cells = (0, 0, 0, unit, unit, unit, 2 * unit, 2 * unit, 4 * unit, 8 * unit)
    while True:
        board = tuple(tuple(random.choices(cells, k=side)) for _ in range(side))
        positions = set(map(position_of, boards_within(board, 1)))
        if len(positions) > len(DIRECTIONS) and all(
            tile_count(child) < tile_count(board) for child in children(board)
        ):
            return board


def tile_count(board: FrozenBoard) -> int:
    return sum(map(bool, chain(*board)))
