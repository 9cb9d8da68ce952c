"""The keeper's own process. It ends every run that is over a limit, and all of them when malpan stops.

A request is a line of JSON on standard input: the name of a method of `Server`, and its arguments.
"""

import contextlib
import json
import os
import signal
import sys
import threading
import time
from pathlib import Path

import psutil

from ..scratch import remove
from .census import Census
from .family import Family

# Memory grows between two looks, by some GB a second on each core. So the limits stand short of the budget.
SHARE_OF_ONE = 15 / 16
_SHARE_OF_SEVERAL = 3 / 4
_SHARE_OF_CALM = 1 / 4
_CALM_NAP, _ALERT_NAP = 0.02, 0.004
"""Seconds between two looks. Near the budget, a program must not outgrow what is left in one."""
_SECONDS_FOR_STRAYS = 3
"""A process that has been killed is gone long before that."""


class Server:
    def __init__(self, scratch: Path, checker: psutil.Process, budget: int) -> None:
        self._checker, self._budget = checker, budget
        self._census = Census(scratch)
        self._families: dict[int, Family] = {}
        """By the number of their first process, the oldest first."""

    def watch(self, pid: int, time_limit: float) -> None:
        self._families.setdefault(pid, Family(pid, time_limit))

    def release(self, pid: int) -> None:
        """Ends a family, and answers with why it was stopped, if it was, and what it has used."""
        family = self._families.pop(pid)
        family.end()
        _answer([family.stop, *family.usage])

    def clear(self) -> None:
        """Ends the processes that are kept for later jobs, so that the next run is alone."""
        for family in self._families.values():
            family.end("crowded")
        _answer([])

    def look(self) -> float:
        """Holds the limits, and returns the seconds until the next look.

        Raises:
            psutil.NoSuchProcess: malpan is gone.
        """
        status = self._checker.status()
        if status == psutil.STATUS_ZOMBIE or not self._checker.is_running():
            raise psutil.NoSuchProcess(self._checker.pid)
        if status in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP):
            self._suspend()
            return _CALM_NAP
        self._census.enrol(self._families)
        for family in self._families.values():
            family.measure()
            if family.stop or family.is_late:
                family.end("time-limit")
            elif family.memory > SHARE_OF_ONE * self._budget:
                family.end("memory-limit")
        held = self._make_room()
        return _CALM_NAP if held < _SHARE_OF_CALM * self._budget else _ALERT_NAP

    def _make_room(self) -> int:
        """Ends the youngest families until the others fit, and returns what those hold."""
        living = [family for family in self._families.values() if not family.stop]
        held = sum(family.memory for family in living)
        while len(living) > 1 and held > _SHARE_OF_SEVERAL * self._budget:
            youngest = living.pop()
            youngest.end("crowded")
            held -= youngest.memory
        return held

    def _suspend(self) -> None:
        """Ends every run, since nobody is looking at what it writes."""
        for stray in self._census.strays():
            with contextlib.suppress(psutil.Error):
                if stray.ppid() == self._checker.pid:  # malpan was stopped before it could tell of this one.
                    self.watch(stray.pid, 0)
        # Once its parent is gone, nothing would show whose a new child is.
        self._census.enrol(self._families)
        for family in self._families.values():
            family.end("suspended")

    def end(self) -> None:
        self._census.enrol(self._families)
        for family in self._families.values():
            family.end()
        deadline = time.monotonic() + _SECONDS_FOR_STRAYS
        while (strays := list(self._census.strays())) and time.monotonic() < deadline:
            for stray in strays:
                with contextlib.suppress(psutil.Error):
                    stray.kill()
            time.sleep(_ALERT_NAP)


def _answer(answer: list[object]) -> None:
    os.write(sys.stdout.fileno(), f"{json.dumps(answer)}\n".encode())


def _serve(server: Server, busy: threading.Lock, is_dismissed: threading.Event) -> None:
    try:
        for request in sys.stdin.buffer:
            name, *arguments = json.loads(request)
            if name == "end":
                break
            with busy:
                getattr(server, name)(*arguments)
    finally:
        is_dismissed.set()


def main(scratch: str, checker: str, budget: str) -> None:
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
        signal.signal(getattr(signal, name), signal.SIG_IGN)  # It ends after malpan, and not beside it.
    busy, is_dismissed, nap = threading.Lock(), threading.Event(), _CALM_NAP
    with contextlib.ExitStack() as cleaning, contextlib.suppress(psutil.NoSuchProcess):
        cleaning.callback(remove, Path(scratch))
        server = Server(Path(scratch), psutil.Process(int(checker)), int(budget))
        cleaning.callback(server.end)
        cleaning.callback(busy.acquire)
        _answer([])
        threading.Thread(target=_serve, args=(server, busy, is_dismissed), daemon=True).start()
        while not is_dismissed.wait(nap):
            with busy:
                nap = server.look()
    os._exit(0)  # The other thread may be reading.
