"""The user's program, as something that runs on a case."""

import contextlib
import operator
import os
import re
import tempfile
import threading
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

from .._errors import InputError
from .._messages import Message
from .._puzzles.base import Puzzle
from .._text.decode import OUTPUT, decode
from . import process
from .build import Launch, launch_command, launch_file
from .sources import CompileError
from .watch.trace import MOST_BYTES, Lens, Site, Trace

_TAIL_BYTES = 2000
_TAIL_LINES = 12
_LONGEST_ANSWER = 200
_WATCHING_SLOWS_BY = 3


class Run(NamedTuple):
    failure: Literal["runtime-error", "time-limit", "output-limit"] | None = None
    answer: str | None = None
    error_output: str | None = None
    warnings: tuple[Message, ...] = ()


class Program(ABC):
    workers = 0
    """How many cases may run at once on other threads. With none, they run on the caller's."""

    @abstractmethod
    def run(self, case: Any, cancelled: threading.Event) -> Run: ...

    @abstractmethod
    def watch(self, case: Any, lens: Lens, cancelled: threading.Event) -> tuple[Run, Trace | None]:
        """A run of a copy that records what it holds. There is no trace if that could not be done."""


class _Function(Program):
    def __init__(self, function: Callable[[Any], object], puzzle: Puzzle[Any]) -> None:
        self._function, self._puzzle = function, puzzle

    def run(self, case: Any, cancelled: threading.Event) -> Run:
        try:
            answer: Any = self._function(self._puzzle.as_lists(case))
        except (Exception, SystemExit) as error:
            own_frames = error.__traceback__ and error.__traceback__.tb_next
            lines = "".join(traceback.format_exception(type(error), error, own_frames))
            return Run("runtime-error", error_output=_last_lines(lines))
        try:
            return Run(answer=repr(answer if isinstance(answer, bool) else operator.index(answer)))
        except (TypeError, ValueError):
            return Run(
                answer=object.__repr__(answer) if isinstance(answer, int) else repr(answer)[:_LONGEST_ANSWER]
            )

    def watch(self, case: Any, lens: Lens, cancelled: threading.Event) -> tuple[Run, Trace | None]:
        from .watch.function import watch

        return watch(lambda: self.run(case, cancelled), lens)


class _Process(Program):
    def __init__(self, launch: Launch, puzzle: Puzzle[Any], scratch: Path, time_limit: float) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.workers = min(cores, 16)
        self._launch, self._puzzle, self._scratch, self._time_limit = launch, puzzle, scratch, time_limit
        python = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}
        self._environment = os.environ | python | launch.environment
        self._needs_file: bool | None = None
        self._watched: tuple[Launch, list[Site]] | None = None

    def run(self, case: Any, cancelled: threading.Event) -> Run:
        run, read_stdin = self._run(case, cancelled, with_file=True)
        if not read_stdin and not run.failure and self._needs_file is None:
            # It may have opened /dev/stdin, which leaves no trace, so see whether it misses the file.
            without, _ = self._run(case, cancelled, with_file=False)
            if not cancelled.is_set():
                self._needs_file = (without.failure, without.answer) != (None, run.answer)
        return (
            run._replace(warnings=(Message("reads-file", name="input.txt"), *run.warnings))
            if self._needs_file
            else run
        )

    def watch(self, case: Any, lens: Lens, cancelled: threading.Event) -> tuple[Run, Trace | None]:
        build, self._launch.watched = self._launch.watched, None
        if build:
            sites: list[Site] = []
            with contextlib.suppress(CompileError, InputError, RecursionError):
                self._watched = build(lens, sites), sites
        if self._watched is None:
            return Run(), None
        (launch, sites), file = self._watched, self._scratch / "trace"
        launch.environment["MALPAN_WATCH"] = f"{lens.side} {lens.offset} {MOST_BYTES} {file}"
        copy = _Process(launch, self._puzzle, self._scratch, _WATCHING_SLOWS_BY * self._time_limit)
        file.unlink(missing_ok=True)
        run, _ = copy._run(case, cancelled, with_file=True)
        return run, Trace(sites, file.read_bytes()) if file.exists() else None

    def _run(self, case: Any, cancelled: threading.Event, with_file: bool) -> tuple[Run, bool]:
        """What came of it, and whether standard input was read."""
        text = self._puzzle.write(case).encode()
        with contextlib.ExitStack() as stack:
            folder = Path(
                stack.enter_context(
                    tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True)
                )
            )
            stdin, stdout, stderr = (
                stack.enter_context(tempfile.TemporaryFile(buffering=0, dir=self._scratch)) for _ in range(3)
            )
            stdin.write(text)
            stdin.seek(0)
            for name, content in (self._launch.files | ({"input.txt": text} if with_file else {})).items():
                (folder / name).write_bytes(content)
            written = folder / "output.txt"
            try:
                ended = process.run(
                    self._launch.command,
                    folder,
                    (stdin, stdout, stderr),
                    self._environment,
                    self._time_limit,
                    cancelled,
                    lambda: written.stat().st_size if written.is_file() else 0,
                )
            except OSError as error:
                raise InputError(f"{self._launch.command[0]} cannot be started: {error.strerror}") from None
            warnings = []
            if not (output := _tail(stdout)) and written.is_file():
                output = _tail(stack.enter_context(written.open("rb")))
                warnings.append(Message("writes-file", name=written.name))
            errors = _tail(stderr).replace(f"{folder}{os.sep}", "")
            return _result(ended, output, errors, warnings, self._time_limit), stdin.tell() > 0


