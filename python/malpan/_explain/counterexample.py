"""The pass that makes the first failure small."""

from collections.abc import Iterator
from contextlib import suppress

from .._cases.puzzle import Case
from .._run.function import Function
from .._trials.runner import OutOfTime
from .._trials.shrink import TINY, Shrinker
from .._trials.trials import Trial
from .context import Context
from .events import Event, Failure, Summary

_RUNS = 120
"""The allowance. The learner waits for these runs before the failing input is shown."""
_RUNS_WITH_A_RUNTIME = 32
"""Python, Java and Node.js take a tenth of a second to start, and the learner is waiting for the verdict."""
_PATIENCE_FOR_TINY = 2
"""Seconds. A program that takes longer over a tiny case has no answer to give."""


def simplest(context: Context[Case], known: Summary) -> Iterator[Event]:
    failure = known.failure
    if context.may_shrink and failure.verdict == "time-limit":
        # A wrong answer on a tiny case says more than a time-out on a large one.
        tiny = context.trials.run(context.space.tiniest(), patience=_PATIENCE_FOR_TINY)
        failure = next((trial for trial in list(tiny) if trial.verdict != "passed"), failure)
    # A run that meets a limit costs the whole limit.
    if context.may_shrink and failure.verdict in ("wrong-answer", "runtime-error"):
        failure = _shrunk(context, failure)
    yield Failure(failure)


def _shrunk(context: Context[Case], failure: Trial[Case]) -> Trial[Case]:
    program = context.trials.program
    has_runtime = program.allowance.time_factor > 1 and not isinstance(program, Function)
    if has_runtime and context.space.puzzle.size(failure.case) <= TINY:
        return failure
    shrinker = Shrinker(
        context.space, context.trials, failure, _RUNS_WITH_A_RUNTIME if has_runtime else _RUNS
    )
    with suppress(OutOfTime):  # The next pass meets the deadline too.
        shrinker.shrink(context.untried())
    return shrinker.best
