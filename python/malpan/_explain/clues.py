"""Facts about a program's answers that narrow the search for its fault, and name no cause."""

from collections import Counter
from collections.abc import Sequence

from .._cases.puzzle import Case
from .._messages import Message
from .._trials.trials import HasTime, Trial, Trials
from .._values.figure import Figure, Paragraph, Verbatim
from .._values.finding import Finding
from .analyst import Analyst

_CHANCE = 0.001
"""A trait is told if all the failures would share it no more often than this by chance."""
_SELDOM = 20
"""Failing on one case in this many, or fewer."""


def clue(message: Message, figure: Figure | None = None) -> Finding:
    return Finding("clue", (Paragraph(message, figure),))


def wavering(trials: Trials[Case], failure: Trial[Case]) -> Finding | None:
    """Runs the failing case again, and tells if that ends otherwise. A limit is not waited for twice."""
    if failure.verdict not in ("wrong-answer", "runtime-error"):
        return None
    runs = failure.run, trials.run_again(failure.case)
    first, second = (Message(f"ended-{run.failure}") if run.failure else run.answer for run in runs)
    return clue(Message("wavers", first=first, second=second)) if first != second else None


def same_answer(failure: Trial[Case]) -> Finding:
    """For a program that prints one thing whatever it is given, or that prints no number."""
    return clue(Message("no-number") if failure.number is None else Message("always", answer=failure.number))


def direction_of_error(trials: Trials[Case]) -> Finding:
    wrong = trials.having("wrong-answer")
    too_high = sum((trial.number or 0) > trial.expected for trial in wrong)
    keys = {0: "only-too-low", len(wrong): "only-too-high"}
    return clue(Message(keys.get(too_high, "too-high-and-low"), count=len(wrong)))


def differing_twin(
    analyst: Analyst[Case], trials: Trials[Case], failure: Trial[Case], has_time: HasTime
) -> Finding | None:
    """A turned or mirrored case on which the program gives another answer."""
    for twin in trials.run_all(analyst.twins(failure.case), has_time):
        if twin.number not in (None, failure.number):
            shown = Verbatim(trials.puzzle.write(twin.case).rstrip())
            return clue(Message("twin-differs", answer=twin.number), shown)
    return None


def shared_trait(
    analyst: Analyst[Case], sample: Sequence[Trial[Case]], wrong: list[Trial[Case]]
) -> Finding | None:
    """The rarest trait of all the wrong cases. The `sample` was chosen with no thought of this program."""
    counts = Counter(trait for trial in sample for trait in set(analyst.traits(trial.case)))
    failures = sum(trial.verdict == "wrong-answer" for trial in sample)
    first, *others = (analyst.traits(trial.case) for trial in wrong)
    shared = [trait for trait in first if all(trait in traits for traits in others)]
    trait = min(shared, key=counts.__getitem__, default=None)
    if trait is None or (counts[trait] / len(sample)) ** failures > _CHANCE:
        return None
    return clue(Message("wrong-only-when", trait=trait, others=len(sample) - counts[trait]))


def seldom_wrong(sample: Sequence[Trial[Case]]) -> Finding | None:
    failures = sum(trial.verdict != "passed" for trial in sample)
    if not 0 < failures * _SELDOM <= len(sample):
        return None
    return clue(Message("seldom-wrong", count=failures, cases=len(sample)))
