"""A process with all that it starts: what they use, and their end."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

import psutil

MARK = "MALPAN_SCRATCH"
"""This variable holds the scratch folder, and so tells a check's processes from all others."""
_YOUTH = 0.1
_LONGEST_BETWEEN_CENSUSES = 0.5
"""Both are in seconds."""
_WITHIN_ANY_LIMIT = 500 << 20
"""Up to so many bytes, the slow search for shared pages is spared."""


class Usage(NamedTuple):
    seconds: float = 0
    """Of CPU time."""
    memory: int = 0
    """The peak, in bytes."""


def _resident(member: psutil.Process) -> int:
    if sys.platform == "win32":
        return int(member.memory_info().peak_wset)
    return member.memory_info().rss


def _unshared(member: psutil.Process, resident: int) -> int:
    """What forked processes share is counted once."""
    if sys.platform != "win32":
        with contextlib.suppress(psutil.Error):
            detail = member.memory_full_info()
            return int(getattr(detail, "pss", detail.uss))
    return resident


class _Family:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        self._seconds: dict[psutil.Process, float] = {}
        self._began = self._next_census = time.monotonic()
        self.usage = Usage()

    def _note(self, seconds: float, memory: int) -> None:
        self.usage = Usage(max(seconds, self.usage.seconds), max(memory, self.usage.memory))

    def measure(self) -> bool:
        """Notes what the family has used, and says whether a member is known to want a core."""
        if (now := time.monotonic()) >= self._next_census:
            # Finding the children reads the whole table of processes, so that is done ever more seldom.
            self._next_census = now + min(now - self._began, _LONGEST_BETWEEN_CENSUSES)
            with contextlib.suppress(psutil.Error):
                first = psutil.Process(self._process.pid)
                is_young = now - self._began < _YOUTH
                children = [] if is_young else first.children(recursive=True)
                self._seconds = dict.fromkeys([first, *children], 0.0) | self._seconds
        resident, is_running = dict[psutil.Process, int](), False
        for member in self._seconds:
            with contextlib.suppress(psutil.Error), member.oneshot():
                self._seconds[member] = sum(member.cpu_times()[:2])
                resident[member] = _resident(member)
                # Windows and macOS call a process running even while it sleeps.
                is_running |= sys.platform == "linux" and member.status() == psutil.STATUS_RUNNING
        memory = sum(resident.values())
        if len(resident) > 1 and memory > _WITHIN_ANY_LIMIT:
            memory = sum(starmap(_unshared, resident.items()))
        self._note(sum(self._seconds.values()), memory)
        return is_running


if sys.platform == "win32":
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_void_p

    START: dict[str, Any] = {"creationflags": 0x4 | subprocess.CREATE_NEW_PROCESS_GROUP}
    """It starts suspended, so that it is in its job before it can start another."""

    def with_limits(command: list[str], time_limit: float) -> list[str]:
        """The job object holds the limits here."""
        return command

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

        def __init__(self, process: "subprocess.Popen[bytes]") -> None:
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

        def status(self) -> int | None:
            return self._process.poll()

        def end(self) -> None:
            # The job's own peak is of committed memory, of which Java takes a share of the whole machine's.
            accounts = _Accounts()
            size = ctypes.sizeof(accounts)
            self._kernel.QueryInformationJobObject(
                self._job, accounts.KIND, ctypes.byref(accounts), size, None
            )
            self._note((accounts.user + accounts.kernel) / 1e7, 0)
            self._kernel.TerminateJobObject(self._job, 1)
            self._kernel.CloseHandle(self._job)
            self._process.kill()

else:
    import resource

    START: dict[str, Any] = {"start_new_session": True}

    _STACK_BYTES = 512 << 20

    def with_limits(command: list[str], time_limit: float) -> list[str]:
        """The command, with the judge's stack, and with limits that hold even if malpan itself is killed."""
        if not os.access(command[0], os.X_OK):
            return command  # Its own error says more than a shell's would.
        _, most_stack = resource.getrlimit(resource.RLIMIT_STACK)
        stack = _STACK_BYTES if most_stack == resource.RLIM_INFINITY else min(_STACK_BYTES, most_stack)
        cpu_seconds = int(min(time_limit, 1e6) * (os.cpu_count() or 1)) + 2
        limits = f"ulimit -s {stack >> 10}; ulimit -c 0; ulimit -t {cpu_seconds}"
        return ["/bin/sh", "-c", f'{{ {limits}; }} 2>/dev/null; exec "$@"', "sh", *command]

    class Family(_Family):
        """The first process leads a group, which holds the others unless they leave it."""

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
                self._note(used.ru_utime + used.ru_stime, used.ru_maxrss * unit if is_own else 0)
            return self._process.returncode

        def end(self) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            for member in self._seconds:
                with contextlib.suppress(psutil.Error):
                    member.kill()


def _strays(scratch: Path, earlier: set[int]) -> Iterator[psutil.Process]:
    for pid in set(psutil.pids()) - earlier:
        # On macOS, psutil raises SystemError for a process that ends while its environment is read.
        with contextlib.suppress(psutil.Error, OSError, SystemError):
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
