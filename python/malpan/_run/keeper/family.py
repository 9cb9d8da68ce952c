"""A process with all that it starts: what they use, and their end."""

import contextlib
import sys
import time
from itertools import starmap
from typing import Literal, NamedTuple, TypeAlias

import psutil

StopReason: TypeAlias = Literal["time-limit", "memory-limit", "crowded", "suspended"]
"""Why a family was ended. The last two are no fault of its own."""

_WITHIN_ANY_LIMIT = 500 << 20
"""Up to so many bytes, the slow search for shared pages is spared."""


class Usage(NamedTuple):
    seconds: float = 0
    """Of CPU time."""
    memory: int = 0
    """The peak, in bytes."""

    def joined(self, other: "Usage") -> "Usage":
        """The higher of two measurements of one run."""
        return Usage(max(self.seconds, other.seconds), max(self.memory, other.memory))


def _unshared(member: psutil.Process, resident: int) -> int:
    """A member's memory, with what forked processes share counted once."""
    if sys.platform != "win32":
        with contextlib.suppress(psutil.Error):
            if hasattr(member, "memory_footprint"):  # From psutil 8 on.
                detail = member.memory_footprint()
            else:
                detail = member.memory_full_info()
            return int(getattr(detail, "pss", detail.uss))
    return resident


class Family:
    def __init__(self, pid: int, time_limit: float) -> None:
        self._time_limit = time_limit
        self._began = self._measured = time.monotonic()
        self._slept = 0.0
        self._seconds: dict[int, float] = {}
        self.members: dict[int, psutil.Process] = {}
        with contextlib.suppress(psutil.Error):  # A short run may be over.
            self.members[pid] = psutil.Process(pid)
        self.memory = 0
        """What it holds now."""
        self.usage = Usage()
        self.stop: StopReason | None = None

    def measure(self) -> None:
        resident, wants_core = dict[psutil.Process, int](), False
        for pid, member in self.members.items():
            with contextlib.suppress(psutil.Error), member.oneshot():
                if (status := member.status()) != psutil.STATUS_ZOMBIE:
                    self._seconds[pid] = sum(member.cpu_times()[:2])
                    resident[member] = member.memory_info().rss
                    # Windows and macOS call a process running even while it sleeps.
                    wants_core |= sys.platform == "linux" and status == psutil.STATUS_RUNNING
        self.memory = sum(resident.values())
        if len(resident) > 1 and self.memory > _WITHIN_ANY_LIMIT:
            self.memory = sum(starmap(_unshared, resident.items()))
        now, seconds = time.monotonic(), sum(self._seconds.values())
        if resident and not wants_core and seconds == self.usage.seconds:
            self._slept += now - self._measured
        self._measured, self.usage = now, self.usage.joined(Usage(seconds, self.memory))

    @property
    def is_late(self) -> bool:
        """The time in which it computes or sleeps counts, but not that in which it waits for a core."""
        return min(self._measured - self._began, self.usage.seconds + self._slept) > self._time_limit

    def end(self, stop: StopReason | None = None) -> None:
        self.stop = self.stop or stop
        for member in self.members.values():
            with contextlib.suppress(psutil.Error):
                member.kill()
