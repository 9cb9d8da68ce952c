"""Runs cases in parallel, hands the results over in order, and remembers them."""

import math
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from typing import Generic, NamedTuple, TypeVar

from .._messages import Message
from .._puzzles.base import Case, Puzzle
from .._report import Verdict
from .._run.program import Program, Run
from .._run.watch.trace import Lens, Trace

_T = TypeVar("_T")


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
        self._durations: list[float] = []

    def pace(self) -> float:
        """The seconds that a usual run has taken."""
        return sorted(self._durations)[len(self._durations) // 2]

    def having(self, verdict: Verdict) -> list[Trial[Case]]:
        """The smallest first, and of those the latest."""
        alike = [trial for trial in reversed(self.seen.values()) if trial.verdict == verdict]
        return sorted(alike, key=lambda trial: self._puzzle.size(trial.case))

    def warnings(self) -> tuple[Message, ...]:
        trials = self.seen.values()
        found = [warning for trial in trials for warning in trial.run.warnings]
        answers = {trial.run.answer for trial in trials}
        expected = {trial.expected for trial in trials}
        if len(expected) > 1 and len(answers) == 1 and all(answers):
            found.append(Message("one-answer"))
        return tuple(dict.fromkeys(found))

    def run(
        self, cases: Iterable[Case], seconds: float, patience: float = math.inf
    ) -> Generator[Trial[Case], None, None]:
        """After `seconds` no run starts, the first excepted, and after `patience` more none is waited for.
        Closing this ends those under way."""
        deadline, cancelled = time.monotonic() + seconds, threading.Event()
        waiting = deque[tuple[Case, Future[Run]]]()
        with ThreadPoolExecutor(max(1, self._program.workers)) as pool:
            try:
                for case in cases:
                    if self._program.workers:
                        waiting.append((case, pool.submit(self._run, case, cancelled)))
                        # One more than there are workers waits its turn, so that none of them is idle.
                        if len(waiting) > self._program.workers:
                            yield self._collect(*waiting.popleft(), deadline + patience)
                    else:
                        yield self._record(case, self._run(case, cancelled))
                    if time.monotonic() > deadline:
                        break
                while waiting:
                    yield self._collect(*waiting.popleft(), deadline + patience)
            except _TooLong:
                return
            finally:
                cancelled.set()
                pool.shutdown(cancel_futures=True)

    def run_all(self, cases: Iterable[Case], seconds: float) -> list[Trial[Case]]:
        """A run that takes far longer than usual is left out."""
        with closing(self.run(cases, max(0, seconds), 1 + 3 * self.pace())) as results:
            return list(results)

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
            self._durations.append(time.monotonic() - began)
        if not cancelled.is_set():
            self._ahead[case] = run
        return run

    def _wait(self, future: Future[_T], deadline: float = math.inf) -> _T:
        # Short waits let Ctrl-C through on Windows too.
        while not wait([future], 0.05).done:
            self.show_progress()
            if time.monotonic() > deadline:
                raise _TooLong
        return future.result()

    def _collect(self, case: Case, future: Future[Run], deadline: float) -> Trial[Case]:
        return self._record(case, self._wait(future, deadline))

    def _record(self, case: Case, run: Run) -> Trial[Case]:
        self.show_progress()
        self._ahead.pop(case, None)
        trial = self.seen[case] = Trial(case, self._puzzle.answer(case), run)
        return trial
