"""What the boards that a 2048 program held say about its wrong answer.

Right programs also play moves that they never read, and hold boards that no move gives. So each finding
here has a test that such a program would fail.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ..._finding import Finding
from ..._messages import Message
from ..._solve import solve_2048
from ..._types import FrozenBoard
from . import blame
from .recording import DIRECTIONS, Recording, Visit, images, slid
from .scene import Panel, scene

_SUSPECTS = 24
_TURNING, _CLEAR = 3, 4
"""In cells that differ: what it costs to suppose that a board was turned, and a lead that leaves no doubt."""
_FEWEST_LEFTOVERS = 3


def explain(recording: Recording, answer: int) -> Finding | None:
    best = solve_2048(recording.start, recording.moves, progress=False)
    line = [tuple(map(tuple, board)) for board in best.boards]
    if recording.gate:
        found = _wrong_move(recording, of_legal=False) or _not_restored(recording)
        if found or any(visit.shape not in recording.legal for visit in recording.gate):
            return found
        if found := _wrong_move(recording, of_legal=True):
            return found
    if answer > best.max_tile and (found := _move_too_many(recording, answer)):
        return found
    return _missed_answer(recording, line[-1], answer) or (
        _missed_play(recording, line, best.moves) if answer < best.max_tile else None
    )


def _distance(made: FrozenBoard, right: FrozenBoard, direction: str) -> int:
    """Even a wrong move tends to keep each tile in its line, so lines of another weight count too."""
    lines = [zip(*board, strict=True) if direction in ("up", "down") else board for board in (made, right)]
    cells = sum(one != other for one, other in zip(chain(*made), chain(*right), strict=True))
    return cells + 2 * sum(sum(one) != sum(other) for one, other in zip(*lines, strict=True))


class _Guess(NamedTuple):
    distance: int
    direction: str
    made: FrozenBoard
    """The wrong board, turned to match."""


def _guesses(recording: Recording, before: FrozenBoard, made: FrozenBoard) -> list[_Guess]:
    """The moves that may have been meant, the likeliest first."""

    def guess(direction: str) -> _Guess:
        right = slid(before, direction)
        was_made_too = recording.shape(right) in recording.legal
        return min(
            _Guess(
                _distance(image, right, direction) + _TURNING * (turns > 0) + was_made_too, direction, image
            )
            for turns, image in enumerate(images(made))
        )

    return sorted(map(guess, DIRECTIONS))


def _suspects(recording: Recording, of_legal: bool) -> Iterator[tuple[Visit, int, list[Visit], bool]]:
    """Boards at the gate that no move gives: each visit, when its board appeared, the visits that it may
    come from, and whether it is after the last move. With `of_legal`, those that several moves would give."""
    times, offered = [visit.time for visit in recording.gate], {recording.gate[0].shape}
    for visit, above in recording.lineage():
        if (visit.shape in recording.legal) != of_legal or visit.shape in offered:
            continue
        offered.add(visit.shape)
        appeared = recording.first_seen[visit.shape][0]
        latest = recording.gate[max(0, bisect_left(times, appeared) - 1)]
        sources = above[-1:] if recording.is_recursive else [latest]
        # A board that a wrong move has already spoilt proves nothing.
        if not sources or sources[0].shape not in recording.legal or sources[0].time >= appeared:
            continue
        at_hand = {sources[0].shape, *recording.held_between(latest.time, appeared)} & recording.legal.keys()
        if not any(visit.shape in recording.children(shape) for shape in at_hand):
            sources += [latest, *_handed_over(recording, latest.time, appeared)]
            yield visit, appeared, sources, recording.is_recursive and len(above) >= recording.moves


def _handed_over(recording: Recording, start: int, end: int) -> list[Visit]:
    """The legal boards that the last call to get any had in hand: moves may pass between two visits."""
    for time in range(end - 1, start, -1):
        moment = recording.moments[time]
        legal = [name for name, shape in moment.held.items() if shape in recording.legal]
        if legal and recording.site(time).kind == "entry":
            return [Visit(time, moment.depth, moment.held[name], moment.boards[name]) for name in legal]
    return []


def _wrong_move(recording: Recording, of_legal: bool) -> Finding | None:
    times, doubts, found = [visit.time for visit in recording.gate], 0, []
    for visit, appeared, sources, is_last in islice(_suspects(recording, of_legal), _SUSPECTS):
        guesses, source = min((_guesses(recording, source.board, visit.board), source) for source in sources)
        if source.shape not in recording.legal:  # It more likely comes from a board that was spoilt already.
            continue
        distance, direction, made = guesses[0]
        right = slid(source.board, direction)
        until = times[min(bisect_left(times, visit.time) + 1, len(times) - 1)]
        newly_held = (
            recording.held_between(appeared, until).keys()
            - recording.held_between(appeared - 1, appeared).keys()
        )
        if recording.shape(right) in newly_held and not of_legal:
            doubts += 1  # It was only half made.
        elif not is_last or sorted(chain(*made)) != sorted(chain(*right)):
            doubt = -min(_CLEAR, guesses[1].distance - distance)
            rank = (
                doubt,
                recording.shape(right) in recording.legal,
                source != sources[0],
                distance,
            )
            found.append((rank, appeared, source, direction, made))
    if len(found) <= doubts:
        return None
    _, appeared, source, direction, made = min(found)
    right = slid(source.board, direction)
    panels = [
        Panel("before", source.board),
        Panel("yours", made, right),
        Panel("by-rules", right, made, direction),
    ]
    place = blame.of_move(recording, source.time, appeared, recording.first_seen[recording.shape(made)][1])
    return Finding("wrong-move", (scene(Message("saw-wrong-move", direction=direction), panels),), place)


def _not_restored(recording: Recording) -> Finding | None:
    """Every step that is no move from its parent must be a move from a board that was lying about."""
    if not recording.is_recursive:
        return None
    found = []
    for previous, (visit, above) in zip(recording.gate, islice(recording.lineage(), 1, None), strict=False):
        if not above or visit.shape in recording.children(above[-1].shape) | {above[-1].shape}:
            continue
        if previous == above[-1] or visit.shape not in recording.legal:
            return None
        lying_about = {
            shape: board
            for shape, board in recording.held_between(previous.time, visit.time).items()
            if shape in recording.legal and (shape != visit.shape or shape == previous.shape)
        }
        origins = [shape for shape in lying_about if visit.shape in recording.children(shape)]
        if not origins:
            return None
        found.append((len(above), visit.time, above[-1].board, lying_about[origins[-1]], visit.board))
    if len(found) < _FEWEST_LEFTOVERS:
        return None
    depth, _, due, leftover, made = min(found)
    panels = [Panel("should-start", due), Panel("starts", leftover, due), Panel("yours", made)]
    shown = scene(Message("saw-not-restored", number=depth), panels)
    return Finding("not-restored", (shown,), blame.of_search(recording))


def _move_too_many(recording: Recording, answer: int) -> Finding | None:
    """No legal play makes the tile that was printed, so a legal board that holds it took too many moves."""
    for shape, parent in recording.legal.items():
        if parent is not None and max(map(max, recording.first_seen[shape][1])) == answer:
            before = recording.first_seen[parent][1]
            direction = next(way for way in DIRECTIONS if recording.shape(slid(before, way)) == shape)
            panels = [Panel("before", before), Panel("after", slid(before, direction), None, direction)]
            shown = scene(Message("saw-too-many", answer=answer, limit=recording.moves), panels)
            return Finding("wrong-move", (shown,), blame.of_search(recording))
    return None


def _missed_answer(recording: Recording, best: FrozenBoard, answer: int) -> Finding | None:
    shape, tile = recording.shape(best), max(map(max, best))
    if shape not in recording.legal or not _is_held_in_time(recording, shape):
        return None
    if answer > tile and any(answer in chain(*board) for _, board in recording.first_seen.values()):
        return None
    shown = scene(Message("saw-missed-answer", tile=tile, answer=answer), [Panel("best-board", best)])
    return Finding("missed-answer", (shown,), blame.of_search(recording, is_about_reading=True))


def _is_held_in_time(recording: Recording, shape: int) -> bool:
    """A program may play one move more than it reads, and what that move makes does not count."""
    if not recording.gate:
        return shape == recording.shape(recording.start)
    if not recording.is_recursive:
        return True
    ends = [visit.time for visit in recording.gate[1:]] + [len(recording.moments)]
    for (visit, above), end in zip(recording.lineage(), ends, strict=True):
        is_next = visit.shape in recording.legal and shape in recording.children(visit.shape)
        if (visit.shape == shape and len(above) <= recording.moves) or (
            is_next and len(above) < recording.moves and shape in recording.held_between(visit.time, end)
        ):
            return True
    return False


def _missed_play(recording: Recording, line: list[FrozenBoard], moves: list[str]) -> Finding | None:
    for number, (direction, (before, after)) in enumerate(zip(moves, pairwise(line), strict=True), 1):
        if recording.gate and recording.shape(after) not in recording.first_seen:
            panels = [Panel("before", before), Panel("after", after, None, direction)]
            shown = scene(Message("saw-missed-play", number=number, direction=direction), panels)
            return Finding("missed-play", (shown,), blame.of_search(recording))
    return None
