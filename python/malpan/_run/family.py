"""A process with all that it starts: what they use, and their end."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import psutil

MARK = "MALPAN_SCRATCH"
"""This variable holds the scratch folder, and so tells a check's processes from all others."""


class Usage(NamedTuple):
    seconds: float = 0
    """Of CPU time."""
    memory: int = 0
    """The peak, in bytes."""


class _Family:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        self._seconds: dict[psutil.Process, float] = {}
        self.usage = Usage()

    def _note(self, seconds: float, memory: int) -> None:
        self.usage = Usage(max(seconds, self.usage.seconds), max(memory, self.usage.memory))

    def measure(self) -> bool:
        """Says whether a member is waiting for a core or using one."""
        with contextlib.suppress(psutil.Error):
            first = psutil.Process(self._process.pid)
            self._seconds = dict.fromkeys([first, *first.children(recursive=True)], 0.0) | self._seconds
        memory, is_running = 0, False
        for member in self._seconds:
            with contextlib.suppress(psutil.Error), member.oneshot():
                self._seconds[member] = sum(member.cpu_times()[:2])
                memory += member.memory_info().rss
                is_running |= member.status() == psutil.STATUS_RUNNING
        self._note(sum(self._seconds.values()), memory)
        return is_running


if sys.platform == "win32":
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_void_p

    START: dict[str, Any] = {"creationflags": 0x4 | subprocess.CREATE_NEW_PROCESS_GROUP}
    """It starts suspended, so that it is in its job before it can start another."""

    class _Accounts(ctypes.Structure):
        """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION"""

        KIND = 1
        _fields_ = (("user", c_int64), ("kernel", c_int64), ("rest", c_int64 * 4))

    class _BasicLimits(ctypes.Structure):
        _fields_ = (
            ("times", c_int64 * 2),
            ("flags", c_uint32),
            ("working_set", c_size_t * 2),
            ("processes", c_uint32),
            ("affinity", c_size_t),
            ("classes", c_uint32 * 2),
        )

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

        KIND = 9
        _fields_ = (("basic", _BasicLimits), ("io", c_int64 * 6), ("memory", c_size_t * 4))

    class Family(_Family):
        """A job object holds them, and ends them when it is closed, even if malpan itself is killed."""

        def __init__(self, process: "subprocess.Popen[bytes]", time_limit: float) -> None:
            super().__init__(process)
            kernel = self._kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = c_void_p
            self._job = c_void_p(kernel.CreateJobObjectW(None, None))
            kill_on_close, set_quota_and_terminate = 0x2000, 0x0100 | 0x0001
            limits = _Limits(_BasicLimits(flags=kill_on_close))
            kernel.SetInformationJobObject(
                self._job, limits.KIND, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            member = c_void_p(kernel.OpenProcess(set_quota_and_terminate, False, process.pid))
            kernel.AssignProcessToJobObject(self._job, member)
            kernel.CloseHandle(member)
            psutil.Process(process.pid).resume()

        def measure(self) -> bool:
            """Windows calls a process running even while it sleeps."""
            super().measure()
            return False

        def status(self) -> int | None:
            return self._process.poll()

        def end(self) -> None:
            accounts, limits = _Accounts(), _Limits()
            for record in (accounts, limits):
                size = ctypes.sizeof(record)
                self._kernel.QueryInformationJobObject(
                    self._job, record.KIND, ctypes.byref(record), size, None
                )
            self._note((accounts.user + accounts.kernel) / 1e7, limits.memory[3])
            self._kernel.TerminateJobObject(self._job, 1)
            self._kernel.CloseHandle(self._job)
            self._process.kill()

else:
    import resource

    START: dict[str, Any] = {"start_new_session": True}

    class Family(_Family):
        """The first process leads a group, which holds the others unless they leave it."""

        def __init__(self, process: "subprocess.Popen[bytes]", time_limit: float) -> None:
            super().__init__(process)
            if sys.platform == "linux":
                # These hold even if malpan itself is killed.
                cpu_seconds = int(min(time_limit, 1e6) * (os.cpu_count() or 1)) + 2
                for kind, limit in ((resource.RLIMIT_CPU, cpu_seconds), (resource.RLIMIT_CORE, 0)):
                    with contextlib.suppress(OSError):
                        resource.prlimit(process.pid, kind, (limit, limit))

        def status(self) -> int | None:
            try:
                pid, status, used = os.wait4(self._process.pid, os.WNOHANG)
            except ChildProcessError:  # The caller ignores SIGCHLD.
                return self._process.poll()
            if pid:
                self._process.returncode = os.waitstatus_to_exitcode(status)
                # A child starts with its parent's peak, so only a higher one is its own.
                is_own = used.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
                unit = 1 if sys.platform == "darwin" else 1024
                self._note(used.ru_utime + used.ru_stime, used.ru_maxrss * unit * is_own)
            return self._process.returncode

        def end(self) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            for member in self._seconds:
                with contextlib.suppress(psutil.Error):
                    member.kill()


def _strays(scratch: Path, earlier: set[int]) -> Iterator[psutil.Process]:
    for pid in set(psutil.pids()) - earlier:
        with contextlib.suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.environ().get(MARK) == str(scratch) or Path(process.cwd()).is_relative_to(scratch):
                yield process


@contextlib.contextmanager
def no_strays(scratch: Path) -> Iterator[None]:
    """At the end, kills the processes that have left their family."""
    earlier = set(psutil.pids())
    try:
        yield
    finally:
        deadline = time.monotonic() + 3
        while (strays := list(_strays(scratch, earlier))) and time.monotonic() < deadline:
            for process in strays:
                with contextlib.suppress(psutil.Error):
                    process.kill()
            time.sleep(0.01)
