"""A source, an executable or a command as the program. Each run is a process in a folder of its own."""

import contextlib
import os
import re
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .._errors import InputError, refusal
from .._messages import Message
from .._puzzles.base import Puzzle
from . import output, process
from .build import Launch, launch
from .datafiles import DEPTH
from .family import no_strays
from .hints import hints
from .manners import Manners, learn
from .program import LONGEST_ANSWER, Alarm, CompileError, Habit, Program, Run, last_lines
from .watch.trace import MOST_BYTES, Lens, Site, Trace

_COPIES_SLOW_BY = 3


class _Executable(Program):
    def __init__(self, launched: Launch, puzzle: Puzzle[Any], scratch: Path, time_limit: float) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.workers, self.allowance = min(cores, 16), launched.allowance
        self._launch, self._puzzle, self._scratch, self._time_limit = launched, puzzle, scratch, time_limit
        self._watched: tuple[Launch, list[Site]] | None = None
        self._attempts: dict[tuple[tuple[Any, ...], Manners], tuple[Run, bool]] = {}
        self._manners = learn(puzzle, self._attempt, list(launched.data_files))

    def _attempt(self, cases: tuple[Any, ...], manners: Manners) -> tuple[Run, bool]:
        if (cases, manners) not in self._attempts:
            self._attempts[cases, manners] = self._run(self._launch, cases, manners, threading.Event())
        return self._attempts[cases, manners]

    def run(self, case: Any, cancelled: threading.Event) -> Run:
        known = self._attempts.pop(((case,), self._manners), None)
        run, _ = known or self._run(self._launch, (case,), self._manners, cancelled)
        habits = list(self._launch.habits)
        if name := self._manners.file:
            written = self._launch.data_files.get(name, name)
            habits.append(Habit(Message("reads-file", name=written), "runtime-error"))
        if self._manners.reads_count:
            habits.append(Habit(Message("reads-count"), "wrong-answer"))
        return run._replace(habits=(*habits, *run.habits))

    def watch(self, case: Any, lens: Lens, cancelled: threading.Event) -> tuple[Run, Trace | None]:
        build, self._launch.watched = self._launch.watched, None
        if build:
            sites: list[Site] = []
            with contextlib.suppress(CompileError, InputError, RecursionError):
                self._watched = build(lens, sites, cancelled), sites
        if self._watched is None:
            return Run(), None
        (copy, sites), file = self._watched, self._scratch / "trace"
        copy.environment["MALPAN_WATCH"] = f"{lens.side} {lens.offset} {MOST_BYTES} {file}"
        file.unlink(missing_ok=True)
        run, _ = self._run(copy, (case,), self._manners, cancelled)
        return run, Trace(sites, file.read_bytes()) if file.exists() else None

    def sanitize(self, case: Any, cancelled: threading.Event) -> Alarm | None:
        for build in self._launch.checking:
            with contextlib.suppress(CompileError):  # The compiler may have no sanitizers.
                if alarm := self._alarm(build(cancelled), case, cancelled):
                    return alarm
        return None

    def _alarm(self, copy: Launch, case: Any, cancelled: threading.Event) -> Alarm | None:
        log, place = self._scratch / "sanitizer", rf"{re.escape(copy.name)}:(\d+)"
        options = f"detect_leaks=0:handle_abort=1:print_stacktrace=1:log_path='{log}'"
        copy.environment |= dict.fromkeys(["ASAN_OPTIONS", "UBSAN_OPTIONS"], options)
        run, _ = self._run(copy, (case,), self._manners, cancelled)
        logs = (file.read_text("utf-8", "replace") for file in self._scratch.glob(f"{log.name}.*"))
        said = "".join([*logs, run.error_output or ""])
        if undefined := re.search(rf"{place}:\d+: runtime error: (.{{1,{LONGEST_ANSWER}}})", said):
            return Alarm(Message("sanitizer", said=undefined[2]), int(undefined[1]))
        if access := re.search(rf"(?s)ERROR: AddressSanitizer: ([\w-]+).*?{place}", said):
            return Alarm(Message("sanitizer", said=access[1]), int(access[2]))
        if unset := re.search(rf"{place}:\d+: warning: (.*uninitialized[^\[\n]*)", copy.compiler_output):
            return Alarm(Message("uninitialised", said=unset[2].strip()), int(unset[1]))
        return None

    def _run(
        self, launched: Launch, cases: tuple[Any, ...], manners: Manners, cancelled: threading.Event
    ) -> tuple[Run, bool]:
        """What came of it, and whether standard input was read."""
        text = (f"{len(cases)}\n" * manners.reads_count + "".join(map(self._puzzle.write, cases))).encode()
        time_limit = self._time_limit * (1 if launched is self._launch else _COPIES_SLOW_BY)
        with contextlib.ExitStack() as stack:
            own = stack.enter_context(
                tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True)
            )
            stdin, stdout, stderr = (
                stack.enter_context(tempfile.TemporaryFile(buffering=0, dir=self._scratch)) for _ in range(3)
            )
            stdin.write(text)
            stdin.seek(0)
            outputs = [name for name in {"output.txt": ""} | self._launch.data_files if name != manners.file]
            files = launched.files | ({manners.file: text} if manners.file else {})
            folder = _furnish(Path(own, *"d" * DEPTH), files, outputs)
            try:
                ended = process.run(
                    launched.command,
                    folder,
                    (stdin, stdout, stderr),
                    launched.environment,
                    time_limit,
                    cancelled,
                    lambda: sum(_size(folder / name) for name in outputs),
                )
            except OSError as error:
                raise refusal("cannot-start", name=launched.command[0], why=error.strerror) from None
            printed, habits = output.ends(stdout), []
            if not printed and (name := next((name for name in outputs if _size(folder / name)), None)):
                printed = output.ends(stack.enter_context((folder / name).open("rb")))
                written = self._launch.data_files.get(name, name)
                habits.append(Habit(Message("writes-file", name=written), "wrong-answer"))
            if ended.is_clean:
                run = _answered(printed, manners, habits)
            else:
                run = _failed(ended, output.ends(stderr).replace(f"{folder}{os.sep}", ""), time_limit)
            return run._replace(seconds=ended.usage.seconds, memory=ended.usage.memory), stdin.tell() > 0


