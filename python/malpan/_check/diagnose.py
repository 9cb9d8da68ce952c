"""Finds the modelled mistake that a program behaves like, if there is one.

A model is dropped at the first answer that it does not predict. It is confirmed only when it has
predicted the program's exact wrong answer on further cases that were picked to expose it, and every
model with other changes has been dropped. A bug that no model has may still pass for a near one,
so the model must then also predict the answers on cases that were chosen with no thought of it.
"""

import random
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any, Generic

from .._puzzles.base import Case, Puzzle
from .trials import Trials

CONFIRMATIONS = 12
_MOST_ROUNDS = 10
_RUNS_PER_ROUND = 4
_CROSS_CHECKS, _CROSS_CHECK_SECONDS = 80, 15


class Diagnosis(Generic[Case]):
    def __init__(self, puzzle: Puzzle[Case], trials: Trials[Case], seed: int) -> None:
        self._models, self._trials, self._random = puzzle.models, trials, random.Random(seed)
        self._puzzle = puzzle
        self._wrong_answers_predicted = dict.fromkeys(puzzle.models.catalogue(), 0)
        """Its keys are the models that are left."""
        self._weighed: set[Case] = set()

    def confirm(self, untried: Iterator[Case], seconds: float) -> Any:
        if (model := self._single_out(seconds)) is None:
            return None
        quickest_first = sorted(islice(untried, _CROSS_CHECKS), key=self._puzzle.size)
        with closing(self._trials.run(quickest_first, _CROSS_CHECK_SECONDS)) as results:
            return model if all(self.still_fits(model) for _ in results) else None

    def still_fits(self, model: Any) -> bool:
        self._weigh_new_trials()
        return model in self._wrong_answers_predicted

    def _single_out(self, seconds: float) -> Any:
        deadline = time.monotonic() + seconds
        for _ in range(_MOST_ROUNDS):
            self._weigh_new_trials()
            left = self._wrong_answers_predicted
            explained = [model for model in left if model.changes]
            if not explained or time.monotonic() > deadline:
                return None
            leader = max(explained, key=left.__getitem__)
            rivals = [model for model in left if model.changes != leader.changes]
            if not rivals and left[leader] > CONFIRMATIONS:
                return leader
            with closing(
                self._trials.run(self._telling(leader, rivals), deadline - time.monotonic())
            ) as results:
                if any(trial.run.failure for trial in results):
                    return None
        return None

    def _weigh_new_trials(self) -> None:
        left = self._wrong_answers_predicted
        trials = [trial for case, trial in self._trials.seen.items() if case not in self._weighed]
        # A failure rules out nearly everyone, so the many passes are only held against the few who remain.
        for trial in sorted(trials, key=lambda trial: trial.verdict == "passed"):
            self._weighed.add(trial.case)
            for model, answer in zip(list(left), self._models.predict(trial.case, list(left)), strict=True):
                if answer is not None and str(answer) != trial.run.answer:
                    del left[model]
                elif answer is not None and answer != trial.expected:
                    left[model] += 1

    def _telling(self, leader: Any, rivals: list[Any]) -> list[Case]:
        """Untried cases on which the leader differs from its rivals, or else from the right answer."""
        hints = [case for case, trial in self._trials.seen.items() if trial.verdict != "passed"]
        exposed = [leader] * 2 + self._random.sample(rivals, min(2, len(rivals)))
        seeds = [self._random.getrandbits(63) for _ in exposed]
        found = {
            case: self._puzzle.answer(case)
            for model, seed in zip(exposed, seeds, strict=True)
            for case in self._models.witnesses(model, hints, 8, seed)
            if case not in self._trials.seen
        }

        def worth(case: Case) -> tuple[int, bool]:
            own, *others = self._models.predict(case, [leader, *rivals])
            if own is None:
                return -1, False
            return sum(other not in (own, None) for other in others), own != found[case]

        return sorted(found, key=worth, reverse=True)[:_RUNS_PER_ROUND]
