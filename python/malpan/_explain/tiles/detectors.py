"""What the boards that a 2048 program held say about its wrong answer.

Right programs also play moves that they never read, and hold boards that no move gives. So each detector has
a rule that such a program would not meet.
"""

from collections.abc import Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ..._messages import Message
from ..._values.figure import BoardsFigure, Panel, Paragraph
from ..._values.finding import Finding, Kind
from ..._values.types import FrozenBoard
from . import wrong_move
from .boards import DIRECTIONS, largest, move_figure, slid
from .search import Search

_FEWEST_LEFTOVERS = 3


class _Leftover(NamedTuple):
    depth: int
    time: int
    due: FrozenBoard
    used: FrozenBoard
    made: FrozenBoard


def illegal_board(
    search: Search, is_made_again: wrong_move.Replay, directions: Sequence[str] = DIRECTIONS
) -> Finding | None:
    """A board at the checkpoint is one that no legal play gives, and it was made from a legal one."""
    return wrong_move.find(search, directions, is_made_again) if search.checkpoint else None


def board_not_restored(search: Search) -> Finding | None:
    """Every step that is no move from its parent is a move from a board that an earlier try left lying."""
    if not (search.checkpoint and search.is_recursive):
        return None
    found = []
    for previous, (visit, above) in zip(search.checkpoint, islice(search.lineage(), 1, None), strict=False):
        if not above or visit.position in search.children(above[-1].position) | {above[-1].position}:
            continue
        if previous == above[-1] or visit.position not in search.legal:
            return None
        origins = [
            board
            for position, board in search.held_between(previous.time, visit.time).items()
            if position in search.legal
            and position not in {visit.position} - {previous.position}
            and visit.position in search.children(position)
        ]
        if not origins:
            return None
        found.append(_Leftover(len(above), visit.time, above[-1].board, origins[-1], visit.board))
    if len(found) < _FEWEST_LEFTOVERS:
        return None
    if sum(not above for _, above in search.lineage()) > 1:
        # Each call makes its own move, so the board that it should start from is not at the checkpoint.
        return Finding("not-restored", (Paragraph(Message("starts-from-leftover")),))
    first = min(found)
    panels = (
        Panel(Message("should-start"), first.due),
        Panel(Message("starts"), first.used, first.due),
        Panel(Message("then-makes"), first.made),
    )
    return _finding("not-restored", Message("saw-not-restored"), BoardsFigure(panels))


def move_too_many(search: Search, answer: int) -> Finding | None:
    """No legal play makes the tile that was printed, and a board that legal moves lead to holds it."""
    if not search.is_all_legal or answer <= search.best.max_tile:
        return None
    for position, parent in search.legal.items():
        if parent is not None and largest(search.first_seen[position].board) == answer:
            before = search.first_seen[parent].board
            direction = next(way for way in DIRECTIONS if search.position(slid(before, way)) == position)
            said = Message("saw-too-many", answer=answer, limit=search.moves)
            return _finding("wrong-move", said, move_figure(before, direction))
    return None


def answer_not_read(search: Search, answer: int) -> Finding | None:
    """The last board of the best play was held within the moves allowed, and something else was printed."""
    best = search.best_boards[-1]
    position, tile = search.position(best), largest(best)
    if not search.is_all_legal or position not in search.legal or not _is_held_in_time(search, position):
        return None
    if answer > tile and any(answer in chain(*seen.board) for seen in search.first_seen.values()):
        return None
    said = Message("saw-missed-answer", tile=tile, answer=answer)
    return _finding("missed-answer", said, BoardsFigure((Panel(Message("best-board"), best),)))


def move_never_tried(search: Search, answer: int) -> Finding | None:
    """The answer is too low, and a board of the best play was never held."""
    if not (search.checkpoint and search.is_all_legal) or answer >= search.best.max_tile:
        return None
    steps = zip(search.best.moves, pairwise(search.best_boards), strict=True)
    for number, (direction, (before, after)) in enumerate(steps, 1):
        if search.position(after) not in search.first_seen:
            said = Message("saw-missed-play", number=number, direction=direction)
            return _finding("missed-play", said, move_figure(before, direction))
    return None


def _is_held_in_time(search: Search, position: int) -> bool:
    """A program may play one move more than it reads, and what that move makes does not count."""
    if not search.checkpoint:
        return position == search.position(search.start)
    if not search.is_recursive:
        return True
    ends = [*search.checkpoint_times[1:], len(search.moments)]
    for (visit, above), end in zip(search.lineage(), ends, strict=True):
        if visit.position == position and len(above) <= search.moves:
            return True
        is_next = visit.position in search.legal and position in search.children(visit.position)
        if is_next and len(above) < search.moves and position in search.held_between(visit.time, end):
            return True
    return False


def _finding(kind: Kind, said: Message, figure: BoardsFigure) -> Finding:
    return Finding(kind, (Paragraph(said, figure),))
