"""A function that is right by itself, and wrong because of what an earlier call left behind."""

from .._instrument.subject import Subject
from .._messages import Message
from .._run.script import Script
from .._source.code import ASSIGNMENTS, base_of, operands
from .._source.syntax import lines_of, text_of
from .._values.figure import Paragraph
from .._values.finding import Finding


def state_left(script: Script, subject: Subject) -> Finding:
    """It names the outer variables that have changed since the check began, and where one is set."""
    names = script.changed_variables()
    said = (
        Message("state-left-in", names=tuple(f"`{name}`" for name in names))
        if names
        else Message("state-left")
    )
    settings = (
        node
        for node in subject.code.nodes
        if node.type in ASSIGNMENTS
        and subject.is_users(*node.byte_range)
        and text_of(base_of(operands(node)[0])) in names
    )
    # With several variables, there is no telling which one does the harm.
    places = (subject.place(lines_of(node)) for node in settings if len(names) == 1)
    return Finding("state-left", (Paragraph(said),), tuple(filter(None, places))[:1])
