"""Tries a program on cases, and remembers what came of each."""

import math
import re
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Generic, NamedTuple

from .._cases.puzzle import Case, Puzzle
from .._run.persistent import PersistentMode, has_persistent_mode
from .._run.program import Program, Run
from .._values.verdict import Verdict
from .runner import Runner

_RUN_APART = 24
"""The essential cases and the slowest are among these."""
_RUN_TOGETHER = 90
"""Two batches make up a usual check."""
_FEWEST_ANSWERS = 3
"""A program that does read its input often gives the same for two small cases."""


class Trial(NamedTuple, Generic[Case]):
    case: Case
    expected: int
    run: Run

    @property
    def verdict(self) -> Verdict:
        return self.run.failure or ("passed" if self.run.answer == str(self.expected) else "wrong-answer")

    @property
    def number(self) -> int | None:
        """The program's answer, if it is an integer."""
        return int(self.run.answer) if self.run.answer and re.fullmatch("-?[0-9]+", self.run.answer) else None


class Trials(Generic[Case]):
    def __init__(self, puzzle: Puzzle[Case], program: Program, runner: Runner) -> None:
        self.puzzle, self.program, self.runner = puzzle, program, runner
        self._seen: dict[Case, Trial[Case]] = {}
        self._runs: dict[Case, Run] = {}
        """Some ended before anyone asked for their result."""

    @property
    def seen(self) -> Mapping[Case, Trial[Case]]:
        """The trials that were handed over. They do not depend on the number of cores."""
        return self._seen

    def having(self, verdict: Verdict) -> list[Trial[Case]]:
        """The smallest first, and of those the latest."""
        alike = [trial for trial in reversed(self._seen.values()) if trial.verdict == verdict]
        return sorted(alike, key=lambda trial: self.puzzle.size(trial.case))

    def gives_one_answer(self) -> bool:
        """Whether it printed the same for cases that have different answers."""
        answers = {trial.run.answer for trial in self._seen.values()}
        expected = {trial.expected for trial in self._seen.values()}
        return len(expected) >= _FEWEST_ANSWERS and len(answers) == 1 and all(answers)

    def run(
        self, cases: Iterable[Case], has_time: Callable[[], bool] = lambda: True, patience: float = math.inf
    ) -> Generator[Trial[Case], None, None]:
        """The trials in order, as `Runner.map` gives them. No case is run twice."""
        with closing(self.runner.map(self._run, cases, has_time, patience)) as results:
            for case in results:
                if case not in self._seen:
                    self._seen[case] = Trial(case, self.puzzle.answer(case), self._runs[case])
                yield self._seen[case]

    def run_ahead(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Yields the same cases.

        Where runs can share a process, right answers are collected ahead, to spare `run`.

        The first cases, which hold the essential ones and the slowest, are always run as the judge runs them.
        """
        cases = iter(cases)
        yield from islice(cases, _RUN_APART)
        persistent = None
        while has_persistent_mode(self.program) and (batch := list(islice(cases, _RUN_TOGETHER))):
            persistent = persistent or self.runner.alone(partial(PersistentMode, self.program))
            right = self._run_together(persistent, batch)
            yield from batch
            if 2 * right < len(batch):
                break
        yield from cases

    def _run_together(self, persistent: PersistentMode, cases: list[Case]) -> int:
        """Returns how many were right."""
        hands = [cases[hand :: self.runner.workers] for hand in range(min(len(cases), self.runner.workers))]
        results = zip(hands, self.runner.map(persistent.run, hands, lambda: True), strict=True)
        runs = (pair for hand, runs in results for pair in zip(hand, runs, strict=False))
        right = {case: run for case, run in runs if run.answer == str(self.puzzle.answer(case))}
        self._runs |= {case: right[case] for case in right if case not in self._runs}
        return len(right)

    def run_all(self, cases: Iterable[Case]) -> None:
        """Runs these cases.

        It ends at a run that meets the time limit, since each such run costs all of that.
        """
        with closing(self.run(cases)) as results:
            any(trial.verdict == "time-limit" for trial in results)

    def run_again(self, case: Case) -> Run:
        return self.runner.alone(lambda cancelled: self.program.run(case, cancelled))

    def _run(self, case: Case, cancelled: threading.Event) -> Case:
        if case not in self._runs:
            run = self.program.run(case, cancelled)
            if not cancelled.is_set():
                self._runs[case] = run
        return case
