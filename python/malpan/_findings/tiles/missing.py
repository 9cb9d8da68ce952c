"""What the boards that a 2048 program never holds have in common, over many short games."""

from ..._messages import Message
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.types import FrozenBoard
from ..moves.bench import Bench, Paper
from .boards import DIRECTIONS, held_boards, images, move_figure, slid

_FEWEST_GAMES = 4


def _position(board: FrozenBoard) -> FrozenBoard:
    return min(images(board))


def missing_moves(bench: Bench, paper: Paper) -> Finding | None:
    """No board is illegal, but a first move is never made, or no last one, on any board."""
    games: list[tuple[FrozenBoard, set[FrozenBoard]]] = []
    for test, score in zip(paper.tests, paper.scores, strict=True):
        if score.observation.ending == "answered" and len(test.case) > 2:
            records = score.observation.trace.records
            held = {
                _position(board)
                for own in records
                for board in held_boards(own.content, len(test.case)).values()
            }
            games.append((test.case, held | {_position(test.case)}))
    if paper.tally.illegal or len(games) < _FEWEST_GAMES:
        return None
    never = [(way, board) for way in DIRECTIONS if (board := _never_first(games, way))]
    if never:
        direction, board = never[0]
        key = "saw-no-move" if len(never) == len(DIRECTIONS) else "saw-no-first-move"
        said = Message(key, direction=direction)
        return Finding("missed-play", (Paragraph(said, move_figure(board, direction)),))
    length = paper.tests[0].size.length
    if all(held == _within(board, length - 1) for board, held in games):
        return Finding(
            "missed-play", (Paragraph(Message("saw-no-last-move", limit=bench.referee.whole.length)),)
        )
    return None


def _never_first(games: list[tuple[FrozenBoard, set[FrozenBoard]]], direction: str) -> FrozenBoard | None:
    """The smallest board on which this move is missed, if it is missed on most. Other plays may give its
    result."""
    missed = [board for board, held in games if _position(slid(board, direction)) not in held]
    return min(missed, key=len) if 2 * len(missed) > len(games) else None


def _within(board: FrozenBoard, moves: int) -> set[FrozenBoard]:
    boards = {board}
    for _ in range(moves):
        boards |= {slid(own, direction) for own in boards for direction in DIRECTIONS}
    return set(map(_position, boards))
