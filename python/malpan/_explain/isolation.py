"""The pass for a function that is right by itself, and wrong because of what an earlier call left behind."""

from collections.abc import Iterator
from typing import Any

from .._instrument.subject import Subject
from .._messages import Message
from .._run.function import Function
from .._run.script import Script
from .._source.code import ASSIGNMENTS, base_of, operands
from .._source.syntax import text_of
from .._values.figure import Paragraph
from .._values.finding import Finding
from .context import Context
from .events import Cause, Event, Summary


def state_left(context: Context[Any], known: Summary) -> Iterator[Event]:
    program, subject = context.trials.program, context.subject
    if not (isinstance(program, Function) and program.script and subject and len(context.trials.seen) > 1):
        return
    # Twice, since a function that is right at random is another matter.
    if all(context.run_alone(known.failure).verdict == "passed" for _ in range(2)):
        yield Cause(_finding(program.script, subject))


def _finding(script: Script, subject: Subject) -> Finding:
    """Names the outer variables that have changed since the check began, and where one is set."""
    names = script.changed_variables()
    said = (
        Message("state-left-in", names=tuple(f"`{name}`" for name in names))
        if names
        else Message("state-left")
    )
    settings = [
        node
        for node in subject.code.nodes
        if node.type in ASSIGNMENTS and text_of(base_of(operands(node)[0])) in names
    ]
    # With several variables, there is no telling which one does the harm.
    return Finding("state-left", (Paragraph(said),), subject.places(settings)[:1] if len(names) == 1 else ())
