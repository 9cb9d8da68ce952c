"""Which passes explain each verdict, and in what order. The cheap ones go first."""

import logging
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .._messages import Message
from .._trials.runner import OutOfTime
from .._trials.trials import Trial
from .._values.verdict import Verdict
from . import clues, counterexample, crash, diagnostics, fit, isolation, parts, work
from .context import Context
from .events import CutShort, Event, Summary
from .repair import mending

_log = logging.getLogger("malpan")
MOST_SECONDS = 55
"""The one deadline, so that a check ends within a minute. Every other allowance is in runs or fuel."""


class Pass(NamedTuple):
    run: Callable[[Context[Any], Summary], Iterator[Event]]
    doing: str
    """The key of the sentence that says so, in the learner's words."""


PASSES = {
    "counterexample": Pass(counterexample.simplest, "doing-shrinking"),
    "state-left": Pass(isolation.state_left, "doing-repeating"),
    "crash": Pass(crash.explain_crash, "doing-repeating"),
    "other-problem": Pass(clues.other_problem, "doing-repeating"),
    "parts": Pass(parts.test_parts, "doing-parts"),
    "nondeterminism": Pass(clues.nondeterminism, "doing-repeating"),
    "rules": Pass(fit.fit_rules, "doing-rules"),
    "repair": Pass(mending.mend, "doing-repair"),
    "endless-loop": Pass(work.endless_loop, "doing-work"),
    "too-slow": Pass(work.too_slow, "doing-work"),
    "flood": Pass(work.flood, "doing-work"),
    "diagnostics": Pass(diagnostics.undefined_behaviour, "doing-diagnostics"),
    "clues": Pass(clues.about_answers, "doing-rules"),
}
_PLAN: dict[Verdict, tuple[str, ...]] = {
    "wrong-answer": (
        "state-left",
        "other-problem",
        "parts",
        "nondeterminism",
        "endless-loop",
        "rules",
        "repair",
        "diagnostics",
        "clues",
    ),
    "runtime-error": ("state-left", "crash", "other-problem", "diagnostics", "parts", "repair"),
    "time-limit": ("endless-loop", "too-slow", "repair"),
    "output-limit": ("flood", "parts", "repair"),
    "passed": ("too-slow",),
}
_OUTSIDE_LIMITS = ("crash", "diagnostics")
"""The models and the tests of parts know only the cases that are legal for the judge."""


def explain(
    context: Context[Any], first: Trial[Any], announce: Callable[[Message], None]
) -> Iterator[Summary]:
    """What is known after each event. `announce` is told what is being done."""
    known = Summary(first)

    def run(name: str) -> Iterator[Summary]:
        nonlocal known
        announce(Message(PASSES[name].doing))
        began, earlier, events = time.monotonic(), context.runs, 0
        for event in PASSES[name].run(context, known):
            known, events = known.then(event), events + 1
            _log.debug("%s told %s", name, type(event).__name__.lower())
            yield known
        runs = [now - before for now, before in zip(context.runs, earlier, strict=True)]
        outcome = f"{events} events" if events else "nothing to tell"
        _log.debug(
            "pass %s: %d whole and %d short runs, %.2f s, %s", name, *runs, time.monotonic() - began, outcome
        )

    try:
        yield from run("counterexample")
        is_modelled = context.space.is_modelled(known.failure.case)
        for name in _PLAN[known.failure.verdict] if is_modelled else _OUTSIDE_LIMITS:
            yield from run(name)
            if known.has("state-left"):
                break
    except OutOfTime:
        _log.debug("the deadline has passed")
        yield known.then(CutShort())