def _furnish(folder: Path, files: dict[str, bytes], outputs: list[str]) -> Path:
    folder.mkdir(parents=True)
    for name in [*outputs, *files]:
        with contextlib.suppress(OSError):  # A string that was taken for a path may be none.
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if name in files:
                (folder / name).write_bytes(files[name])
    return folder


def _size(file: Path) -> int:
    return file.stat().st_size if os.path.isfile(file) else 0


def _answered(printed: str, manners: Manners, habits: list[Habit]) -> Run:
    answer = output.answer_in(printed, manners.pick)
    if answer != printed[-LONGEST_ANSWER:]:
        key = "prints-more" if manners.pick is output.last_line else "prints-after"
        habits.append(Habit(Message(key), "wrong-answer"))
    return Run(answer=answer, habits=tuple(habits), output=printed)


def _failed(ended: process.Ended, errors: str, time_limit: float) -> Run:
    how = f"[{process.describe(ended, time_limit)}]"
    if ended.how in ("time-limit", "output-limit"):
        return Run("time-limit" if ended.how == "time-limit" else "output-limit", error_output=how)
    # Java and Node.js name the cause before the calls, which can be many.
    errors = re.sub(r"((?:\n\s+at .*){5})(?:\n\s+at .*)+", r"\1", errors)
    habits = tuple(Habit(hint, "runtime-error") for hint in hints(errors))
    return Run("runtime-error", None, f"{last_lines(errors)}\n{how}".lstrip("\n"), habits)


@contextlib.contextmanager
def executable(
    solution: Any, language: str | None, puzzle: Puzzle[Any], time_limit: float
) -> Iterator[Program]:
    with (
        tempfile.TemporaryDirectory(prefix="malpan-", ignore_cleanup_errors=True) as name,
        no_strays(scratch := Path(name).resolve()),
    ):
        yield _Executable(launch(solution, language, scratch), puzzle, scratch, time_limit)
