"""2048, and the judge's format and limits for it."""

from typing import Any

from .._errors import refusal
from .._messages import Message
from .._solve.functions import max_tile, solve_2048
from .._solve.games import Game2048
from .._text.boards import Boards
from .._values.types import Board, FrozenBoard
from .puzzle import Puzzle

JUDGES_MOVES = (5, 10)
JUDGES_SIDE = 20
_JUDGES_TILE = 1024


class Tiles(Puzzle[FrozenBoard]):
    def __init__(self, max_moves: int) -> None:
        self.moves = max_moves
        self.options = {"max_moves": max_moves}
        self.title = f"2048 with at most {max_moves} moves"
        self.judges_seconds = 1 if max_moves in JUDGES_MOVES else None
        self.grammar = Boards()

    def answer(self, case: FrozenBoard, timeout: float | None = None) -> int:
        return max_tile(case, self.moves, timeout=timeout)

    def solve(self, case: FrozenBoard, timeout: float | None = None) -> tuple[int, Game2048]:
        game = solve_2048(case, self.moves, timeout=timeout)
        return game.max_tile, game

    def as_case(self, value: Any) -> FrozenBoard:
        board = Game2048(value, ())._start
        if len(board) != len(board[0]):
            raise refusal("not-square", height=len(board), width=len(board[0]))
        return board

    def samples(self) -> tuple[FrozenBoard, FrozenBoard]:
        return ((64, 64, 0), (0, 0, 0), (0, 0, 0)), ((0, 0, 0), (0, 256, 0), (0, 256, 0))

    def excess(self, case: FrozenBoard) -> tuple[int, Message] | None:
        if len(case) > JUDGES_SIDE:
            return 1, Message("bad-size", size=len(case), most=JUDGES_SIDE)
        for line, row in enumerate(case, 2):
            if odd := next((cell for cell in row if cell == 1 or cell > _JUDGES_TILE), None):
                return line, Message("not-judges-tile", number=odd, most=_JUDGES_TILE)
        return None if any(map(any, case)) else (2, Message("no-tile-at-all"))

    def as_lists(self, case: FrozenBoard) -> Board:
        return list(map(list, case))

    def size(self, case: FrozenBoard) -> int:
        return len(case) * len(case[0])

    def write(self, case: FrozenBoard) -> str:
        return "".join(" ".join(map(str, row)) + "\n" for row in [(len(case),), *case])
