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
from .containment import CONTAINED, Container, with_limits
from .keeper import client
from .keeper.client import Displaced, Keeper
from .keeper.family import Usage
from .keeper.server import SHARE_OF_ONE

_LONGEST_NAP = 0.005
"""Seconds. The end of a run is noticed at most so late."""
_MEASURE_EVERY = 0.04
"""Seconds. To measure the output means walking the run's folder."""

How: TypeAlias = Literal["exited", "time-limit", "output-limit", "memory-limit", "cancelled"]


class Streams(NamedTuple):
    stdin: IO[bytes] | int
    stdout: IO[bytes]
    stderr: IO[bytes]


class Limits(NamedTuple):
    seconds: float
    output: int
    """The bytes in its standard streams and its files together."""
    caps_files: bool = True
    """Whether the system holds each file to that too. A user's command may have large files elsewhere."""


class Invocation(NamedTuple):
    command: list[str]
    folder: Path
    environment: dict[str, str]
    streams: Streams
    in_files: Callable[[], int]
    """Says how many bytes it has put into files."""

    def written(self) -> int:
        return size_of_stream(self.streams.stdout) + size_of_stream(self.streams.stderr) + self.in_files()


class Ended(NamedTuple):
    how: How
    status: int = 0
    usage: Usage = Usage()

    @property
    def is_clean(self) -> bool:
        return (self.how, self.status) == ("exited", 0)


def size_of_stream(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size


def run(invocation: Invocation, limits: Limits, keeper: Keeper, cancelled: threading.Event) -> Ended:
    """Runs a command to its end or to a limit.

    Output goes to files: no pipe can fill up, and a descendant cannot hold one open.

    Raises:
        Displaced: It was stopped for the others' sake, or because malpan was.
    """
    if cancelled.is_set():
        return Ended("cancelled")
    keeper.require_life()
    stdin, stdout, stderr = invocation.streams
    with subprocess.Popen(
        with_limits(invocation.command, limits.seconds, limits.output if limits.caps_files else None),
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        cwd=invocation.folder,
        env=invocation.environment,
        **CONTAINED,
    ) as process:
        container = Container(process)
        try:
            keeper.watch(process.pid, limits.seconds)
            how = _wait(container, lambda: invocation.written() > limits.output, keeper, cancelled)
        finally:
            container.end()
        stop, usage = keeper.release(process.pid)
    if stop == "crowded" or stop == "suspended":
        raise Displaced
    how = stop or how
    return Ended(how, process.returncode if how == "exited" else 0, usage.joined(container.usage))


def _wait(
    container: Container, has_flooded: Callable[[], bool], keeper: Keeper, cancelled: threading.Event
) -> How:
    """Waits for the end, or for too much output. The keeper sees to time and memory."""
    began = measured = time.monotonic()
    while not cancelled.wait(min(_LONGEST_NAP, 0.0005 + (time.monotonic() - began) / 8)):
        has_exited, now = container.status() is not None, time.monotonic()
        if has_exited or now - measured > _MEASURE_EVERY:
            measured = now
            keeper.require_life()
            if has_flooded():
                return "output-limit"
        if has_exited:
            return "exited"
    return "cancelled"


def how_it_ended(ended: Ended, limits: Limits) -> Message:
    if ended.how != "exited":
        memory = int(SHARE_OF_ONE * client.MEMORY_BUDGET) >> 20
        return Message(
            f"stopped-{ended.how}", seconds=limits.seconds, output=limits.output >> 20, memory=memory
        )
    if ended.status < 0:
        return Message("killed", number=-ended.status, name=signal.strsignal(-ended.status))
    return Message("exit-status", status=ended.status if ended.status < 256 else hex(ended.status))
