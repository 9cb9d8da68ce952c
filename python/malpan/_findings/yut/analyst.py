"""Dice yut, as explaining sees it."""

from ..._cases.space import CaseSpace
from ..._messages import Message
from ..._native import Change
from ..._solve.functions import solve_yut
from ..._trace.trace import NumberFocus
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.types import Dice
from ..analyst import Analyst, Record
from .detectors import detect
from .position import Position
from .scores import searches


class YutAnalyst(Analyst[Dice]):
    def __init__(self, space: CaseSpace[Dice]) -> None:
        self._models, self._pieces = space.models, space.puzzle.options["pieces"]

    def divergence(self, case: Dice, change: Change) -> Paragraph | None:
        found = self._models.divergence(case, [change])
        if found is None:
            return None
        (*earlier, piece), instead = found
        position = Position(case, self._pieces, tuple(earlier))
        if instead is None:
            does = Message("never-moves")
        elif instead == (position.squares()[piece], 0):
            does = Message("uses-up-die")
        else:
            does = Message("puts-on", square=instead[0], points=instead[1])
        return position.shown(piece, [position.rule_for(piece), does])

    def worth_watching(self, failures: list[Dice]) -> list[Dice]:
        return failures[:1]

    def watch(self, case: Dice, answer: int, record: Record) -> Finding | None:
        trace = record(NumberFocus())
        for search in searches(trace, Position(case, self._pieces), answer) if trace else ():
            finding = detect(search, answer)
            if finding or search.highest == answer:
                return finding
        return None

    def traits(self, case: Dice) -> list[Message]:
        turns = solve_yut(case, pieces=self._pieces).turns
        pieces_used = len({turn.piece for turn in turns})
        return [
            *(Message("lands-on", square=turn.target) for turn in turns),
            *(Message("leaves-from", square=turn.origin) for turn in turns if turn.origin != "start"),
            *(Message("uses-pieces", count=count) for count in range(pieces_used, 1, -1)),
            *(Message("holds-die", die=die) for die in case),
        ]
