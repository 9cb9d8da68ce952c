"""What was learnt about a failure."""

from typing import Literal, NamedTuple, TypeAlias

from .figure import Paragraph
from .place import Place

Kind: TypeAlias = Literal[
    "known-mistake",
    "changed-rule",
    "wrong-move",
    "not-restored",
    "missed-play",
    "missed-answer",
    "faulty-line",
    "repair",
    "part-mended",
    "crash",
    "endless-loop",
    "too-slow",
    "state-left",
    "undefined-behaviour",
    "clue",
]


class Finding(NamedTuple):
    kind: Kind
    paragraphs: tuple[Paragraph, ...]
    places: tuple[Place, ...] = ()
    """A fault may stand in several, such as one for each direction."""
    mistake: str | None = None
    """The name, if the mistake has one."""
    diff: str | None = None
    """Of a repair."""
    is_sequel: bool = False
    """Whether it says more of the same fault as the finding before it."""
