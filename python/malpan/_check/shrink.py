"""Makes a failing case simpler for as long as it fails in the same way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Generic

from .._puzzles.base import Case, Puzzle
from .._report import Verdict
from .trials import Trial, Trials

_MOST_RUNS = 400
_MOST_TIME_LIMITS = 3
"""Each of these costs the whole limit, so few are waited for."""
_WITNESSES, _WITNESS_RUNS = 48, 4
_TINY, _SMALL = 10, 16
"""Cases of up to this many numbers are easy to follow by hand, and still possible to."""


class _Shrinker(Generic[Case]):
    def __init__(
        self,
        puzzle: Puzzle[Case],
        trials: Trials[Case],
        failure: Trial[Case],
        shows: Callable[[Case], bool],
        seconds: float,
    ) -> None:
        self._puzzle, self._trials, self._shows, self.best = puzzle, trials, shows, failure
        self._has_time = trials.budget(seconds)
        self._runs_left, self._time_limits_left = _MOST_RUNS, _MOST_TIME_LIMITS

    def descend(self, most_runs: int) -> None:
        floor = max(0, self._runs_left - most_runs)
        while self.adopt_first(self._simpler(), floor):
            pass

    def adopt_first(self, candidates: Iterable[Case], floor: int) -> bool:
        """Takes the first candidate that fails alike, while more than `floor` runs are left."""
        if not self._has_time() or self._time_limits_left <= 0:
            return False
        allowed = islice(filter(self._shows, candidates), max(0, self._runs_left - floor))
        with closing(self._trials.run(allowed, self._has_time)) as results:
            for trial in results:
                self._runs_left -= 1
                self._time_limits_left -= trial.verdict == "time-limit"
                if trial.verdict == self.best.verdict:
                    self.best = trial
                    return True
                if self._time_limits_left <= 0:
                    break
        return False

    def _simpler(self) -> Iterator[Case]:
        models, offered = self._puzzle.models, set[Case]()
        for group in self._puzzle.simpler(self.best.case):
            fresh = [case for case in dict.fromkeys(group) if case not in offered and self._may_fail(case)]
            offered.update(fresh)
            answers = {
                case: self._puzzle.answer(case) for case in fresh if models.expose(case, []) is not None
            }
            # A case that keeps its answer probably keeps the play that the program misses.
            yield from sorted(answers, key=lambda case: answers[case] != self.best.expected)

    def _may_fail(self, case: Case) -> bool:
        return case not in self._trials.seen or self._trials.seen[case].verdict == self.best.verdict


def shrink(
    puzzle: Puzzle[Case],
    trials: Trials[Case],
    verdict: Verdict,
    untried: Iterator[Case],
    seconds: float,
    model: object = None,
    avoided: Sequence[object] = (),
) -> Trial[Case]:
    """The case is to expose the `model`, which also saves runs, and none of those that are `avoided`."""

    def shows(case: Case) -> bool:
        wrong = [
            answer not in (None, puzzle.answer(case)) for answer in puzzle.models.predict(case, list(avoided))
        ]
        return not any(wrong) and (
            model is None or puzzle.models.predict(case, [model]) != [puzzle.answer(case)]
        )

    failures = trials.having(verdict)
    smallest = next((trial for trial in failures if shows(trial.case)), None)
    shrinker = _Shrinker(
        puzzle, trials, smallest or failures[0], shows if smallest else lambda _: True, seconds
    )
    if smallest and model is not None:
        # The model can try thousands of cases in the time of one run.
        found = sorted(puzzle.models.witnesses(model, None, [], _WITNESSES, 0), key=puzzle.size)
        smaller = (case for case in found if puzzle.size(case) < puzzle.size(smallest.case))
        shrinker.adopt_first(smaller, _MOST_RUNS - _WITNESS_RUNS)
    shrinker.descend(_MOST_RUNS // 4)
    if (size := puzzle.size(shrinker.best.case)) > _TINY:
        # It may be a dead end, while the same bug shows on some quite different small case.
        small = (case for case in islice(untried, _MOST_RUNS) if puzzle.size(case) <= min(_SMALL, size - 1))
        shrinker.adopt_first(small, _MOST_RUNS // 3)
    shrinker.descend(_MOST_RUNS)
    return shrinker.best
