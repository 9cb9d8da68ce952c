"""Dice yut, as the command line and the checker see it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ... import _native
from ..._finding import Scene
from ..._games import GameYut
from ..._messages import Message
from ..._solve import max_score, play_yut, solve_yut
from ..._text import dice
from ..._text.rows import Found
from ..._types import Dice
from ..base import Puzzle


class Yut(Puzzle[Dice]):
    def __init__(self, dice_count: int, pieces: int) -> None:
        self._dice_count, self._pieces = dice_count, pieces
        self.options = {"dice_count": dice_count, "pieces": pieces}
        self.title = f"dice yut with {dice_count} dice and {pieces} pieces"

    def read(self, text: bytes) -> list[Found[list[int]]]:
        return dice.read(text, self._dice_count)

    def answer(self, case: Dice, timeout: float | None = None) -> int:
        return max_score(case, pieces=self._pieces)

    def solve(self, case: Dice, timeout: float | None = None) -> tuple[int, GameYut]:
        game = solve_yut(case, pieces=self._pieces)
        return game.score, game

    def size(self, case: Dice) -> int:
        return len(case)

    def as_lists(self, case: Dice) -> list[int]:
        return list(case)

    def write(self, case: Dice) -> str:
        return " ".join(map(str, case)) + "\n"

    @cached_property
    def models(self) -> _native.YutModels:
        return _native.YutModels(self._dice_count, self._pieces)

    def simpler(self, case: Dice) -> Iterator[list[Dice]]:
        """The number of dice is fixed, so a simpler case ends in more ones, or has more of them."""
        end = max((index + 1 for index, face in enumerate(case) if face > 1), default=0)
        yield [case[:kept] + (1,) * (len(case) - kept) for kept in range(end)]
        yield [(*case[:index], *case[index + 1 :], 1) for index in range(end)]

    def divergence(self, case: Dice, model: _native.YutModel) -> Scene | None:
        if (found := self.models.divergence(case, model)) is None:
            return None
        line, instead = found
        earlier, piece = play_yut(case, line[:-1], pieces=self._pieces).turns, line[-1]
        squares = dict.fromkeys(range(self._pieces), "start") | {turn.piece: turn.target for turn in earlier}
        if why := _native.why_illegal(case, line, self._pieces):
            rule = Message("may-not-move", why=why)
        else:
            turn = play_yut(case, line, pieces=self._pieces).turns[-1]
            rule = Message("may-move", square=turn.target, points=turn.points)
        if instead is None or instead == (squares[piece], 0):
            does = Message("uses-up-die" if instead else "never-moves")
        else:
            does = Message("puts-on", square=instead[0], points=instead[1])
        facts = {
            "number": len(line),
            "piece": piece,
            "die": case[len(line) - 1],
            "rule": rule,
            "instead": does,
        }
        return Scene(Message("turn", squares=", ".join(squares.values()), **facts))
