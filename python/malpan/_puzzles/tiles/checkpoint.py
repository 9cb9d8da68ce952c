"""Finds where a 2048 program holds its finished moves.

Programs also hold half-made boards, backups and flags. The *checkpoint* is one variable at one site that
holds none of those: with the search cut to one move, it shows the result of each direction.
"""

import logging
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from tree_sitter import Node

from ..._instrument.evaluator import Evaluator
from ..._instrument.job import Cut, Focus, Job, Layout, Observation
from ..._mutation.mutant import Patch
from ..._source.code import is_length
from ..._source.syntax import lines_of, text_of
from ..._values.types import FrozenBoard
from .boards import DIRECTIONS, held_boards, lively_board, position_of, transposed
from .branches import Sighting, are_single_moves, fit_branches, holds_tiles
from .cuts import working_cuts

_log = logging.getLogger("malpan")
Watchpoint: TypeAlias = tuple[tuple[int, ...], int]
"""A site, or those of a statement that is written out for each direction, and a variable."""

SAMPLES = tuple(lively_board(side, Random(side)) for side in (4, 3, 6))
"""Their sides differ, so that a site within a loop over rows shows itself. None is the number of moves."""
_TELLTALE = ((2, 4, 8), (0, 16, 0), (32, 0, 64))
"""No way of holding it looks like another."""
_FUEL_TO_READ = 3000
"""Enough to clear a board of 20 rows a few times, and to read a small one."""
_FUEL_TO_CUT = 240_000
"""Four moves take more than a tenth of this, so no search that is too long passes for one move."""
_MOST_WATCHED_WORK = 60_000
"""To look at every site of a longer run takes seconds."""
_SAME_DEPTH = 3
"""A cut that takes more than this many times the work of another leaves a move more."""
_SPARE_FUEL = 4
"""An edit may make a move do a few times as much."""


class Checkpoint(NamedTuple):
    cut: Cut
    """It leaves one move."""
    layout: Layout
    sites: tuple[int, ...]
    variables: tuple[int, ...]
    """There are several if they share their rows."""
    visits: int
    """How often a search of one move comes by."""
    work: int
    """That of such a search on the largest sample."""

    @property
    def depth(self) -> int:
        """The moves that the whole search makes. It may read fewer."""
        return self.cut.moves + 1

    def job(self, board: FrozenBoard, moves: int, patches: tuple[Patch, ...]) -> Job:
        # A tile may take as many steps as its line is long.
        growth = max(1, len(board) / len(SAMPLES[-1])) ** 3 * moves * len(DIRECTIONS) ** (moves - 1)
        fuel = min(int(_SPARE_FUEL * self.work * growth), 1 << 30)
        cut, focus = (
            self.cut._replace(moves=self.depth - moves),
            Focus(self.sites, len(board), self.layout),
        )
        return Job(board, fuel, cut, focus=focus, patches=patches)

    def boards(self, observation: Observation, side: int) -> list[FrozenBoard]:
        """Those that it held, in order. Where an edit has parted the variables, one stays at the input."""
        records = [held_boards(record.content, side) for record in observation.trace.records]
        streams = ([held[variable] for held in records if variable in held] for variable in self.variables)
        return max(streams, key=lambda boards: len(set(boards)))


def find_checkpoint(evaluator: Evaluator, depth: int, applied: tuple[Patch, ...]) -> Checkpoint | None:
    """The one at which the boards are most like those of the rules."""
    layout = _layout(evaluator, applied)
    cuts = working_cuts(evaluator, Job(SAMPLES[0], _FUEL_TO_CUT, patches=applied), depth)
    best: tuple[float, int, Checkpoint] | None = None
    for work, cut in cuts if layout is not None else ():
        if work > (_SAME_DEPTH * best[1] if best else _MOST_WATCHED_WORK):
            break
        assert layout is not None
        jobs = [
            watching(evaluator, Job(board, _FUEL_TO_CUT, cut, patches=applied), layout) for board in SAMPLES
        ]
        observed = evaluator.run(jobs)
        if chosen := _finished_boards(evaluator, observed):
            sites, variables, sightings = chosen
            branches = fit_branches(sightings)
            likeness = sum(branch.likeness for branch in branches)
            if are_single_moves(branches, sightings) and (not best or likeness > best[0]):
                best = (
                    likeness,
                    work,
                    Checkpoint(cut, layout, sites, variables, len(sightings[0].seen), observed[-1].work),
                )
            if likeness == len(DIRECTIONS):
                break
    if best:
        cut, node = best[2].cut, evaluator.instrumentation.sites[best[2].sites[0]].node
        bounds = [lines_of(bound.node).first for bound in cut.bounds]
        _log.debug(
            "lines %s, less %d, leave one move, seen at line %d", bounds, cut.moves, lines_of(node).first
        )
    return _without_lengths(evaluator, best[2], applied) if best else None


