"""Runs cases in parallel, hands the results over in order, and remembers them."""

from __future__ import annotations

import math
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

from .._messages import Message
from .._puzzles.base import Case, Puzzle
from .._report import Verdict
from .._run.program import Alarm, Habit, Program, Run
from .._run.watch.trace import Lens, Trace
from .judge import excesses

if TYPE_CHECKING:
    from concurrent.futures import Future

_T = TypeVar("_T")
Budget: TypeAlias = Callable[[], bool]
"""Says whether there is time left."""


class _TooLong(Exception):
    pass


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
    def __init__(self, puzzle: Puzzle[Case], program: Program) -> None:
        self._puzzle, self._program = puzzle, program
        self.show_progress: Callable[[], None] = lambda: None
        self.seen: dict[Case, Trial[Case]] = {}
        """The trials that were handed over. They do not depend on the number of cores."""
        self._ahead: dict[Case, Run] = {}
        """Runs that ended before anyone asked for their result."""
        self._costs: dict[Case, float] = {}
        self._spent = 0.0
        self._is_slow = False

    def pace(self) -> float:
        """The seconds that a usual run has taken."""
        return sorted(self._costs[case] for case in self.seen)[len(self.seen) // 2]

    def budget(self, seconds: float) -> Budget:
        """Only the program's own time counts, so that a busy machine finds what an idle one does."""
        end = self._spent + seconds * max(1, self._program.workers)
        return lambda: self._spent < end

    def having(self, verdict: Verdict) -> list[Trial[Case]]:
        """The smallest first, and of those the latest."""
        alike = [trial for trial in reversed(self.seen.values()) if trial.verdict == verdict]
        return sorted(alike, key=lambda trial: self._puzzle.size(trial.case))

    def slowest(self) -> float | None:
        return max((round(trial.run.seconds, 3) for trial in self.seen.values()), default=None)

    def habits(self, trial: Trial[Case]) -> list[Habit]:
        return [*trial.run.habits, *excesses(self._puzzle, self._program.allowance, trial.run)]

    def gives_one_answer(self) -> bool:
        answers = {trial.run.answer for trial in self.seen.values()}
        return len({trial.expected for trial in self.seen.values()}) > 1 == len(answers) and all(answers)

    def warnings(self) -> list[Message]:
        trials = self.seen.values()
        found = [habit.message for trial in trials for habit in trial.run.habits]
        runs = [trial.run for trial in trials if not trial.run.failure]
        peak = Run(
            seconds=max((run.seconds for run in runs), default=0),
            memory=max((run.memory for run in runs), default=0),
        )
        found += (habit.message for habit in excesses(self._puzzle, self._program.allowance, peak))
        found += [Message("one-answer")] * self.gives_one_answer()
        return list(dict.fromkeys(found))

    def run(
        self, cases: Iterable[Case], has_time: Budget, patience: float = math.inf
    ) -> Generator[Trial[Case], None, None]:
        """Once time is up no run starts, the first excepted. It ends at a run that outlasts the `patience`.
        Closing this ends those under way."""
        cancelled = threading.Event()
        if not self._program.workers:
            for case in cases:
                yield self._record(case, self._run(case, cancelled))
                if not has_time():
                    break
            return
        from concurrent.futures import ThreadPoolExecutor

        waiting: deque[tuple[Case, Future[Run]]] = deque()
        with ThreadPoolExecutor(self._program.workers) as pool:
            try:
                for case in cases:
                    waiting.append((case, pool.submit(self._run, case, cancelled)))
                    # One more than there are workers waits its turn, so that none of them is idle.
                    if len(waiting) > self._program.workers:
                        yield self._collect(*waiting.popleft(), patience)
                    if not has_time():
                        break
                while waiting:
                    yield self._collect(*waiting.popleft(), patience)
            except _TooLong:
                return
            finally:
                cancelled.set()
                pool.shutdown(cancel_futures=True)

    def run_all(self, cases: Iterable[Case], has_time: Budget) -> list[Trial[Case]]:
        """A run that takes far longer than usual is left out."""
        with closing(self.run(cases, has_time, 2 + 4 * self.pace())) as results:
            return list(results)

    def sanitize(self, case: Case) -> Alarm | None:
        return self._alone(lambda cancelled: self._program.sanitize(case, cancelled))

    def run_again(self, case: Case) -> Run:
        return self._alone(lambda cancelled: self._program.run(case, cancelled))

    def watch(self, trial: Trial[Case], lens: Lens) -> Trace | None:
        """There is a trace only if the watched copy gave the program's own answer."""
        run, trace = self._alone(lambda cancelled: self._program.watch(trial.case, lens, cancelled))
        return trace if (run.failure, run.answer) == (None, trial.run.answer) else None

    def _alone(self, job: Callable[[threading.Event], _T]) -> _T:
        cancelled = threading.Event()
        if not self._program.workers:
            return job(cancelled)
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as pool:
            try:
                return self._wait(pool.submit(job, cancelled))
            finally:
                cancelled.set()

    def _run(self, case: Case, cancelled: threading.Event) -> Run:
        if case in self.seen:
            return self.seen[case].run
        if (run := self._ahead.get(case)) is None:
            began = time.monotonic()
            run = self._program.run(case, cancelled)
            # A program may also sleep.
            self._costs[case] = max(run.seconds, (time.monotonic() - began) / 4)
        if not cancelled.is_set():
            self._ahead[case] = run
        return run

    def _wait(self, future: Future[_T], patience: float = math.inf) -> _T:
        from concurrent.futures import wait

        deadline = time.monotonic() + patience
        # Short waits let Ctrl-C through on Windows too.
        while not wait([future], 0.05).done:
            self.show_progress()
            if time.monotonic() > deadline:
                raise _TooLong
        return future.result()

    def _collect(self, case: Case, future: Future[Run], patience: float) -> Trial[Case]:
        run = self._wait(future, patience)
        if not self._is_slow and self._exceeds_time(run):
            # Other work on the machine adds a little even to CPU time.
            run = run._replace(seconds=min(run.seconds, self.run_again(case).seconds))
            self._is_slow = self._exceeds_time(run)
        return self._record(case, run)

    def _exceeds_time(self, run: Run) -> bool:
        return any(excesses(self._puzzle, self._program.allowance, run._replace(memory=0)))

    def _record(self, case: Case, run: Run) -> Trial[Case]:
        self.show_progress()
        self._ahead.pop(case, None)
        self._spent += self._costs[case] * (case not in self.seen)
        trial = self.seen[case] = Trial(case, self._puzzle.answer(case), run)
        return trial
