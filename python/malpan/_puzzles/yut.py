"""Dice yut, as the command line and the checker see it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from .. import _native
from .._errors import InputError
from .._games import GameYut
from .._solve import max_score, play_yut, solve_yut
from .._text import dice
from .._text.rows import Case
from .._types import Flat
from .base import Puzzle


class Yut(Puzzle[list[int]]):
    def __init__(self, dice_count: int, pieces: int) -> None:
        self._dice_count, self._pieces = dice_count, pieces
        self.options = {"dice_count": dice_count, "pieces": pieces}
        self.title = f"dice yut with {dice_count} dice and {pieces} pieces"

    def read(self, text: bytes) -> list[Case[list[int]]]:
        return dice.read(text, self._dice_count)

    def answer(self, value: list[int], timeout: float | None = None) -> int:
        return max_score(value, pieces=self._pieces)

    def solve(self, value: list[int], timeout: float | None = None) -> tuple[int, GameYut]:
        game = solve_yut(value, pieces=self._pieces)
        return game.score, game

    def unflatten(self, case: Flat) -> list[int]:
        return list(case)

    def write(self, case: Flat) -> str:
        return " ".join(map(str, case)) + "\n"

    @cached_property
    def models(self) -> _native.YutModels:
        return _native.YutModels(self._dice_count, self._pieces)

    def simpler(self, case: Flat) -> Iterator[list[Flat]]:
        """The number of dice is fixed, so a simpler case ends in more ones, or has more of them."""
        end = max((index + 1 for index, face in enumerate(case) if face > 1), default=0)
        yield [case[:kept] + (1,) * (len(case) - kept) for kept in range(end)]
        yield [(*case[:index], *case[index + 1 :], 1) for index in range(end)]

    def moment(self, case: Flat, suspect: int) -> str | None:
        if (moment := self.models.moment(case, suspect)) is None:
            return None
        line, instead = moment
        earlier = play_yut(case, line[:-1], pieces=self._pieces).turns
        squares = dict.fromkeys(range(self._pieces), "start") | {turn.piece: turn.target for turn in earlier}
        piece, die = line[-1], case[len(line) - 1]
        standing = ", ".join(f"piece {number} on {square}" for number, square in squares.items())
        try:
            turn = play_yut(case, line, pieces=self._pieces).turns[-1]
            rule = f"it goes to {turn.target} and scores {turn.points}"
        except InputError as error:
            rule = f"it may not move: {str(error).partition('illegal: ')[2]}"
        if instead is None:
            yours = "never makes this move"
        elif instead == (squares[piece], 0):
            yours = "lets it use up the die"
        else:
            yours = f"puts it on {instead[0]} and scores {instead[1]}"
        return (
            f"It matters at move {len(line)}. Before it: {standing}. Piece {piece} takes the {die}. "
            f"By the rules {rule}. Such a program {yours}."
        )
