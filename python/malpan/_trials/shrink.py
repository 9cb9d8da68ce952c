"""Makes a failing case simpler for as long as it fails in the same way."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Generic

from .._cases.puzzle import Case
from .._cases.space import CaseSpace
from .._native import Change
from .trials import HasTime, Trial, Trials

_MOST_RUNS = 400
_MOST_TIME_LIMITS = 3
"""Each of these costs the whole limit, so few are waited for."""
_WITNESSES = 48
_WITNESS_RUNS = 4
TINY = 10
"""A case of up to this many numbers is easy to follow by hand."""
_SMALL = 16
"""One of this many is still possible to."""


class Shrinker(Generic[Case]):
    """`best` is the simplest failure so far, also if the work is cut short."""

    def __init__(
        self,
        space: CaseSpace[Case],
        trials: Trials[Case],
        failure: Trial[Case],
        has_time: HasTime,
        shown: Change | None = None,
        avoided: Sequence[Change] = (),
    ) -> None:
        """The case is to expose the change that is `shown`, which also saves runs, and none that is
        `avoided`."""
        self._space, self._trials, self._has_time = space, trials, has_time
        self._shown, self._avoided = shown, avoided
        self._runs_left, self._time_limits_left = _MOST_RUNS, _MOST_TIME_LIMITS
        failures = trials.having(failure.verdict)
        fitting = next((trial for trial in failures if self._is_wanted(trial.case)), None)
        if fitting is None:
            self._shown, self._avoided = None, ()
        self.best = fitting or failures[0]

    def shrink(self, untried: Iterator[Case]) -> None:
        size = self._space.puzzle.size
        if self._shown:
            # The model can try thousands of cases in the time of one run.
            found = sorted(self._space.models.witnesses([self._shown], [], [], _WITNESSES, 0), key=size)
            smaller = [case for case in found if size(case) < size(self.best.case)]
            self._adopt_first(smaller, floor=_MOST_RUNS - _WITNESS_RUNS)
        self._descend(_MOST_RUNS // 4)
        if size(self.best.case) > TINY:
            # It may be a dead end, while the same bug shows on some quite different small case.
            largest = min(_SMALL, size(self.best.case) - 1)
            small = (case for case in islice(untried, _MOST_RUNS) if size(case) <= largest)
            self._adopt_first(small, floor=_MOST_RUNS // 3)
        self._descend(_MOST_RUNS)

    def _is_wanted(self, case: Case) -> bool:
        models, answer = self._space.models, self._space.puzzle.answer
        avoided = models.predict(case, [[change] for change in self._avoided])
        if any(own not in (None, answer(case)) for own in avoided):
            return False
        return self._shown is None or models.predict(case, [[self._shown]]) != [answer(case)]

    def _descend(self, most_runs: int) -> None:
        floor = max(0, self._runs_left - most_runs)
        while self._adopt_first(self._simpler(), floor):
            pass

    def _adopt_first(self, candidates: Iterable[Case], floor: int) -> bool:
        """Takes the first candidate that fails alike, while more than `floor` runs are left."""
        if not self._has_time() or self._time_limits_left <= 0:
            return False
        allowed = islice(filter(self._is_wanted, candidates), max(0, self._runs_left - floor))
        with closing(self._trials.run(allowed, self._has_time)) as results:
            for trial in results:
                self._runs_left -= 1
                if trial.verdict == "time-limit":
                    self._time_limits_left -= 1
                if trial.verdict == self.best.verdict:
                    self.best = trial
                    return True
                if self._time_limits_left <= 0:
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
