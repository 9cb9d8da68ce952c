"""Finds the few mutants under which the tests of one fault pass, without running each on all of them.

Each mutant runs on one failing test, and those that pass it run until a test refutes them. If all are,
successive halving finds the one that helps most, and the search goes on from that.
"""

import logging
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from ..._instrument.evaluator import Evaluator
from ..._instrument.job import Job, Observation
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
_SAMPLE = 16
"""Tests that run together. A wrong mutant mostly fails one of the first sample."""
_ROUNDS = ((2, 16), (8, 3))
"""For each: how many failing tests it has, and as many passing ones, and how many mutants go on."""


class _Overdrawn(Exception):
    pass


class MutantSearch:
    def __init__(self, evaluator: Evaluator, fault: Fault, passing: Sequence[Test], allowance: float) -> None:
        """The `allowance` is in short runs."""
        self._evaluator, self._fault, self._tests = evaluator, fault, [*fault.failing, *passing]
        # No mutant is begun after the first end. Those that look good may take as much again.
        self._end, self._last_end = evaluator.spent + allowance, evaluator.spent + 2 * allowance
        self._chosen: list[Mutant] = []

    def edits(self, refused: Collection[Mutant]) -> list[Mutant]:
        """Finds the mutants that mend the fault.

        One mutant if one will do. Else a few, each the best after those before it. Else none.
        """
        try:
            found = self._edits(refused)
        except _Overdrawn:
            return []
        # The credit is not theirs if this copy passes without them.
        test = self._fault.failing[0]
        return found if found and not test.accepts(self._evaluator.run_again(test.job)) else []

    def _run(self, jobs: Sequence[Job]) -> list[Observation]:
        if self._evaluator.spent > self._last_end:
            raise _Overdrawn
        return self._evaluator.run(jobs)

    def _edits(self, refused: Collection[Mutant]) -> list[Mutant]:
        pool: list[Mutant] = []
        for batch in self._fault.mutants():
            pool += (batch := [mutant for mutant in batch if mutant not in refused])
            if (best := self._best(batch, self._fault.failing, may_be_partial=False)) and not self._failing(
                [best]
            ):
                return [best]
        pool, failing = self._evaluator.load(pool, self._tests[0].job.patches), list(self._fault.failing)
        while len(self._chosen) < _MOST_EDITS and (best := self._best(self._likeliest(pool), failing)):
            self._chosen.append(best)
            if not (failing := self._failing(self._chosen)):
                return self._needed()
        return []

    def _likeliest(self, pool: Sequence[Mutant]) -> list[Mutant]:
        """Orders the mutants that may still be chosen.

        An edit that has helped in one place is often needed in the others that are like it.
        """
        kinds = {mutant.operator for mutant in self._chosen}
        free = (mutant for mutant in pool if not any(map(mutant.clashes, self._chosen)))
        allowed = (mutant for mutant in free if mutant.operator in kinds or len(kinds) < _MOST_KINDS)
        return sorted(allowed, key=lambda mutant: mutant.operator not in kinds)

    def _needed(self) -> list[Mutant]:
        """Drops the chosen mutants without which the tests pass too.

        A later edit may have made an earlier one needless.
        """
        needed = self._chosen
        for mutant in self._chosen[:-1]:
            rest = [other for other in needed if other != mutant]
            if all(self._passes(rest, test) for test in self._fault.failing) and not self._failing(rest):
                needed = rest
        return needed

    def _passes(self, mutants: Sequence[Mutant], test: Test) -> bool:
        return test.accepts(self._evaluator.run_one(test.job.patched(patches_of(mutants))))

    def _failing(self, mutants: Sequence[Mutant], tests: Sequence[Test] = ()) -> list[Test]:
        """The tests that fail with these mutants: of those given, or else of all."""
        tests = tests or self._tests
        observed = self._run([test.job.patched(patches_of(mutants)) for test in tests])
        return [test for test, seen in zip(tests, observed, strict=True) if not test.accepts(seen)]

    def _scores(self, mutants: Sequence[Mutant], tests: Sequence[Test]) -> dict[Mutant, int]:
        """How many of these tests each passes, beside the chosen ones."""
        jobs = [test.job.patched(patches_of([*self._chosen, mutant])) for mutant in mutants for test in tests]
        observed = iter(self._run(jobs))
        return {mutant: sum(test.accepts(next(observed)) for test in tests) for mutant in mutants}

    def _best(
        self, mutants: Sequence[Mutant], failing: Sequence[Test], may_be_partial: bool = True
    ) -> Mutant | None:
        """The first that mends a whole group of tests, or else the best that leaves fewer failing."""
        group = [test for test in failing if test.group == failing[0].group]
        known = set(map(id, failing))
        passing = [test for test in self._tests if id(test) not in known]
        helpful: list[Mutant] = []
        # The first test may show two faults at once, and the smallest only one.
        for test in (group[0], min(reversed(group), key=lambda test: len(test.job.case))):
            for batch in self._batches(mutants, test):
                helpful += (passed := self._passing(batch, test))
                if winner := self._first_to_pass(passed, [*group, *passing]):
                    return self._logged(winner, len(failing), len(failing) - len(group))
                # The like of a chosen edit comes first, and the rest of the allowance is for its other likes.
                if self._chosen and {one.operator for one in helpful} & {
                    one.operator for one in self._chosen
                }:
                    break
            if helpful:
                break
        for mutant in self._halved(helpful, group, passing) if may_be_partial else ():
            if (left := len(self._failing([*self._chosen, mutant]))) < len(failing):
                return self._logged(mutant, len(failing), left)
        return None

    def _passing(self, mutants: Sequence[Mutant], test: Test) -> list[Mutant]:
        return [mutant for mutant, score in self._scores(mutants, [test]).items() if score]

    def _first_to_pass(self, mutants: list[Mutant], tests: Sequence[Test]) -> Mutant | None:
        """The test that refutes one mutant is run on the rest, since it mostly refutes its likes too."""
        while mutants:
            first, *rest = mutants
            # Neighbouring tests are alike, so each sample is drawn from all over.
            step = -(-len(tests) // _SAMPLE)
            samples = (self._failing([*self._chosen, first], tests[start::step]) for start in range(step))
            if not (refuting := next(filter(None, samples), None)):
                return first
            mutants = self._passing(rest, refuting[0])
        return None

    def _batches(self, mutants: Sequence[Mutant], test: Test) -> Iterator[list[Mutant]]:
        """Yields batches of the mutants in code that the test runs, for as long as the allowance lasts."""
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
        if untried := sum(1 for _ in reached):
            _log.debug("the allowance is spent, and %d mutants are untried", untried)

    def _halved(
        self, mutants: list[Mutant], failing: Sequence[Test], passing: Sequence[Test]
    ) -> list[Mutant]:
        """Those that get through the rounds, best first."""
        for count, kept in _ROUNDS:
            scores = self._scores(mutants, [*_spread(failing, count), *_spread(passing, count)])
            mutants = sorted(mutants, key=lambda mutant: -scores[mutant])[:kept]
        return mutants

    def _logged(self, mutant: Mutant, before: int, after: int) -> Mutant:
        lines = sorted({patch.lines.first for patch in mutant.patches})
        _log.debug("%s at line %s led: %d tests failed, and now %d", mutant.operator, lines, before, after)
        return mutant


def _spread(tests: Sequence[Test], count: int) -> Sequence[Test]:
    """Picks so many tests, evenly spaced."""
    return tests[len(tests) // count // 2 :: max(1, len(tests) // count)][:count]
