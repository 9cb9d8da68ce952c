"""2048, as explaining sees it."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from ..._cases.space import CaseSpace
from ..._messages import Message
from ..._mutation.mutant import Patch
from ..._native import Change
from ..._solve.functions import solve_2048
from ..._trials.trials import Trial
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.types import FrozenBoard
from ..analyst import Analyst
from ..experiments import Experiments
from ..moves.bench import Bench, Paper
from ..moves.referee import Size, Test
from ..repair.evidence import Lead
from .boards import images, move_figure, slid
from .detectors import answer_not_read, board_not_restored, illegal_board, move_never_tried, move_too_many
from .gates import merging_test
from .missing import doubted_directions, missing_moves
from .referee import TilesReferee
from .search import Search
from .wrong_move import wrong_line

_WRONG_MERGES = ("merges-twice", "merges-past-others", "gap-stops-merge", "gaps-never-close", "one-pair-only")
_TOO_FEW = ("one-move-too-few", "plays-moves", "no-move-counts")
_MOST_WATCHED = 3
_LARGEST_WATCHED_SIDE = 5


class TilesAnalyst(Analyst[FrozenBoard]):
    def __init__(self, space: CaseSpace[FrozenBoard]) -> None:
        self._space, self._moves = space, space.puzzle.options["max_moves"]
        self.referee = TilesReferee(self._moves)

    def divergence(self, case: FrozenBoard, change: Change) -> Paragraph | None:
        claim = change.claims[0]
        if claim.key in _TOO_FEW:
            return self._first_move_left_out(case, claim.facts.get("count", self._moves - 1))
        found = self._space.models.divergence(case, [change])
        if found is None:
            return None
        (*earlier, direction), instead = found
        before = reduce(slid, earlier, case)
        if instead:
            # A slip that every direction has is shown to the left, as most programs write their one move.
            return Paragraph(*wrong_line(before, instead, direction, as_row="direction" not in claim.facts))
        if claim.facts.get("direction", direction) != direction:
            return None
        said = Message(
            "goes-past" if len(earlier) >= self._moves else "gives-up",
            number=len(earlier) + 1,
            direction=direction,
        )
        return Paragraph(said, move_figure(before, direction))

    def _first_move_left_out(self, case: FrozenBoard, played: object) -> Paragraph | None:
        moves = solve_2048(case, self._moves, progress=False).moves
        if not isinstance(played, int) or played >= len(moves):
            return None
        said = Message("gives-up", number=played + 1, direction=moves[played])
        return Paragraph(said, move_figure(reduce(slid, moves[:played], case), moves[played]))

    def watch(self, experiments: Experiments, failure: Trial[FrozenBoard]) -> Finding | None:
        """Moves are judged on short games. The answer is blamed only where they were seen to be right."""
        bench = experiments.bench
        if not bench.sites:
            return None
        for size in bench.sizes[:2]:
            paper = bench.paper((), size)
            if paper.tally.error and (found := _wrong_moves(bench, paper) or missing_moves(bench, paper)):
                return found
        if (
            failure.number is None
            or bench.referee.whole not in bench.sizes
            or not self._space.is_quick(failure.case)
        ):
            return None
        search, answer = _searched(bench, Test(failure.case, bench.referee.whole))
        if search is None or answer != failure.run.answer:
            return None
        detectors = [move_too_many, *([answer_not_read] if bench.are_moves_right() else [])]
        detectors += [] if bench.paper((), bench.sizes[0]).tally.illegal else [move_never_tried]
        return next(filter(None, (detector(search, failure.number) for detector in detectors)), None)

    def gate(self, experiments: Experiments, causes: list[Message], helpful: Sequence[Patch]) -> Lead | None:
        bench = experiments.bench
        cause = next((own for own in causes if own.facts.get("slip", own.key) in _WRONG_MERGES), None)
        lead = cause and bench.cutter.of_length and merging_test(experiments, bench.paper((), Size(1)))
        return lead._replace(claim=cause) if lead else None

    def traits(self, case: FrozenBoard) -> list[Message]:
        tile, game = self._space.puzzle.solve(case)
        traits = [
            *(Message("has-side", side=side) for side in range(len(case), 1, -1)),
            *(Message("needs-moves", count=count) for count in range(len(game.moves), 0, -1)),
            *(Message("reaches-tile", tile=tile >> halvings) for halvings in range(tile.bit_length())),
        ]
        return traits if game.moves else [*traits, Message("needs-no-move")]

    def twins(self, case: FrozenBoard) -> list[FrozenBoard]:
        return images(case)[1:]


def _searched(bench: Bench, test: Test[FrozenBoard]) -> tuple[Search | None, str | None]:
    """The search that a copy makes, and its answer."""
    focus = bench.wide_focus._replace(side=len(test.case), is_distinct=False)
    (observation,) = bench.harness.run([bench.job(test)._replace(focus=focus)])
    search = (
        Search(observation.trace, test.case, test.size.length) if observation.ending == "answered" else None
    )
    return search, observation.answer


def _is_made_in_one_move(bench: Bench, before: FrozenBoard, made: FrozenBoard) -> bool:
    if not bench.cutter.of_length:
        return False
    search, _ = _searched(bench, Test(before, Size(1)))
    return search is not None and search.position(made) in search.first_seen


def _wrong_moves(bench: Bench, paper: Paper) -> Finding | None:
    """A loop over as many rows as there are moves would pass for one over the moves."""
    failed = [test for test, score in zip(paper.tests, paper.scores, strict=True) if score.tally.error]
    failed = [
        test
        for test in failed
        if len(test.case) <= _LARGEST_WATCHED_SIDE and len(test.case) != test.size.length
    ]
    detectors: list[Callable[[Search], Finding | None]] = [board_not_restored]
    if paper.tally.illegal:
        replay = partial(_is_made_in_one_move, bench)
        detectors.insert(
            0, partial(illegal_board, is_made_again=replay, directions=doubted_directions(paper))
        )
    for test in failed[:_MOST_WATCHED]:
        search, _ = _searched(bench, test)
        if search and (found := next(filter(None, (detector(search) for detector in detectors)), None)):
            return found
    return None
