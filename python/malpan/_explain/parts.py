"""The pass that takes the program apart, and tells each fault with its example and its place."""

from collections.abc import Iterator
from typing import Any

from .._puzzles.examiner import Fault
from .events import Cause, Event, Parts, Places, Summary
from .materials import Materials


def test_parts(materials: Materials[Any], known: Summary) -> Iterator[Event]:
    if examiner := materials.examiner(known.failure):
        examination = examiner.examine(materials.failures(known.failure))
        if examination.parts:
            yield Parts(tuple(examination.parts))
        for fault in examination.faults:
            yield from told(materials, fault)


def told(materials: Materials[Any], fault: Fault) -> Iterator[Event]:
    if fault.finding and materials.subject:
        yield Cause(fault.finding)
        if places := materials.subject.places(fault.locate()):
            yield Places(places)
