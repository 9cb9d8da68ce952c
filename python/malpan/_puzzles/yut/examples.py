"""An example of dice yut: a few dice as a table, and the last of them on the track."""

from collections.abc import Sequence

from ... import _native
from ..._cases.space import CaseSpace
from ..._messages import Message
from ..._native import Change
from ..._values.figure import Paragraph, Table, TurnFigure
from ..._values.types import Dice, YutMove
from .interference import Clash
from .plays import GOAL, START, Move, Moves, Ruling, rulings_of

_HEADINGS = tuple(map(Message, ("column-die", "column-piece", "column-from", "yours", "by-rules")))


def example(said: Message, moves: Moves, pieces: int, yours: Message) -> tuple[Paragraph, ...]:
    """The program plays these moves by the rules, but for the last, of which `yours` tells."""
    *earlier, last = rulings = rulings_of(moves)
    body = [
        *(_cells(ruling, Message("gains", points=ruling.target.points)) for ruling in earlier),
        _cells(last, yours),
    ]
    has_inner = any("'" in ruling.target.square for ruling in rulings)
    key = Message("inner-squares") if has_inner else ""
    return Paragraph(said, Table((_HEADINGS, *body))), Paragraph(key, _on_track(moves, pieces))


def _cells(ruling: Ruling, yours: Message) -> tuple[Message | str, ...]:
    if ruling.origin == GOAL:
        due = Message("is-home")
    elif ruling.holder is not None:
        due = Message("is-blocked", square=ruling.target.square, holder=ruling.holder)
    else:
        due = Message("goes-to", square=ruling.target.square, points=ruling.target.points)
    return str(ruling.die), str(ruling.piece), Message("square", name=ruling.origin.square), yours, due


def _on_track(moves: Moves, pieces: int) -> TurnFigure:
    *earlier, last = rulings_of(moves)
    stops = {ruling.piece: ruling.target for ruling in earlier}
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
    moves, pieces = tuple(map(Move, line, case)), space.puzzle.options["pieces"]
    return example(Message("example-with-mistake"), moves, pieces, made_of(instead))


def made_of(landing: tuple[str, int] | None) -> Message:
    """What a model has made of a move."""
    return Message("gains", points=landing[1]) if landing else Message("not-played")


def _by_rules(rulings: Sequence[Ruling]) -> Table:
    body = (_cells(ruling, Message("gains", points=ruling.target.points)) for ruling in rulings)
    return Table(tuple((*cells[:3], cells[-1]) for cells in (_HEADINGS, *body)))


def clash(found: Clash, pieces: int) -> tuple[Paragraph, ...]:
    """Where the pieces stand, and what the next die gives with each of two alone and with both."""
    subtree, (first, second) = found.subtree, found.pieces
    table = _by_rules(subtree.rulings) if subtree.line else None
    said = Message(
        "example-clash" if found.together is not None else "example-clash-crashes",
        die=subtree.dice[len(subtree.line)],
        first=first,
        second=second,
        alone=found.alone,
        together=found.together,
    )
    opening = Message("example-opening" if table else "example-first-die", dice=subtree.dice)
    return Paragraph(opening, table), Paragraph(said, _on_track(subtree.then(second).moves, pieces))
