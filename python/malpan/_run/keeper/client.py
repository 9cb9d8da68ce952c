"""malpan's side of the keeper."""

import contextlib
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import psutil

from ..._messages import Message
from .. import environment
from ..containment import APART
from ..scratch import temporary_folder
from .admission import Admission
from .family import StopReason, Usage

MEMORY_BUDGET = 2 << 30
"""For all the processes of one check together."""

# The packages come after the standard library, which a learner's `random.py` must not hide.
_START = f"import sys; sys.path += sys.argv[4:]; from {__package__}.server import main; main(*sys.argv[1:4])"
_Result = TypeVar("_Result")
_keepers: set["Keeper"] = set()


class Displaced(Exception):
    """A run was stopped for no fault of its own, and so has shown nothing."""


class Keeper:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self._admission, self._asking = Admission(), threading.Lock()
        packages = [str(Path(__file__).parents[3]), str(Path(psutil.__file__).parents[1])]
        facts = [str(scratch), str(os.getpid()), str(MEMORY_BUDGET)]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-S", "-c", _START, *facts, *packages],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment.for_tools(),
            **APART,
        )
        self._is_ready = self._is_dismissed = False

    def undisturbed(self, attempt: Callable[[], _Result], cancelled: threading.Event) -> _Result:
        """Makes the attempt beside the others, and if it is displaced, again with no other process."""
        began = time.perf_counter()
        with self._admission.shared(cancelled), contextlib.suppress(Displaced):
            return attempt()
        while True:
            with self._admission.alone(began, cancelled), contextlib.suppress(Displaced):
                if not cancelled.is_set():
                    self._ask("clear")
                return attempt()

    def require_life(self) -> None:
        """Raises if the keeper has ended. No process may run without a keeper."""
        if not self._is_ready:
            with self._asking:
                self._is_ready = self._is_ready or self._read() == []
        if self._is_dismissed or self._process.poll() is not None:
            raise _lost()

    def watch(self, pid: int, time_limit: float) -> None:
        self._tell("watch", pid, time_limit)

    def release(self, pid: int) -> tuple[StopReason | None, Usage]:
        stop, seconds, memory = self._ask("release", pid)
        if stop == "crowded":
            self._admission.narrow()
        return stop, Usage(seconds, memory)

    def dismiss(self) -> None:
        """Returns when every process of the check and its scratch folder are gone."""
        self._is_dismissed = True
        with contextlib.suppress(OSError):
            self._tell("end")
        self._process.wait()

    def close(self) -> None:
        with self._process:
            self.dismiss()

    def _tell(self, *request: object) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write(f"{json.dumps(request)}\n".encode())
        except (OSError, ValueError):
            raise _lost() from None

    def _ask(self, *request: object) -> Any:
        with self._asking:
            self._tell(*request)
            return self._read()

    def _read(self) -> Any:
        assert self._process.stdout
        if not (answer := self._process.stdout.read(4096)):
            raise _lost()
        return json.loads(answer)


def _lost() -> OSError:
    return ChildProcessError(Message("keeper-lost").text())


@contextlib.contextmanager
def open_keeper() -> Iterator[Keeper]:
    """A keeper with a new scratch folder."""
    with temporary_folder() as scratch, contextlib.closing(Keeper(scratch)) as keeper:
        _keepers.add(keeper)
        try:
            yield keeper
        finally:
            _keepers.discard(keeper)


def dismiss_all() -> None:
    """Ends the processes of every check, whatever their threads are doing."""
    for keeper in list(_keepers):
        keeper.dismiss()
