"""Runs the jobs of a harness one after another. It needs the standard library alone, and no `fork`.

    driver.py exec FILE       runs each job's own text of a Python program, in this process
    driver.py spawn COMMAND   starts a process for each job

The file that MALPAN_JOBS names holds three fields for each job, parted by zero bytes: its numbers, its input
and its text. A result is the status, two lengths, what was printed and the trace. If a job ends this process,
the harness starts another for the rest.
"""

from __future__ import annotations

import builtins
import contextlib
import faulthandler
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


def _spawn(command: list[str], numbers: str, seconds: int) -> tuple[int, bytes]:
    os.environ["MALPAN_JOB"] = numbers
    with open(_INPUT, "rb") as stdin, open(_PRINTED, "wb") as stdout, open(_TRACE, "w+b") as trace:
        process = subprocess.Popen(command, stdin=stdin, stdout=stdout)
        timer = threading.Timer(seconds, process.kill)  # A wait with a timeout would poll.
        timer.start()
        status = process.wait()
        timer.cancel()
        return status if status in (0, _SPENT) else _FAILED, trace.read()


def _attach(descriptor: int, name: str, flags: int) -> None:
    opened = os.open(name, flags | getattr(os, "O_BINARY", 0), 0o600)
    if opened != descriptor:
        os.dup2(opened, descriptor)
        os.close(opened)


def _exec(file: str, text: str, numbers: str, seconds: int) -> tuple[int, bytes]:
    recorder = Recorder(file, map(int, numbers.split()[1:]))
    vars(builtins).update(malpan_tick=recorder.tick, malpan_look=recorder.look, malpan_add=recorder.add)
    _attach(0, _INPUT, os.O_RDONLY)
    _attach(1, _PRINTED, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115
    sys.setrecursionlimit(1000)
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__, status = file, 0
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        exec(compile(text, file, "exec", dont_inherit=True), vars(module))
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


def _printed() -> bytes:
    named = os.environ["MALPAN_OUTPUT"]
    with open(named if os.path.isfile(named) else _PRINTED, "rb") as file:
        data = file.read()
    return data if len(data) <= 2 * _KEPT_BYTES else data[:_KEPT_BYTES] + data[-_KEPT_BYTES:]


def _main(mode: str, *command: str) -> None:
    path = os.environ["MALPAN_JOBS"]
    inputs = [_INPUT, *os.environ["MALPAN_INPUTS"].splitlines()]
    with open(path, encoding="utf-8", newline="") as file:
        fields = iter(file.read().split("\0"))
    _attach(2, os.devnull, os.O_WRONLY)
    sys.argv, sys.path[0] = list(command), os.getcwd()
    with open(f"{path}.results", "wb", buffering=0) as results:
        for numbers, case, text in zip(fields, fields, fields):  # noqa: B905
            for name in inputs:
                with open(name, "wb") as given:
                    given.write(case.encode())
            seconds = int(numbers.partition(" ")[0])
            if mode == "exec":
                status, trace = _exec(os.path.abspath(command[0]), text, numbers, seconds)
            else:
                status, trace = _spawn(list(command), numbers, seconds)
            printed = _printed()
            results.write(struct.pack("=3i", status, len(printed), len(trace)) + printed + trace)


if __name__ == "__main__":
    _own_module = sys.modules[__name__]  # Each job takes its place as `__main__`.
    _main(*sys.argv[1:])
    os._exit(0)
