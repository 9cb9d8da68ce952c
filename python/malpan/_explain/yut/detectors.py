"""What the steps of a dice yut program's score say about a short game that it gets wrong.

Steps from different plays can look alike, so a position is named only if a game that ends there bears it out.
The first detector that finds something has its say.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..._messages import Message
from ..._solve.functions import solve_yut
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.types import Dice
from .position import Position
from .steps import GOAL, State, Step, steps_of


class Watched(NamedTuple):
    dice: Dice
    pieces: int
    answer: int
    seen: frozenset[Step]
    all_pieces: int
    """Those of the whole game. The others wait on the start."""
    case: Dice
    """The whole input."""
    bears_out: Callable[[int, Step, bool], bool]
    """Whether the program is right up to the die of this number, and then does or does not take a step."""


def illegal_score(run: Watched) -> Finding | None:
    """The answer is too high, and on the way to it a legal score took a step that no legal move gives."""
    legal = steps_of(run.dice, run.pieces)
    if run.answer <= legal.best:
        return None
    reached = {0, *(score + points for score, points in legal.made)}
    for score, points in sorted(_leading_to(run.answer, run.seen) - legal.made):
        # If a legal play has the new score too, the program may have given this move up.
        if score not in reached or score + points in reached:
            continue
        positions = list(_positions_scoring(run, score))
        if len(positions) > 1 and not any(_blocked_piece(own, points) is not None for own in positions):
            return None
        for position in sorted(positions, key=lambda own: _blocked_piece(own, points) is None):
            whole = position._replace(pieces=run.all_pieces)
            is_illegal = points not in (move.points for move in whole.options())
            if is_illegal and run.bears_out(len(position.line) + 1, (score, points), True):
                return Finding("wrong-move", (_why_illegal(whole, points),))
        return None
    return None


def move_never_tried(run: Watched) -> Finding | None:
    """The answer is too low, and a step of the best play was never taken."""
    best = solve_yut(run.dice, pieces=run.pieces)
    position, score = Position(run.dice, run.all_pieces), 0
    for turn in best.turns if run.answer < best.score else ():
        if len(list(_positions_scoring(run, score))) > 1:
            return None  # Another play may have made the steps so far.
        if turn.points and (score, turn.points) not in run.seen:
            # The first points may be assigned, and not added.
            if not score or not run.bears_out(len(position.line) + 1, (score, turn.points), False):
                return None
            said = [position.rule_for(turn.piece), Message("saw-never-moves")]
            legal = steps_of(run.dice, run.pieces)
            if strays := sorted(
                points for own, points in run.seen - legal.made - legal.refused if own == score
            ):
                said.append(Message("saw-strays", points=tuple(strays)))
            return Finding("missed-play", (position.shown(turn.piece, said),))
        position, score = position.then(turn.piece), score + turn.points
    return None


def stray_step(run: Watched) -> Finding | None:
    """On the way to the answer, the score took a step that no legal play takes, wherever the pieces stood."""
    legal = steps_of(run.dice, run.pieces, lets_finished_pass=True)
    strays = (
        _leading_to(run.answer, run.seen) - legal.made - (set() if run.answer > legal.best else legal.refused)
    )
    if not strays:
        return None
    score, points = min(strays)
    said = Message(
        "saw-stray-step", dice=run.case, count=len(run.dice), pieces=run.pieces, score=score, points=points
    )
    return Finding("wrong-move", (Paragraph(said),))


def answer_not_read(run: Watched) -> Finding | None:
    """Every step was right, the last of them made the best score, and something else was printed."""
    legal, best = steps_of(run.dice, run.pieces), solve_yut(run.dice, pieces=run.pieces)
    is_all_right = legal.made <= run.seen <= legal.made | legal.refused
    if not is_all_right or run.answer >= best.score or not best.turns[-1].points:
        return None
    said = Message("saw-missed-score", dice=run.dice, score=best.score, answer=run.answer)
    return Finding("missed-answer", (Paragraph(said),))


DETECTORS: tuple[Callable[[Watched], Finding | None], ...] = (
    illegal_score,
    move_never_tried,
    stray_step,
    answer_not_read,
)


def _leading_to(answer: int, seen: frozenset[Step]) -> set[Step]:
    steps, scores = set[Step](), {answer}
    for score, points in sorted(seen, reverse=True):
        if score + points in scores:
            steps.add((score, points))
            scores.add(score)
    return steps


def _positions_scoring(run: Watched, score: int) -> Iterator[Position]:
    """One legal play for each position with that score in which a die is still to be played."""
    layers = steps_of(run.dice, run.pieces).states
    for played, layer in enumerate(layers[:-1]):
        for state in sorted(own for own in layer if own.score == score and set(own.squares) != {GOAL}):
            yield _play_to(state, played, Position(run.dice, run.pieces))


def _play_to(wanted: State, played: int, start: Position) -> Position:
    plays = {State(start.squares(), 0): start}
    for _ in range(played):
        following = (
            (position.then(move.piece), state.score + move.points)
            for state, position in plays.items()
            for move in position.options()
        )
        plays = {
            State(tuple(sorted(own.squares())), score): own
            for own, score in following
            if score <= wanted.score
        }
    return plays[wanted]


def _blocked_piece(position: Position, points: int) -> int | None:
    """One whose move would score these points, if it were allowed."""
    for piece in range(position.pieces):
        move = position.unhindered(piece)
        if move and move.points == points and position.why_not(piece):
            return piece
    return None


def _why_illegal(position: Position, points: int) -> Paragraph:
    seen = Message("saw-scores", points=points)
    if (piece := _blocked_piece(position, points)) is not None:
        return position.shown(piece, [seen, Message("only-blocked", why=position.why_not(piece))])
    moves = (
        Message("legal-move", piece=m.piece, square=m.target, points=m.points) for m in position.options()
    )
    return position.shown(None, [seen, Message("legal-moves", moves=tuple(moves))])
