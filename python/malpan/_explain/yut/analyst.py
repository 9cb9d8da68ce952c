"""Dice yut, as explaining sees it."""

from collections.abc import Sequence
from functools import partial

from ..._cases.space import CaseSpace
from ..._instrument.trace import Trace
from ..._messages import Message
from ..._mutation.mutant import Patch
from ..._native import Change
from ..._solve.functions import solve_yut
from ..._trials.trials import Trial
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.types import Dice
from ..analyst import Analyst
from ..experiments import Experiments
from ..moves.bench import Bench
from ..moves.referee import Test
from ..repair.evidence import Lead
from .detectors import DETECTORS, Watched
from .gates import blocking_test
from .position import Position
from .referee import YutReferee, played, steps_seen
from .steps import Step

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
                self._watched(bench, test, int(answer), score.observation.trace)
                for test, score in zip(paper.tests, paper.scores, strict=True)
                if score.excess and (answer := score.observation.answer)
            ]
            detectors = DETECTORS if bench.are_moves_right() else DETECTORS[:-1]
            found = (detector(run) for detector in detectors for run in runs[:_MOST_WATCHED])
            if finding := next(filter(None, found), None):
                return finding
        return None

    def _watched(self, bench: Bench, test: Test[Dice], answer: int, trace: Trace) -> Watched:
        seen, bears_out = frozenset(steps_seen(trace, bench.sites)), partial(_bears_out, bench, test)
        return Watched(played(test), test.size.pieces, answer, seen, self._pieces, test.case, bears_out)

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


def _bears_out(bench: Bench, test: Test[Dice], number: int, step: Step, is_taken: bool) -> bool:
    """Plays the game up to the die of this number, with any dice after it, and up to the die before."""
    if not bench.cutter.of_length:
        return False
    ending, earlier = (test._replace(size=test.size._replace(length=own)) for own in (number, number - 1))
    tests = [ending, bench.referee.with_other_rest(ending) or ending, *([earlier] if number > 1 else [])]
    observed = bench.harness.run(
        [bench.job(test)._replace(case=own.case, cut=bench.cutter.cut(own.size)) for own in tests]
    )
    return (
        all(own.ending == "answered" for own in observed)
        and all((step in steps_seen(own.trace, bench.sites)) == is_taken for own in observed[:2])
        and not any(bench.referee.tally(earlier, own.trace, bench.sites).error for own in observed[2:])
    )
