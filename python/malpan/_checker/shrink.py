"""Makes a failing case simpler for as long as it fails in the same way."""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from .._puzzles.base import Puzzle
from .._types import Flat
from .cases import Example, solved
from .report import Verdict
from .trials import Trial, Trials

_MOST_RUNS = 400
_MOST_TIME_LIMITS = 3
"""Each of these costs the whole limit, so few are waited for."""
_WITNESSES, _WITNESS_RUNS = 48, 4
_TINY, _SMALL = 10, 16
"""Cases of up to this many numbers are easy to follow by hand, and still possible to."""


class _Shrinker:
    def __init__(
        self, puzzle: Puzzle[Any], trials: Trials, failure: Trial, suspect: int | None, seconds: float
    ) -> None:
        self._puzzle, self._trials, self._suspect, self.best = puzzle, trials, suspect, failure
        self._deadline = time.monotonic() + seconds
        self._runs_left, self._time_limits_left = _MOST_RUNS, _MOST_TIME_LIMITS

    def descend(self, most_runs: int) -> None:
        floor = max(0, self._runs_left - most_runs)
        while self.adopt_first(self._simpler(), floor):
            pass

    def adopt_first(self, candidates: Iterable[Example], floor: int) -> bool:
        """Takes the first candidate that fails alike, while more than `floor` runs are left."""
        seconds = self._deadline - time.monotonic()
        if seconds <= 0 or self._time_limits_left <= 0:
            return False
        allowed = islice(candidates, max(0, self._runs_left - floor))
        with closing(self._trials.run(allowed, seconds)) as results:
            for trial in results:
                self._runs_left -= 1
                self._time_limits_left -= trial.verdict == "time-limit"
                if trial.verdict == self.best.verdict:
                    self.best = trial
                    return True
                if self._time_limits_left <= 0:
                    break
        return False

    def _simpler(self) -> Iterator[Example]:
        models, current, offered = self._puzzle.models, self.best.example, set[Flat]()
        for group in self._puzzle.simpler(current.case):
            fresh = [case for case in dict.fromkeys(group) if case not in offered and self._may_fail(case)]
            offered.update(fresh)
            answered = [solved(self._puzzle, case) for case in fresh if models.examine(case, []) is not None]
            # A case that keeps its answer probably keeps the play that the program misses.
            for example in sorted(answered, key=lambda example: example.answer != current.answer):
                if self._suspect is None or models.predict(example.case, [self._suspect]) != [example.answer]:
                    yield example

    def _may_fail(self, case: Flat) -> bool:
        return case not in self._trials.seen or self._trials.seen[case].verdict == self.best.verdict


def shrink(
    puzzle: Puzzle[Any],
    trials: Trials,
    verdict: Verdict,
    suspect: int | None,
    untried: Iterator[Example],
    seconds: float,
) -> Trial:
    """A known `suspect` saves the runs on which it would be right."""
    smallest = trials.smallest(verdict)
    shrinker = _Shrinker(puzzle, trials, smallest, suspect, seconds)
    if suspect is not None:
        # The model can try thousands of cases in the time of one run.
        found = sorted(map(tuple, puzzle.models.witnesses(suspect, [], _WITNESSES, 0)), key=len)
        smaller = (solved(puzzle, case) for case in found if len(case) < len(smallest.example.case))
        shrinker.adopt_first(smaller, _MOST_RUNS - _WITNESS_RUNS)
    shrinker.descend(_MOST_RUNS // 4)
    if (size := len(shrinker.best.example.case)) > _TINY:
        # It may be a dead end, while the same bug shows on some quite different small case.
        small = (
            example for example in islice(untried, _MOST_RUNS) if len(example.case) <= min(_SMALL, size - 1)
        )
        shrinker.adopt_first(small, _MOST_RUNS // 3)
    shrinker.descend(_MOST_RUNS)
    return shrinker.best
