"""Rebuilds the search of a 2048 program from the boards in a trace.

Programs also hold half-made boards, backups and leftovers. The *checkpoint* is one variable at one site
that holds none of those: first the input, and then each board that a move has finished.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ..._instrument.trace import Site, Trace
from ..._solve.functions import solve_2048
from ..._solve.games import Game2048
from ..._values.types import FrozenBoard
from .boards import DIRECTIONS, held_boards, images, slid


class Moment(NamedTuple):
    site: int
    depth: int
    held: dict[int, int]
    """By variable, the position of its board."""
    boards: dict[int, FrozenBoard]


class Visit(NamedTuple):
    """A moment at the checkpoint."""

    time: int
    depth: int
    position: int
    board: FrozenBoard


class Sighting(NamedTuple):
    time: int
    board: FrozenBoard
    """The way round that it was held."""


class Search:
    """A *position* numbers a board together with its images, since programs turn and mirror theirs."""

    def __init__(self, trace: Trace, start: FrozenBoard, moves: int) -> None:
        self.start, self.moves, self.sites = start, moves, trace.sites
        self._positions: dict[FrozenBoard, int] = {}
        self._examples: list[FrozenBoard] = []
        self._children: dict[int, frozenset[int]] = {}
        self.moments = list(self._read(trace))
        self.first_seen: dict[int, Sighting] = {}
        """By position."""
        for time, moment in enumerate(self.moments):
            if time == 0 or moment.held is not self.moments[time - 1].held:
                for variable, position in moment.held.items():
                    self.first_seen.setdefault(position, Sighting(time, moment.boards[variable]))

    def _read(self, trace: Trace) -> Iterator[Moment]:
        contents: dict[tuple[int, ...], dict[int, int]] = {}
        for site, depth, content in trace.records:
            boards = held_boards(content, len(self.start))
            if content not in contents:
                contents[content] = {variable: self.position(board) for variable, board in boards.items()}
            yield Moment(site, depth, contents[content], boards)

    def position(self, board: FrozenBoard) -> int:
        if board not in self._positions:
            self._positions |= dict.fromkeys(images(board), len(self._examples))
            self._examples.append(board)
        return self._positions[board]

    def site(self, time: int) -> Site:
        return self.sites[self.moments[time].site]

    def held_between(self, start: int, end: int) -> dict[int, FrozenBoard]:
        """By position, the boards that any variable held in that time."""
        return {
            position: moment.boards[name]
            for moment in self.moments[start:end]
            for name, position in moment.held.items()
        }

    def children(self, position: int) -> frozenset[int]:
        """What the rules make of a legal board."""
        if position not in self._children:
            board = self._examples[position]
            self._children[position] = frozenset(self.position(slid(board, way)) for way in DIRECTIONS)
        return self._children[position]

    @cached_property
    def legal(self) -> dict[int, int | None]:
        """The boards held that any number of legal moves lead to, each with the one before it."""
        parents: dict[int, int | None] = {self.position(self.start): None}
        queue = list(parents)
        for position in queue:
            for child in sorted(self.children(position) & self.first_seen.keys() - parents.keys()):
                parents[child] = position
                queue.append(child)
        return parents

    @cached_property
    def checkpoint(self) -> list[Visit]:
        """It is empty if no variable behaves like one."""
        candidates = [
            [self._visit(time, variable) for time in times]
            for (_, variable), times in self._streams().items()
        ]
        candidates = [visits for visits in candidates if len({visit.position for visit in visits}) > 1]
        recursive = next(filter(_moves_on_the_way_down, candidates), None)
        return recursive or self._once_a_move(candidates)

    def _streams(self) -> dict[tuple[int, int], list[int]]:
        """By site and variable, the times at which it held a board, if the first of those was the input."""
        root, streams = self.position(self.start), defaultdict[tuple[int, int], list[int]](list)
        first_held: dict[tuple[int, int], int] = {}
        for time, moment in enumerate(self.moments):
            for variable, position in moment.held.items():
                if first_held.setdefault((moment.site, variable), position) == root:
                    streams[moment.site, variable].append(time)
        return streams

    def _visit(self, time: int, variable: int) -> Visit:
        moment = self.moments[time]
        return Visit(time, moment.depth, moment.held[variable], moment.boards[variable])

    @cached_property
    def checkpoint_times(self) -> list[int]:
        return [visit.time for visit in self.checkpoint]

    @cached_property
    def is_all_legal(self) -> bool:
        """Whether legal moves lead to every board at the checkpoint."""
        return all(visit.position in self.legal for visit in self.checkpoint)

    @cached_property
    def best(self) -> Game2048:
        return solve_2048(self.start, self.moves, progress=False)

    @cached_property
    def best_boards(self) -> list[FrozenBoard]:
        return [tuple(map(tuple, board)) for board in self.best.boards]

    def _once_a_move(self, candidates: list[list[Visit]]) -> list[Visit]:
        """A site that is only passed between whole plays holds the leftover of all their moves."""
        counts = {len(visits) for visits in candidates}
        if self.moves < 2 or len(self.start) == self.moves:
            return []  # A loop over the rows would pass for one over the moves.
        for visits in candidates:
            if len(visits) > len(DIRECTIONS) and all(count % (self.moves * len(visits)) for count in counts):
                return visits
        return []

    @cached_property
    def is_recursive(self) -> bool:
        """Whether each call of the checkpoint's function takes up one position."""
        site = self.site(self.checkpoint[0].time)
        return not site.is_in_loop and _moves_on_the_way_down(self.checkpoint)

    def lineage(self) -> Iterator[tuple[Visit, list[Visit]]]:
        """Each visit, and those in the calls that lead to it."""
        stack: list[Visit] = []
        for visit in self.checkpoint:
            while stack and stack[-1].depth >= visit.depth:
                stack.pop()
            yield visit, stack
            stack.append(visit)


def _moves_on_the_way_down(visits: list[Visit]) -> bool:
    descents = [(one, other) for one, other in pairwise(visits) if other.depth > one.depth]
    return (
        any(one.position != other.position for one, other in descents)
        and len({visit.depth for visit in visits}) > 2
    )
