"""2048, as the command line and the checker see it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from math import isqrt

from .. import _native
from .._games import Game2048
from .._solve import max_tile, play_2048, solve_2048
from .._text import boards
from .._text.rows import Case
from .._types import Board, Flat
from .base import Puzzle


class Tiles(Puzzle[Board]):
    def __init__(self, max_moves: int) -> None:
        self._moves = max_moves
        self.options = {"max_moves": max_moves}
        self.title = f"2048 with at most {max_moves} moves"

    def read(self, text: bytes) -> list[Case[Board]]:
        return boards.read(text)

    def answer(self, value: Board, timeout: float | None = None) -> int:
        return max_tile(value, self._moves, timeout=timeout)

    def solve(self, value: Board, timeout: float | None = None) -> tuple[int, Game2048]:
        game = solve_2048(value, self._moves, timeout=timeout)
        return game.max_tile, game

    def unflatten(self, case: Flat) -> Board:
        side = isqrt(len(case))
        return [list(case[start : start + side]) for start in range(0, len(case), side)]

    def write(self, case: Flat) -> str:
        board = self.unflatten(case)
        return "".join(" ".join(map(str, row)) + "\n" for row in [[len(board)], *board])

    @cached_property
    def models(self) -> _native.TileModels:
        return _native.TileModels(self._moves)

    def simpler(self, case: Flat) -> Iterator[list[Flat]]:
        return ([other for other in group if any(other) and other != case] for group in _simpler(case))

    def moment(self, case: Flat, suspect: int) -> str | None:
        from .._pictures.terminal import boards_text

        if (moment := self.models.moment(case, suspect)) is None:
            return None
        line, instead = moment
        *_, before, after = play_2048(self.unflatten(case), line).boards
        move = f"move {len(line)} of the play {', '.join(line)}"
        shown = {"before": before, f"after {line[-1]}": after}
        if instead:
            sentence = f"It matters at {move}:"
            shown["yours"] = self.unflatten(tuple(instead))
        elif len(line) > self._moves:
            sentence = f"Such a program goes on to {move}, past the limit:"
        else:
            sentence = f"Such a program gives up on the best play at its move {len(line)}, {line[-1]}:"
        return f"{sentence}\n\n{boards_text(shown, 80).plain}"


def _simpler(case: Flat) -> Iterator[Iterable[Flat]]:
    side, tiles = isqrt(len(case)), sorted(set(case) - {0})

    def keeping(rows: Sequence[int], columns: Sequence[int]) -> Flat:
        return tuple(case[row * side + column] for row in rows for column in columns)

    def without(cells: Iterable[int]) -> Flat:
        emptied = set(cells)
        return tuple(0 if index in emptied else value for index, value in enumerate(case))

    # Rows and columns go together, in blocks: at either end, or the lightest, and at last any one of each.
    weights = [
        [sum(case[row * side : (row + 1) * side]) for row in range(side)],
        [sum(case[column::side]) for column in range(side)],
    ]
    rows, columns = (sorted(range(side), key=lambda line: -weight[line]) for weight in weights)
    for kept in sorted({2, 3, 4, side // 2, side * 3 // 4, side - 1} & set(range(1, side))):
        ends = (range(kept), range(side - kept, side))
        yield [
            keeping(sorted(rows[:kept]), sorted(columns[:kept])),
            *(keeping(*pair) for pair in product(ends, ends)),
        ]
    if 2 < side <= 6:
        others = [[line for line in range(side) if line != dropped] for dropped in range(side)]
        yield (keeping(*pair) for pair in product(others, others))
    if side > 6 and len(case) - case.count(0) > 2:
        # The bug may need no more than a corner of this size.
        corners = [
            (0, 1, side),
            (side - 1, -1, side),
            (len(case) - side, 1, -side),
            (len(case) - 1, -1, -side),
        ]
        places = [{corner, corner + step} for corner, *steps in corners for step in (0, *steps)]
        yield (tuple(2 * (index in filled) for index in range(len(case))) for filled in places)
    renumbered = {tile: 2 << rank for rank, tile in enumerate(tiles)}
    yield [tuple(renumbered.get(value, 0) for value in case), tuple(value * 2 // tiles[0] for value in case)]
    yield (tuple(value * (value > tile) for value in case) for tile in reversed(tiles))
    filled = [index for index, value in enumerate(case) if value]
    chunk = len(filled)
    while chunk > 1:
        chunk = (chunk + 1) // 2 if chunk > 6 else 1
        yield [without(filled[start : start + chunk]) for start in range(0, len(filled), chunk)]
