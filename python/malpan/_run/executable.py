"""A source, an executable or a command as the program. Each run is a process in a folder of its own."""

import contextlib
import os
import re
import tempfile
import threading
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from .._errors import refusal
from .._messages import Message
from .._source.source import Edit
from . import process
from .build import Copy, Launch, build
from .keeper.client import Keeper
from .languages import Allowance, Purpose
from .program import LONGEST_ANSWER, CaseFormat, Habit, Program, Run, last_lines
from .run_folder import RunFolder
from .scratch import HOME, check_room, temporary_folder
from .submission import conventions, guard, output, redirect
from .submission.conventions import Attempt, Conventions
from .submission.hints import hints
from .submission.project import Project

_MOST_WORKERS = 16
"""More would leave each too little of the one budget of memory."""
_OUTPUT_LIMIT = 32 << 20
"""Bytes. Debugging prints may stay below it, and a loop that prints without end meets it in seconds."""
_SECONDS_FOR_JOBS = 60
"""One process of a traced copy runs many jobs, each under a limit of its own."""


class Workspace(NamedTuple):
    """What a program and its copies share."""

    puzzle: CaseFormat
    keeper: Keeper
    time_limit: float
    unfit_builds: set[Purpose]
    """Those that have turned out not to work on this machine."""

    @property
    def scratch(self) -> Path:
        return self.keeper.scratch


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Executable(Program):
    def __init__(self, launch: Launch, workspace: Workspace, allowance: Allowance) -> None:
        self.workers = min(count_cores(), _MOST_WORKERS)
        self._limits = process.Limits(workspace.time_limit, _OUTPUT_LIMIT, caps_files=False)
        self.launch, self.workspace, self.allowance = launch, workspace, allowance
        self.conventions = Conventions()
        self._attempts: dict[tuple[tuple[Any, ...], Conventions], Attempt] = {}

    def learn_conventions(self) -> None:
        self.conventions = conventions.learn(self.workspace.puzzle, self._remembered, [], ())

    def _remembered(self, cases: tuple[Any, ...], conventions: Conventions) -> Attempt:
        if (cases, conventions) not in self._attempts:
            self._attempts[cases, conventions] = self._attempt(cases, conventions, threading.Event(), {})
        return self._attempts[cases, conventions]

    def run(self, case: Any, cancelled: threading.Event, variables: Mapping[str, str] | None = None) -> Run:
        """`variables` are added to its environment."""
        known = None if variables else self._attempts.pop(((case,), self.conventions), None)
        run = (known or self._attempt((case,), self.conventions, cancelled, variables or {})).run
        return run._replace(habits=(*self._habits(), *run.habits))

    def _habits(self) -> list[Habit]:
        """Those that every run has."""
        habits = []
        if name := self.conventions.file:
            habits.append(self._file_habit("reads-file", name)._replace(verdict="runtime-error"))
        if self.conventions.reads_count:
            habits.append(Habit(Message("reads-count"), "wrong-answer"))
        return habits

    def _file_habit(self, key: str, name: str) -> Habit:
        return Habit(Message(key, name=redirect.as_written(name)), "wrong-answer")

    def input_of(self, cases: tuple[Any, ...], conventions: Conventions | None = None) -> str:
        count = [f"{len(cases)}\n"] if (conventions or self.conventions).reads_count else []
        return "".join([*count, *map(self.workspace.puzzle.write, cases)])

    def input_files(self, conventions: Conventions | None = None) -> list[str]:
        """Those in which it expects its input."""
        return list(filter(None, [(conventions or self.conventions).file]))

    def _variables(self, folder: Path) -> dict[str, str]:
        return self.launch.environment

    def _attempt(
        self,
        cases: tuple[Any, ...],
        conventions: Conventions,
        cancelled: threading.Event,
        variables: Mapping[str, str],
    ) -> Attempt:
        once = partial(self._attempt_once, cases, conventions, cancelled, variables)
        return self.workspace.keeper.undisturbed(once, cancelled)

    def _attempt_once(
        self,
        cases: tuple[Any, ...],
        conventions: Conventions,
        cancelled: threading.Event,
        variables: Mapping[str, str],
    ) -> Attempt:
        scratch = self.workspace.scratch
        text = self.input_of(cases, conventions).encode()
        with contextlib.ExitStack() as stack:
            top = stack.enter_context(temporary_folder(scratch))
            stdin, stdout, stderr = (
                stack.enter_context(tempfile.TemporaryFile(buffering=0, dir=scratch)) for _ in range(3)
            )
            stdin.write(text)
            stdin.seek(0)
            folder = RunFolder(
                top,
                self.launch.files | dict.fromkeys(self.input_files(conventions), text),
                conventions.folders,
            )
            ended = self._run_in(folder, process.Streams(stdin, stdout, stderr), cancelled, variables)
            errors = self._as_users(folder.with_relative_paths(output.ends(stderr)))
            if ended.how == "output-limit":
                run = _flooded(stdout, stderr, folder)
            else:
                run = (
                    self._answered(stdout, folder, conventions)
                    if ended.is_clean
                    else self._failed(ended, errors)
                )
            return Attempt(
                run._replace(errors=errors, seconds=ended.usage.seconds, memory=ended.usage.memory),
                stdin.tell() > 0,
            )

    def serve(
        self, stdin: IO[bytes], stdout: IO[bytes], cancelled: threading.Event, variables: Mapping[str, str]
    ) -> None:
        """Runs it on these streams, and not on a case. It may be `Displaced`."""
        scratch = self.workspace.scratch
        with temporary_folder(scratch) as top, tempfile.TemporaryFile(dir=scratch) as stderr:
            given = self.launch.files | dict.fromkeys(self.input_files(), b"")
            folder = RunFolder(top, given, self.conventions.folders)
            self._run_in(folder, process.Streams(stdin, stdout, stderr), cancelled, variables)

    def _run_in(
        self,
        folder: RunFolder,
        streams: process.Streams,
        cancelled: threading.Event,
        variables: Mapping[str, str],
    ) -> process.Ended:
        command, environment = self.launch.command, self._variables(folder.path) | dict(variables)
        invocation = process.Invocation(command, folder.path, environment, streams, folder.written)
        try:
            ended = process.run(invocation, self._limits, self.workspace.keeper, cancelled)
        except ChildProcessError:
            raise
        except OSError as error:
            raise refusal("cannot-start", name=command[0], why=error.strerror) from None
        if ended.how != "output-limit":
            check_room(self.workspace.scratch)
        return ended

    def _as_users(self, said: str) -> str:
        """What was said of a copy, as it would be said of the user's file."""
        return said

    def _answered(self, stdout: IO[bytes], folder: RunFolder, conventions: Conventions) -> Run:
        habits, name, printed = [], "", output.ends(stdout)
        if not printed and (file := max(folder.new_files(), key=_is_likely_output, default=None)):
            with file.open("rb") as written:
                printed = output.ends(written)
            name = Path(os.path.relpath(file, folder.path)).as_posix()
            habits.append(self._file_habit("writes-file", name))
        answer = output.answer_in(printed, conventions.pick)
        if unseen := output.unseen_beside_number(stdout):
            habits.append(Habit(Message("prints-unseen", bytes=unseen.hex(" ").upper()), "wrong-answer"))
        elif answer != printed[-LONGEST_ANSWER:]:
            last_line = printed.rpartition("\n")[2]
            is_last = answer in (last_line, *re.findall("-?[0-9]+", last_line))
            habits.append(Habit(Message("prints-more" if is_last else "prints-after"), "wrong-answer"))
        return Run(answer=answer, habits=tuple(habits), output=printed, output_file=name)

    def _failed(self, ended: process.Ended, errors: str) -> Run:
        how = f"[{process.how_it_ended(ended, self._limits)}]"
        if ended.how == "time-limit":
            return Run(ended.how, error_output=how)
        # Java and Node.js name the cause before the calls, which can be many.
        errors = re.sub(r"((?:\n\s+at .*){5})(?:\n\s+at .*)+", r"\1", errors)
        habits = tuple(Habit(hint, "runtime-error") for hint in hints(errors))
        return Run("runtime-error", None, f"{last_lines(errors)}\n{how}".lstrip("\n"), habits)


