"""Tests a dice yut program's parts: track, points, finishing, blocking, restoring, search and answer."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from random import Random

from ..._cases.space import CaseSpace
from ..._instrument.job import Job
from ..._messages import Message
from ..._mutation.mutant import Mutant, Patch
from ..._source.syntax import CALLS
from ..._values.figure import Paragraph
from ..._values.finding import Finding, Kind
from ..._values.part import PartName
from ..._values.types import Dice
from ..examiner import Examination, Examiner, Fault, Tally, like_mistake, sentences
from . import examples, tables
from .edits import SPECIAL_OPERATORS, Candidates
from .interference import Clash, Interference, Symptom, random_subtrees, subtrees_of
from .naming import Violation, violations
from .places import Locator
from .plays import Planner, Play
from .scenarios import PlayResult, Scenarios
from .steering import SteeredProgram, find_cut_steering, find_steering, plain_plays

_FEWEST_FOR_GREED = 4
"""Clashes. A mark that is left behind also keeps a piece from being followed, but not every time."""
_SYMPTOMS: dict[Symptom, tuple[PartName, Kind]] = {
    "left-behind": ("restoring", "not-restored"),
    "not-tried": ("search", "missed-play"),
    "not-followed": ("search", "missed-play"),
    "not-kept": ("answer", "missed-answer"),
    "home-ends-turn": ("finishing", "missed-play"),
    "blocked-ends-turn": ("blocking", "missed-play"),
}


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
        if steered is None:
            return self._without_search(plain, applied)
        scenarios, interference = Scenarios(steered, plain), Interference(steered)
        scenarios.test_all()
        # An edit may make two squares one, and few games would show that.
        if applied:
            scenarios.test_other_pairs()
        interference.test(list(random_subtrees(steered, scenarios.trusted)))
        found = violations(self.space, steered, scenarios)
        for subtree in subtrees_of(steered, failures[0]):
            if interference.clashes or not all(violation.is_rare for violation in found):
                break
            interference.test([subtree])
        if not applied and any(violation.part == "blocking" for violation in found):
            scenarios.test_other_pairs()
        passing = [*(steered.test(outcome.play) for outcome in scenarios.passed), *interference.passing]
        candidates = Candidates(steered, scenarios, self.mutants(SPECIAL_OPERATORS))
        found = [
            one._replace(part="blocking") if one.part == "track" and candidates.is_blocked(one) else one
            for one in found
        ]
        locator = Locator(steered, scenarios, candidates)
        faults = [_violation_fault(steered, scenarios, violation, candidates, locator) for violation in found]
        if interference.clashes:
            faults.insert(
                sum(not violation.is_rare for violation in found),
                _clash_fault(steered, interference.clashes, candidates, locator),
            )
        counts = Counter(outcome.part for outcome in [*scenarios.passed, *scenarios.failed])
        counts["points"] = counts["track"]
        # A part whose failures are put down to another has not held. Only the track is then seen to be right.
        for part in {outcome.part for outcome in scenarios.failed} - {"track", *(one.part for one in found)}:
            del counts[part]
        counts.update(dict.fromkeys(("restoring", "search", "answer"), interference.count))
        return self.examination(Tally(counts, faults, passing))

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


def _violation_fault(
    steered: SteeredProgram,
    scenarios: Scenarios,
    violation: Violation,
    candidates: Candidates,
    locator: Locator,
) -> Fault:
    outcomes = sorted(violation.outcomes, key=lambda outcome: (not outcome.is_steady, outcome.play.tested))
    play, gain = outcomes[0].play, scenarios.gain(outcomes[0])
    yours = _yours(steered, outcomes[0], gain)
    shown = examples.example(
        Message("example-dice"), play.moves[: play.tested], steered.planner.pieces, yours
    )
    unnamed = f"wrong-{violation.part}-part" if play.ruling.is_legal else f"illegal-{violation.part}-part"
    said = sentences(like_mistake(violation.name), *(violation.claims or [Message(unnamed)]))
    seen: Kind = "missed-play" if yours.key == "not-played" else "wrong-move"
    kind = "known-mistake" if violation.name else "changed-rule" if violation.claims else seen
    finding = Finding(kind, (Paragraph(said), *shown), mistake=violation.name)
    violation, failing = violation._replace(outcomes=outcomes), candidates.tests(outcomes)
    return Fault(
        (violation.part,),
        finding,
        failing,
        partial(candidates.batches, violation),
        partial(locator.of, violation),
    )


def _clash_fault(
    steered: SteeredProgram, clashes: Sequence[Clash], candidates: Candidates, locator: Locator
) -> Fault:
    """Makes one fault of the clashes.

    What is left behind can show as any symptom, so another counts only if all the clashes have it.
    """
    seen = [clash.symptom for clash in clashes]
    symptoms: list[Symptom] = [one or ("not-kept" if "not-kept" in seen else "left-behind") for one in seen]
    symptom, *others = dict.fromkeys(symptoms)
    is_doubtful = symptom == "not-followed" and len(clashes) < _FEWEST_FOR_GREED
    if is_doubtful or ({symptom, *others} - {"home-ends-turn", "blocked-ends-turn"} and others):
        symptom = "left-behind"
    clash = min(clashes, key=lambda clash: (clash.symptom != symptom, len(clash.subtree.line)))
    part, kind = _SYMPTOMS[symptom]
    paragraphs = Paragraph(Message(symptom)), *examples.clash(clash, steered.planner.pieces)
    locate = tuple if part == "answer" else locator.of_search
    return Fault(
        (part,), Finding(kind, paragraphs), [clash.test for clash in clashes], candidates.all, locate
    )


def _yours(steered: SteeredProgram, outcome: PlayResult, gain: int | None) -> Message:
    """What the program made of the tested move."""
    play, observation = outcome.play, outcome.observation
    if not outcome.is_steady:
        return Message("other-score")
    if gain is not None:
        return Message("gains", points=gain) if gain or play.ruling.is_legal else Message("uses-die")
    if observation.ending == "answered":
        return Message("not-played")
    return Message("no-score" if steered.gives_up(observation, 0) else f"ended-{observation.ending}")
