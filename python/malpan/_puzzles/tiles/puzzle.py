"""2048, as the command line and the checker see it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from itertools import chain
from typing import TYPE_CHECKING, Any

from ... import _native
from ..._errors import refusal
from ..._games import Game2048
from ..._messages import Message
from ..._solve import max_tile, solve_2048
from ..._text import read
from ..._text.boards import Boards
from ..._text.grammar import Found
from ..._types import Board, FrozenBoard
from ..base import Puzzle

if TYPE_CHECKING:
    from ..._finding import Finding, Scene
    from ..._run.watch.trace import Lens, Trace

_QUICK_SIDE = 6
_JUDGES_SIDE, _JUDGES_TILE = 20, 1024


class Tiles(Puzzle[FrozenBoard]):
    def __init__(self, max_moves: int) -> None:
        self._moves = max_moves
        self.options = {"max_moves": max_moves}
        self.title = f"2048 with at most {max_moves} moves"
        self.judges_seconds = 1 if max_moves in (5, 10) else None

    def read(self, text: bytes) -> Iterator[Found[Board]]:
        return read(text, Boards())

    def answer(self, case: FrozenBoard, timeout: float | None = None) -> int:
        return max_tile(case, self._moves, timeout=timeout)

    def solve(self, case: FrozenBoard, timeout: float | None = None) -> tuple[int, Game2048]:
        game = solve_2048(case, self._moves, timeout=timeout)
        return game.max_tile, game

    def as_case(self, value: Any) -> FrozenBoard:
        board = Game2048(value, ())._start
        if len(board) != len(board[0]):
            raise refusal("not-square", height=len(board), width=len(board[0]))
        return board

    def samples(self) -> tuple[FrozenBoard, FrozenBoard]:
        return ((64, 64, 0), (0, 0, 0), (0, 0, 0)), ((0, 0, 0), (0, 256, 0), (0, 256, 0))

    def slowest(self) -> FrozenBoard:
        """It is full, every move changes it, and few tiles merge, so that it stays full."""
        import random

        rng, side = random.Random(0), range(_JUDGES_SIDE)
        return tuple(tuple(2 << int(10 * rng.random()) for _ in side) for _ in side)

    def excess(self, case: FrozenBoard) -> tuple[int, Message] | None:
        if len(case) > _JUDGES_SIDE:
            return 1, Message("bad-size", size=len(case), most=_JUDGES_SIDE)
        for line, row in enumerate(case, 2):
            if odd := next((cell for cell in row if cell == 1 or cell > _JUDGES_TILE), None):
                return line, Message("not-judges-tile", number=odd, most=_JUDGES_TILE)
        return None if any(map(any, case)) else (2, Message("no-tile-at-all"))

    def as_lists(self, case: FrozenBoard) -> Board:
        return list(map(list, case))

    def pack(self, case: FrozenBoard) -> str:
        return "".join(f"{cell.bit_length():x}" for cell in chain(*case))

    def unpack(self, word: str) -> FrozenBoard:
        cells = ((1 << int(digit, 16)) >> 1 for digit in word)
        return tuple(zip(*[cells] * int(len(word) ** 0.5), strict=True))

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
        from .recording import slid
        from .scene import Panel, scene

        if (found := self.models.divergence(case, model)) is None:
            return None
        (*earlier, direction), instead = found
        before = reduce(slid, earlier, case)
        after = slid(before, direction)
        panels = [Panel("before", before), Panel("after", after, instead, direction)]
        panels += [Panel("yours", instead, after)] if instead else []
        key = "matters-at" if instead else "goes-past" if len(earlier) >= self._moves else "gives-up"
        return scene(Message(key, number=len(earlier) + 1, direction=direction), panels)

    def is_quick(self, case: FrozenBoard) -> bool:
        return len(case) <= _QUICK_SIDE

    def worth_watching(self, failures: list[FrozenBoard]) -> list[FrozenBoard]:
        """The simplest board may be too bare to tell the directions apart, so a rich one goes with it."""

        def richness(board: FrozenBoard) -> tuple[bool, int, int]:
            return len(board) in (3, 4), len(set(chain(*board))), -len(board)

        chosen = [failures[0], *sorted(filter(self.is_quick, failures[1:]), key=richness)[-1:]]
        return chosen if len(failures[0]) > 2 else chosen[::-1]

    def watch(self, case: FrozenBoard, answer: int, record: Callable[[Lens], Trace | None]) -> Finding | None:
        from ..._run.watch.trace import Lens
        from .recording import Recording
        from .sight import explain

        for offset in (0, 1):  # Many programs count their rows from 1.
            if (trace := record(Lens(len(case), offset))) is None:
                break
            if (recording := Recording(trace, case, self._moves)).shows_start:
                return explain(recording, answer)
        return None

    def traits(self, case: FrozenBoard) -> list[Message]:
        tile, game = self.solve(case)
        return [
            *(Message("has-side", side=side) for side in range(len(case), 1, -1)),
            *(Message("needs-moves", count=count) for count in range(len(game.moves), 0, -1)),
            *(Message("reaches-tile", tile=tile >> halvings) for halvings in range(tile.bit_length())),
            *[Message("needs-no-move")] * (not game.moves),
        ]

    def twins(self, case: FrozenBoard) -> list[FrozenBoard]:
        from .recording import images

        return images(case)[1:]
