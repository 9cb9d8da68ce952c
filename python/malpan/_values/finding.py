"""What was learnt about a failure."""

from typing import Literal, NamedTuple, TypeAlias

from .figure import Paragraph
from .place import Place

Kind: TypeAlias = Literal[
    "known-mistake", "changed-rule", "wrong-move", "not-restored", "missed-play", "missed-answer", "clue"
]


class Finding(NamedTuple):
    kind: Kind
    paragraphs: tuple[Paragraph, ...]
    place: Place | None = None
    mistake: str | None = None
    """The name, if the mistake has one."""
