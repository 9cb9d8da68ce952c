"""The pass that makes the first failure small."""

from collections.abc import Iterator
from contextlib import suppress

from .._cases.puzzle import Case
from .._run.function import Function
from .._trials.runner import OutOfTime
from .._trials.shrink import TINY, Shrinker
from .._trials.trials import Trial
from .events import Event, Failure, Summary
from .materials import Materials

_RUNS = 120
"""The allowance. The learner waits for these runs before the failing input is shown."""
_RUNS_WITH_A_RUNTIME = 32
"""Python, Java and Node.js take a tenth of a second to start, and the learner is waiting for the verdict."""
_PATIENCE_FOR_TINY = 2
"""Seconds. A program that takes longer over a tiny case has no answer to give."""


def simplest(materials: Materials[Case], known: Summary) -> Iterator[Event]:
    failure = known.failure
    if materials.may_shrink and failure.verdict == "time-limit":
        # A wrong answer on a tiny case says more than a time-out on a large one.
        tiny = materials.trials.run(materials.space.tiniest(), patience=_PATIENCE_FOR_TINY)
        failure = next((trial for trial in list(tiny) if trial.verdict != "passed"), failure)
    # A run that meets a limit costs the whole limit.
    if materials.may_shrink and failure.verdict in ("wrong-answer", "runtime-error"):
        failure = _shrunk(materials, failure)
    yield Failure(failure)


def _shrunk(materials: Materials[Case], failure: Trial[Case]) -> Trial[Case]:
    program = materials.trials.program
    has_runtime = program.allowance.time_factor > 1 and not isinstance(program, Function)
    if has_runtime and materials.space.puzzle.size(failure.case) <= TINY:
        return failure
    shrinker = Shrinker(
        materials.space, materials.trials, failure, _RUNS_WITH_A_RUNTIME if has_runtime else _RUNS
    )
    with suppress(OutOfTime):  # The next pass meets the deadline too.
        shrinker.shrink(materials.untried())
    return shrinker.best
