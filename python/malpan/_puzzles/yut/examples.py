"""An example of dice yut: a few dice as a table, and the last of them on the track."""

from collections.abc import Sequence

from ... import _native
from ..._cases.space import CaseSpace
from ..._messages import Message
from ..._native import Change
from ..._values.figure import Paragraph, Table, TurnFigure
from ..._values.types import Dice, YutMove
from .interference import Clash
from .plays import GOAL, START, Move, Moves, Play, Row, rows_of

_HEADINGS = tuple(map(Message, ("column-die", "column-piece", "column-from", "yours", "by-rules")))


def example(said: Message, moves: Moves, pieces: int, yours: Message) -> tuple[Paragraph, ...]:
    """The program plays these moves by the rules, but for the last, of which `yours` tells."""
    *earlier, last = rows = rows_of(moves)
    body = [
        *(_cells(row, Message("gains", points=row.target.points)) for row in earlier),
        _cells(last, yours),
    ]
    has_inner = any("'" in row.target.square for row in rows)
    key = Message("inner-squares") if has_inner else ""
    return Paragraph(said, Table((_HEADINGS, *body))), Paragraph(key, _on_track(moves, pieces))


def _cells(row: Row, yours: Message) -> tuple[Message | str, ...]:
    if row.origin == GOAL:
        due = Message("is-home")
    elif row.holder is not None:
        due = Message("is-blocked", square=row.target.square, holder=row.holder)
    else:
        due = Message("goes-to", square=row.target.square, points=row.target.points)
    return str(row.die), str(row.piece), Message("square", name=row.origin.square), yours, due


def _on_track(moves: Moves, pieces: int) -> TurnFigure:
    *earlier, last = rows_of(moves)
    stops = {row.piece: row.target for row in earlier}
    squares = tuple(stops.get(piece, START).square for piece in range(pieces))
    figure = TurnFigure(len(moves), squares, last.die, is_refused=not last.is_legal)
    if last.origin == GOAL:
        return figure
    dice = [move.die for move in moves if move.piece == last.piece]
    return figure._replace(path=tuple(YutMove(*_native.play_yut(dice, [0] * len(dice), 1)[2][-1]).path))


def divergence(space: CaseSpace[Dice], case: Dice, change: Change) -> tuple[Paragraph, ...]:
    if not (found := space.models.divergence(case, [change])):
        return ()
    line, instead = found
    yours = Message("gains", points=instead[1]) if instead else Message("not-played")
    return example(
        Message("example-with-mistake"), tuple(map(Move, line, case)), space.puzzle.options["pieces"], yours
    )


def _by_rules(rows: Sequence[Row]) -> Table:
    body = (_cells(row, Message("gains", points=row.target.points)) for row in rows)
    return Table(tuple((*cells[:3], cells[-1]) for cells in (_HEADINGS, *body)))


def whole_play(play: Play, yours: int | None) -> tuple[Paragraph, ...]:
    said = Message("example-lone-play", dice=play.dice, yours=yours, score=play.score())
    return Paragraph(Message("wrong-lone-play")), Paragraph(said, _by_rules(play.rows))


def clash(found: Clash, pieces: int) -> tuple[Paragraph, ...]:
    """Where the pieces stand, and what the next die gives with each of two alone and with both."""
    branch, (first, second) = found.branch, found.pieces
    table = _by_rules(branch.rows) if branch.line else None
    said = Message(
        "example-clash" if found.together is not None else "example-clash-crashes",
        die=branch.dice[len(branch.line)],
        first=first,
        second=second,
        alone=found.alone,
        together=found.together,
    )
    opening = Message("example-opening" if table else "example-first-die", dice=branch.dice)
    return Paragraph(opening, table), Paragraph(said, _on_track(branch.then(second).moves, pieces))
