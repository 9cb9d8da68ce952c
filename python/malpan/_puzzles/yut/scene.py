"""One turn of dice yut, to show the move of a finding."""

from collections.abc import Sequence
from typing import NamedTuple

from ... import _native
from ..._finding import Scene
from ..._messages import Message
from ..._types import Dice, Step
from . import picture


class Position(NamedTuple):
    """A legal play so far."""

    dice: Dice
    pieces: int
    line: tuple[int, ...] = ()

    def steps(self) -> list[Step]:
        return _native.play_yut(self.dice, self.line, self.pieces)[2]

    def squares(self) -> list[str]:
        moved = {piece: path[-1] for _, piece, _, path in self.steps()}
        return [moved.get(piece, "start") for piece in range(self.pieces)]

    def then(self, piece: int) -> "Position":
        return self._replace(line=(*self.line, piece))

    def why_not(self, piece: int) -> Message | None:
        return _native.why_illegal(self.dice, (*self.line, piece), self.pieces)

    def options(self) -> dict[int, Step]:
        """By piece, the legal moves with the next die. Of the pieces on the start, only the first."""
        squares = self.squares()
        movers = (piece for piece, square in enumerate(squares) if square not in squares[:piece])
        return {piece: self.then(piece).steps()[-1] for piece in movers if not self.why_not(piece)}

    def rule_for(self, piece: int) -> Message:
        if why := self.why_not(piece):
            return Message("may-not-move", why=why)
        _, _, points, path = self.then(piece).steps()[-1]
        return Message("may-move", piece=piece, square=picture.name(path[-1]), points=points)


def scene(position: Position, piece: int | None, said: Sequence[Message]) -> Scene:
    """The position and the die, then what is said of them. The picture shows the move of `piece`."""
    squares, die, number = position.squares(), position.dice[len(position.line)], len(position.line) + 1
    path: list[str] = []
    if piece is not None and squares[piece] != "goal":
        alone = [die for die, mover in zip(position.dice, position.line, strict=False) if mover == piece]
        path = Position((*alone, die), 1, (0,) * (len(alone) + 1)).steps()[-1][3]
    is_refused = piece is not None and position.why_not(piece) is not None
    setting = Message("at-turn", number=number, die=die, squares=tuple(map(picture.name, squares)))
    film = picture.turn(str(Message("turn-caption", number=number)), squares, die, path, is_refused)
    return Scene(Message("sentences", parts=(setting, *said)), "", film.strip())
