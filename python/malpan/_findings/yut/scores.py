"""Rebuilds the search of a dice yut program from the numbers that it passes down its recursion.

Positions are stored in too many ways to read, but the score is a plain integer, and its steps are the points
of the squares landed on. A number counts as the score if it begins with the points of the first die, falls
again
as the search backs up, which the best score so far never does, and its highest value is the program's answer
or the right one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ..._solve.functions import solve_yut
from ..._solve.games import GameYut
from ..._trace.trace import Function, Record, Site, Trace
from .position import Position

_FIRST_CALLS = 40
"""The first die is played within this many."""


@dataclass(slots=True)
class Play:
    """All the calls that share one sequence of scores."""

    line: int = 0
    """That of the first such call."""
    next: dict[int, Play] = field(default_factory=dict)
    """By the new score."""

    def reaching(self, wanted: int, scores: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
        for score, play in self.next.items():
            yield from [(*scores, score)] if score == wanted else play.reaching(wanted, (*scores, score))

    def after(self, scores: tuple[int, ...]) -> Play:
        return self.next[scores[0]].after(scores[1:]) if scores else self

    def height(self) -> int:
        return max((1 + play.height() for play in self.next.values()), default=0)


@dataclass
class Search:
    start: Position
    function: Function
    calls: list[Site]
    """The statements in which it calls itself."""
    plays: Play
    highest: int

    @cached_property
    def best(self) -> GameYut:
        return solve_yut(self.start.dice, pieces=self.start.pieces)


class _Call(NamedTuple):
    depth: int
    line: int
    score: int


def searches(trace: Trace, start: Position, answer: int) -> Iterator[Search]:
    """One for each number that behaves like the score."""
    numbers, entries = trace.numbers(), defaultdict[int, list[Record]](list)
    for record in trace.records():
        entries[record.site].append(record)
    first_points = start.options()[0].points
    wanted = {answer, solve_yut(start.dice, pieces=start.pieces).score}
    for site, records in entries.items():
        function = trace.sites[site].function
        recursive = [own for own in trace.sites if own.function == function and function.name in own.calls]
        # The first number of a record is the line of the call.
        for column in range(1, records[-1].end - records[-1].start):
            early = (numbers[record.start + column] for record in records[:_FIRST_CALLS])
            if next(filter(None, early), 0) != first_points:
                continue
            scores = [numbers[record.start + column] for record in records]
            if max(scores) in wanted and any(one > other for one, other in pairwise(scores)):
                calls = (
                    _Call(r.depth, numbers[r.start], score) for r, score in zip(records, scores, strict=True)
                )
                yield Search(start, function, recursive, _tree(calls), max(scores))


def _tree(calls: Iterator[_Call]) -> Play:
    root = Play()
    stack = [(0, root)]
    for depth, line, score in calls:
        while stack[-1][0] >= depth:
            stack.pop()
        play = stack[-1][1]
        if score or play is not root:  # The first calls come before the first move.
            play = play.next.get(score) or play.next.setdefault(score, Play(line))
        stack.append((depth, play))
    return root
