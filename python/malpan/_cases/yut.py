"""Dice yut, and the judge's format for it."""

from typing import Any

from .._defaults import DICE, PIECES
from .._errors import refusal
from .._solve.functions import max_score, solve_yut
from .._solve.games import GameYut
from .._text.dice import Games
from .._values.types import Dice
from .puzzle import Puzzle


class Yut(Puzzle[Dice]):
    def __init__(self, dice_count: int, pieces: int) -> None:
        self.dice_count, self.pieces = dice_count, pieces
        self.options = {"dice_count": dice_count, "pieces": pieces}
        self.title = f"dice yut with {dice_count} dice and {pieces} pieces"
        self.judges_seconds = 2 if (dice_count, pieces) == (DICE, PIECES) else None
        self.grammar = Games(dice_count)

    def answer(self, case: Dice, timeout: float | None = None) -> int:
        return max_score(case, pieces=self.pieces)

    def solve(self, case: Dice, timeout: float | None = None) -> tuple[int, GameYut]:
        game = solve_yut(case, pieces=self.pieces)
        return game.score, game

    def size(self, case: Dice) -> int:
        return len(case)

    def as_case(self, value: Any) -> Dice:
        if len(case := tuple(GameYut(value, ()).dice)) != self.dice_count:
            raise refusal("dice-miscounted", found=len(case), count=self.dice_count)
        return case

    def samples(self) -> tuple[Dice, Dice]:
        """Two games of equal dice. Equal dice block one another, which keeps a search short."""
        return (1,) * self.dice_count, (2,) * self.dice_count

    def as_lists(self, case: Dice) -> list[int]:
        return list(case)

    def write(self, case: Dice) -> str:
        return " ".join(map(str, case)) + "\n"
