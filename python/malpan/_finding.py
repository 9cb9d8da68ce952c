"""What was learnt about a failure, before it is put into words."""

from typing import Literal, NamedTuple

from ._messages import Message


class Scene(NamedTuple):
    """The move at which something goes wrong."""

    message: Message
    diagram: str = ""


class Finding(NamedTuple):
    kind: Literal["known-mistake"]
    message: Message
    scene: Scene | None = None
    mistake: str | None = None
    """The name, if the mistake has one."""
