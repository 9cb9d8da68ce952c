"""The passes that give facts about a program's answers. Those narrow the search, and name no cause."""

import re
from collections.abc import Iterator
from typing import Any

from .._messages import Message
from .._trials.trials import Trial
from .._values.figure import Paragraph
from .._values.finding import Finding
from .context import Context
from .events import Cause, Event, Summary
from .sanitizers import sees_memory

_MISREADS = re.compile(
    r"values to unpack|invalid literal for int|EOFError"
    r"|InputMismatch|NumberFormat|NoSuchElement.*\n.*(?:Scanner|Tokenizer)"
)


def _clue(said: Message) -> Cause:
    return Cause(Finding("clue", (Paragraph(said),)))


def nondeterminism(context: Context[Any], known: Summary) -> Iterator[Event]:
    """Runs the failing case again, and tells if that ends otherwise."""
    if not known.has_cause:
        runs = known.failure.run, context.trials.run_again(known.failure.case)
        first, second = (Message(f"ended-{run.failure}") if run.failure else run.answer for run in runs)
        if first != second:
            yield _clue(Message("wavers", first=first, second=second))


def other_problem(context: Context[Any], known: Summary) -> Iterator[Event]:
    """Tells that a program may be for another problem, if it cannot answer the samples with a number."""
    trials = context.trials
    if _is_foreign(known.failure) and all(map(_is_foreign, trials.run(trials.puzzle.samples()))):
        yield _clue(Message("other-problem", task=trials.puzzle.task))


def _is_foreign(trial: Trial[Any]) -> bool:
    if trial.verdict == "wrong-answer":
        return trial.number is None
    return _MISREADS.search(trial.run.errors) is not None


def about_answers(context: Context[Any], known: Summary) -> Iterator[Event]:
    """Where nothing else is known: whether the answers are all the same, too high or too low."""
    trials, number = context.trials, known.failure.number
    if known.findings:
        return
    if number is None or trials.gives_one_answer():
        yield _clue(Message("no-number") if number is None else Message("always", answer=number))
    elif not context.subject or sees_memory(context.subject.program):
        wrong = trials.having("wrong-answer")
        too_high = sum((trial.number or 0) > trial.expected for trial in wrong)
        keys = {0: "only-too-low", len(wrong): "only-too-high"}
        yield _clue(Message(keys.get(too_high, "too-high-and-low"), count=len(wrong)))
