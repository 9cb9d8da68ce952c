"""Finds the mutants that do best on a paper, without running each on all of it."""

import time
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ..._mutation.mutant import VALUE, Mutant, Patch
from ..._source.code import TABLES, Code, integer_of
from ..._source.syntax import ancestors
from ..._trials.trials import HasTime
from ..moves.bench import Bench, Paper, Score

_BATCH = 120
_SMALLEST_BATCH = 8
_FIRST_WORK = 2_000_000
"""The blocks that the first batch may enter, before its pace is known."""
_SECONDS_A_BATCH = 1
_SECOND_ROUND = 32
_SECOND_TESTS = 4
_FINALISTS = 6
_CLOSE_BEHIND = 0.6
_MOST_MISPRINTS = 200
_MOST_SUSPECT_NUMBERS = 4
_HIGHEST_VALUE = 41


class Entry(NamedTuple):
    mutant: Mutant
    paper: Paper
    """How it did, on the tests in the order of the paper that it was set."""
    help: float
    """The share of the wrong behaviour that it removes."""

    @property
    def rank(self) -> tuple[float, int, int, int]:
        return -round(self.help, 6), self.paper.turned_boards, self.mutant.oddness, len(self.mutant.patches)


class Race:
    def __init__(self, bench: Bench, code: Code, paper: Paper, applied: Sequence[Patch]) -> None:
        """The `paper` is that of the program with the `applied` patches."""
        self._bench, self._code, self._paper, self._applied = bench, code, paper, tuple(applied)
        self._scores: dict[tuple[Mutant, int], Score] = {}

    def winners(self, mutants: Sequence[Mutant], heat: int, has_time: HasTime) -> Iterator[Entry]:
        """Those that pass the whole paper, as they are found. The plainest run first, so the rest of the race
        may not be needed."""
        for batch in self._batches(mutants, heat, has_time):
            for tests, most in zip(self._rounds(heat), (_SECOND_ROUND, _FINALISTS, _FINALISTS), strict=True):
                passing = [entry for entry in self._ranked(batch, tests) if entry.help == 1][:most]
                batch = [entry.mutant for entry in passing]
            yield from passing

    def run(self, mutants: Sequence[Mutant], heat: int, has_time: HasTime) -> list[Entry]:
        """The best first. Only those that do better on the test numbered `heat` go on."""
        for _ in self._batches(mutants, heat, has_time):
            pass
        ran = [own for own in (*self._misprints(mutants, heat), *mutants) if (own, heat) in self._scores]
        self._run(valued := self._other_values(ran, heat), [heat])
        before = self._paper.scores[heat].wrongness
        better = [own for own in (*ran, *valued) if self._scores[own, heat].wrongness < before]
        first, few, everything = self._rounds(heat)
        semifinal = _leaders(self._ranked(better, first), _SECOND_ROUND)
        final = _leaders(self._ranked(semifinal, few), _FINALISTS)
        return [entry for entry in self._ranked(final, everything) if entry.help > 0]

    def _rounds(self, heat: int) -> tuple[list[int], list[int], list[int]]:
        everything = list(range(len(self._paper.tests)))
        return [heat], [heat, *(own for own in everything if own != heat)][:_SECOND_TESTS], everything

    def _batches(self, mutants: Sequence[Mutant], heat: int, has_time: HasTime) -> Iterator[list[Mutant]]:
        """Runs those that have not yet run on this test, for as long as there is time."""
        before = self._paper.scores[heat]
        waiting = [
            own
            for own in (*self._misprints(mutants, heat), *mutants)
            if (own, heat) not in self._scores and self._is_reached(own, before)
        ]
        size = _FIRST_WORK // (1 + before.observation.work)
        while waiting and (not self._scores or has_time()):
            size, began = min(max(size, _SMALLEST_BATCH), _BATCH), time.monotonic()
            batch, waiting = waiting[:size], waiting[size:]
            self._run(batch, [heat])
            size = int(size * _SECONDS_A_BATCH / (time.monotonic() - began + 0.01))
            yield batch

    def _is_reached(self, mutant: Mutant, score: Score) -> bool:
        counts, units = score.observation.trace.counts, self._bench.harness.copy.unit_numbers
        statements = (self._code.statement_of(patch.host) for patch in mutant.patches)
        blocks = [self._code.block_of[own] if own else None for own in statements]
        return not counts or any(
            block is None or block.parent is None or counts[units[block]] for block in blocks
        )

    def _run(self, mutants: Sequence[Mutant], tests: Sequence[int]) -> None:
        keys = [(mutant, test) for mutant in mutants for test in tests if (mutant, test) not in self._scores]
        runs = [(self._paper.tests[test], (*self._applied, *mutant.patches)) for mutant, test in keys]
        self._scores |= zip(keys, self._bench.scores(runs), strict=True)

    def _ranked(self, mutants: Sequence[Mutant], tests: Sequence[int]) -> list[Entry]:
        self._run(mutants, tests)
        before = sum(self._paper.scores[test].wrongness for test in tests)
        chosen = [self._paper.tests[test] for test in tests]
        papers = (Paper(chosen, [self._scores[mutant, test] for test in tests]) for mutant in mutants)
        entries = (
            Entry(own, paper, 1 - paper.wrongness / before)
            for own, paper in zip(mutants, papers, strict=True)
        )
        return sorted(entries, key=lambda entry: entry.rank)

    def _misprints(self, mutants: Sequence[Mutant], heat: int) -> list[Mutant]:
        """The right points in place of each number that the program was seen to score instead."""
        bench, trace = self._bench, self._paper.scores[heat].observation.trace
        pairs = sorted(bench.referee.misprints(self._paper.tests[heat], trace, bench.sites))
        numbers = dict.fromkeys(own.patches[0].switch for own in mutants if own.operator == "number")
        return [
            Mutant("number", 1, (patch._replace(value=right),))
            for patch in numbers
            for wrong, right in pairs
            if integer_of(patch.host) == wrong
        ][:_MOST_MISPRINTS]

    def _other_values(self, ran: list[Mutant], heat: int) -> list[Mutant]:
        """For the entries of tables that matter here, one less. For those that matter only to what the
        program gets wrong anyway, every small value."""
        before = self._paper.scores[heat]
        losses: dict[Patch, int] = {}
        for mutant in ran if self._paper.tests[heat].size.is_yut else ():
            score, patch = self._scores[mutant, heat], mutant.patches[0]
            if patch.parts == (VALUE,) and _is_in_table(patch) and score.observation != before.observation:
                has_answered = score.observation.ending == "answered"
                losses.setdefault(
                    patch.switch, score.tally.missing - before.tally.missing if has_answered else 1
                )
        suspects = [own for own in losses if losses[own] <= 0] if before.tally.missing else []
        changes = [(patch, (integer_of(patch.host) or 0) - 1) for patch in losses]
        changes += product(suspects[:_MOST_SUSPECT_NUMBERS], range(_HIGHEST_VALUE + 1))
        return [
            Mutant("number", 3, (patch._replace(value=value),)) for patch, value in dict.fromkeys(changes)
        ]


def _leaders(entries: list[Entry], most: int) -> list[Mutant]:
    return [entry.mutant for entry in entries[:most] if entry.help >= _CLOSE_BEHIND * entries[0].help]


def _is_in_table(patch: Patch) -> bool:
    return any(outer.type in TABLES for outer in ancestors(patch.host))
