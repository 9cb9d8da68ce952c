"""Runs cases in parallel, hands the results over in order, and remembers them."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from .._types import Flat
from .cases import Example
from .programs import Outcome, Program
from .report import Verdict


class Trial(NamedTuple):
    example: Example
    outcome: Outcome

    @property
    def verdict(self) -> Verdict:
        return self.outcome.failure or (
            "passed" if self.outcome.answer == str(self.example.answer) else "wrong-answer"
        )


class Trials:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.show_progress: Callable[[], None] = lambda: None
        self.seen: dict[Flat, Trial] = {}
        """The trials that were handed over. They do not depend on the number of cores."""
        self._ahead: dict[Flat, Outcome] = {}
        """Runs that ended before anyone asked for their result."""

    def smallest(self, verdict: Verdict) -> Trial:
        """The latest of the smallest trials with this verdict."""
        alike = [trial for trial in reversed(self.seen.values()) if trial.verdict == verdict]
        return min(alike, key=lambda trial: len(trial.example.case))

    def warnings(self) -> tuple[str, ...]:
        trials = self.seen.values()
        found = [warning for trial in trials for warning in trial.outcome.warnings]
        answers = {trial.outcome.answer for trial in trials}
        expected = {trial.example.answer for trial in trials}
        if len(expected) > 1 and len(answers) == 1 and all(answers):
            found.append(
                "The program gave one answer to every input. Does it read the input that it is given?"
            )
        return tuple(dict.fromkeys(found))

    def run(self, examples: Iterable[Example], seconds: float) -> Generator[Trial, None, None]:
        """After `seconds` no run starts, the first excepted. Closing this ends those under way."""
        deadline, cancelled = time.monotonic() + seconds, threading.Event()
        waiting = deque[tuple[Example, Future[Outcome]]]()
        with ThreadPoolExecutor(max(1, self._program.workers)) as pool:
            try:
                for example in examples:
                    if self._program.workers:
                        waiting.append((example, pool.submit(self._outcome, example.case, cancelled)))
                        # One more than there are workers waits its turn, so that none of them is idle.
                        if len(waiting) > self._program.workers:
                            yield self._collect(*waiting.popleft())
                    else:
                        yield self._record(example, self._outcome(example.case, cancelled))
                    if time.monotonic() > deadline:
                        break
                while waiting:
                    yield self._collect(*waiting.popleft())
            finally:
                cancelled.set()
                pool.shutdown(cancel_futures=True)

    def _outcome(self, case: Flat, cancelled: threading.Event) -> Outcome:
        if case in self.seen:
            return self.seen[case].outcome
        outcome = self._ahead.get(case) or self._program.run(case, cancelled)
        if not cancelled.is_set():
            self._ahead[case] = outcome
        return outcome

    def _collect(self, example: Example, future: Future[Outcome]) -> Trial:
        # Short waits let Ctrl-C through on Windows too.
        while not wait([future], 0.05).done:
            self.show_progress()
        return self._record(example, future.result())

    def _record(self, example: Example, outcome: Outcome) -> Trial:
        self.show_progress()
        self._ahead.pop(example.case, None)
        trial = self.seen[example.case] = Trial(example, outcome)
        return trial
