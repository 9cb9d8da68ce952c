"""The pass that reads a traceback: where the program crashed, and why, in plain words."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from .._instrument.subject import Subject
from .._messages import Message
from .._puzzles.examiner import sentences
from .._source.syntax import callee
from .._values.figure import Paragraph
from .._values.finding import Finding
from .._values.place import Lines
from .context import Context
from .events import Cause, Event, Summary
from .origins import storing_index, taking_nothing

CAUSES = {
    "crash-empty": (
        r"pop from (?:an )?empty|NoSuchElement(?!.*\n.*Scanner)"
        r"|EmptyStack|empty sequence|iterable argument is empty"
    ),
    "crash-index": r"IndexError|IndexOutOfBounds|out of bounds|buffer-(?:over|under)flow|this->size\(\)",
    "crash-key": r"KeyError",
    "crash-unset": r"NameError|UnboundLocalError|ReferenceError",
    "crash-nothing": r"NullPointer|'NoneType'|properties of (?:undefined|null)|null pointer",
    "crash-zero": r"ZeroDivisionError|/ by zero|division by zero",
    "crash-recursion": r"RecursionError|StackOverflow|call stack size|stack-overflow",
}
"""The key of each sentence, and what the runtimes and the sanitizers say of it."""


def plain_cause(said: str) -> Message | None:
    return next((Message(key) for key, pattern in CAUSES.items() if re.search(pattern, said)), None)


def explain_crash(context: Context[Any], known: Summary) -> Iterator[Event]:
    subject, failure = context.subject, known.failure
    if subject is None or failure.verdict != "runtime-error":
        return
    run = failure.run if subject.program is context.trials.program else context.run_alone(failure).run
    name = re.escape(subject.program.project.source.name)
    # Python lists the innermost call last, and Java and Node.js first.
    lines = re.findall(rf'File "[^"\n]*{name}", line (\d+)', run.errors)[::-1] or re.findall(
        rf"{name}:(\d+)", run.errors
    )
    place = subject.place(Lines(int(lines[0]), int(lines[0]))) if lines else None
    if place:
        last_words = run.errors.rpartition("\n")[2] if subject.code.grammar == "python" else run.errors
        cause = plain_cause(last_words)
        said = Message("crashes-here", why=sentences(cause, _origin(subject, cause, list(map(int, lines)))))
        yield Cause(Finding("crash", (Paragraph(said),), (place,)))


def _origin(subject: Subject, cause: Message | None, stack: Sequence[int]) -> Message | None:
    is_index = cause == Message("crash-index")
    if not is_index and cause != Message("crash-nothing"):
        return None
    node = storing_index(subject.code, stack) if is_index else taking_nothing(subject.code)
    if node is None or not (places := subject.places([node])):
        return None
    line = places[0].lines.first
    return (
        Message("index-stored", line=line)
        if is_index
        else Message("takes-nothing", line=line, name=callee(node))
    )
