"""A legal play of dice yut so far, and what the rules allow next."""

from collections.abc import Sequence
from typing import NamedTuple

from ... import _native
from ..._messages import Message
from ..._values.figure import Paragraph, TurnFigure
from ..._values.types import Dice, YutMove


class Position(NamedTuple):
    dice: Dice
    pieces: int
    line: tuple[int, ...] = ()
    """The piece that has taken each die."""

    def moves(self) -> list[YutMove]:
        return list(map(YutMove._make, _native.play_yut(self.dice, self.line, self.pieces)[2]))

    def squares(self) -> tuple[str, ...]:
        moved = {move.piece: move.target for move in self.moves()}
        return tuple(moved.get(piece, "start") for piece in range(self.pieces))

    def then(self, piece: int) -> "Position":
        return self._replace(line=(*self.line, piece))

    def why_not(self, piece: int) -> Message | None:
        return _native.why_illegal(self.dice, (*self.line, piece), self.pieces)

    def unhindered(self, piece: int) -> YutMove | None:
        """The move that the next die would give a piece if it had the track to itself. One that is home has
        none."""
        if self.squares()[piece] == "goal":
            return None
        own = [die for die, mover in zip(self.dice, self.line, strict=False) if mover == piece]
        dice = (*own, self.dice[len(self.line)])
        return Position(dice, 1, (0,) * len(dice)).moves()[-1]._replace(piece=piece)

    def options(self) -> list[YutMove]:
        """The legal moves with the next die. Of the pieces on the start, only the first has one."""
        squares = self.squares()
        movers = (piece for piece, square in enumerate(squares) if square not in squares[:piece])
        return [self.then(piece).moves()[-1] for piece in movers if not self.why_not(piece)]

    def rule_for(self, piece: int) -> Message:
        if why := self.why_not(piece):
            return Message("may-not-move", why=why)
        move = self.then(piece).moves()[-1]
        return Message("may-move", piece=piece, square=move.target, points=move.points)

    def shown(self, piece: int | None, said: Sequence[Message]) -> Paragraph:
        """The position and the die, then what is `said` of them. The figure shows the move of `piece`."""
        figure = TurnFigure(len(self.line) + 1, self.squares(), self.dice[len(self.line)])
        if piece is not None and (move := self.unhindered(piece)):
            figure = figure._replace(path=tuple(move.path), is_refused=self.why_not(piece) is not None)
        squares = tuple(Message("square", name=square) for square in figure.squares)
        setting = Message(
            "at-turn", dice=self.dice[: figure.number], number=figure.number, die=figure.die, squares=squares
        )
        return Paragraph(Message("sentences", parts=(setting, *said)), figure)
