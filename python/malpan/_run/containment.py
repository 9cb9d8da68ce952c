"""What the system itself does to hold a process: a job object on Windows, else limits and a group."""

import contextlib
import os
import signal
import subprocess
import sys
from typing import Any

from .keeper.family import Usage

if sys.platform == "win32":
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_void_p

    import psutil

    APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    """A process that starts so does not get the user's Ctrl-C."""
    CONTAINED: dict[str, Any] = {"creationflags": 0x4 | subprocess.CREATE_NEW_PROCESS_GROUP}
    """It starts suspended, so that it is in its job before it can start another."""

    def with_limits(command: list[str], time_limit: float, file_limit: int | None) -> list[str]:
        """The command as it is. Windows has no limit on the size of a file."""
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

    class Container:
        """A job object that holds the processes of a run.

        It ends them when it is closed, even if malpan is killed.
        """

        def __init__(self, process: "subprocess.Popen[bytes]") -> None:
            self._process, self.usage = process, Usage()
            kernel = self._kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = c_void_p
            self._job = c_void_p(kernel.CreateJobObjectW(None, None))
            kill_on_close, no_error_reporting, set_quota_and_terminate = 0x2000, 0x0400, 0x0100 | 0x0001
            limits = _Limits(_BasicLimits(flags=kill_on_close | no_error_reporting))
            kernel.SetInformationJobObject(
                self._job, limits.KIND, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            member = c_void_p(kernel.OpenProcess(set_quota_and_terminate, False, process.pid))
            kernel.AssignProcessToJobObject(self._job, member)
            kernel.CloseHandle(member)
            with contextlib.suppress(psutil.NoSuchProcess):  # The keeper may have ended it.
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
            self.usage = Usage((accounts.user + accounts.kernel) / 1e7)
            self._kernel.TerminateJobObject(self._job, 1)
            self._kernel.CloseHandle(self._job)
            self._process.kill()

else:
    import resource

    APART: dict[str, Any] = {"start_new_session": True}
    CONTAINED = APART

    _STACK_BYTES = 512 << 20
    _BLOCK_BYTES = 512
    """The unit of `ulimit -f`."""

    def with_limits(command: list[str], time_limit: float, file_limit: int | None) -> list[str]:
        """The command, with the judge's stack, and with limits that hold even if the keeper is killed.

        A file may grow just past its limit, which shows that the limit was met. Memory gets no such limit:
        the system would count what is reserved, and the judge counts what is used.
        """
        if not os.access(command[0], os.X_OK):
            return command  # Its own error says more than a shell's would.
        _, most_stack = resource.getrlimit(resource.RLIMIT_STACK)
        stack = _STACK_BYTES if most_stack == resource.RLIM_INFINITY else min(_STACK_BYTES, most_stack)
        cpu_seconds = int(min(time_limit, 1e6) * (os.cpu_count() or 1)) + 2
        limits = f"ulimit -s {stack >> 10}; ulimit -c 0; ulimit -t {cpu_seconds}"
        if file_limit is not None:
            limits += f"; ulimit -f {file_limit // _BLOCK_BYTES + 1}"
        return ["/bin/sh", "-c", f'{{ {limits}; }} 2>/dev/null; exec "$@"', "sh", *command]

    class Container:
        """The group of a run's first process, which holds the others unless they leave it."""

        def __init__(self, process: "subprocess.Popen[bytes]") -> None:
            self._process, self.usage = process, Usage()

        def status(self) -> int | None:
            try:
                pid, status, used = os.wait4(self._process.pid, os.WNOHANG)
            except ChildProcessError:  # The caller ignores SIGCHLD.
                return self._process.poll()
            if pid:
                self._process.returncode = os.waitstatus_to_exitcode(status)
                # A child starts with its parent's peak, so only a higher one is the child's.
                is_childs = used.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
                unit = 1 if sys.platform == "darwin" else 1024
                self.usage = Usage(used.ru_utime + used.ru_stime, used.ru_maxrss * unit if is_childs else 0)
            return self._process.returncode

        def end(self) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
