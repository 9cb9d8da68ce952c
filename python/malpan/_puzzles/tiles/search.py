"""Tells a 2048 program that leaves plays out, or miscounts its moves, from one that misreads its answer."""

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from ..._cases.tiles import JUDGES_MOVES
from ..._messages import Message
from ..._solve.functions import max_tile, solve_2048
from ..._values.figure import BoardsFigure, Panel, Paragraph
from ..._values.finding import Finding, Kind
from ..._values.part import PartName
from ..._values.types import FrozenBoard
from ..examiner import WHOLE_RUN, Test, like_mistake, passing_all, sentences
from . import edits
from .blocks import Blocks
from .boards import DIRECTIONS, boards_within, largest, move_figure, position_of, slid
from .checkpoint import SAMPLES
from .monitor import Monitor
from .moves import Judged

_OFF_BY = {1: "one-move-too-many", -1: "one-move-too-few"}
_DEEPEST_LISTED = 6
"""Moves. Beyond that, the legal boards are too many to list."""


class Diagnosis(NamedTuple):
    part: PartName
    finding: Finding
    places: Sequence[Node] = ()
    failing: Sequence[Test] = ()
    passing: Sequence[Test] = ()


def _diagnosis(part: PartName, kind: Kind, said: Message, figure: BoardsFigure) -> Diagnosis:
    return Diagnosis(part, Finding(kind, (Paragraph(said, figure),)))


def unplayed_direction(monitor: Monitor, judged: Sequence[Judged]) -> Diagnosis | None:
    """Finds a direction that is never the first move, also where a second follows.

    A last move may omit some.
    """
    if any(one.wrong or one.strayed for one in judged):
        return None
    for direction in (way for way in DIRECTIONS if all(one.branch.direction != way for one in judged)):
        moves = min(2, monitor.checkpoint.depth)
        tests = [_plays_first(monitor, board, direction, moves) for board in SAMPLES]
        failing = [test for test in tests if not test.accepts(monitor.evaluator.run_one(test.job))]
        if 2 * len(failing) > len(tests):
            said = Message("never-first-move", direction=direction)
            figure = move_figure(min((test.job.case for test in failing), key=len), direction)
            others = [_plays_first(monitor, SAMPLES[0], one.branch.direction, moves) for one in judged]
            return _diagnosis("search", "missed-play", said, figure)._replace(failing=failing, passing=others)
    return None


def _plays_first(monitor: Monitor, board: FrozenBoard, direction: str, moves: int) -> Test:
    due = position_of(slid(board, direction))
    return Test(monitor.job(board, moves), lambda seen: due in map(position_of, monitor.seen(board, seen)))


def too_few_moves(monitor: Monitor, limit: int) -> Diagnosis | None:
    """Finds that a search ends too early.

    The cut says how deep the search goes, and the visits of a whole one must bear that out.
    """
    depth = monitor.checkpoint.depth
    if not depth < limit <= _DEEPEST_LISTED:
        return None
    board = SAMPLES[1]
    (observation,) = monitor.run([board], depth)
    # A program that plays each plan from the start comes by once for every move of every plan.
    levels = [len(DIRECTIONS) ** moves for moves in range(depth + 1)]
    counts = sum(levels), sum(levels[1:]), levels[-1], depth * levels[-1]
    if observation.ending != "answered" or len(monitor.seen(board, observation)) not in counts:
        return None
    return _miscounted(monitor, "missed-play", limit)


def _miscounted(monitor: Monitor, kind: Kind, limit: int) -> Diagnosis:
    depth, bounds = monitor.checkpoint.depth, monitor.checkpoint.cut.bounds
    name = "ten-moves" if (limit, depth) == JUDGES_MOVES else _OFF_BY.get(depth - limit)
    said = sentences(like_mistake(name), Message(name or "plays-moves", count=depth, limit=limit))
    finding = Finding("known-mistake" if name else kind, (Paragraph(said),), mistake=name)
    return Diagnosis("search", finding, [bound.node for bound in bounds if not bound.level])


def wrong_answer(monitor: Monitor, test: Test, limit: int) -> Diagnosis | None:
    """Why the whole search gives this answer, where its moves are right and start from the right boards."""
    board, whole = test.job.case, monitor.evaluator.run_one(test.job)
    # With a variable that has no value, the same input may come out right this time.
    if (answer := whole.number) is None or test.accepts(whole):
        return None
    depth, best = monitor.checkpoint.depth, solve_2048(board, limit, progress=False)
    if answer > best.max_tile and limit < depth and answer <= max_tile(board, depth, progress=False):
        return _miscounted(monitor, "wrong-move", limit)
    # A program may make a move more than it reads, and what that move makes does not count.
    job = monitor.job(board, min(depth, limit))._replace(fuel=WHOLE_RUN * monitor.evaluator.short_run)
    observation = monitor.evaluator.run_one(job)
    seen = {position_of(held): held for held in [*monitor.seen(board, observation), board] if largest(held)}
    is_legal = limit > _DEEPEST_LISTED or seen.keys() <= set(map(position_of, boards_within(board, limit)))
    if observation.ending != "answered" or not is_legal:
        return None
    if holder := next((held for held in seen.values() if largest(held) == best.max_tile), None):
        said = Message("saw-missed-answer", tile=best.max_tile, answer=answer)
        return _diagnosis(
            "answer", "missed-answer", said, BoardsFigure((Panel(Message("best-board"), holder),))
        )
    if answer > best.max_tile:
        return None
    boards = [tuple(map(tuple, rows)) for rows in best.boards]
    # The first board that is missing may only be one that the checkpoint does not show.
    made = max(number for number, held in enumerate(boards) if position_of(held) in seen)
    if made == depth:
        return _miscounted(monitor, "missed-play", limit)
    said = Message(
        "saw-missed-play", moves=tuple(map(Message, best.moves)), number=made + 1, direction=best.moves[made]
    )
    return _diagnosis("search", "missed-play", said, move_figure(boards[made], best.moves[made]))


def unpruned(monitor: Monitor, tests: Sequence[Test], limit: int) -> list[Test]:
    """The same tests, with the fuel for a search that leaves no play out."""
    fuel = monitor.checkpoint.work * len(DIRECTIONS) ** min(limit, _DEEPEST_LISTED) // 2
    return [test._replace(job=test.job._replace(fuel=max(fuel, test.job.fuel))) for test in tests]


def pruning_test(blocks: Blocks, tests: Sequence[Test]) -> list[Node]:
    """The condition that leaves the plays out: the only one that makes every test pass when it is forced."""
    evaluator = blocks.monitor.evaluator
    mutants = passing_all(evaluator, edits.forced_outside_moves(blocks), tests)
    is_its_doing = len(mutants) == 1 and not tests[0].accepts(evaluator.run_again(tests[0].job))
    return [mutants[0].patches[0].host] if is_its_doing else []
