"""Dice yut, as the command line and the checker see it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import cycle, islice, product
from typing import TYPE_CHECKING, Any

from ... import _native
from ..._defaults import DICE, PIECES
from ..._errors import refusal
from ..._games import GameYut
from ..._messages import Message
from ..._solve import max_score, solve_yut
from ..._text import read
from ..._text.dice import Games
from ..._text.grammar import Found
from ..._types import Dice
from ..base import Puzzle

if TYPE_CHECKING:
    from ..._finding import Finding, Scene
    from ..._run.watch.trace import Lens, Trace


class Yut(Puzzle[Dice]):
    def __init__(self, dice_count: int, pieces: int) -> None:
        self._dice_count, self._pieces = dice_count, pieces
        self.options = {"dice_count": dice_count, "pieces": pieces}
        self.title = f"dice yut with {dice_count} dice and {pieces} pieces"
        self.judges_seconds = 2 if (dice_count, pieces) == (DICE, PIECES) else None

    def read(self, text: bytes) -> Iterator[Found[list[int]]]:
        return read(text, Games(self._dice_count))

    def answer(self, case: Dice, timeout: float | None = None) -> int:
        return max_score(case, pieces=self._pieces)

    def solve(self, case: Dice, timeout: float | None = None) -> tuple[int, GameYut]:
        game = solve_yut(case, pieces=self._pieces)
        return game.score, game

    def pack(self, case: Dice) -> str:
        return "".join(map(str, case))

    def unpack(self, word: str) -> Dice:
        return tuple(map(int, word))

    def size(self, case: Dice) -> int:
        return len(case)

    def as_case(self, value: Any) -> Dice:
        if len(case := tuple(GameYut(value, ()).dice)) != self._dice_count:
            raise refusal("dice-miscounted", found=len(case), count=self._dice_count)
        return case

    def samples(self) -> tuple[Dice, Dice]:
        """Equal dice block one another, which keeps a search short."""
        return (1,) * self._dice_count, (2,) * self._dice_count

    def slowest(self) -> Dice:
        """A hill climb found no ten dice with more legal plays."""
        return tuple(islice(cycle(map(int, "4521552222")), self._dice_count))

    def every_case(self) -> list[Dice]:
        return (
            list(product(range(1, _native.FACES + 1), repeat=self._dice_count))
            if self._dice_count <= 2
            else []
        )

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
        from .picture import name
        from .scene import Position, scene

        if (found := self.models.divergence(case, model)) is None:
            return None
        (*earlier, piece), instead = found
        position = Position(case, self._pieces, tuple(earlier))
        if instead is None or instead == (position.squares()[piece], 0):
            does = Message("uses-up-die" if instead else "never-moves")
        else:
            does = Message("puts-on", square=name(instead[0]), points=instead[1])
        return scene(position, piece, [position.rule_for(piece), does])

    def is_quick(self, case: Dice) -> bool:
        return True

    def worth_watching(self, failures: list[Dice]) -> list[Dice]:
        return failures[:1]

    def watch(self, case: Dice, answer: int, record: Callable[[Lens], Trace | None]) -> Finding | None:
        from ..._run.watch.trace import Lens
        from .scene import Position
        from .sight import explain

        trace = record(Lens())
        return explain(trace, Position(case, self._pieces), answer) if trace else None

    def traits(self, case: Dice) -> list[Message]:
        from .picture import name

        turns = self.solve(case)[1].turns
        return [
            *(Message("lands-on", square=name(turn.target)) for turn in turns),
            *(Message("leaves-from", square=turn.origin) for turn in turns if turn.origin != "start"),
            *(
                Message("uses-pieces", count=count)
                for count in range(len({turn.piece for turn in turns}), 1, -1)
            ),
            *(Message("holds-die", die=die) for die in case),
        ]
