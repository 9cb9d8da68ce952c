"""Asks the sanitizers and the compiler about undefined behaviour in C and C++."""

import re
import threading
from typing import Any

from .._messages import Message
from .._run.build import Copy
from .._run.executable import SourceProgram
from .._run.languages import Purpose
from .._run.program import LONGEST_ANSWER, CompileError
from .._trials.trials import Trials
from .._values.figure import Paragraph
from .._values.finding import Finding
from .._values.place import Lines, Place

_PURPOSES: tuple[Purpose, ...] = ("sanitizing", "warning")


def alarms(trials: Trials[Any], case: Any) -> list[Finding]:
    """The first thing that they report of a run on this case, as a clue with its line."""
    program = trials.program
    if not isinstance(program, SourceProgram):
        return []
    for purpose in _PURPOSES:
        if purpose in program.project.language.builds:
            copy = Copy(purpose=purpose)
            if alarm := trials.runner.alone(lambda cancelled: _alarm(program, copy, case, cancelled)):  # noqa: B023
                return [alarm]
    return []


def _alarm(program: SourceProgram, copy: Copy, case: Any, cancelled: threading.Event) -> Finding | None:
    try:
        checking = program.edited(copy, cancelled)
    except CompileError:
        return None  # The compiler may have no sanitizers.
    log = program.setting.scratch / "sanitizer"
    options = f"detect_leaks=0:handle_abort=1:print_stacktrace=1:log_path='{log}'"
    run = checking.run(case, cancelled, dict.fromkeys(["ASAN_OPTIONS", "UBSAN_OPTIONS"], options))
    logs = (file.read_text("utf-8", "replace") for file in log.parent.glob(f"{log.name}.*"))
    said = "".join([*logs, run.error_output or ""])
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
            line = int(found["line"])
            return Finding(
                "clue", (Paragraph(Message(key, said=found["said"].strip())),), Place(Lines(line, line))
            )
    return None
