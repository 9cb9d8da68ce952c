"""Finds, by trial, which of a program's numbers to lower so that it plays a shorter game."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from ..._instrument.bounds import Limit
from ..._instrument.harness import Harness, Job, Observation
from ..._instrument.trace import Focus
from .referee import Referee, Size, Test

_SAMPLES = 3
_MOST_TRIED = 24
_SPARE_FUEL = 8
_DIRECTIONS = 4
_COST_OF_DOUBLING = 0.06
"""Of two cutters that are about as wrong, the one that leaves twice the work has overlooked a limit."""
_SAVING = 3
"""A limit that ends the search saves at least this factor of work."""


class Cutter(NamedTuple):
    """The limits that count a program's moves or dice, and those that count its pieces."""

    whole: Size
    of_length: tuple[Limit, ...] = ()
    of_pieces: tuple[Limit, ...] = ()

    def cut(self, size: Size) -> dict[Limit, int]:
        fewer = self.whole.length - size.length
        # Each move less takes two bits from the number of plays.
        amounts = {limit: 2 * fewer if limit.counts_plays else fewer for limit in self.of_length}
        return amounts | dict.fromkeys(self.of_pieces, self.whole.pieces - size.pieces)


class _Result(NamedTuple):
    wrongness: float
    work: int
    cutter: Cutter
    sites: list[int]

    @property
    def rank(self) -> tuple[float, int]:
        cost = self.wrongness + _SAMPLES * _COST_OF_DOUBLING * math.log2(1 + self.work)
        return round(cost, 1), len(self.cutter.of_length)


