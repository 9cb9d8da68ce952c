"""The value of each next move: a `dict` that also draws itself in a notebook."""

from collections.abc import Iterable
from typing import Any, TypeVar

from .games import Game

_Move = TypeVar("_Move")


class Choices(dict[_Move, int]):
    def __init__(self, values: Iterable[tuple[_Move, int]] = (), position: Game | None = None) -> None:
        super().__init__(values)
        self._position = position

    def __reduce__(self) -> tuple[Any, ...]:
        """What is stored or copied is a plain `dict`."""
        return dict, (dict(self),)

    def _repr_html_(self) -> str | None:
        from .._views import games

        return games.choices(self._position, self) if self._position else None
