"""The boards in a trace, and the place at which a program takes up each position of its search.

Programs also hold half-made boards, backups and leftovers. The *gate* is one variable at one site that
holds none of those: first the input, and then each board that a move has finished.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ... import _native
from ..._run.watch.trace import Loop, Site, Trace
from ..._types import FrozenBoard

DIRECTIONS = ("up", "down", "left", "right")


def images(board: FrozenBoard) -> list[FrozenBoard]:
    """The eight mirror images and rotations, the board itself first."""
    upright = [flipped[::step] for flipped in (board, tuple(row[::-1] for row in board)) for step in (1, -1)]
    return upright + [tuple(zip(*image, strict=True)) for image in upright]


def slid(board: FrozenBoard, direction: str) -> FrozenBoard:
    return tuple(map(tuple, _native.slide(board, direction)))


class Moment(NamedTuple):
    site: int
    depth: int
    held: dict[int, int]
    """By variable, the shape of its board."""
    boards: dict[int, FrozenBoard]


class Visit(NamedTuple):
    """A moment at the gate."""

    time: int
    depth: int
    shape: int
    board: FrozenBoard


class Recording:
    """A *shape* numbers a board together with its images, since programs turn and mirror theirs."""

    def __init__(self, trace: Trace, start: FrozenBoard, moves: int) -> None:
        self.start, self.moves, self.sites = start, moves, trace.sites
        self.with_loops = {site.function for site in trace.sites if site.loop}
        self._shapes: dict[FrozenBoard, int] = {}
        self._examples: list[FrozenBoard] = []
        self._children: dict[int, frozenset[int]] = {}
        self.moments = list(self._read(trace))
        self.first_seen: dict[int, tuple[int, FrozenBoard]] = {}
        """By shape, when it was first held, and which way round."""
        for time, moment in enumerate(self.moments):
            if time == 0 or moment.held is not self.moments[time - 1].held:
                for variable, shape in moment.held.items():
                    self.first_seen.setdefault(shape, (time, moment.boards[variable]))

    def _read(self, trace: Trace) -> Iterator[Moment]:
        side, numbers = len(self.start), trace.numbers()
        contents: dict[bytes, tuple[dict[int, int], dict[int, FrozenBoard]]] = {}
        for site, depth, start, end in trace.records():
            if (content := contents.get(key := trace.data[4 * start : 4 * end])) is None:
                boards = {
                    numbers[place]: tuple(
                        zip(*[iter(numbers[place + 1 : place + 1 + side**2])] * side, strict=True)
                    )
                    for place in range(start, end, 1 + side**2)
                }
                content = contents[key] = {name: self.shape(board) for name, board in boards.items()}, boards
            yield Moment(site, depth, *content)

    def shape(self, board: FrozenBoard) -> int:
        if board not in self._shapes:
            self._shapes |= dict.fromkeys(images(board), len(self._examples))
            self._examples.append(board)
        return self._shapes[board]

    def site(self, time: int) -> Site:
        return self.sites[self.moments[time].site]

    def latest(self, time: int, depth: int) -> int:
        """The last moment up to this one that is no deeper in the calls."""
        return next((earlier for earlier in range(time, -1, -1) if self.moments[earlier].depth <= depth), 0)

    def held_between(self, start: int, end: int) -> dict[int, FrozenBoard]:
        """By shape, the boards that any variable held in that time."""
        return {
            shape: moment.boards[name]
            for moment in self.moments[start:end]
            for name, shape in moment.held.items()
        }

    def children(self, shape: int) -> frozenset[int]:
        """What the rules make of a legal board."""
        if shape not in self._children:
            board = self._examples[shape]
            self._children[shape] = frozenset(self.shape(slid(board, way)) for way in DIRECTIONS)
        return self._children[shape]

    @cached_property
    def shows_start(self) -> bool:
        """As it was read. Through a lens that is off by one, a board can look like its own mirror image."""
        as_read = self.start, tuple(zip(*self.start, strict=True))
        return any(board in as_read for moment in self.moments for board in moment.boards.values())

    @cached_property
    def legal(self) -> dict[int, int | None]:
        """The boards held that any number of legal moves lead to, each with the one before it."""
        parents: dict[int, int | None] = {self.shape(self.start): None}
        queue = list(parents)
        for shape in queue:
            for child in sorted(self.children(shape) & self.first_seen.keys() - parents.keys()):
                parents[child] = shape
                queue.append(child)
        return parents

    @cached_property
    def gate(self) -> list[Visit]:
        """It is empty if no variable behaves like one."""
        root, streams = self.shape(self.start), defaultdict[tuple[int, int], list[int]](list)
        barred = set[tuple[int, int]]()
        for time, moment in enumerate(self.moments):
            for variable, shape in moment.held.items():
                if (key := (moment.site, variable)) in streams or (key not in barred and shape == root):
                    streams[key].append(time)
                else:
                    barred.add(key)
        candidates = []
        for (_, variable), times in streams.items():
            moments = [self.moments[time] for time in times]
            if any(moment.held[variable] != root for moment in moments):
                candidates.append(
                    [
                        Visit(t, m.depth, m.held[variable], m.boards[variable])
                        for t, m in zip(times, moments, strict=True)
                    ]
                )
        recursive = next(filter(_moves_on_the_way_down, candidates), None)
        return recursive or self._once_a_move(candidates)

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
        """Whether each call of the gate's function takes up one position."""
        site = self.site(self.gate[0].time)
        return not site.loops and _moves_on_the_way_down(self.gate)

    def lineage(self) -> Iterator[tuple[Visit, list[Visit]]]:
        """Each visit, and those in the calls that lead to it."""
        stack: list[Visit] = []
        for visit in self.gate:
            while stack and stack[-1].depth >= visit.depth:
                stack.pop()
            yield visit, stack
            stack.append(visit)

    @cached_property
    def search_loops(self) -> set[Loop]:
        """Those within which the gate is passed: they run over plays, and not over the cells of one move."""
        loops, at_depth = set[Loop](), dict[int, Site]()
        times = {visit.time for visit in self.gate[:200]}
        for time, moment in enumerate(self.moments[: max(times) + 1]):
            at_depth[moment.depth] = self.site(time)
            if time in times:
                loops.update(
                    loop for depth, site in at_depth.items() if depth <= moment.depth for loop in site.loops
                )
        return loops


def _moves_on_the_way_down(visits: list[Visit]) -> bool:
    descents = [(one, other) for one, other in pairwise(visits) if other.depth > one.depth]
    return (
        any(one.shape != other.shape for one, other in descents)
        and len({visit.depth for visit in visits}) > 2
    )
