"""The move test for 2048: the boards that a variable holds, against those that legal moves give."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from random import Random

from ..._instrument.harness import Harness, Job
from ..._instrument.trace import Focus, Layout, Trace
from ..._solve.functions import max_tile
from ..._values.types import FrozenBoard
from ..moves.referee import Referee, Size, Tally, Test
from .boards import DIRECTIONS, held_boards, position_of, slid, transposed

_CASES = 16
_MOST_HINTS = 8
_MOST_SITES = 6
_LINES_APART = 8
_LONGEST_TESTED = 5
"""Moves. Beyond that, the legal boards are too many to list."""
_LARGEST_PLAYED_OUT = 5
_TELLTALE = ((2, 4, 8), (0, 16, 0), (32, 0, 64))
"""No way of holding it looks like another."""
_FUEL_TO_READ = 400


class TilesReferee(Referee[FrozenBoard]):
    """A *position* is a board together with its images, since programs turn and mirror theirs."""

    def __init__(self, moves: int) -> None:
        self.whole, self.shortest = Size(moves), Size(min(2, moves))
        self.position = cache(position_of)
        self._children = cache(lambda board: {self.position(slid(board, way)) for way in DIRECTIONS})
        self._within = cache(self._reachable)
        self._upright = cache(self._reachable_upright)

    def _reachable(self, board: FrozenBoard, moves: int) -> frozenset[FrozenBoard]:
        if moves == 0:
            return frozenset([self.position(board)])
        earlier = self._within(board, moves - 1)
        return earlier.union(*map(self._children, earlier))

    def _reachable_upright(self, board: FrozenBoard) -> frozenset[FrozenBoard]:
        firsts = [slid(board, way) for way in DIRECTIONS]
        return frozenset([*firsts, *(slid(first, way) for first in firsts for way in DIRECTIONS)])

    def sizes(self, cuts_length: bool, cuts_pieces: bool) -> list[Size]:
        lengths = (2, 3, _LONGEST_TESTED) if cuts_length else ()
        whole = [self.whole] if self.whole.length <= _LONGEST_TESTED else []
        return [*(Size(length) for length in lengths if length < self.whole.length), *whole]

    def cases(self, size: Size, random: Random, hints: Sequence[FrozenBoard]) -> list[FrozenBoard]:
        known = sorted(hints, key=len)
        if size.length >= _LONGEST_TESTED:
            small = [board for board in known if len(board) <= _LARGEST_PLAYED_OUT]
            return [*(_lively_board(side, random) for side in (3, 2, 3, 4)), *small[: _MOST_HINTS // 2]]
        # A fault that needs a large board shows in its first moves too.
        known = [board for board in known if size <= self.shortest or len(board) <= _LARGEST_PLAYED_OUT]
        made = [_lively_board((4, 3, 4, 5)[number % 4], random) for number in range(_CASES)]
        return [*made, *known[:_MOST_HINTS]]

    def answers(self, test: Test[FrozenBoard]) -> tuple[int, ...]:
        return (max_tile(test.case, test.size.length),)

    def usual_work(self, test: Test[FrozenBoard]) -> int:
        return test.size.plays * test.size.length * (10 + 5 * len(test.case) ** 2)

    def wide_focus(self, harness: Harness) -> Focus:
        """The layout is the one in which the program is seen to hold its input."""
        focuses = [Focus(range(len(harness.sites)), len(_TELLTALE), layout) for layout in Layout]
        observed = harness.run([Job(_TELLTALE, _FUEL_TO_READ, focus=focus) for focus in focuses])
        showing = [
            focus
            for focus, observation in zip(focuses, observed, strict=True)
            for record in observation.trace.records
            if {_TELLTALE, transposed(_TELLTALE)} & set(held_boards(record.content, focus.side).values())
        ]
        # A flat list may be only the input as it was read, and a program that pads also reads into rows.
        return max(showing, key=lambda focus: (showing.count(focus), focus.layout), default=Focus())

    def focus_on(self, focus: Focus, case: FrozenBoard) -> Focus:
        return focus._replace(side=len(case))

    def _streams(self, test: Test[FrozenBoard], trace: Trace) -> dict[tuple[int, int], set[FrozenBoard]]:
        """By site and variable, the positions that it held."""
        streams = defaultdict[tuple[int, int], set[FrozenBoard]](set)
        for record in trace.records:
            for variable, board in held_boards(record.content, len(test.case)).items():
                streams[record.site, variable].add(self.position(board))
        return streams

    def _compare(self, test: Test[FrozenBoard], held: set[FrozenBoard]) -> Tally:
        """Right programs play on past their last move, so any board that legal moves lead to is let pass."""
        start, due = self.position(test.case), self._within(test.case, test.size.length)
        unexplained = held - due
        newly = unexplained & self._within(test.case, test.size.length + 1) if unexplained else set()
        while newly:
            unexplained -= newly
            newly = unexplained & set(chain.from_iterable(map(self._children, newly)))
        return Tally(len(unexplained), len(due - held - {start}), len(due) - 1)

    def illegal(self, test: Test[FrozenBoard], trace: Trace) -> set[object]:
        held = set[FrozenBoard]().union(*self._streams(test, trace).values())
        return {*held - self._within(test.case, test.size.length + 1)}

    def telling_sites(self, observed: Sequence[tuple[Test[FrozenBoard], Trace]]) -> list[int]:
        merits = defaultdict[tuple[int, int], float](float)
        for test, trace in observed:
            for stream, held in self._streams(test, trace).items():
                tally = self._compare(test, held)
                # Where every move is wrong, the number of boards still tells a finished move from a half-made
                # one.
                likeness = min(len(held), tally.legal + 1) / max(len(held), tally.legal + 1)
                merits[stream] += 1 - tally.error + likeness / 10 if len(held) > 1 else 0
        best_first = sorted(
            (stream for stream in merits if merits[stream]), key=lambda stream: -merits[stream]
        )
        sites = list(dict.fromkeys(site for site, _ in best_first))
        # A repair may bring boards to a site that sees few now, so the choice is spread over the source.
        spread = {observed[0][1].sites[site].lines.first // _LINES_APART: site for site in reversed(sites)}
        return [site for site in sites if site in sites[:2] or site in spread.values()][:_MOST_SITES]

    def tally(self, test: Test[FrozenBoard], trace: Trace, sites: Sequence[int]) -> Tally:
        streams = [held for (site, _), held in self._streams(test, trace).items() if site in sites]
        tallies = (self._compare(test, held) for held in streams or [set()])
        held = {
            board
            for record in trace.records
            for board in held_boards(record.content, len(test.case)).values()
        }
        best = min(tallies, key=lambda tally: (tally.error, -tally.illegal))
        # A site may be passed by the moves of only some directions.
        missing = self._compare(test, set[FrozenBoard]().union(*streams)).missing
        return best._replace(missing=missing, doubtful=len(self._upright(test.case) - held))


def _lively_board(side: int, random: Random) -> FrozenBoard:
    """It has gaps and few kinds of tile, so that every move slides and merges."""
    unit = random.choice((2, 2, 2, 16, 64, 128))
    cells = (0, 0, unit, unit, unit, 2 * unit, 2 * unit, 4 * unit, 8 * unit)
    rows = [[random.choice(cells) for _ in range(side)] for _ in range(side)]
    rows[random.randrange(side)][random.randrange(side)] = unit
    return tuple(map(tuple, rows))
