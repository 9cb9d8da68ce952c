"""Runs the jobs of a harness one after another. It needs the standard library alone.

    driver.py exec FILE       runs each job's own text of a Python program, in this process
    driver.py spawn COMMAND   has a compiled program fork for each job, or on Windows starts it anew

Jobs come on the standard input and replies leave by the standard output, in the form that channel.py gives.
If a job ends this process, the harness starts another.
"""

from __future__ import annotations

import builtins
import contextlib
import functools
import os
import struct
import subprocess
import sys
import threading
import types

from malpan_recorder import Recorder, Spent  # type: ignore[import-not-found]

_INPUT, _PRINTED, _TRACE = "malpan-input", "malpan-printed", "malpan-trace"
_FAILED, _SPENT = 1, 3
_KEPT_BYTES = 4000
_USUAL_DEPTH = 1000
_HEADER, _MARK = struct.Struct(">3i"), b"malpan-result\n"


@functools.cache
def _forker(*command: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _forked(command: list[str], numbers: str) -> int:
    forker = _forker(*command)
    assert forker.stdin and forker.stdout
    forker.stdin.write(f"{numbers}\n".encode())
    forker.stdin.flush()
    return forker.stdout.read(1)[0]


def _started(command: list[str], numbers: str) -> int:
    os.environ["MALPAN_JOB"] = numbers
    with open(_INPUT, "rb") as stdin, open(_PRINTED, "wb") as stdout:
        return subprocess.call(command, stdin=stdin, stdout=stdout)


def _spawn(command: list[str], numbers: str) -> tuple[int, bytes]:
    with open(_TRACE, "w+b") as trace:
        status = (_started if os.name == "nt" else _forked)(command, numbers)
        return status if status in (0, _SPENT) else _FAILED, trace.read()


def _attach(descriptor: int, name: str, flags: int) -> None:
    opened = os.open(name, flags | getattr(os, "O_BINARY", 0), 0o600)
    if opened != descriptor:
        os.dup2(opened, descriptor)
        os.close(opened)


@functools.lru_cache(maxsize=64)
def _compiled(text: str, file: str) -> types.CodeType:
    return compile(text, file, "exec", dont_inherit=True)


def _exec(file: str, text: str, numbers: str) -> tuple[int, bytes]:
    recorder = Recorder(file, map(int, numbers.split()))
    for name in ("tick", "look", "steer", "turn", "note"):
        setattr(builtins, f"malpan_{name}", getattr(recorder, name))
    _attach(0, _INPUT, os.O_RDONLY)
    _attach(1, _PRINTED, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115
    sys.setrecursionlimit(_USUAL_DEPTH)
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__, status = file, 0
    try:
        exec(_compiled(text, file), vars(module))
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
    except SystemExit as end:
        status = _FAILED if end.code else 0
    except (Exception, Spent):
        status = _FAILED
    with contextlib.suppress(Exception):
        sys.stdout.flush()
    vars(module).clear()  # This closes the files that it has left open, before the next job opens them.
    return _SPENT if recorder.fuel < 0 else status, recorder.finish()


def _remove(*names: str) -> None:
    """Removes the last job's files, since ext4 writes one to disk at once if it is emptied and refilled."""
    for name in names:
        with contextlib.suppress(FileNotFoundError):
            os.remove(name)


def _printed() -> bytes:
    named = os.environ["MALPAN_OUTPUT"]
    with open(named if os.path.isfile(named) else _PRINTED, "rb") as file:
        data = file.read()
    return data if len(data) <= 2 * _KEPT_BYTES else data[:_KEPT_BYTES] + data[-_KEPT_BYTES:]


def _main(mode: str, *command: str) -> None:
    inputs = [_INPUT, *os.environ["MALPAN_INPUTS"].splitlines()]
    # The driver and the recorder need frames too, which a program's own limit does not allow for.
    set_limit = sys.setrecursionlimit
    sys.setrecursionlimit = lambda limit: set_limit(max(limit, _USUAL_DEPTH))
    _attach(2, os.devnull, os.O_WRONLY)
    sys.argv, sys.path[0] = list(command), os.getcwd()
    # The program gets the standard streams, so the harness is reached through copies of them.
    with open(os.dup(0), "rb") as jobs, open(os.dup(1), "wb") as results:
        results.write(_MARK)
        results.flush()
        while header := jobs.read(_HEADER.size):
            numbers, case, text = (jobs.read(length).decode() for length in _HEADER.unpack(header))
            if os.name != "nt":
                _remove(*inputs, _PRINTED, _TRACE)
            for name in inputs:
                with open(name, "wb") as given:
                    given.write(case.encode())
            if mode == "exec":
                status, trace = _exec(os.path.abspath(command[0]), text, numbers)
            else:
                status, trace = _spawn(list(command), numbers)
            printed = _printed()
            results.write(_MARK + _HEADER.pack(status, len(printed), len(trace)) + printed + trace)
            results.flush()


if __name__ == "__main__":
    _own_module = sys.modules[__name__]  # Each job takes its place as `__main__`.
    _main(*sys.argv[1:])
    os._exit(0)
