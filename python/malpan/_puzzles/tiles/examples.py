"""The smallest example of a wrong move of 2048."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import islice, product
from typing import NamedTuple, TypeAlias

from ..._cases.space import CaseSpace
from ..._messages import Message
from ..._native import Change
from ..._solve.functions import solve_2048
from ..._values.figure import BoardsFigure, Panel, Paragraph
from ..._values.types import FrozenBoard
from .boards import largest, lines_along, move_figure, slid, tile_count

Replay: TypeAlias = Callable[[FrozenBoard], FrozenBoard | None]
"""What the program makes of another board, in the same direction."""

_MOST_LINES_TRIED = 12
"""If none of the plainest lines goes wrong by itself, the fault needs the lines beside it."""
LARGEST_THINNED = 6
"""The side up to which a board is tried without each of its tiles."""
_TOO_FEW = ("one-move-too-few", "plays-moves", "no-move-counts")


class Slide(NamedTuple):
    before: FrozenBoard
    direction: str
    made: FrozenBoard

    @property
    def due(self) -> FrozenBoard:
        return slid(self.before, self.direction)

    @property
    def size(self) -> tuple[int, int, int]:
        return len(self.before), tile_count(self.before), largest(self.before)

    def lines(self) -> list[tuple[tuple[int, ...], ...]]:
        """Each line as it was before, as it was made, and as it is due."""
        return list(
            zip(
                *(lines_along(board, self.direction) for board in (self.before, self.made, self.due)),
                strict=True,
            )
        )


class Example(NamedTuple):
    slide: Slide
    shown: Paragraph


def smallest_example(wrong: Sequence[Slide], replay: Replay) -> Example:
    """One line, if the program gets that wrong on an otherwise empty board too. Else a sparse board."""
    wrong = [move for move in wrong if len(move.before) <= LARGEST_THINNED] or wrong
    alone = sorted(
        dict.fromkeys(line for move in wrong for line in _lone_lines(move)), key=lambda move: move.size
    )
    confirmed = (move for move in islice(alone, _MOST_LINES_TRIED) if replay(move.before) == move.made)
    if move := next(confirmed, None):
        move = _thinned(move, replay)
        return Example(move, _shown_as_line(move))
    move = _thinned(min(wrong, key=lambda move: move.size), replay)
    return Example(move, _shown(*move))


def _lone_lines(move: Slide) -> Iterator[Slide]:
    """For each line that went wrong, the same move with the other lines empty."""
    side = len(move.before)
    for number, (before, made, due) in enumerate(move.lines()):
        if made != due and any(before):
            boards = (
                tuple(line if row == number else (0,) * side for row in range(side))
                for line in (before, made)
            )
            first, second = (lines_along(board, move.direction) for board in boards)
            yield Slide(first, move.direction, second)


def _thinned(move: Slide, replay: Replay) -> Slide:
    """Takes out each tile that the fault does not need."""
    side = len(move.before)
    for row, column in product(range(side if side <= LARGEST_THINNED else 0), repeat=2):
        line = move.before[row]
        board = (*move.before[:row], (*line[:column], 0, *line[column + 1 :]), *move.before[row + 1 :])
        if line[column] and (made := replay(board)) and made != slid(board, move.direction):
            move = Slide(board, move.direction, made)
    return move


def _shown_as_line(move: Slide) -> Paragraph:
    wrong = [lines for lines in move.lines() if lines[1] != lines[2]]
    if len(wrong) > 1:
        return _shown(*move)
    before, made, _ = (lines_along((line,), move.direction) for line in wrong[0])
    return _shown(before, move.direction, made)


def _shown(before: FrozenBoard, direction: str, made: FrozenBoard) -> Paragraph:
    due, is_line = slid(before, direction), len(before) != len(before[0])
    panels = (
        Panel(Message("before"), before),
        Panel(Message("yours"), made, None if is_line else due),
        Panel(Message("by-rules"), due, None if is_line else made, direction),
    )
    key = "example-board" if not is_line else "example-row" if len(before) == 1 else "example-column"
    return Paragraph(Message(key, direction=direction), BoardsFigure(panels))


def divergence(space: CaseSpace[FrozenBoard], case: FrozenBoard, change: Change) -> tuple[Paragraph, ...]:
    claim, limit = change.claims[0], space.puzzle.options["max_moves"]
    if claim.key in _TOO_FEW:
        played = int(str(claim.facts.get("count", limit - 1)))
        best = solve_2048(case, limit, progress=False).moves
        return _missed(case, best[: played + 1], limit) if len(best) > played else ()
    if not (diverging := space.models.divergence(case, [change])):
        return ()
    moves, instead = diverging
    if instead:
        move = Slide(reduce(slid, moves[:-1], case), moves[-1], instead)
        return (_shown_as_line(min(_lone_lines(move), key=lambda line: line.size, default=move)),)
    return _missed(case, moves, limit) if claim.facts.get("direction", moves[-1]) == moves[-1] else ()


def _missed(case: FrozenBoard, moves: Sequence[str], limit: int) -> tuple[Paragraph, ...]:
    said = Message("goes-past" if len(moves) > limit else "gives-up", number=len(moves), direction=moves[-1])
    return (Paragraph(said, move_figure(reduce(slid, moves[:-1], case), moves[-1])),)
