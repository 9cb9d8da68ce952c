"""Facts about a program's answers that narrow the search for its fault, and name no cause."""

from collections import Counter
from collections.abc import Iterator, Sequence

from .._finding import Finding, Place, Scene
from .._messages import Message
from .._puzzles.base import Case, Puzzle
from .._run.watch.trace import TOP_LEVEL, Function
from .trials import Trial, Trials

_CHANCE = 0.001
"""A trait is told if all the failures would share it no more often than this by chance."""
_SELDOM = 20


def clue(message: Message, diagram: str = "") -> Finding:
    return Finding("clue", (Scene(message, diagram),))


def wavering(trials: Trials[Case], failure: Trial[Case]) -> list[Finding]:
    """A limit is not waited for twice."""
    if failure.verdict not in ("wrong-answer", "runtime-error"):
        return []
    runs = failure.run, trials.run_again(failure.case)
    first, second = (Message(f"ended-{run.failure}") if run.failure else run.answer for run in runs)
    return [clue(Message("wavers", first=first, second=second))] * (first != second)


def alarms(trials: Trials[Case], failure: Trial[Case]) -> list[Finding]:
    if (alarm := trials.sanitize(failure.case)) is None:
        return []
    lines = alarm.line, alarm.line
    return [clue(alarm.message)._replace(place=Place(Function(TOP_LEVEL, lines), lines))]


def clues(
    puzzle: Puzzle[Case],
    trials: Trials[Case],
    sample: Sequence[Trial[Case]],
    failure: Trial[Case],
    seconds: float,
) -> Iterator[Finding]:
    """The `sample` holds the trials that were chosen with no thought of this program."""
    wrong = trials.having("wrong-answer")
    if failure.number is None:
        yield clue(Message("no-number"))
        return
    too_high = [trial for trial in wrong if (trial.number or 0) > trial.expected]
    key = (
        "only-too-low"
        if not too_high
        else "only-too-high"
        if len(too_high) == len(wrong)
        else "too-high-and-low"
    )
    yield clue(Message(key, count=len(wrong)))
    for twin in trials.run_all(puzzle.twins(failure.case), trials.budget(seconds)):
        if twin.number not in (None, failure.number):
            yield clue(Message("twin-differs", answer=twin.number), puzzle.write(twin.case).rstrip())
            break
    yield from _shared_trait(puzzle, sample, wrong)
    failures = sum(trial.verdict != "passed" for trial in sample)
    if 0 < failures * _SELDOM <= len(sample):
        yield clue(Message("seldom-wrong", count=failures, cases=len(sample)))


def _shared_trait(
    puzzle: Puzzle[Case], sample: Sequence[Trial[Case]], wrong: list[Trial[Case]]
) -> Iterator[Finding]:
    counts = Counter(trait for trial in sample for trait in set(puzzle.traits(trial.case)))
    failures = sum(trial.verdict == "wrong-answer" for trial in sample)
    first, *others = (puzzle.traits(trial.case) for trial in wrong)
    shared = [trait for trait in first if all(trait in traits for traits in others)]
    if shared and (counts[trait := min(shared, key=counts.__getitem__)] / len(sample)) ** failures <= _CHANCE:
        yield clue(Message("wrong-only-when", trait=trait, others=len(sample) - counts[trait]))
