"""Tests whether each move of a 2048 program starts from the board that it should."""

from collections.abc import Sequence
from functools import partial
from random import Random

from ..._instrument.job import Observation
from ..._messages import Message
from ..._values.figure import BoardsFigure, Panel, Paragraph
from ..._values.finding import Finding
from ..._values.types import FrozenBoard
from ..examiner import Test, like_mistake, sentences
from .boards import DIRECTIONS, boards_within, children, is_board, lively_board, position_of, slid, tile_count
from .branches import holds_tiles
from .monitor import Monitor
from .moves import Judged

DEEPEST = 3
"""Moves. A backup that deeper calls overwrite shows at two, and one that is off by a level at three."""
_LEAST_SEEN = 0.5
"""Of the legal boards. A search that stops a move early sees a third, and a faulty one may not see all."""
_NEVER_RESTORED = "board-not-restored"
_ROOT_SIDES = (3, 3, 4, 3, 4, 4)
"""Small boards keep deep searches short, and the smallest example comes first."""


def roots(seed: int) -> list[FrozenBoard]:
    """The boards on which searches of several moves are watched."""
    random = Random(seed)
    return [lively_board(side, random) for side in _ROOT_SIDES]


def restoring_tests(monitor: Monitor, boards: Sequence[FrozenBoard], moves: int) -> list[Test]:
    return [Test(monitor.job(board, moves), partial(_is_legal, monitor, board, moves)) for board in boards]


def _strays(monitor: Monitor, board: FrozenBoard, moves: int, observation: Observation) -> list[FrozenBoard]:
    """The boards at the checkpoint that so many moves do not lead to."""
    legal = set(map(position_of, boards_within(board, moves)))
    return [
        held
        for held in monitor.seen(board, observation)
        if position_of(held) not in legal and holds_tiles(held, board)
    ]


def _is_legal(monitor: Monitor, board: FrozenBoard, moves: int, observation: Observation) -> bool:
    """Whether a search has shown only legal boards, and enough of them.

    An edit must not pass by wiping boards or by giving up the search.
    """
    seen, legal = monitor.seen(board, observation), set(map(position_of, boards_within(board, moves)))
    goes_on = len(legal.intersection(map(position_of, seen))) >= _LEAST_SEEN * len(legal)
    wipes = not all(map(tile_count, seen[1:]))
    return (
        observation.ending == "answered"
        and goes_on
        and not wipes
        and not _strays(monitor, board, moves, observation)
    )


def has_strays(monitor: Monitor, test: Test, moves: int) -> bool:
    return bool(_strays(monitor, test.job.case, moves, monitor.evaluator.run_one(test.job)))


def first_move_not_restored(judged: Sequence[Judged]) -> Finding:
    """The finding for branches that start from the result of an earlier one."""
    branch, _, _, strayed = next(one for one in judged if one.strayed)
    origin, sighting = min(
        strayed,
        key=lambda pair: (
            branch.made(pair[1]) in children(pair[1].board),
            len(pair[1].board),
            tile_count(pair[1].board),
        ),
    )
    used = origin.made(sighting) if branch.origin else slid(sighting.board, origin.direction)
    said = Message("starts-from-other-move", direction=branch.direction, other=origin.direction)
    finding = _finding(said, Message("should-start"), sighting.board, used, branch.made(sighting))
    origins = [later.branch.origin and later.branch.origin.visit for later in judged[1:]]
    if len(judged) < len(DIRECTIONS) or origins != [one.branch.visit for one in judged[:-1]]:
        return finding
    named = Paragraph(sentences(like_mistake(_NEVER_RESTORED), Message(_NEVER_RESTORED)))
    return Finding("known-mistake", (named, *finding.paragraphs[1:]), mistake=_NEVER_RESTORED)


def deeper_move_not_restored(monitor: Monitor, test: Test, moves: int) -> Finding:
    """The finding for a search that makes a stray board, though each move is right when it comes first."""
    board, observation = test.job.case, monitor.evaluator.run_one(test.job)
    seen, stray = monitor.seen(board, observation), _strays(monitor, board, moves, observation)[0]
    earlier = (held for held in reversed(seen[: seen.index(stray)]) if is_board(held))
    if origin := next(
        (held for held in earlier if position_of(stray) in map(position_of, children(held))), None
    ):
        return _finding(
            Message("starts-from-deeper-board", count=moves), Message("input-board"), board, origin, stray
        )
    figure = BoardsFigure((Panel(Message("input-board"), board), Panel(Message("yours"), stray)))
    return Finding("not-restored", (Paragraph(Message("later-move-differs", count=moves), figure),))


def _finding(
    said: Message, heading: Message, first: FrozenBoard, used: FrozenBoard, made: FrozenBoard
) -> Finding:
    panels = Panel(heading, first), Panel(Message("starts"), used), Panel(Message("then-makes"), made)
    return Finding(
        "not-restored", (Paragraph(Message("starts-from-leftover")), Paragraph(said, BoardsFigure(panels)))
    )
