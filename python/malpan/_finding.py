"""What was learnt about a failure, before it is put into words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from ._run.watch.trace import SHORT, Function, Lines

if TYPE_CHECKING:
    from ._messages import Message

Kind: TypeAlias = Literal[
    "known-mistake", "changed-rule", "wrong-move", "not-restored", "missed-play", "missed-answer", "clue"
]


class Scene(NamedTuple):
    """A paragraph, and what it shows: as text for a terminal, and as SVG for a notebook."""

    message: Message
    diagram: str = ""
    picture: str = ""


class Place(NamedTuple):
    function: Function
    lines: Lines

    @classmethod
    def top_of(cls, function: Function) -> Place:
        first, last = function.lines
        return cls(function, (first, min(last, first + SHORT - 1)))


class Finding(NamedTuple):
    kind: Kind
    scenes: tuple[Scene, ...]
    place: Place | None = None
    mistake: str | None = None
    """The name, if the mistake has one."""