class SourceProgram(Executable):
    def __init__(self, project: Project, launch: Launch, workspace: Workspace) -> None:
        super().__init__(launch, workspace, project.language.allowance)
        self.project = project
        self._limits = self._limits._replace(caps_files=True)
        self.edits: Sequence[Edit] = ()
        """Those that make it a copy of the project's source."""

    def edited(self, copy: Copy, cancelled: threading.Event) -> "SourceProgram":
        """A changed copy, which runs with the same conventions and under the same protections.

        Raises:
            CompileError: It does not build.
        """
        launch = build(self.project, copy, self.workspace.keeper, cancelled)
        usual = _SECONDS_FOR_JOBS if copy.purpose == "tracing" else self.workspace.time_limit
        workspace = self.workspace._replace(time_limit=copy.time_limit or usual)
        edited = SourceProgram(self.project, launch, workspace)
        edited.conventions, edited.edits = self.conventions, copy.edits
        return edited

    def learn_conventions(self) -> None:
        named = self.project.named_files
        # A program that makes its own folders must not find them there.
        makes_folders = re.search("mkdir|makedirs|create_?[dD]ir", self.project.source.text)
        folders = (
            ()
            if makes_folders
            else tuple(dict.fromkeys(filter(None, (os.path.dirname(file.name) for file in named))))
        )
        self.conventions = conventions.learn(self.workspace.puzzle, self._remembered, named, folders)

    def _habits(self) -> list[Habit]:
        return [*self.project.habits, *super()._habits()]

    def _file_habit(self, key: str, name: str) -> Habit:
        files = self.project.named_files
        alike = (file for file in files if os.path.basename(file.name) == os.path.basename(name))
        return super()._file_habit(key, name)._replace(line=next((file.line for file in alike), None) or None)

    def input_files(self, conventions: Conventions | None = None) -> list[str]:
        return [
            *super().input_files(conventions),
            *([redirect.STDIN] if self.project.reads_stdin_by_name else []),
        ]

    def _as_users(self, said: str) -> str:
        return self.project.as_users(said)

    def _variables(self, folder: Path) -> dict[str, str]:
        return self.launch.environment | dict.fromkeys(["HOME", "USERPROFILE"], str(folder / HOME))

    def _failed(self, ended: process.Ended, errors: str) -> Run:
        if refused := re.search(rf"(?m)^{guard.REFUSED} (\d+): (.*)", errors):
            place = Message("place", name=self.project.source.name, line=refused[1])
            raise refusal("in-file", name=place, cause=redirect.escapes(refused[2]))
        return super()._failed(ended, errors)


def _flooded(stdout: IO[bytes], stderr: IO[bytes], folder: RunFolder) -> Run:
    """The run of a program that wrote too much. It tells where most of that went."""
    sizes = {
        Message("to-stdout"): process.size_of_stream(stdout),
        Message("to-stderr"): process.size_of_stream(stderr),
        Message("to-files"): folder.written(),
    }
    told = Message("stopped-writing", output=_OUTPUT_LIMIT >> 20, where=max(sizes, key=sizes.__getitem__))
    return Run("output-limit", error_output=f"[{told}]")


def _is_likely_output(file: Path) -> bool:
    return bool(re.search("(?i)out|ans|result", file.name))
