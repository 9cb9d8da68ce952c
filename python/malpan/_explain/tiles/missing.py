"""What the boards that a 2048 program never holds have in common, over many short games."""

from collections.abc import Iterator, Sequence

from ..._messages import Message
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.types import FrozenBoard
from ..moves.bench import Bench, Paper
from .boards import DIRECTIONS, held_boards, move_figure, position_of, positions_within, slid

_FEWEST_GAMES = 4


def _games(paper: Paper) -> Iterator[tuple[FrozenBoard, set[FrozenBoard]]]:
    """Each first board, and all that the program held for it."""
    for test, score in zip(paper.tests, paper.scores, strict=True):
        if score.observation.ending == "answered" and (side := len(test.case)) > 2:
            records = score.observation.trace.records
            held = (board for record in records for board in held_boards(record.content, side).values())
            yield test.case, {test.case, *held}


def doubted_directions(paper: Paper) -> Sequence[str]:
    """Those that were not seen to give the right first move on every board, or else all."""
    games = list(_games(paper))
    doubted = [way for way in DIRECTIONS if any(slid(start, way) not in held for start, held in games)]
    return doubted if doubted and len(games) >= _FEWEST_GAMES else DIRECTIONS


def missing_moves(bench: Bench, paper: Paper) -> Finding | None:
    """No board is illegal, but a first move is never made, or no last one, on any board."""
    games = [(start, set(map(position_of, held))) for start, held in _games(paper)]
    if paper.tally.illegal or len(games) < _FEWEST_GAMES:
        return None
    never = [(way, board) for way in DIRECTIONS if (board := _never_first(games, way))]
    if never:
        direction, board = never[0]
        key = "saw-no-move" if len(never) == len(DIRECTIONS) else "saw-no-first-move"
        said = Message(key, direction=direction)
        return Finding("missed-play", (Paragraph(said, move_figure(board, direction)),))
    length = paper.tests[0].size.length
    if all(held == positions_within(board, length - 1) for board, held in games):
        return Finding(
            "missed-play", (Paragraph(Message("saw-no-last-move", limit=bench.referee.whole.length)),)
        )
    return None


def _never_first(games: list[tuple[FrozenBoard, set[FrozenBoard]]], direction: str) -> FrozenBoard | None:
    """The smallest board on which this move is missed, if it is missed on most. Other plays may give its
    result."""
    missed = [board for board, held in games if position_of(slid(board, direction)) not in held]
    return min(missed, key=len) if 2 * len(missed) > len(games) else None
