"""Asks the sanitizers and the compiler about undefined behaviour in C and C++."""

import re
import threading
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from .._messages import Message
from .._run.build import Copy
from .._run.executable import SourceProgram
from .._run.languages import Purpose
from .._run.program import LONGEST_ANSWER, CompileError
from .._run.scratch import temporary_folder
from .._source.source import Edit
from .._trials.runner import Runner
from .._trials.trials import Trial

_SANITIZERS: tuple[Purpose, ...] = ("sanitizing", "sanitizing-lightly", "bounding")
_SPARE_SECONDS, _SLOWED_BY = 3, 5
"""The address sanitizer takes a while to start, and its authors give a slowdown of two to three."""


class Diagnostic(NamedTuple):
    said: Message
    line: int
    variable: str = ""
    """The one that the compiler takes to have no value yet."""


class Checked(NamedTuple):
    program: SourceProgram
    report: Diagnostic | None
    """The sanitizers' first."""
    warnings: list[Diagnostic]


def has_sanitizers(program: SourceProgram) -> bool:
    return "sanitizing" in program.project.language.builds


def checked_copy(
    program: SourceProgram, runner: Runner, failure: Trial[Any], edits: Sequence[Edit] = ()
) -> Checked:
    """A copy that is built as the judge builds it, and what is said of it on this case.

    Raises:
        CompileError: It does not build.
    """

    def build(purpose: Purpose, cancelled: threading.Event) -> SourceProgram | Diagnostic | None:
        if purpose == "sanitizing":
            return _sanitized(program, edits, failure, cancelled)
        return program.edited(Copy(edits, purpose), cancelled)

    purposes: list[Purpose] = ["warning", "sanitizing"] if has_sanitizers(program) else ["judging"]
    built, *reported = runner.map(build, purposes, lambda: True)
    assert isinstance(built, SourceProgram)
    return Checked(
        built, next((one for one in reported if isinstance(one, Diagnostic)), None), _warnings(built)
    )


def _place(program: SourceProgram) -> str:
    return rf"{re.escape(program.project.file_name)}:(?P<line>\d+)"


def _warnings(program: SourceProgram) -> list[Diagnostic]:
    pattern = rf"{_place(program)}:\d+: warning: (?P<said>.*uninitialized[^\[\n]*)"
    return [
        Diagnostic(
            Message("uninitialised", said=found["said"].strip()),
            int(found["line"]),
            "".join(re.findall(r"['\u2018](\w+)", found["said"])[:1]),
        )
        for found in re.finditer(pattern, program.launch.compiler_output)
    ]


def adds_warning(program: SourceProgram, runner: Runner, warnings: Sequence[Diagnostic]) -> bool:
    """Whether an edited copy is warned of a variable that the program itself is not."""
    if not warnings:
        return False
    earlier = _warnings(runner.alone(partial(program.edited, Copy((), "warning"))))
    return not {warning.variable for warning in warnings} <= {warning.variable for warning in earlier}


def _sanitized(
    program: SourceProgram, edits: Sequence[Edit], failure: Trial[Any], cancelled: threading.Event
) -> Diagnostic | None:
    """What the best of the sanitizers that work on this machine report of a run, however that run ends."""
    unfit, time_limit = program.workspace.unfit_builds, _SPARE_SECONDS + _SLOWED_BY * failure.run.seconds
    for purpose in (purpose for purpose in _SANITIZERS if purpose not in unfit):
        try:
            checking = program.edited(Copy(edits, purpose, time_limit=time_limit), cancelled)
        except CompileError:
            unfit.add(purpose)
            continue
        with temporary_folder(program.workspace.scratch) as logs:
            options = f"detect_leaks=0:handle_abort=1:print_stacktrace=1:log_path='{logs / 'log'}'"
            run = checking.run(
                failure.case, cancelled, dict.fromkeys(["ASAN_OPTIONS", "UBSAN_OPTIONS"], options)
            )
            said = "".join([*(file.read_text("utf-8", "replace") for file in logs.iterdir()), run.errors])
        if run.failure != "time-limit" or said or purpose != "sanitizing":
            return _report(program, said)
        unfit.add(purpose)  # On some versions of macOS, the address sanitizer spins before `main`.
    return None


def _report(program: SourceProgram, said: str) -> Diagnostic | None:
    found = (
        re.search(rf"{_place(program)}:\d+: runtime error: (?P<said>.{{1,{LONGEST_ANSWER}}})", said)
        or re.search(rf"(?s)ERROR: AddressSanitizer: (?P<said>[\w-]+).*?{_place(program)}", said)
        or re.search(r"(?P<line>)(?P<said>Assertion '__\w+ < this->size\(\)' failed)", said)
    )
    return (
        Diagnostic(Message("sanitizer", said=found["said"].strip()), int(found["line"] or 0))
        if found
        else None
    )


def sees_memory(program: SourceProgram) -> bool:
    """Whether a clean run shows that no pointer went astray."""
    return "sanitizing" not in program.workspace.unfit_builds