def _without_lengths(evaluator: Evaluator, found: Checkpoint, applied: tuple[Patch, ...]) -> Checkpoint:
    """Drops the lengths from the cut, unless a move needs them.

    To lower the length of a row may save work too. If no move shows it, it has cut something else.
    """
    known = tuple(bound for bound in found.cut.bounds if not is_length(bound.node))
    plainer, board = found._replace(cut=found.cut._replace(bounds=known)), SAMPLES[0]
    usual, seen = evaluator.run([one.job(board, 1, applied) for one in (found, plainer)])
    is_alike = seen.ending == "answered" and found.boards(seen, len(board)) == found.boards(usual, len(board))
    return plainer if is_alike else found


def watching(evaluator: Evaluator, job: Job, layout: Layout) -> Job:
    """The same job, with a look at every site but those of single writes, whose boards are half made."""
    sites = enumerate(evaluator.instrumentation.sites)
    numbers = tuple(number for number, site in sites if site.when != "written")
    return job._replace(focus=Focus(numbers, len(job.case), layout))


def _layout(evaluator: Evaluator, applied: tuple[Patch, ...]) -> Layout | None:
    """The one in which the program is seen to hold its input."""
    jobs = [watching(evaluator, Job(_TELLTALE, _FUEL_TO_READ, patches=applied), layout) for layout in Layout]
    wanted = {_TELLTALE, transposed(_TELLTALE)}
    showing = [
        layout
        for layout, observation in zip(Layout, evaluator.run(jobs), strict=True)
        for record in observation.trace.records
        if wanted.intersection(held_boards(record.content, len(_TELLTALE)).values())
    ]
    # A flat list may be only the input as it was read, and a program that pads also reads into rows.
    return max(showing, key=lambda layout: (showing.count(layout), layout), default=None)


def _finished_boards(
    evaluator: Evaluator, observed: Sequence[Observation]
) -> tuple[tuple[int, ...], tuple[int, ...], list[Sighting]] | None:
    """What a recursion starts from, or else the watchpoint with the most results, and of those the latest."""
    if any(observation.ending != "answered" for observation in observed):
        return None
    repeats = _repeats(evaluator)
    runs = [
        _streams(board, observation, repeats) for board, observation in zip(SAMPLES, observed, strict=True)
    ]
    births = births_in(observed[0], len(SAMPLES[0]))
    ranked: list[tuple[tuple[float, ...], Watchpoint, list[Sighting]]] = []
    for watchpoint in runs[0]:
        sightings = [Sighting(board, run[watchpoint]) for board, run in zip(SAMPLES, runs, strict=True)]
        results = list(map(_results, sightings))
        fewest, most = min(map(len, results)), max(map(len, results))
        site = evaluator.instrumentation.sites[watchpoint[0][0]]
        starts_recursion = site.when == "entering" and evaluator.code.recurses(site.node) and most > 1
        # A recursion that only lists the plays sees the board that the last one has left.
        starts_recursion &= [held == SAMPLES[0] for held in sightings[0].seen[:2]] == [True, False]
        if starts_recursion and most > len(DIRECTIONS):
            return None
        if fewest and most <= len(DIRECTIONS) and len({len(sighting.seen) for sighting in sightings}) == 1:
            made = sum(births[position_of(board)] for board in results[0]) / len(results[0])
            ranked.append(((starts_recursion, most, made, -len(ranked)), watchpoint, sightings))
    if not ranked:
        return None
    _, (sites, _), best = max(ranked)
    variables = (watchpoint[1] for _, watchpoint, seen in ranked if (watchpoint[0], seen) == (sites, best))
    return sites, tuple(variables), best


def _repeats(evaluator: Evaluator) -> dict[int, tuple[int, ...]]:
    """For a site whose statement stands in its block once for each direction, the sites of all four."""
    alike = defaultdict[tuple[Node | None, str, str], list[int]](list)
    for number, (node, when) in enumerate(evaluator.instrumentation.sites):
        alike[node.parent, text_of(node), when].append(number)
    groups = (tuple(group) for group in alike.values() if len(group) == len(DIRECTIONS))
    return {number: group for group in groups for number in group}


def _streams(
    board: FrozenBoard, observation: Observation, repeats: dict[int, tuple[int, ...]]
) -> dict[Watchpoint, list[FrozenBoard]]:
    streams = defaultdict[Watchpoint, list[FrozenBoard]](list)
    for record in observation.trace.records:
        for variable, held in held_boards(record.content, len(board)).items():
            streams[(record.site,), variable].append(held)
            if record.site in repeats:
                streams[repeats[record.site], variable].append(held)
    return streams


def _results(sighting: Sighting) -> set[FrozenBoard]:
    start = position_of(sighting.board)
    return {
        held
        for held in set(sighting.seen)
        if position_of(held) != start and holds_tiles(held, sighting.board)
    }


def births_in(observation: Observation, side: int) -> dict[FrozenBoard, int]:
    """By position, the number of the record in which it was first held."""
    births: dict[FrozenBoard, int] = {}
    for time, record in enumerate(observation.trace.records):
        for held in held_boards(record.content, side).values():
            births.setdefault(position_of(held), time)
    return births
