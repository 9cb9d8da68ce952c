"""Boards side by side, to show one move of a finding."""

from itertools import chain
from typing import NamedTuple

from ..._finding import Scene
from ..._messages import Message
from ..._types import FrozenBoard
from . import picture, text


class Panel(NamedTuple):
    heading: str
    """The key of a sentence."""
    board: FrozenBoard
    unlike: FrozenBoard | None = None
    """The cells that differ from this board's are marked."""
    direction: str = ""


def scene(message: Message, panels: list[Panel]) -> Scene:
    views = [
        picture.View(
            str(Message(heading, direction=direction)),
            direction,
            [
                picture.Cell(value, False, value != other)
                for value, other in zip(chain(*board), chain(*(unlike or board)), strict=True)
            ],
        )
        for heading, board, unlike, direction in panels
    ]
    side = len(panels[0].board)
    return Scene(message, text.compared(views, side).plain, picture.compared(views, side).strip())
