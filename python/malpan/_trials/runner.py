"""Runs jobs on worker threads, while the caller's thread stays free to show a status and to hear Ctrl-C."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_NAP = 0.05
"""Seconds. Short waits let Ctrl-C through on Windows too."""


class OutOfTime(Exception):
    """The runner's deadline has passed."""


class _TooLong(Exception):
    pass


class Runner:
    def __init__(self, workers: int) -> None:
        """With no workers, jobs run on the caller's thread."""
        self.workers = workers
        self._deadline = math.inf
        self._on_wait: Callable[[], None] = lambda: None

    def with_workers(self, workers: int) -> "Runner":
        """A runner with so many workers that is attended as this one is now.

        A function runs on the caller's thread, but not its copies.
        """
        runner = Runner(workers)
        runner._on_wait, runner._deadline = self._on_wait, self._deadline
        return runner

    @contextmanager
    def attended(self, on_wait: Callable[[], None], deadline: float = math.inf) -> Iterator[None]:
        """Sets what happens while jobs are waited for.

        Within the block, `on_wait` is called now and then, and a wait past the deadline raises `OutOfTime`.
        """
        earlier = self._on_wait, self._deadline
        self._on_wait, self._deadline = on_wait, deadline
        try:
            yield
        finally:
            self._on_wait, self._deadline = earlier

    def alone(self, job: Callable[[threading.Event], _Result]) -> _Result:
        """Runs one job. The job gets an event that is set when its result is no longer wanted."""
        (result,) = self.map(lambda _, cancelled: job(cancelled), [None], lambda: True)
        return result

    def map(
        self,
        job: Callable[[_Item, threading.Event], _Result],
        items: Iterable[_Item],
        may_go_on: Callable[[], bool],
        patience: float = math.inf,
    ) -> Generator[_Result, None, None]:
        """The results, in order. No job starts once `may_go_on` says no, the first excepted.

        It ends at a job that outlasts the `patience`. Closing it cancels the jobs under way.
        """
        cancelled = threading.Event()
        if not self.workers:
            for item in items:
                self._attend()
                yield job(item, cancelled)
                if not may_go_on():
                    break
            return
        waiting = deque[Future[_Result]]()
        with ThreadPoolExecutor(self.workers) as pool:
            try:
                for item in items:
                    waiting.append(pool.submit(job, item, cancelled))
                    # One more than there are workers waits its turn, so that none of them is idle.
                    if len(waiting) > self.workers:
                        yield self.wait(waiting.popleft(), patience)
                    if not may_go_on():
                        break
                while waiting:
                    yield self.wait(waiting.popleft(), patience)
            except _TooLong:
                return
            finally:
                cancelled.set()
                pool.shutdown(cancel_futures=True)

    def _attend(self) -> None:
        self._on_wait()
        if time.monotonic() > self._deadline:
            raise OutOfTime

    def wait(self, future: Future[_Result], patience: float = math.inf) -> _Result:
        began = time.monotonic()
        self._attend()
        while not wait([future], _NAP).done:
            self._attend()
            if time.monotonic() - began > patience:
                raise _TooLong
        return future.result()
