"""The pass that takes the program apart, and tells each fault with its example and its place."""

from collections.abc import Iterator
from typing import Any

from .._puzzles.examiner import Fault
from .context import Context
from .events import Cause, Event, Parts, Places, Summary


def test_parts(context: Context[Any], known: Summary) -> Iterator[Event]:
    if examiner := context.examiner(known.failure):
        examination = examiner.examine(context.failures(known.failure))
        if examination.parts:
            yield Parts(tuple(examination.parts))
        for fault in examination.faults:
            yield from told(context, fault)


def told(context: Context[Any], fault: Fault) -> Iterator[Event]:
    if fault.finding and context.subject:
        yield Cause(fault.finding)
        if places := context.subject.places(fault.locate()):
            yield Places(places)
