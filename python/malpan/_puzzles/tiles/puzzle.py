"""2048, as the command line and the checker see it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ... import _native
from ..._finding import Scene
from ..._games import Game2048
from ..._messages import Message
from ..._solve import max_tile, play_2048, solve_2048
from ..._text import boards
from ..._text.rows import Found
from ..._types import Board, FrozenBoard
from ..base import Puzzle


class Tiles(Puzzle[FrozenBoard]):
    def __init__(self, max_moves: int) -> None:
        self._moves = max_moves
        self.options = {"max_moves": max_moves}
        self.title = f"2048 with at most {max_moves} moves"

    def read(self, text: bytes) -> list[Found[Board]]:
        return boards.read(text)

    def answer(self, case: FrozenBoard, timeout: float | None = None) -> int:
        return max_tile(case, self._moves, timeout=timeout)

    def solve(self, case: FrozenBoard, timeout: float | None = None) -> tuple[int, Game2048]:
        game = solve_2048(case, self._moves, timeout=timeout)
        return game.max_tile, game

    def as_lists(self, case: FrozenBoard) -> Board:
        return list(map(list, case))

    def size(self, case: FrozenBoard) -> int:
        return len(case) * len(case[0])

    def write(self, case: FrozenBoard) -> str:
        return "".join(" ".join(map(str, row)) + "\n" for row in [(len(case),), *case])

    @cached_property
    def models(self) -> _native.TileModels:
        return _native.TileModels(self._moves)

    def simpler(self, case: FrozenBoard) -> Iterator[list[FrozenBoard]]:
        from .shrink import simpler

        return (
            [other for other in group if any(map(any, other)) and other != case] for group in simpler(case)
        )

    def divergence(self, case: FrozenBoard, model: _native.TileModel) -> Scene | None:
        from .text import labelled

        if (found := self.models.divergence(case, model)) is None:
            return None
        line, instead = found
        *_, before, after = play_2048(case, line).boards
        shown = {str(Message("before")): before, str(Message("after", direction=line[-1])): after}
        shown |= {str(Message("yours")): self.as_lists(instead)} if instead else {}
        key = "matters-at" if instead else "goes-past" if len(line) > self._moves else "gives-up"
        return Scene(Message(key, number=len(line), direction=line[-1]), labelled(shown, 80).plain)
