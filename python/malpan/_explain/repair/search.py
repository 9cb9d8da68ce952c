"""Finds the few mutants under which the tests of one fault pass, without running each on all of them.

Each mutant runs on one failing test. Those that pass it go through rounds of successive halving, on ever more
tests.
"""

import logging
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from ..._instrument.evaluator import Evaluator
from ..._mutation.mutant import Mutant, Patch, patches_of
from ..._puzzles.examiner import Fault, Test

_log = logging.getLogger("malpan")
_MOST_KINDS = 3
"""Of edit, for one fault. More is a rewriting."""
_MOST_EDITS = 8
"""Two, in each of four directions."""
_BATCH = 128
"""The cheapest mutants run first, and a winner among them spares the rest."""
_BATCH_WORK = 512
"""In short runs: a batch of long tests is smaller, so that it does not overdraw the allowance."""
_ROUNDS = ((2, 16), (8, 5))
"""For each: how many failing tests it has, and as many passing ones, and how many mutants go on."""
_FINALISTS = 3
"""Each is run on every test."""


class Search:
    def __init__(self, evaluator: Evaluator, fault: Fault, passing: Sequence[Test], allowance: float) -> None:
        """The `allowance` is in short runs."""
        self._evaluator, self._fault, self._tests = evaluator, fault, [*fault.failing, *passing]
        self._end = evaluator.spent + allowance
        self._chosen: list[Mutant] = []

    def edits(self, refused: Collection[Mutant]) -> list[Mutant]:
        """One mutant if one will do. Else a few, each the best after those before it. Else none."""
        pool: list[Mutant] = []
        for batch in self._fault.mutants():
            pool += (batch := [mutant for mutant in batch if mutant not in refused])
            if (best := self._best(batch, self._fault.failing)) and not self._failing([best]):
                return [best]
        pool, failing = self._evaluator.load(pool, self._tests[0].job.patches), list(self._fault.failing)
        while len(self._chosen) < _MOST_EDITS and (best := self._best(self._likeliest(pool), failing)):
            self._chosen.append(best)
            if not (failing := self._failing(self._chosen)):
                return self._needed()
        return []

    def _likeliest(self, pool: Sequence[Mutant]) -> list[Mutant]:
        """An edit that has helped in one place is often needed in the others that are like it."""
        kinds = {mutant.operator for mutant in self._chosen}
        free = (mutant for mutant in pool if not any(map(mutant.clashes, self._chosen)))
        allowed = (mutant for mutant in free if mutant.operator in kinds or len(kinds) < _MOST_KINDS)
        return sorted(allowed, key=lambda mutant: mutant.operator not in kinds)

    def _needed(self) -> list[Mutant]:
        """A later edit may have made an earlier one needless."""
        needed = self._chosen
        for mutant in self._chosen[:-1]:
            rest = [other for other in needed if other != mutant]
            if all(self._passes(rest, test) for test in self._fault.failing) and not self._failing(rest):
                needed = rest
        return needed

    def _passes(self, mutants: Sequence[Mutant], test: Test) -> bool:
        return test.accepts(self._evaluator.run_one(test.job.patched(patches_of(mutants))))

    def _failing(self, mutants: Sequence[Mutant]) -> list[Test]:
        observed = self._evaluator.run([test.job.patched(patches_of(mutants)) for test in self._tests])
        return [
            test
            for test, observation in zip(self._tests, observed, strict=True)
            if not test.accepts(observation)
        ]

    def _scores(self, mutants: Sequence[Mutant], tests: Sequence[Test]) -> dict[Mutant, int]:
        """How many of these tests each passes, beside the chosen ones."""
        jobs = [test.job.patched(patches_of([*self._chosen, mutant])) for mutant in mutants for test in tests]
        observed = iter(self._evaluator.run(jobs))
        return {mutant: sum(test.accepts(next(observed)) for test in tests) for mutant in mutants}

    def _best(self, mutants: Sequence[Mutant], failing: Sequence[Test]) -> Mutant | None:
        """The first that mends a whole group of tests, or else the one that leaves fewest failing."""
        group = [test for test in failing if test.group == failing[0].group]
        known = set(map(id, failing))
        passing = [test for test in self._tests if id(test) not in known]
        leaders: dict[Mutant, float] = {}
        # The first test may show two faults at once, and the smallest only one.
        for test in (group[0], min(reversed(group), key=lambda test: len(test.job.case))):
            for batch in self._batches(mutants, test):
                shares = self._halved(
                    [m for m, score in self._scores(batch, [test]).items() if score], group, passing
                )
                for mutant in islice((mutant for mutant in shares if shares[mutant] == 1), _FINALISTS):
                    left = self._failing([*self._chosen, mutant])
                    if all(id(other) in known and other.group != test.group for other in left):
                        return self._logged(mutant, len(failing), len(left))
                leaders |= shares
            if leaders:
                break
        finalists = sorted(leaders, key=lambda mutant: -leaders[mutant])[:_FINALISTS]
        counts = {mutant: len(self._failing([*self._chosen, mutant])) for mutant in finalists}
        best = min(counts, key=counts.__getitem__, default=None)
        return (
            self._logged(best, len(failing), counts[best]) if best and counts[best] < len(failing) else None
        )

    def _batches(self, mutants: Sequence[Mutant], test: Test) -> Iterator[list[Mutant]]:
        """Of those in code that the test runs, for as long as the allowance lasts."""
        evaluator, code = self._evaluator, self._evaluator.code
        usual = evaluator.run_one(test.job.patched(patches_of(self._chosen)))
        unreached = (
            set(code.blocks[1 if code.blocks[0].parent is None else 0 :]) - evaluator.entered(usual).keys()
            if usual.work
            else set()
        )

        def is_reached(patch: Patch) -> bool:
            statement = code.statement_of(patch.host)
            return statement is None or code.block_of[statement] not in unreached

        reached = (mutant for mutant in mutants if any(map(is_reached, mutant.patches)))
        size = max(1, min(_BATCH, _BATCH_WORK * evaluator.short_run // (1 + usual.work)))
        while evaluator.spent < self._end and (batch := list(islice(reached, size))):
            yield batch

    def _halved(
        self, mutants: list[Mutant], failing: Sequence[Test], passing: Sequence[Test]
    ) -> dict[Mutant, float]:
        """Those that get through the rounds, best first, each with its share of the last round's tests."""
        shares: dict[Mutant, float] = {}
        for count, kept in _ROUNDS:
            tests = [*_spread(failing, count), *_spread(passing, count)]
            scores = self._scores(mutants, tests)
            mutants = sorted(mutants, key=lambda mutant: -scores[mutant])[:kept]
            shares = {mutant: scores[mutant] / len(tests) for mutant in mutants}
        return shares

    def _logged(self, mutant: Mutant, before: int, after: int) -> Mutant:
        lines = sorted({patch.lines.first for patch in mutant.patches})
        _log.debug("%s at line %s led: %d tests failed, and now %d", mutant.operator, lines, before, after)
        return mutant


def _spread(tests: Sequence[Test], count: int) -> Sequence[Test]:
    """So many, evenly spaced."""
    return tests[len(tests) // count // 2 :: max(1, len(tests) // count)][:count]
