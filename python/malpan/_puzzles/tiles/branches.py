"""Tells which move each board at the checkpoint was meant to be.

Boards are matched by value, so it does not matter how a program orders its moves or turns its board.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, chain, product
from operator import eq
from statistics import fmean
from typing import NamedTuple

from ..._defaults import MOVES
from ..._values.types import FrozenBoard
from .boards import (
    DIRECTIONS,
    boards_within,
    is_board,
    largest,
    lines_along,
    position_of,
    slid,
    turned_back,
)

_IMAGES = range(8)
_COST_OF_TURNING = 0.12
_COST_OF_LEFTOVER = 0.15
"""In likeness: the cost of supposing that a wrong move was turned, or began from an earlier one's board."""
_MOST_GROWTH = 1 << 12
"""A wrong merge may multiply a tile by itself, but no more."""
_LEAST_LIKENESS = 0.45
"""A move that keeps each tile in its line has a half, wherever it puts them. Less could be anything."""


class Sighting(NamedTuple):
    """An input, and the boards that a search of one move held at the checkpoint."""

    board: FrozenBoard
    seen: Sequence[FrozenBoard]


class Branch(NamedTuple):
    """One of the first moves that a program tries."""

    visit: int
    """Which of the boards that were seen is its result."""
    direction: str
    """On the input board."""
    image: int = 0
    """How the program holds the result."""
    origin: Branch | None = None
    """The earlier branch from whose result it starts, where it should start from the input."""
    likeness: float = 0
    """To the move by the rules, from 0 to 1."""

    def before(self, sighting: Sighting) -> FrozenBoard:
        return self.origin.made(sighting) if self.origin else sighting.board

    def made(self, sighting: Sighting) -> FrozenBoard:
        return turned_back(sighting.seen[self.visit], self.image)

    def due(self, sighting: Sighting) -> FrozenBoard | None:
        """The board that the rules give. The rules say nothing of a board that an earlier move has spoilt."""
        before = self.before(sighting)
        return slid(before, self.direction) if is_board(before) else None


def holds_tiles(grid: FrozenBoard, start: FrozenBoard) -> bool:
    """Whether a grid may be a board of the game that began at `start`.

    Flags and counts are far smaller than the tiles of the input, and unset memory far larger.
    """
    return largest(start) <= 2 * largest(grid) <= _MOST_GROWTH * largest(start) and min(map(min, grid)) >= -1


def fit_branches(sightings: Sequence[Sighting], may_follow: bool = True) -> list[Branch]:
    """Finds the branches: at most one for each direction, in the order in which the program tries them.

    Only if they `may_follow` one another is a branch taken to start from the result of an earlier one.
    """
    branches, idle = list[Branch](), list[int]()
    for visit in range(len(sightings[0].seen)):
        if all(position_of(seen[visit]) == position_of(board) for board, seen in sightings):
            idle.append(visit)
        elif not any(all(seen[visit] == seen[other.visit] for _, seen in sightings) for other in branches):
            ways = product(DIRECTIONS, _IMAGES, [None, *branches] if may_follow else [None])
            options = [Branch(visit, *way) for way in ways]
            # The mirror image of an earlier result would pass for an idle move from that.
            moving = [one for one in options if any(one.due(seen) != one.before(seen) for seen in sightings)]
            branches.append(_likeliest(moving, sightings))
    # The first move has no earlier one to follow, so if that is wrong, the others may be as wrong
    # as they like.
    is_garbled = bool(branches) and branches[0].likeness < 1
    branches = _one_each(branches, sightings, 0 if is_garbled else _LEAST_LIKENESS)
    missing = _missing(branches)
    # The first visit of a recursion shows the input. Another that does is a move which changes nothing.
    idle = [visit for visit in idle if visit]
    if len(idle) == len(missing):
        branches += map(Branch, idle, missing)
    return sorted(branches, key=lambda branch: branch.visit)


def are_single_moves(branches: Sequence[Branch], sightings: Sequence[Sighting]) -> bool:
    """Whether each branch makes one move.

    A cut that misses a bound leaves few branches, or several right moves that pass for a wrong one.
    """
    inexact = [branch for branch in branches if branch.likeness < 1]
    if inexact and len(branches) < len(DIRECTIONS) - 1:
        return False
    return not any(
        all(_is_longer_play(branch, one) for one in sightings) for branch in inexact if not branch.origin
    )


def _is_longer_play(branch: Branch, sighting: Sighting) -> bool:
    """Whether a branch's board is that of several right moves.

    A tile that merges twice gives what repeating the move does, so only a change of direction tells.
    """
    made, plain = position_of(sighting.seen[branch.visit]), set[FrozenBoard]()
    for direction in DIRECTIONS:
        plain.update(map(position_of, accumulate([direction] * MOVES, slid, initial=sighting.board)))
    return made not in plain and made in map(position_of, boards_within(sighting.board, MOVES))


def _missing(branches: Sequence[Branch]) -> list[str]:
    return [
        direction for direction in DIRECTIONS if all(branch.direction != direction for branch in branches)
    ]


def _one_each(branches: Sequence[Branch], sightings: Sequence[Sighting], least: float) -> list[Branch]:
    """Gives each direction to one branch at most.

    A move that writes its lines backwards is the mirror image of the opposite one, which is taken.
    """
    chosen, rivals = list[Branch](), list[Branch]()
    # What starts from another wrong move is known less surely than that move.
    for branch in sorted(
        branches, key=lambda one: (one.likeness == 1 or not one.origin, _merit(one)), reverse=True
    ):
        is_clear = branch.direction in _missing(chosen) and branch.likeness >= _LEAST_LIKENESS
        (chosen if is_clear else rivals).append(branch)
    # Four different tries are meant to be the four directions, however unlike those some are.
    if len(branches) == len(DIRECTIONS):
        least = 0
    for rival in rivals:
        options = [Branch(rival.visit, direction) for direction in _missing(chosen)]
        if options and (branch := _likeliest(options, sightings)).likeness >= least:
            chosen.append(branch)
    by_visit = {branch.visit: branch for branch in chosen}
    return [
        branch._replace(origin=branch.origin and by_visit.get(branch.origin.visit, branch.origin))
        for branch in chosen
    ]


def _likeliest(options: Sequence[Branch], sightings: Sequence[Sighting]) -> Branch:
    """The option whose boards are most like those that were seen. The first few boards rule out most."""
    for sample in (sightings[:1], sightings):
        rated = [
            option._replace(likeness=fmean(_likeness(option, one) for one in sample)) for option in options
        ]
        options = sorted(rated, key=_merit, reverse=True)[: len(DIRECTIONS) * len(_IMAGES)]
    return options[0]


def _merit(branch: Branch) -> tuple[bool, float]:
    costs = _COST_OF_TURNING * bool(branch.image) + _COST_OF_LEFTOVER * bool(branch.origin)
    return branch.likeness == 1, branch.likeness - costs


def _likeness(branch: Branch, sighting: Sighting) -> float:
    """Rates a board against the one that is due, from 0 to 1.

    Half is for the cells that are right, and half for the lines that have kept their sum.
    """
    made, due = branch.made(sighting), branch.due(sighting)
    if due is None or made == due:
        return float(made == due)
    sums = (map(sum, lines_along(board, branch.direction)) for board in (made, due))
    return (sum(map(eq, chain(*made), chain(*due))) / len(due) + sum(map(eq, *sums))) / len(due) / 2
