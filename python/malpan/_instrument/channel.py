"""Talks to a driver: a process of an instrumented copy that lives on from one job to the next.

A driver first writes a line that ends in a mark, to say that it is ready. A job is three lengths, and then
its numbers, its input and its text. A reply is such a line, the status and two lengths, and then what was
printed and the trace.
"""

import math
import os
import struct
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, NamedTuple

from .._run.executable import SourceProgram

_HEADER = struct.Struct(">3i")
_MARK = b"malpan-result\n"
"""A virtual machine may print warnings of its own before it."""


class Reply(NamedTuple):
    status: int
    printed: bytes
    trace: bytes


class _Stop(threading.Event):
    """An event that sets itself when it is waited for after its deadline.

    A timer for each job would cost a thread.
    """

    deadline = math.inf

    def wait(self, timeout: float | None = None) -> bool:
        if time.monotonic() > self.deadline:
            self.set()
        return super().wait(timeout)


class Channel:
    def __init__(self, program: SourceProgram, variables: Mapping[str, str]) -> None:
        """Starts the driver, under the limits and protections of any other run."""
        self._program, self._variables, self._stopped = program, variables, _Stop()
        (its_jobs, self._jobs), (self._results, its_results) = _pipe(), _pipe()
        self._watcher, self._is_ready = ThreadPoolExecutor(1), False
        # The limit on its time would end it within a job, which would then pass for a crash.
        self._retires = time.monotonic() + program.workspace.time_limit / 2
        self._served = self._watcher.submit(self._serve, its_jobs, its_results)

    def _serve(self, jobs: IO[bytes], results: IO[bytes]) -> None:
        with jobs, results:  # Closing these ends any wait for the driver.
            self._program.serve(jobs, results, self._stopped, self._variables)

    def ask(self, fields: Sequence[str], seconds: float) -> Reply | None:
        """Has the driver run one job.

        There is no reply if the job has ended the driver, or takes longer. It may be `Displaced`.
        """
        # Its start may take any time on a busy machine, and says nothing of the job.
        if not self._is_ready:
            self._read_to_mark()
            self._is_ready = True
        self._stopped.deadline = time.monotonic() + seconds
        try:
            return self._exchange(fields)
        finally:
            self._stopped.deadline = math.inf

    def _read_to_mark(self) -> None:
        with suppress(OSError):
            while (line := self._results.readline()) and not line.endswith(_MARK):
                pass

    def _exchange(self, fields: Sequence[str]) -> Reply | None:
        encoded = [field.encode() for field in fields]
        with suppress(OSError, struct.error):
            self._jobs.write(_HEADER.pack(*map(len, encoded)) + b"".join(encoded))
            self._jobs.flush()
            self._read_to_mark()
            status, printed_size, trace_size = _HEADER.unpack(self._results.read(_HEADER.size))
            reply = Reply(status, self._results.read(printed_size), self._results.read(trace_size))
            if (len(reply.printed), len(reply.trace)) == (printed_size, trace_size):
                return reply
        self.stop()
        self._served.result()  # A fault of the machine is raised.
        return None

    @property
    def takes_jobs(self) -> bool:
        return not (self._stopped.is_set() or self._served.done() or time.monotonic() > self._retires)

    def stop(self) -> None:
        """Ends the driver. Any thread may call this."""
        self._stopped.set()

    def close(self) -> None:
        self.stop()
        self._watcher.shutdown()
        with suppress(OSError), self._results:
            self._jobs.close()


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return open(reading, "rb"), open(writing, "wb")
