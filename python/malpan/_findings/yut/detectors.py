"""What the scores of a dice yut program say about its wrong answer. The first detector that finds something
has its say."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ..._messages import Message
from ..._trace.trace import SHORT
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.place import Lines, Place
from .position import Position
from .scores import Search

_MOST_PLAYS = 200
_LINES_AFTER_A_CALL = 4


class _IllegalStep(NamedTuple):
    """The fields are in the order in which they make an example better."""

    is_ambiguous: bool
    number: int
    """Of the step, from 0."""
    scores: tuple[int, ...]
    positions: list[Position]
    """Those that the steps before it may have led to."""

    @property
    def points(self) -> int:
        return _points(self.scores, self.number)


def illegal_score(search: Search, answer: int) -> Finding | None:
    """The answer is too high, and on the way to it the score took a step that no legal move gives."""
    if not search.highest == answer > search.best.score:
        return None
    step = min(filter(None, _illegal_steps(search, answer)))
    place = _place(search, search.plays.after(step.scores[: step.number + 1]).line)
    if step.number == len(search.start.dice):
        told = Paragraph(Message("saw-die-too-many", answer=answer, points=step.points))
    else:
        told = _why_illegal(step, Message("saw-scores", answer=answer, points=step.points))
    return Finding("wrong-move", (told,), place)


def move_never_tried(search: Search, answer: int) -> Finding | None:
    """The answer is the highest score that was reached, and a score of the best play never was."""
    if not search.highest == answer < search.best.score:
        return None
    position, play, score = search.start, search.plays, 0
    for turn in search.best.turns:
        if score + turn.points not in play.next:
            break
        score += turn.points
        position, play = position.then(turn.piece), play.next[score]
    else:
        return None
    # A program may add the last move's points without another call.
    if len(position.line) == search.plays.height() == len(position.dice) - 1:
        return None
    said = [Message("saw-never-moves", piece=turn.piece), position.rule_for(turn.piece)]
    legal = {move.points for move in position.options()}
    strays = {other - score: call for other, call in play.next.items() if other - score not in legal}
    if strays:
        said.append(Message("saw-strays", points=tuple(sorted(strays))))
    line = next((call.line for call in [*strays.values(), *play.next.values()]), play.line)
    return Finding("missed-play", (position.shown(turn.piece, said),), _place(search, line))


def answer_not_read(search: Search, answer: int) -> Finding | None:
    """A legal play reached the best score, and something else was printed."""
    if search.highest == answer or None not in _illegal_steps(search, search.highest):
        return None
    said = Message("saw-missed-score", score=search.highest, answer=answer)
    return Finding("missed-answer", (Paragraph(said),), search.function.top())


DETECTORS: tuple[Callable[[Search, int], Finding | None], ...] = (
    illegal_score,
    move_never_tried,
    answer_not_read,
)


def detect(search: Search, answer: int) -> Finding | None:
    return next(filter(None, (detector(search, answer) for detector in DETECTORS)), None)


def _points(scores: tuple[int, ...], number: int) -> int:
    return scores[number] - (scores[number - 1] if number else 0)


def _illegal_steps(search: Search, score: int) -> Iterator[_IllegalStep | None]:
    """For each play that reaches a score, its first step that no legal play makes."""
    for scores in islice(search.plays.reaching(score), _MOST_PLAYS):
        yield _first_illegal(search.start, scores)


def _first_illegal(start: Position, scores: tuple[int, ...]) -> _IllegalStep | None:
    positions = [start]
    for number in range(len(scores)):
        following = [
            position.then(move.piece)
            for position in (positions if number < len(start.dice) else ())
            for move in position.options()
            if move.points == _points(scores, number)
        ]
        if not following:
            return _IllegalStep(len(positions) > 1, number, scores, positions)
        positions = list({tuple(sorted(position.squares())): position for position in following}.values())
    return None


def _why_illegal(step: _IllegalStep, seen: Message) -> Paragraph:
    """The blocked move that would score these points, or else the moves that are legal."""
    for position in step.positions:
        for piece in range(position.pieces):
            move, why = position.unhindered(piece), position.why_not(piece)
            if why and move and move.points == step.points > 0:
                return position.shown(piece, [seen, Message("only-blocked", why=why)])
    position = step.positions[0]
    moves = (
        Message("legal-move", piece=m.piece, square=m.target, points=m.points) for m in position.options()
    )
    said = [seen, Message("legal-moves", moves=tuple(moves))]
    if step.points == 0:
        said.append(Message("no-passing"))
    return position.shown(None, said)


def _place(search: Search, line: int) -> Place | None:
    """The lines that lead up to a recursive call: its function, its loop over the pieces, or their end."""
    if not search.calls:
        return None
    call = min(search.calls, key=lambda site: (not site.lines.holds(line), site.lines.length))
    spans = [call.function.lines, *(loop.lines for loop in call.loops[:1])]
    first, last = next((lines for lines in spans if lines.length <= SHORT), spans[-1])
    last = min(last, max(call.lines.last + _LINES_AFTER_A_CALL, first + SHORT - 1))
    return call.function.at(Lines(max(first, last - SHORT + 1), last))
