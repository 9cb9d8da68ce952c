"""Asks the sanitizers and the compiler about undefined behaviour in C and C++."""

import re
import threading
from collections.abc import Sequence
from contextlib import closing
from typing import Any, NamedTuple

from .._messages import Message
from .._run.build import Copy
from .._run.executable import SourceProgram
from .._run.languages import Purpose
from .._run.program import LONGEST_ANSWER, CompileError
from .._run.scratch import temporary_folder
from .._run.source import Edit
from .._trials.runner import Runner
from .._values.figure import Paragraph
from .._values.finding import Finding
from .._values.place import Lines
from .subject import Subject

_PURPOSES: tuple[Purpose, ...] = ("sanitizing", "warning")


class _Alarm(NamedTuple):
    said: Message
    line: int


def alarm(subject: Subject, runner: Runner, case: Any, edits: Sequence[Edit] = ()) -> Finding | None:
    """The first thing that they report of a run on this case, however that run ends."""
    program = subject.program
    copies = [Copy(edits, purpose) for purpose in _PURPOSES if purpose in program.project.language.builds]
    with closing(
        runner.map(lambda copy, cancelled: _alarm(program, copy, case, cancelled), copies, lambda: True)
    ) as found:
        first = next(filter(None, found), None)
    if first is None:
        return None
    places = tuple(filter(None, [subject.place(Lines(first.line, first.line))]))
    # The compiler only suspects. The sanitizers have seen it happen.
    return Finding(
        "undefined-behaviour" if first.said.key == "sanitizer" else "clue", (Paragraph(first.said),), places
    )


def _alarm(program: SourceProgram, copy: Copy, case: Any, cancelled: threading.Event) -> _Alarm | None:
    try:
        checking = program.edited(copy, cancelled)
    except CompileError:
        return None  # The compiler may have no sanitizers.
    with temporary_folder(program.setting.scratch) as logs:
        options = f"detect_leaks=0:handle_abort=1:print_stacktrace=1:log_path='{logs / 'log'}'"
        run = checking.run(case, cancelled, dict.fromkeys(["ASAN_OPTIONS", "UBSAN_OPTIONS"], options))
        said = "".join([*(file.read_text("utf-8", "replace") for file in logs.iterdir()), run.errors])
    place = rf"{re.escape(program.project.file_name)}:(?P<line>\d+)"
    reports = [
        ("sanitizer", said, rf"{place}:\d+: runtime error: (?P<said>.{{1,{LONGEST_ANSWER}}})"),
        ("sanitizer", said, rf"(?s)ERROR: AddressSanitizer: (?P<said>[\w-]+).*?{place}"),
        (
            "uninitialised",
            checking.launch.compiler_output,
            rf"{place}:\d+: warning: (?P<said>.*uninitialized[^\[\n]*)",
        ),
    ]
    for key, text, pattern in reports:
        if found := re.search(pattern, text):
            return _Alarm(Message(key, said=found["said"].strip()), int(found["line"]))
    return None
