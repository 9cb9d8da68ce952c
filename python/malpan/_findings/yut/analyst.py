"""Dice yut, as explaining sees it."""

from collections.abc import Sequence

from ..._cases.space import CaseSpace
from ..._messages import Message
from ..._mutants.mutant import Patch
from ..._native import Change
from ..._solve.functions import solve_yut
from ..._trials.trials import Trial
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.types import Dice
from ..analyst import Analyst
from ..experiments import Experiments
from ..repair.evidence import Lead
from .detectors import DETECTORS, Watched
from .gates import blocking_test
from .position import Position
from .referee import YutReferee, played, steps_seen

_MOST_WATCHED = 12
_ABOUT_BLOCKING = (
    *("squares-known-by-points", "thirties-block", "twins-block", "some-twins-block", "goal-blocks"),
    *("routes-never-meet", "two-forties", "inner-thirty-shared", "last-stretch-shared", "square-shared"),
)


class YutAnalyst(Analyst[Dice]):
    def __init__(self, space: CaseSpace[Dice]) -> None:
        self._models, self._pieces = space.models, space.puzzle.options["pieces"]
        self.referee = YutReferee(space.puzzle.options["dice_count"], self._pieces)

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

    def watch(self, experiments: Experiments, failure: Trial[Dice]) -> Finding | None:
        bench = experiments.bench
        for paper in bench.failed_papers() if bench.sites else ():
            runs = [
                Watched(played(test), test.size.pieces, int(answer), frozenset(seen), self._pieces)
                for test, score in zip(paper.tests, paper.scores, strict=True)
                if score.excess and (answer := score.observation.answer)
                for seen in [steps_seen(score.observation.trace, bench.sites)]
            ]
            detectors = DETECTORS if bench.are_moves_right() else DETECTORS[:-1]
            found = (detector(run) for detector in detectors for run in runs[:_MOST_WATCHED])
            if finding := next(filter(None, found), None):
                return finding
        return None

    def gate(self, experiments: Experiments, causes: list[Message], helpful: Sequence[Patch]) -> Lead | None:
        bench = experiments.bench
        paper = next(bench.failed_papers(), None) if bench.sites else None
        claim = next((own for own in causes if own.key in _ABOUT_BLOCKING), None)
        lead = paper and blocking_test(experiments, paper, helpful, may_read_marks=claim is not None)
        return lead._replace(claim=claim, is_whole=lead.is_whole and not causes) if lead else None

    def traits(self, case: Dice) -> list[Message]:
        turns = solve_yut(case, pieces=self._pieces).turns
        pieces_used = len({turn.piece for turn in turns})
        return [
            *(Message("lands-on", square=turn.target) for turn in turns),
            *(Message("leaves-from", square=turn.origin) for turn in turns if turn.origin != "start"),
            *(Message("uses-pieces", count=count) for count in range(pieces_used, 1, -1)),
            *(Message("holds-die", die=die) for die in case),
        ]
