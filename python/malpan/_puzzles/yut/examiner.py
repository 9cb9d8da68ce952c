"""Tests a dice yut program's parts: track, points, finishing, blocking, restoring, search and answer."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from random import Random

from ..._cases.space import CaseSpace
from ..._instrument.job import Job
from ..._messages import Message
from ..._mutation.mutant import Mutant, Patch
from ..._source.syntax import CALLS
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.types import Dice
from ..examiner import Examination, Examiner, Fault, Tally
from . import examples, tables
from .cuts import find_cut_steering, find_piece_cut, has_choice_left
from .edits import SPECIAL_OPERATORS, Candidates
from .faults import clash_fault, violation_fault
from .interference import Interference, random_subtrees, subtrees_of
from .naming import Violation, violations
from .places import Locator
from .plays import Planner, Play
from .scenarios import Scenarios
from .steering import SteeredProgram, find_steering, plain_plays
from .two_pieces import TwoPieces


class YutExaminer(Examiner[Dice]):
    parts = ("track", "points", "finishing", "blocking", "restoring", "search", "answer")
    operators = SPECIAL_OPERATORS
    divergence = staticmethod(examples.divergence)

    @staticmethod
    def depth(space: CaseSpace[Dice]) -> int:
        return space.puzzle.options["dice_count"]

    def batches(self, special: Collection[str], applied: Sequence[Patch]) -> Iterator[list[Mutant]]:
        """The mutants of the whole program, and the corrected tables.

        The tables can be held against the real track even where the search cannot be steered.
        """
        yield self.evaluator.load([*tables.corrected_rows(self.code), *self.mutants(special)], applied)

    def _planner(self) -> Planner:
        options = self.space.puzzle.options
        return Planner(options["dice_count"], options["pieces"], Random(self.seed))

    def _test_parts(self, failures: Sequence[Dice], applied: tuple[Patch, ...]) -> Examination:
        plain = plain_plays(self._planner())
        steered = find_steering(self.evaluator, self._planner(), applied)
        if steered is None and (steered := find_cut_steering(self.evaluator, self._planner(), applied)):
            plain = []
        if steered:
            return self.examination(self._test_steered(Scenarios(steered, plain), steered, failures[0]))
        alone = find_piece_cut(self.evaluator, self._planner(), applied)
        if tally := alone and self._test_few_pieces(alone):
            return self.examination(tally)
        return self._without_search(plain, applied)

    def _test_steered(self, scenarios: Scenarios, steered: SteeredProgram, failure: Dice) -> Tally:
        interference = Interference(steered)
        scenarios.test_all()
        # An edit may make two squares one, and few games would show that.
        if steered.applied:
            scenarios.test_other_pairs()
        interference.test(list(random_subtrees(steered, scenarios.trusted)))
        found = violations(self.space, steered, scenarios)
        for subtree in subtrees_of(steered, failure):
            if interference.clashes or not all(violation.is_rare for violation in found):
                break
            interference.test([subtree])
        if not steered.applied and any(violation.part == "blocking" for violation in found):
            scenarios.test_other_pairs()
        candidates = Candidates(steered, scenarios, self.mutants(SPECIAL_OPERATORS))
        locator = Locator(steered, scenarios, candidates)
        tally = _tally(steered, scenarios, found, candidates, locator)
        if interference.clashes:
            tally.faults.insert(
                sum(not violation.is_rare for violation in found),
                clash_fault(steered, interference.clashes, candidates, locator),
            )
        tally.passing += interference.passing
        tally.counts.update(dict.fromkeys(("restoring", "search", "answer"), interference.count))
        return tally

    def _test_few_pieces(self, alone: SteeredProgram) -> Tally | None:
        """Tests a search that cannot be steered, with one piece and then with two."""
        scenarios = Scenarios(alone, plain_plays(alone.planner) if alone.planner.needs_filler else ())
        scenarios.test_all()
        if has_choice_left(scenarios.failed, self.space.puzzle.options["pieces"]):
            return None
        found, two = violations(self.space, alone, scenarios), TwoPieces(alone, self.seed)
        candidates = Candidates(alone, scenarios, self.mutants(SPECIAL_OPERATORS), two.rightly_refused())
        tally = _tally(alone, scenarios, found, candidates, Locator(alone, scenarios, candidates))
        tally.passing += two.passing()
        if all(violation.part == "finishing" for violation in found):
            two.test(tally, candidates)
        return tally

    def _without_search(self, plain: Sequence[Play], applied: tuple[Patch, ...]) -> Examination:
        """Finds that one piece takes every die.

        A program that cannot be steered may have no choice to make: it then answers for a lone piece.
        """
        lone = [
            play
            for play in plain
            if not any(play.line) and self.space.puzzle.answer(play.dice) != play.score()
        ]
        jobs = [Job(play.dice, self.evaluator.short_run, patches=applied) for play in lone]
        answers = [observation.number for observation in self.evaluator.run(jobs)]
        # A search that is written out piece by piece may get no further than its first.
        calls = [node for node in self.code.nodes if node.type in CALLS and self.code.recurses(node)]
        if not lone or len(calls) > 1 or answers != [play.score() for play in lone]:
            return Examination()
        dice, best = lone[0].dice, self.space.puzzle.answer(lone[0].dice)
        finding = Finding(
            "missed-play", (Paragraph(Message("one-piece-only", dice=dice, score=answers[0], best=best)),)
        )
        fault = Fault(("search",), finding, [], list)
        return self.examination(Tally(Counter({"search": len(lone)}), [fault]))


def _tally(
    steered: SteeredProgram,
    scenarios: Scenarios,
    found: Sequence[Violation],
    candidates: Candidates,
    locator: Locator,
) -> Tally:
    """That of the single moves."""
    found = [
        one._replace(part="blocking") if one.part == "track" and candidates.is_blocked(one) else one
        for one in found
    ]
    counts = Counter(outcome.part for outcome in [*scenarios.passed, *scenarios.failed])
    counts["points"] = counts["track"]
    # A part whose failures are put down to another has not held. Only the track is then seen to be right.
    for part in {outcome.part for outcome in scenarios.failed} - {"track", *(one.part for one in found)}:
        del counts[part]
    faults = [violation_fault(steered, scenarios, violation, candidates, locator) for violation in found]
    return Tally(counts, faults, [steered.test(outcome.play) for outcome in scenarios.passed])
