"""Makes a failing case simpler for as long as it fails in the same way."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Generic

from .._cases.puzzle import Case
from .._cases.space import CaseSpace
from .trials import Trial, Trials

_MOST_TIME_LIMITS = 3
"""Each of these costs the whole limit, so few are waited for."""
_MOST_LOOKED_AT = 100
"""Of the untried cases, in search of small ones. Later ones would have to be bred first."""
TINY = 10
"""A case of up to this many numbers is easy to follow by hand."""
_SMALL = 16
"""One of this many is still possible to."""


class Shrinker(Generic[Case]):
    """`best` is the simplest failure so far, also if the work is cut short."""

    def __init__(self, space: CaseSpace[Case], trials: Trials[Case], failure: Trial[Case], runs: int) -> None:
        self._space, self._trials, self.best = space, trials, failure
        self._runs_left, self._time_limits_left = runs, _MOST_TIME_LIMITS

    def shrink(self, untried: Iterator[Case]) -> None:
        size = self._space.puzzle.size
        if size(self.best.case) > TINY:
            # The same fault often shows on some quite different small case, which saves many steps.
            largest = min(_SMALL, size(self.best.case) - 1)
            small = (case for case in islice(untried, _MOST_LOOKED_AT) if size(case) <= largest)
            self._adopt_first(islice(small, self._runs_left // 3))
        while self._adopt_first(self._simpler()):
            pass

    def _adopt_first(self, candidates: Iterable[Case]) -> bool:
        """Takes the first candidate that fails alike."""
        allowed = islice(candidates, self._runs_left if self._time_limits_left else 0)
        with closing(self._trials.run(allowed)) as results:
            for trial in results:
                self._runs_left -= 1
                self._time_limits_left -= trial.verdict == "time-limit"
                if trial.verdict == self.best.verdict:
                    self.best = trial
                    return True
                if not self._time_limits_left:
                    break
        return False

    def _simpler(self) -> Iterator[Case]:
        space, offered = self._space, set[Case]()
        for group in space.simpler(self.best.case):
            fresh = [case for case in dict.fromkeys(group) if case not in offered and self._may_fail(case)]
            offered.update(fresh)
            answers = {case: space.puzzle.answer(case) for case in fresh if space.models.is_cheap(case)}
            # A case that keeps its answer probably keeps the play that the program misses.
            yield from sorted(answers, key=lambda case: answers[case] != self.best.expected)

    def _may_fail(self, case: Case) -> bool:
        return case not in self._trials.seen or self._trials.seen[case].verdict == self.best.verdict
