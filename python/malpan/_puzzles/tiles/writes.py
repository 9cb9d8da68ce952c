"""Finds the statement that wrote the wrong tile of an example, by a look after every write to a cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from ..._instrument.job import Focus
from ..._source.code import SUBSCRIPTS, condition_of, is_within, loops_around
from ..._source.syntax import walk
from ..._values.types import FrozenBoard
from .boards import held_boards, images, largest, lines_along
from .examples import Slide
from .monitor import Monitor

_LARGEST_WATCHED = 7
"""The side up to which every write is looked at. The trace grows with the fifth power of the side."""


class WrongWrite(NamedTuple):
    statement: Node
    tile: int


class _Change(NamedTuple):
    """What became of one variable's board between two looks."""

    statement: Node | None
    """The write that came between them, if it is one of the move's."""
    old: FrozenBoard
    new: FrozenBoard


def wrong_write(monitor: Monitor, slide: Slide, block: Node) -> WrongWrite | None:
    """The last write to the first wrong tile, if this block or its helpers made it.

    A tile that stays where it was has none. Nor does a loop count that only copies out a result.
    """
    marks, region = _first_wrong_tile(slide), [block, *monitor.evaluator.code.helpers_of(block)]
    if marks is None or len(slide.before) > _LARGEST_WATCHED:
        return None
    # A program may hold its board turned, and the cell turns with it.
    turnings = list(zip(images(slide.made), images(marks), strict=True))
    for history in _histories(monitor, slide.before, region):
        for made, marked in turnings:
            if history[-1].new == made and (statement := _last_to_set(history, marked)):
                return WrongWrite(statement, largest(marked)) if _is_decided(statement) else None
    return None


def _is_decided(statement: Node) -> bool:
    """Whether its loop compares cells of a board."""
    tests = (condition_of(node) for loop in loops_around(statement)[:1] for node in walk(loop))
    return any(node.type in SUBSCRIPTS for test in filter(None, tests) for node in walk(test))


def _first_wrong_tile(slide: Slide) -> FrozenBoard | None:
    """A board that is empty but for the wrong tile which is nearest to the wall.

    If that is too small, a merge is missing, and what put it there may have done right.
    """
    side = len(slide.made)
    places = range(side) if slide.direction in ("up", "left") else range(side - 1, -1, -1)
    for place in places:
        for number, (_, made, due) in enumerate(slide.lines()):
            if 0 < made[place] < due[place]:
                return None
            if made[place] > due[place]:
                line = tuple(tile if index == place else 0 for index, tile in enumerate(made))
                lines = tuple(line if row == number else (0,) * side for row in range(side))
                return lines_along(lines, slide.direction)
    return None


def _histories(monitor: Monitor, board: FrozenBoard, region: Sequence[Node]) -> Iterator[list[_Change]]:
    """After each change of a variable's board, yields all of that variable's changes so far."""
    sites = monitor.evaluator.instrumentation.sites
    focus = Focus(range(len(sites)), len(board), monitor.checkpoint.layout)
    held, changes = dict[int, FrozenBoard](), defaultdict[int, list[_Change]](list)
    for record in monitor.evaluator.run_one(monitor.job(board)._replace(focus=focus)).trace.records:
        node, when = sites[record.site]
        is_moving = when == "written" and any(is_within(node, outer) for outer in region)
        for variable, new in held_boards(record.content, len(board)).items():
            if (old := held.get(variable, new)) != new:
                changes[variable].append(_Change(node if is_moving else None, old, new))
                yield changes[variable]
            held[variable] = new


def _last_to_set(history: Sequence[_Change], marked: FrozenBoard) -> Node | None:
    """Of the move's writes with which a history ends, the last that changed the marked cell."""
    row = marked.index(max(marked, key=max))
    column = marked[row].index(max(marked[row]))
    for statement, old, new in reversed(history):
        if statement is None or old[row][column] != new[row][column]:
            return statement
    return None
