"""What a finding shows beside its words. Only the views know how each looks."""

from typing import NamedTuple, TypeAlias

from .._messages import Message
from .types import FrozenBoard


class Panel(NamedTuple):
    heading: Message | str
    board: FrozenBoard
    unlike: FrozenBoard | None = None
    """The cells that differ from this board's are marked."""
    direction: str = ""
    """The move that led to it, if that is to be shown."""


class BoardsFigure(NamedTuple):
    """Boards side by side."""

    panels: tuple[Panel, ...]


class TurnFigure(NamedTuple):
    """A position of dice yut, and the die that comes next."""

    number: int
    squares: tuple[str, ...]
    die: int
    path: tuple[str, ...] = ()
    """Of the move that is shown, from its origin to its target."""
    is_refused: bool = False


class Table(NamedTuple):
    rows: tuple[tuple[Message | str, ...], ...]
    """The first holds the headings."""


class Verbatim(NamedTuple):
    """Text that stands as it is, such as an input."""

    text: str
    svg: str = ""
    """Reports of format 2 were stored with their pictures drawn."""


class Quote(NamedTuple):
    """Lines of the user's source."""

    file: str
    first: int
    lines: tuple[str, ...]
    function: str = ""
    also: tuple[int, ...] = ()
    """The first lines of the other places that are like it."""


class Divider(NamedTuple):
    """A rule that sets two faults apart."""


class Diff(NamedTuple):
    diff: str


Figure: TypeAlias = BoardsFigure | TurnFigure | Table | Verbatim | Quote | Divider | Diff


class Paragraph(NamedTuple):
    prose: Message | str
    figure: Figure | None = None
