"""Ways to make a board simpler."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, product
from typing import TypeAlias

from .._values.types import FrozenBoard

_Groups: TypeAlias = Iterator[Iterable[FrozenBoard]]


def simpler(board: FrozenBoard) -> _Groups:
    return chain(_fewer_lines(board), _only_a_corner(board), _smaller_tiles(board), _fewer_tiles(board))


def _redrawn(board: FrozenBoard, cell: Callable[[tuple[int, int], int], int]) -> FrozenBoard:
    return tuple(tuple(cell((y, x), value) for x, value in enumerate(row)) for y, row in enumerate(board))


def _fewer_lines(board: FrozenBoard) -> _Groups:
    """Rows and columns go together, in blocks: at either end, or the lightest. At last any one of each."""

    def keeping(rows: Sequence[int], columns: Sequence[int]) -> FrozenBoard:
        return tuple(tuple(board[row][column] for column in columns) for row in rows)

    side, weights = len(board), [list(map(sum, lines)) for lines in (board, zip(*board, strict=True))]
    rows, columns = (sorted(range(side), key=lambda line: -weight[line]) for weight in weights)
    for kept in sorted({2, 3, 4, side // 2, side * 3 // 4, side - 1} & set(range(1, side))):
        ends = (range(kept), range(side - kept, side))
        yield (
            keeping(*pair) for pair in [(sorted(rows[:kept]), sorted(columns[:kept])), *product(ends, ends)]
        )
    if 2 < side <= 6:
        others = [[line for line in range(side) if line != dropped] for dropped in range(side)]
        yield (keeping(*pair) for pair in product(others, others))


def _only_a_corner(board: FrozenBoard) -> _Groups:
    def holding(*places: tuple[int, int]) -> FrozenBoard:
        return _redrawn(board, lambda place, _: 2 if place in places else 0)

    if len(board) > 6 and sum(map(bool, chain(*board))) > 2:
        ends = [(0, 1), (len(board) - 1, len(board) - 2)]
        for (y, inner_y), (x, inner_x) in product(ends, ends):
            yield [holding((y, x)), holding((y, x), (y, inner_x)), holding((y, x), (inner_y, x))]


def _smaller_tiles(board: FrozenBoard) -> _Groups:
    def changed(values: dict[int, int]) -> FrozenBoard:
        return _redrawn(board, lambda _, value: values.get(value, 0))

    tiles = sorted(set(chain(*board)) - {0})
    yield map(
        changed, [{t: 2 << rank for rank, t in enumerate(tiles)}, {t: t * 2 // tiles[0] for t in tiles}]
    )
    yield (changed({tile: tile for tile in tiles if tile > emptied}) for emptied in reversed(tiles))


def _fewer_tiles(board: FrozenBoard) -> _Groups:
    def without(places: set[tuple[int, int]]) -> FrozenBoard:
        return _redrawn(board, lambda place, value: 0 if place in places else value)

    filled = [(y, x) for y, row in enumerate(board) for x, value in enumerate(row) if value]
    chunk = len(filled)
    while chunk > 1:
        chunk = (chunk + 1) // 2 if chunk > 6 else 1
        yield [without(set(filled[start : start + chunk])) for start in range(0, len(filled), chunk)]
