"""The time that the phases of an explanation share."""

import time
from typing import Any

from .trials import HasTime, Trials

MOST_SECONDS = 55
"""On the clock, builds and all. Explaining then ends with what it has."""
_RUNS_WORTH = 32
_FEWEST_SECONDS = 4
_MANY_RUNS = 24
"""About what it takes to confirm a fit."""
_SECONDS_SPARED = 5


class Budget:
    def __init__(self, trials: Trials[Any]) -> None:
        self._trials = trials
        self.deadline = time.monotonic() + MOST_SECONDS

    def seconds_left(self) -> float:
        return max(0, self.deadline - time.monotonic())

    def affords_many_runs(self) -> bool:
        """If not, the time that is left is better spent on short games."""
        seconds = _MANY_RUNS * self._trials.pace() / max(1, self._trials.runner.workers)
        return seconds < self.seconds_left() - _SECONDS_SPARED

    def share(self, fraction: float) -> HasTime:
        """A part of a time that grows with the program's own: that of `_RUNS_WORTH` runs in a row."""
        whole = min(max(_RUNS_WORTH * self._trials.pace(), _FEWEST_SECONDS), MOST_SECONDS / 4)
        return self.seconds(fraction * whole)

    def seconds(self, seconds: float) -> HasTime:
        """Only the program's own time counts, so that a busy machine finds what an idle one does."""
        end = self._trials.spent + seconds * max(1, self._trials.runner.workers)
        return lambda: self._trials.spent < end and self.seconds_left() > 0

    def on_the_clock(self, seconds: float) -> HasTime:
        end = min(time.monotonic() + seconds, self.deadline)
        return lambda: time.monotonic() < end
