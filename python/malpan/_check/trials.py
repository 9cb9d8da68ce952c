"""Runs cases in parallel, hands the results over in order, and remembers them."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Generic, NamedTuple

from .._messages import Message
from .._puzzles.base import Case, Puzzle
from .._report import Verdict
from .._run.program import Program, Run


class Trial(NamedTuple, Generic[Case]):
    case: Case
    expected: int
    run: Run

    @property
    def verdict(self) -> Verdict:
        return self.run.failure or ("passed" if self.run.answer == str(self.expected) else "wrong-answer")


class Trials(Generic[Case]):
    def __init__(self, puzzle: Puzzle[Case], program: Program) -> None:
        self._puzzle, self._program = puzzle, program
        self.show_progress: Callable[[], None] = lambda: None
        self.seen: dict[Case, Trial[Case]] = {}
        """The trials that were handed over. They do not depend on the number of cores."""
        self._ahead: dict[Case, Run] = {}
        """Runs that ended before anyone asked for their result."""

    def smallest(self, verdict: Verdict) -> Trial[Case]:
        """The latest of the smallest trials with this verdict."""
        alike = [trial for trial in reversed(self.seen.values()) if trial.verdict == verdict]
        return min(alike, key=lambda trial: self._puzzle.size(trial.case))

    def warnings(self) -> tuple[Message, ...]:
        trials = self.seen.values()
        found = [warning for trial in trials for warning in trial.run.warnings]
        answers = {trial.run.answer for trial in trials}
        expected = {trial.expected for trial in trials}
        if len(expected) > 1 and len(answers) == 1 and all(answers):
            found.append(Message("one-answer"))
        return tuple(dict.fromkeys(found))

    def run(self, cases: Iterable[Case], seconds: float) -> Generator[Trial[Case], None, None]:
        """After `seconds` no run starts, the first excepted. Closing this ends those under way."""
        deadline, cancelled = time.monotonic() + seconds, threading.Event()
        waiting = deque[tuple[Case, Future[Run]]]()
        with ThreadPoolExecutor(max(1, self._program.workers)) as pool:
            try:
                for case in cases:
                    if self._program.workers:
                        waiting.append((case, pool.submit(self._run, case, cancelled)))
                        # One more than there are workers waits its turn, so that none of them is idle.
                        if len(waiting) > self._program.workers:
                            yield self._collect(*waiting.popleft())
                    else:
                        yield self._record(case, self._run(case, cancelled))
                    if time.monotonic() > deadline:
                        break
                while waiting:
                    yield self._collect(*waiting.popleft())
            finally:
                cancelled.set()
                pool.shutdown(cancel_futures=True)

    def _run(self, case: Case, cancelled: threading.Event) -> Run:
        if case in self.seen:
            return self.seen[case].run
        run = self._ahead.get(case) or self._program.run(case, cancelled)
        if not cancelled.is_set():
            self._ahead[case] = run
        return run

    def _collect(self, case: Case, future: Future[Run]) -> Trial[Case]:
        # Short waits let Ctrl-C through on Windows too.
        while not wait([future], 0.05).done:
            self.show_progress()
        return self._record(case, future.result())

    def _record(self, case: Case, run: Run) -> Trial[Case]:
        self.show_progress()
        self._ahead.pop(case, None)
        trial = self.seen[case] = Trial(case, self._puzzle.answer(case), run)
        return trial
