"""A part of a program, and how it did in its own tests."""

from typing import Literal, NamedTuple, TypeAlias

PartName: TypeAlias = Literal[
    "move-up", "move-down", "move-left", "move-right",
    "track", "points", "finishing", "blocking",
    "restoring", "search", "answer",
]  # fmt: skip
PartState: TypeAlias = Literal["held", "failed", "untested"]
"""A part has "held" if no test showed it wrong, which proves nothing."""


class Part(NamedTuple):
    part: PartName
    state: PartState
    tests: int
