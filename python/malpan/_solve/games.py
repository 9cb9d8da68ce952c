"""Played games. Each stores only its input and its moves, and that is also what it pickles."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Self

from .. import _native
from .._defaults import PIECES
from .._values.types import Board, BoardLike, Direction, FrozenBoard, Numbers, YutMove

if TYPE_CHECKING:
    from .._values.turn import Turn


DIRECTIONS: tuple[Direction, ...] = ("up", "down", "left", "right")
"""In the order in which Rust numbers them."""


class Game(ABC):
    """What the two games share: equality by value, and their pictures."""

    __slots__ = ("_opens_at_end",)

    def _opened_at_end(self) -> Self:
        """Makes the game open at its last move.

        A game of the user's own moves is there to show where it stands.
        """
        self._opens_at_end = True
        return self

    @abstractmethod
    def _arguments(self) -> tuple[object, ...]:
        """What the constructor needs to play this game again."""

    @property
    @abstractmethod
    def moves(self) -> list[Any]: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `malpan solve --json` prints for it: its `input`, its `answer` and its `moves`."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._arguments()

    def __str__(self) -> str:
        from .._views import games

        return games.game_text(self, 80, has_colour=False).plain

    def to_svg(self, step: int | None = None) -> str:
        """Every move side by side, as one SVG image.

        With a `step`, only the position after that many moves, with nothing that tells of the rest.
        """
        from .._views import games

        if step is None:
            return games.film(self).strip()
        return games.position(self, _native.integer_in("step", step, 0, len(self.moves))).strip()

    def to_html(self) -> str:
        """A self-contained web page on which the reader steps through the moves."""
        from .._views import games

        return games.game_page([self])

    def _repr_html_(self) -> str:
        from .._views import games

        return games.game_html(self)


class Game2048(Game):
    """A game of 2048, from `solve_2048` or `play_2048`. `print` shows it move by move."""

    __module__ = "malpan"
    __slots__ = ("_state",)

    def __init__(self, board: BoardLike, moves: Sequence[str]) -> None:
        self._state = _native.play_2048(board, moves)

    @property
    def _start(self) -> FrozenBoard:
        ranks, width, _, _ = self._state
        return tuple(zip(*[(1 << rank >> 1 for rank in ranks)] * width, strict=True))

    @property
    def max_tile(self) -> int:
        """The largest tile on the last board."""
        return self._state[3]

    @property
    def moves(self) -> list[Direction]:
        """The directions played: "up", "down", "left" or "right"."""
        return [DIRECTIONS[move] for move in self._state[2]]

    @property
    def boards(self) -> list[Board]:
        """The first board, then the board after each move."""
        return list(accumulate(self.moves, _native.slide, initial=[list(row) for row in self._start]))

    def to_dict(self) -> dict[str, Any]:
        return {"input": list(map(list, self._start)), "answer": self.max_tile, "moves": self.moves}

    def __repr__(self) -> str:
        return f"<Game2048 max_tile={self.max_tile} moves={self.moves}>"

    def _arguments(self) -> tuple[object, ...]:
        return self._start, tuple(self.moves)


class GameYut(Game):
    """A game of dice yut, from `solve_yut` or `play_yut`. `print` shows it move by move."""

    __module__ = "malpan"
    __slots__ = ("_dice", "_pieces", "_steps")

    def __init__(self, dice: Numbers, moves: Numbers, pieces: int = PIECES) -> None:
        self._dice, self._pieces, self._steps = _native.play_yut(dice, moves, pieces)

    @property
    def dice(self) -> list[int]:
        """All the dice, also any that were not played."""
        return list(self._dice)

    @property
    def pieces(self) -> int:
        """How many pieces there are."""
        return self._pieces

    @property
    def score(self) -> int:
        """The points of all the turns."""
        return sum(move.points for move in moves_of(self))

    @property
    def moves(self) -> list[int]:
        """Which piece took each die, counting pieces from 0."""
        return [move.piece for move in moves_of(self)]

    @property
    def turns(self) -> list[Turn]:
        """Each move, with its `die`, `piece`, `origin`, `target` and `points`."""
        from .._values.turn import Turn

        return [Turn(move.die, move.piece, move.path[0], move.target, move.points) for move in moves_of(self)]

    @property
    def positions(self) -> list[list[str]]:
        """The square of each piece at the start, then after each move."""
        positions = [["start"] * self._pieces]
        for move in moves_of(self):
            positions.append(positions[-1].copy())
            positions[-1][move.piece] = move.target
        return positions

    def to_dict(self) -> dict[str, Any]:
        return {"input": self.dice, "answer": self.score, "moves": self.moves}

    def __repr__(self) -> str:
        return f"<GameYut score={self.score} moves={self.moves}>"

    def _arguments(self) -> tuple[object, ...]:
        return tuple(self._dice), tuple(self.moves), self._pieces


def moves_of(game: GameYut) -> list[YutMove]:
    return list(map(YutMove._make, game._steps))