class Cutting:
    def __init__(
        self, harness: Harness, referee: Referee[Any], limits: Sequence[Limit], focus: Focus
    ) -> None:
        self._harness, self._referee, self._limits, self._focus = harness, referee, limits, focus
        self._cases = referee.cases(referee.shortest, Random(0), [])[:_SAMPLES]

    def find(self) -> tuple[Cutter, list[int]]:
        """The cutter under which the program is least wrong, and the sites that then show its moves."""
        whole, short = self._referee.whole, self._referee.shortest
        uncut = Cutter(whole)
        candidates = [
            own
            for own in self._limits
            if not own.branches and (own.counts_plays or own.is_near(whole.length))
        ]
        candidates = [own for own in candidates if own.rounds != _DIRECTIONS or whole.length == _DIRECTIONS]
        singles = [Cutter(whole, (limit,)) for limit in candidates[:_MOST_TRIED]]
        enders = [own.of_length[0] for own in self._saving(uncut, singles, short)] if short != whole else []
        # In 2048, the length of a list is far more often that of a row than that of the play.
        candidates = [own for own in candidates if own.value or whole.is_yut or own in enders]
        cutters = [Cutter(whole, own) for own in _combinations(enders, candidates)]
        if len(enders) > 1 or any(own.ends_loop for own in candidates if own not in enders):
            cutters = self._complete(cutters)
        elif whole.is_yut:
            cutters = cutters[:1]
        best = self._best(cutters, short)
        if best is None:
            return uncut, self._uncut_sites()
        return self._with_fewer_pieces(best) or best.cutter, best.sites

    def _job(self, cutter: Cutter, test: Test[Any], focus: Focus) -> Job:
        fuel = _SPARE_FUEL * self._referee.usual_work(test)
        return Job(test.case, fuel, cutter.cut(test.size), focus=self._referee.focus_on(focus, test.case))

    def _saving(self, base: Cutter, cutters: list[Cutter], size: Size) -> list[Cutter]:
        test = Test(self._cases[0], size)
        jobs = [self._job(cutter, test, Focus()) for cutter in cutters]
        plain = self._job(base, Test(test.case, self._referee.shortest), Focus())
        usual, *observed = self._harness.run([plain, *jobs])
        return [
            cutter
            for cutter, own in zip(cutters, observed, strict=True)
            if own.ending != "spent" and (usual.ending == "spent" or _SAVING * own.work <= usual.work)
        ]

    def _best(self, cutters: list[Cutter], size: Size) -> _Result | None:
        tests = [Test(case, size) for case in self._cases]
        # Looking everywhere is dear, so the cutters that crash the program or change nothing go first.
        quick = self._harness.run([self._job(cutter, tests[0], Focus()) for cutter in cutters])
        distinct: dict[tuple[int, ...], Cutter] = {}
        for cutter, own in zip(cutters, quick, strict=True):
            if own.ending == "answered":
                distinct.setdefault(tuple(own.trace.counts), cutter)
        cutters = list(distinct.values())[:_MOST_TRIED]
        observed = iter(
            self._harness.run([self._job(own, test, self._focus) for own in cutters for test in tests])
        )
        results = [self._result(cutter, tests, [next(observed) for _ in tests]) for cutter in cutters]
        return min(results, key=lambda result: result.rank, default=None)

    def _result(self, cutter: Cutter, tests: list[Test[Any]], observed: list[Observation]) -> _Result:
        referee, pairs = self._referee, list(zip(tests, observed, strict=True))
        sites = referee.telling_sites([(test, own.trace) for test, own in pairs])
        errors = sum(referee.tally(test, own.trace, sites).error for test, own in pairs)
        wrong_answers = sum(own.answer not in [*map(str, referee.answers(test))] for test, own in pairs)
        return _Result(errors + wrong_answers / 4, sum(own.work for own in observed), cutter, sites)

    def _complete(self, cutters: list[Cutter]) -> list[Cutter]:
        """Those with the fewest limits under which the program ignores the rest of its input, if it has a
        rest."""
        test = Test(self._cases[0], self._referee.shortest)
        if (other := self._referee.with_other_rest(test)) is None:
            return cutters
        for count in sorted({len(cutter.of_length) for cutter in cutters}):
            own = [cutter for cutter in cutters if len(cutter.of_length) == count][:_MOST_TRIED]
            observed = self._harness.run(
                [self._job(cutter, case, Focus()) for cutter in own for case in (test, other)]
            )
            pairs = zip(own, observed[::2], observed[1::2], strict=True)
            if found := [
                cutter for cutter, one, another in pairs if one == another and one.ending == "answered"
            ]:
                return found
        return []

    def _with_fewer_pieces(self, found: _Result) -> Cutter | None:
        """A cut of the pieces must only leave plays out."""
        whole, size = self._referee.whole, self._referee.shortest._replace(pieces=2)
        if whole.pieces <= size.pieces:
            return None
        candidates = [own for own in self._limits if own.ends_loop and own.is_near(whole.pieces)]
        singles = [
            found.cutter._replace(of_pieces=(own,)) for own in candidates if own not in found.cutter.of_length
        ]
        best = self._best(self._saving(found.cutter, singles[:_MOST_TRIED], size), size)
        if best is None:
            return None
        test, focus = Test(self._cases[0], size), self._focus._replace(sites=found.sites)
        jobs = [
            self._job(best.cutter, test, focus),
            self._job(found.cutter, test._replace(size=self._referee.shortest), focus),
        ]
        fewer, usual = ({record.content for record in own.trace.records} for own in self._harness.run(jobs))
        return best.cutter if fewer <= usual and best.wrongness <= found.wrongness + _SAMPLES / 6 else None

    def _uncut_sites(self) -> list[int]:
        """The start of a whole search must do."""
        tests = [Test(case, self._referee.shortest) for case in self._cases]
        cutter = Cutter(self._referee.shortest)
        observed = self._harness.run([self._job(cutter, test, self._focus) for test in tests])
        return self._referee.telling_sites(
            [(test, own.trace) for test, own in zip(tests, observed, strict=True)]
        )


def _combinations(enders: list[Limit], others: list[Limit]) -> Iterator[tuple[Limit, ...]]:
    """A program that lists its plays first has a second limit where it plays them, and may have more."""
    yield from ((ender,) for ender in enders)
    yield from ((ender, other) for ender in enders for other in others if other != ender)
    for value in dict.fromkeys(limit.value for limit in others):
        alike = [limit for limit in others if limit.value == value]
        yield tuple(alike)
        yield from (
            tuple({ender: None} | dict.fromkeys(own for own in alike if own.ends_loop)) for ender in enders
        )
    yield from combinations(enders, 3)
