"""Runs one process within limits, and leaves none of its descendants behind."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Literal, NamedTuple, TypeAlias

from .._messages import Message
from .family import START, Family, Usage, with_limits

OUTPUT_LIMIT = 32 << 20
MEMORY_LIMIT = 2 << 30
_LONGEST_NAP = 0.005
_MEASURE_EVERY = 0.04

How: TypeAlias = Literal["exited", "time-limit", "output-limit", "memory-limit", "cancelled"]


class Streams(NamedTuple):
    stdin: IO[bytes] | int
    stdout: IO[bytes]
    stderr: IO[bytes]


class Ended(NamedTuple):
    how: How
    status: int
    usage: Usage

    @property
    def is_clean(self) -> bool:
        return (self.how, self.status) == ("exited", 0)


def run(
    command: list[str],
    folder: Path,
    streams: Streams,
    environment: dict[str, str],
    time_limit: float,
    cancelled: threading.Event,
    other_output: Callable[[], int] = lambda: 0,
) -> Ended:
    """Runs a command to its end or to a limit. `other_output` says how many bytes it has put into files.

    Output goes to files: no pipe can fill up, and a descendant cannot hold one open.
    """
    stdin, stdout, stderr = streams

    def written() -> int:
        return sum(os.fstat(file.fileno()).st_size for file in (stdout, stderr)) + other_output()

    with subprocess.Popen(
        with_limits(command, time_limit),
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        cwd=folder,
        env=environment,
        **START,
    ) as process:
        family = Family(process)
        try:
            how = _wait(family, time_limit, cancelled, written)
        finally:
            family.end()
    return Ended(how, process.returncode if how == "exited" else 0, family.usage)


def _wait(family: Family, time_limit: float, cancelled: threading.Event, written: Callable[[], int]) -> How:
    """Waits for the end or a limit. The time in which a program computes or sleeps counts, but not that
    in which it waits for a core."""
    began = measured = time.monotonic()
    slept = 0.0
    while not cancelled.wait(min(_LONGEST_NAP, 0.0005 + (time.monotonic() - began) / 8)):
        has_exited, now = family.status() is not None, time.monotonic()
        is_due = now - measured > _MEASURE_EVERY
        if (has_exited or is_due) and written() > OUTPUT_LIMIT:
            return "output-limit"
        if has_exited:
            return "exited"
        if is_due:
            before = family.usage.seconds
            if not family.measure() and family.usage.seconds == before:
                slept += now - measured
            measured = now
            if min(now - began, family.usage.seconds + slept) > time_limit:
                return "time-limit"
            if family.usage.memory > MEMORY_LIMIT:
                return "memory-limit"
    return "cancelled"


def describe(ended: Ended, time_limit: float) -> Message:
    if ended.how != "exited":
        limits = {"seconds": time_limit, "output": OUTPUT_LIMIT >> 20, "memory": MEMORY_LIMIT >> 20}
        return Message(f"stopped-{ended.how}", **limits)
    if ended.status < 0:
        return Message("killed", number=-ended.status, name=signal.strsignal(-ended.status))
    return Message("exit-status", status=ended.status if ended.status < 256 else hex(ended.status))
