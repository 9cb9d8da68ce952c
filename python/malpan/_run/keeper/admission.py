"""Decides which runs go side by side, and which must go alone."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAP = 0.05
"""Seconds between two looks at whether a run that waits is still wanted."""


class Admission:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._running = 0
        self._room = math.inf
        self._lone: set[float] = set()
        """When each run first began that is going alone, or waiting to."""

    def narrow(self) -> None:
        """Lets one run fewer go at a time than does now."""
        with self._changed:
            self._room = max(1, min(self._room, self._running - 1))

    @contextmanager
    def shared(self, cancelled: threading.Event) -> Iterator[None]:
        with self._admitted(lambda: not self._lone and self._running < self._room, cancelled):
            yield

    @contextmanager
    def alone(self, began: float, cancelled: threading.Event) -> Iterator[None]:
        """The run that began first goes first, since results are wanted in order."""
        with self._changed:
            self._lone.add(began)
        try:
            with self._admitted(
                lambda: not self._running and min(self._lone, default=began) == began, cancelled
            ):
                yield
        finally:
            with self._changed:
                self._lone.discard(began)
                self._changed.notify_all()

    @contextmanager
    def _admitted(self, may_go: Callable[[], bool], cancelled: threading.Event) -> Iterator[None]:
        with self._changed:
            while not may_go() and not cancelled.is_set():
                self._changed.wait(_NAP)
            self._running += 1
        try:
            yield
        finally:
            with self._changed:
                self._running -= 1
                self._changed.notify_all()