def _result(ended: process.Ended, output: str, errors: str, warnings: list[Message], seconds: float) -> Run:
    if ended.how == "time-limit":
        return Run(ended.how, error_output=f"[stopped after {seconds:g} s, the --time-limit]")
    if ended.how == "output-limit":
        return Run(ended.how, error_output=f"[stopped after {process.OUTPUT_LIMIT >> 20} MiB of output]")
    if ended != process.Ended("exited"):
        told = f"{_last_lines(errors)}\n[{process.describe(ended)}]".lstrip("\n")
        return Run("runtime-error", None, told, (Message("misses-file"),) * ("FileNotFound" in errors))
    # A prompt or a label may stand before the answer, as in "N: 16" or "#1 16".
    *others, last = output.split("\n")
    labelled = re.fullmatch(r"(?:.*[:=] ?|.*[^\W\d] |#\d+ )([0-9]+)", last.strip()[-_LONGEST_ANSWER:])
    answer = labelled[1] if labelled else last.strip()[-_LONGEST_ANSWER:]
    return Run(answer=answer, warnings=(*warnings, *[Message("prints-more")] * bool(others or labelled)))


def _tail(file: IO[bytes]) -> str:
    """The end of what was written, without the blank lines around it."""
    file.seek(0)
    return re.sub("[\r\0]", "", decode(file.read(process.OUTPUT_LIMIT), OUTPUT)[-_TAIL_BYTES:]).strip()


def _last_lines(text: str) -> str:
    return "\n".join(text[-_TAIL_BYTES:].splitlines()[-_TAIL_LINES:])


@contextlib.contextmanager
def prepare(solution: object, puzzle: Puzzle[Any], time_limit: float) -> Iterator[Program]:
    """Compiles the program if it needs that. Its scratch folder goes when the block ends."""
    if callable(solution):
        yield _Function(solution, puzzle)
        return
    with tempfile.TemporaryDirectory(prefix="malpan-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        if isinstance(solution, str | os.PathLike):
            launch = launch_file(Path(solution), scratch)
        elif (
            isinstance(solution, Sequence)
            and all(isinstance(word, str | os.PathLike) for word in solution)
            and not isinstance(solution, bytes)
        ):
            launch = launch_command([os.fspath(word) for word in solution])
        else:
            raise TypeError(
                f"solution must be a path, a list of strings or a function, not {type(solution).__name__}"
            )
        yield _Process(launch, puzzle, scratch, time_limit)
