"""Finds a board that the program made and no move gives, and the move that was meant."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from ..._messages import Message
from ..._values.figure import BoardsFigure, Panel, Paragraph
from ..._values.finding import Finding
from ..._values.types import FrozenBoard
from .boards import DIRECTIONS, images, position_of, positions_within, slid, transposed
from .search import Search, Visit

Replay: TypeAlias = Callable[[FrozenBoard, FrozenBoard], bool]
"""Whether one move makes the second board from the first."""

_MOST_SUSPECTS = 24
_MOST_TRIED = 4
_COST_OF_TURNING = 3
"""In cells that differ: what it costs to suppose that the program turned the board after the move."""
_CLEAR_LEAD = 4
"""A direction that is nearer than the next by this many cells leaves no doubt."""


class Suspect(NamedTuple):
    """A board at the checkpoint that no move gives from any board at hand."""

    visit: Visit
    appeared: int
    """When it was first held."""
    source: Visit
    """The legal board from which the program went on."""
    latest: Visit
    """The board before it at the checkpoint, which a program may have left lying."""
    is_after_last_move: bool


class _Guess(NamedTuple):
    distance: int
    direction: str
    before: FrozenBoard
    made: FrozenBoard
    """Both are the way round that the program held the first."""


def suspects(search: Search) -> Iterator[Suspect]:
    offered = {search.checkpoint[0].position}
    for visit, above in search.lineage():
        if visit.position in search.legal or visit.position in offered:
            continue
        offered.add(visit.position)
        appeared = search.first_seen[visit.position].time
        latest = search.checkpoint[max(0, bisect_left(search.checkpoint_times, appeared) - 1)]
        source = (above[-1] if above else None) if search.is_recursive else latest
        # A board that a wrong move has already spoilt proves nothing.
        if source and source.position in search.legal and source.time < appeared:
            yield Suspect(visit, appeared, source, latest, search.is_recursive and len(above) >= search.moves)


def find(search: Search, directions: Sequence[str], is_made_again: Replay) -> Finding | None:
    """The clearest wrong move in one of these directions: one whose right result the program never holds.

    A move is named only if the program makes it again in a game of that one move.
    """
    found = []
    for suspect in islice(suspects(search), _MOST_SUSPECTS):
        guesses = sorted(_guesses(search, suspect, directions))
        if not guesses or not _is_near(guesses[0]):
            continue
        best, *others = guesses
        # After the last move only the tiles are read, so a program need not put them in their places.
        if suspect.is_after_last_move and sorted(chain(*best.made)) == sorted(
            chain(*slid(best.before, best.direction))
        ):
            continue
        meant = search.position(slid(best.before, best.direction))
        rivals = (own.distance for own in others if search.position(slid(own.before, own.direction)) != meant)
        if lead := min(_CLEAR_LEAD, next(rivals, best.distance + _CLEAR_LEAD) - best.distance):
            found.append((_may_be_from_leftover(suspect, best), -lead, best))
    for is_doubtful, _, guess in sorted(found)[:_MOST_TRIED]:
        if not is_doubtful and is_made_again(guess.before, guess.made):
            return _finding(guess)
    return _unnamed_move(search, min(found)[2]) if found else None


def _may_be_from_leftover(suspect: Suspect, guess: _Guess) -> bool:
    if any(cell < 0 or cell.bit_count() > 1 for cell in chain(*suspect.latest.board)):
        return False  # The rules do not say what a move makes of these.
    rivals = (_guess(suspect.latest.board, direction, suspect.visit.board) for direction in DIRECTIONS)
    return suspect.latest.position != suspect.source.position and min(rivals).distance <= guess.distance


def _guesses(search: Search, suspect: Suspect, directions: Sequence[str]) -> Iterator[_Guess]:
    """The moves that may have been meant, from each way round that the program held the board before."""
    moments = search.moments[suspect.source.time : suspect.appeared + 1]
    position, made = suspect.source.position, search.first_seen[suspect.visit.position].board
    befores = {own.boards[name] for own in moments for name, held in own.held.items() if held == position}
    for before in befores:
        for direction in directions:
            if search.position(right := slid(before, direction)) in search.first_seen and right != before:
                continue
            if not _is_across(guess := _guess(before, direction, made)):
                yield guess


def _is_across(guess: _Guess) -> bool:
    """Tiles that kept their lines only on the other axis were moved along that one."""
    before, made = (_lines(board, guess.direction) for board in (guess.before, guess.made))
    return not _keeps_sums(before, made) and _keeps_sums(transposed(before), transposed(made))


def _keeps_sums(before: FrozenBoard, made: FrozenBoard) -> bool:
    return list(map(sum, before)) == list(map(sum, made))


def _guess(before: FrozenBoard, direction: str, made: FrozenBoard) -> _Guess:
    right = slid(before, direction)
    return min(
        _Guess(
            _distance(image, right, direction) + (_COST_OF_TURNING if turns else 0), direction, before, image
        )
        for turns, image in enumerate(images(made))
    )


def _lines(board: FrozenBoard, direction: str) -> FrozenBoard:
    """Those along which the tiles move."""
    return transposed(board) if direction in ("up", "down") else board


def _distance(made: FrozenBoard, right: FrozenBoard, direction: str) -> int:
    """The cells that differ. Even a wrong move tends to keep each tile in its line, so lines count too."""
    made, right = _lines(made, direction), _lines(right, direction)
    cells = sum(one != other for one, other in zip(chain(*made), chain(*right), strict=True))
    return cells + 2 * sum(sum(one) != sum(other) for one, other in zip(made, right, strict=True))


def _is_near(guess: _Guess) -> bool:
    """A board that is this far from the move could have come from anywhere."""
    return guess.distance <= len(guess.before) * (len(guess.before) + 1)


def _finding(guess: _Guess) -> Finding:
    _, figure = wrong_line(guess.before, guess.made, guess.direction)
    return Finding("wrong-move", (Paragraph(Message("saw-wrong-move", direction=guess.direction), figure),))


def _unnamed_move(search: Search, guess: _Guess) -> Finding | None:
    if position_of(guess.made) in positions_within(guess.before, search.moves + 1):
        return None
    figure = BoardsFigure((Panel(Message("before"), guess.before), Panel(Message("yours"), guess.made)))
    return Finding("wrong-move", (Paragraph(Message("saw-illegal-board"), figure),))


def wrong_line(
    before: FrozenBoard, made: FrozenBoard, direction: str, as_row: bool = False
) -> tuple[Message, BoardsFigure]:
    """The plainest line that a move got wrong, or the whole boards if tiles may have left their lines."""
    boards = [before, made, slid(before, direction)]
    triples = list(zip(*(_lines(board, direction) for board in boards), strict=True))
    changes = [sum(own) - sum(earlier) for earlier, own, _ in triples]
    if not (min(changes) < 0 < max(changes)):
        wrong = (triple for triple in triples if triple[1] != triple[2])
        lines = min(wrong, key=lambda triple: (-triple[0].count(0), max(triple[0])))
        if as_row:
            lines, direction = (
                tuple(line[:: -1 if direction in ("down", "right") else 1] for line in lines),
                "left",
            )
        boards = [_lines((line,), direction) for line in lines]
    before, made, right = boards
    panels = (
        Panel(Message("before"), before),
        Panel(Message("yours"), made),
        Panel(Message("by-rules"), right, None, direction),
    )
    if len(before) > 1 < len(before[0]):
        panels = panels[0], panels[1]._replace(unlike=right), panels[2]._replace(unlike=made)
    return Message("for-example", direction=direction), BoardsFigure(panels)
