"""Gives each failed test of a dice yut program its words, its example and its edits."""

from collections.abc import Sequence
from functools import partial

from ..._messages import Message
from ..._values.figure import Paragraph
from ..._values.finding import Finding, Kind
from ..._values.part import PartName
from ..examiner import Fault, like_mistake, sentences
from . import examples
from .edits import Candidates
from .interference import Clash, Symptom
from .naming import Violation, kind_of
from .places import Locator
from .scenarios import PlayResult, Scenarios
from .steering import SteeredProgram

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


def violation_fault(
    steered: SteeredProgram,
    scenarios: Scenarios,
    violation: Violation,
    candidates: Candidates,
    locator: Locator,
) -> Fault:
    def rank(outcome: PlayResult) -> tuple[bool, bool, int]:
        is_sequel = violation.part == "track" and not violation.name and outcome.part != "track"
        return not outcome.is_steady, is_sequel, outcome.play.tested

    outcomes = sorted(violation.outcomes, key=rank)
    play, gain = outcomes[0].play, scenarios.gain(outcomes[0])
    yours = _yours(steered, outcomes[0], gain)
    shown = examples.example(
        Message("example-dice"), play.moves[: play.tested], steered.planner.pieces, yours
    )
    unnamed = f"wrong-{violation.part}-part" if play.ruling.is_legal else f"illegal-{violation.part}-part"
    said = sentences(like_mistake(violation.name), *(violation.claims or [Message(unnamed)]))
    seen: Kind = "missed-play" if yours.key == "not-played" else "wrong-move"
    kind = kind_of(violation.name, violation.claims, seen)
    finding = Finding(kind, (Paragraph(said), *shown), mistake=violation.name)
    violation, failing = violation._replace(outcomes=outcomes), candidates.tests(outcomes)
    return Fault(
        (violation.part,),
        finding,
        failing,
        partial(candidates.batches, violation),
        partial(locator.of, violation),
    )


def clash_fault(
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
