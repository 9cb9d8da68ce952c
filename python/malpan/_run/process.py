"""Runs one process within limits, and leaves none of its descendants behind."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Literal, NamedTuple

OUTPUT_LIMIT = 32 << 20
MEMORY_LIMIT = 2 << 30
_LOOK_EVERY = 0.01


class Ended(NamedTuple):
    how: Literal["exited", "time-limit", "output-limit", "memory-limit", "cancelled"]
    status: int = 0


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    @contextlib.contextmanager
    def _family(process: "subprocess.Popen[bytes]", time_limit: float) -> Iterator[None]:
        """A job object holds a process and all that it starts."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        set_quota_and_terminate = 0x0100 | 0x0001
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        member = wintypes.HANDLE(kernel.OpenProcess(set_quota_and_terminate, False, process.pid))
        try:
            kernel.AssignProcessToJobObject(job, member)
            yield
        finally:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(member)
            kernel.CloseHandle(job)

else:

    @contextlib.contextmanager
    def _family(process: "subprocess.Popen[bytes]", time_limit: float) -> Iterator[None]:
        """The process leads a group, which holds all that it starts."""
        try:
            if sys.platform == "linux":
                import resource

                # These hold even if malpan itself is killed.
                cpu_seconds = int(min(time_limit, 1e6) * (os.cpu_count() or 1)) + 2
                for kind, limit in ((resource.RLIMIT_CPU, cpu_seconds), (resource.RLIMIT_CORE, 0)):
                    with contextlib.suppress(OSError):
                        resource.prlimit(process.pid, kind, (limit, limit))
            yield
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def _memory_in_use(pid: int) -> int:
    """Only Linux tells. A limit on address space would stop Java and the sanitizers, which reserve much."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return 0


def run(
    command: list[str],
    folder: Path,
    streams: tuple[IO[bytes] | int, IO[bytes], IO[bytes]],
    environment: dict[str, str] | None,
    time_limit: float,
    cancelled: threading.Event,
    other_output: Callable[[], int] = lambda: 0,
) -> Ended:
    """Output goes to files: no pipe can fill up, and a descendant cannot hold one open."""
    stdin, stdout, stderr = streams
    with (
        subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env=environment,
            start_new_session=True,
        ) as process,
        _family(process, time_limit),
    ):
        deadline = time.monotonic() + time_limit
        try:
            while not cancelled.is_set():
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(_LOOK_EVERY)
                if (
                    sum(os.fstat(file.fileno()).st_size for file in (stdout, stderr)) + other_output()
                    > OUTPUT_LIMIT
                ):
                    return Ended("output-limit")
                if process.returncode is not None:
                    return Ended("exited", process.returncode)
                if time.monotonic() > deadline:
                    return Ended("time-limit")
                if _memory_in_use(process.pid) > MEMORY_LIMIT:
                    return Ended("memory-limit")
            return Ended("cancelled")
        finally:
            process.kill()


def describe(ended: Ended) -> str:
    how, status = ended
    if how == "memory-limit":
        return f"stopped for using over {MEMORY_LIMIT >> 20:,} MiB of memory"
    if status < 0:
        return f"killed by signal {-status}: {signal.strsignal(-status)}"
    return f"exit status {status}" if status < 256 else f"exit status {status:#x}"
