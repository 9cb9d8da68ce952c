"""Finds a board that the program made and no move gives, and the move that was meant."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from ..._messages import Message
from ..._values.figure import BoardsFigure, Panel, Paragraph
from ..._values.finding import Finding
from ..._values.types import FrozenBoard
from . import places
from .boards import DIRECTIONS, images, slid, transposed
from .search import Search, Visit

_MOST_SUSPECTS = 24
_COST_OF_TURNING = 3
"""In cells that differ: what it costs to suppose that the program holds a board turned."""
_CLEAR_LEAD = 4
"""A direction that is nearer than the next by this many cells leaves no doubt."""


class Suspect(NamedTuple):
    """A board at the checkpoint that no move gives from any board at hand."""

    visit: Visit
    appeared: int
    """When it was first held."""
    sources: list[Visit]
    """The boards that it may have been made from, the likeliest first."""
    is_after_last_move: bool


class _Guess(NamedTuple):
    distance: int
    direction: str
    made: FrozenBoard
    """The wrong board, turned to match."""


class _WrongMove(NamedTuple):
    """The fields are in the order in which they make an example better."""

    doubt: int
    """How nearly another direction fits, from minus `_CLEAR_LEAD` up."""
    is_right_board_made_too: bool
    is_from_unlikely_source: bool
    distance: int
    appeared: int
    source: Visit
    direction: str
    made: FrozenBoard


def suspects(search: Search, are_legal: bool) -> Iterator[Suspect]:
    """With `are_legal`, only the boards that several moves would give, and else only those that none
    would."""
    offered = {search.checkpoint[0].position}
    for visit, above in search.lineage():
        if (visit.position in search.legal) != are_legal or visit.position in offered:
            continue
        offered.add(visit.position)
        appeared = search.first_seen[visit.position].time
        latest = search.checkpoint[max(0, bisect_left(search.checkpoint_times, appeared) - 1)]
        sources = above[-1:] if search.is_recursive else [latest]
        # A board that a wrong move has already spoilt proves nothing.
        if not sources or sources[0].position not in search.legal or sources[0].time >= appeared:
            continue
        at_hand = {sources[0].position, *search.held_between(latest.time, appeared)} & search.legal.keys()
        if not any(visit.position in search.children(position) for position in at_hand):
            sources += [latest, *_handed_over(search, latest.time, appeared)]
            yield Suspect(visit, appeared, sources, search.is_recursive and len(above) >= search.moves)


def _handed_over(search: Search, start: int, end: int) -> list[Visit]:
    """The legal boards that the last call to get any had in hand: moves may pass between two visits."""
    for time in range(end - 1, start, -1):
        moment = search.moments[time]
        legal = [name for name, position in moment.held.items() if position in search.legal]
        if legal and search.site(time).kind == "entry":
            return [Visit(time, moment.depth, moment.held[name], moment.boards[name]) for name in legal]
    return []


def find(search: Search, are_legal: bool) -> Finding | None:
    """The clearest wrong move, if more suspects are finished boards than are half-made ones."""
    found, half_made = [], 0
    for suspect in islice(suspects(search, are_legal), _MOST_SUSPECTS):
        move = _likeliest_move(search, suspect)
        if move.source.position not in search.legal:
            continue  # It more likely comes from a board that was spoilt already.
        right = slid(move.source.board, move.direction)
        if not are_legal and search.position(right) in _made_next(search, suspect):
            half_made += 1
        # After the last move only the tiles are read, so a program need not put them in their places.
        elif not suspect.is_after_last_move or sorted(chain(*move.made)) != sorted(chain(*right)):
            found.append(move)
    return _finding(search, min(found)) if len(found) > half_made else None


def _likeliest_move(search: Search, suspect: Suspect) -> _WrongMove:
    guesses, source = min(
        (_guesses(search, source.board, suspect.visit.board), source) for source in suspect.sources
    )
    best, runner_up = guesses[:2]
    return _WrongMove(
        doubt=-min(_CLEAR_LEAD, runner_up.distance - best.distance),
        is_right_board_made_too=search.position(slid(source.board, best.direction)) in search.legal,
        is_from_unlikely_source=source != suspect.sources[0],
        distance=best.distance,
        appeared=suspect.appeared,
        source=source,
        direction=best.direction,
        made=best.made,
    )


def _made_next(search: Search, suspect: Suspect) -> set[int]:
    """The positions that came to be held from the suspect's appearance to the next visit."""
    times = search.checkpoint_times
    until = times[min(bisect_left(times, suspect.visit.time) + 1, len(times) - 1)]
    earlier = search.held_between(suspect.appeared - 1, suspect.appeared)
    return search.held_between(suspect.appeared, until).keys() - earlier.keys()


def _guesses(search: Search, before: FrozenBoard, made: FrozenBoard) -> list[_Guess]:
    """The moves that may have been meant, the likeliest first."""
    guesses = []
    for direction in DIRECTIONS:
        right = slid(before, direction)
        cost = 1 if search.position(right) in search.legal else 0  # That move was also made rightly.
        fits = (
            _Guess(
                _distance(image, right, direction) + cost + (_COST_OF_TURNING if turns else 0),
                direction,
                image,
            )
            for turns, image in enumerate(images(made))
        )
        guesses.append(min(fits))
    return sorted(guesses)


def _distance(made: FrozenBoard, right: FrozenBoard, direction: str) -> int:
    """The cells that differ. Even a wrong move tends to keep each tile in its line, so lines count too."""
    if direction in ("up", "down"):
        made, right = transposed(made), transposed(right)
    cells = sum(one != other for one, other in zip(chain(*made), chain(*right), strict=True))
    return cells + 2 * sum(sum(one) != sum(other) for one, other in zip(made, right, strict=True))


def _finding(search: Search, move: _WrongMove) -> Finding:
    right = slid(move.source.board, move.direction)
    panels = (
        Panel(Message("before"), move.source.board),
        Panel(Message("yours"), move.made, right),
        Panel(Message("by-rules", direction=move.direction), right, move.made, move.direction),
    )
    as_held = search.first_seen[search.position(move.made)].board
    place = places.of_move(search, move.source.time, move.appeared, as_held)
    said = Message("saw-wrong-move", direction=move.direction)
    return Finding("wrong-move", (Paragraph(said, BoardsFigure(panels)),), place)
