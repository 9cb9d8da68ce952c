"""Finds where a broken rule of dice yut stands in the source."""

from collections.abc import Sequence
from functools import cached_property

from tree_sitter import Node

from ..._mutation.mutant import Span
from ..._source.code import enclosing, function_of, is_within, loops_around
from ..._source.syntax import lines_of
from ..examiner import passing_all
from . import gates
from .edits import Edits
from .naming import Breach
from .plays import GOAL
from .scenarios import Outcome, Scenarios
from .steering import Pilot
from .turn import find_turn, is_guard, opening_of

_CONTROLS = 40
"""Passing plays, which an entry that is to blame must leave alone."""


class Places:
    def __init__(self, pilot: Pilot, scenarios: Scenarios, edits: Edits) -> None:
        self._pilot, self._scenarios, self._edits = pilot, scenarios, edits
        self._evaluator, self._code = pilot.evaluator, pilot.evaluator.code

    @cached_property
    def _turn(self) -> Node | None:
        legal = [outcome.observation for outcome in self._scenarios.passed if outcome.play.row.is_legal]
        return find_turn(self._pilot, legal)

    def of_search(self) -> list[Node]:
        """Where the moves are made and taken back: in a recursion the turn, and else the whole play."""
        if (turn := self._turn) is None:
            return []
        if self._code.recurses(turn):
            return [turn]
        return list(filter(None, [*loops_around(turn), function_of(turn)]))[:1]

    def of(self, breach: Breach) -> Sequence[Node | Span]:
        outcome = breach.outcomes[0]
        play = outcome.play
        if play.row.origin == GOAL or (not play.row.is_legal and self._scenarios.gain(outcome) == 0):
            return self._spending_die(breach)
        if breach.part == "blocking" or (breach.part == "finishing" and any(play.line[: play.tested])):
            return self._test_for_taken(breach)
        return (
            self._wrong_entries(breach)
            or self._run_only_by(breach.outcomes, self._scenarios.passed)[:1]
            or self._deciding(breach)
        )

    def _spending_die(self, breach: Breach) -> Sequence[Node | Span]:
        """The turn should have been refused. A branch of it that only such turns take is to blame."""
        if (turn := self._turn) is None:
            return []
        branches = self._run_only_by(breach.outcomes, self._scenarios.passed)
        if within := [branch for branch in branches if self._code.owner_of(branch) == turn]:
            return within[-1:]
        is_home = breach.outcomes[0].play.row.origin == GOAL
        return [opening_of(turn) if is_home and lines_of(turn).length > gates.LONGEST_BLOCK else turn]

    def _test_for_taken(self, breach: Breach) -> list[Node]:
        found, is_too_lax = self._edits.gates(breach), not breach.outcomes[0].play.row.is_legal
        if not found:
            # Without a helper, a test that is missing or never refuses can only be the turn's.
            turn = self._turn
            return [turn] if turn and is_too_lax and not self._code.helpers_of(turn) else []
        if is_too_lax:
            refused = [one for one in self._scenarios.passed if one.play.row.holder is not None]
            test = next(iter(loops_around(found[0])), None) or function_of(found[0]) or found[0]
            exits = (node for node in self._run_only_by(breach.outcomes, refused) if is_guard(node))
            if test != self._turn and (exemptions := [node for node in exits if is_within(node, test)]):
                return exemptions[-1:]
        return gates.blocking_code(self._code, found, is_too_lax)

    def _wrong_entries(self, breach: Breach) -> list[Node]:
        """Those of a table with whose right values the failing plays pass, and the passing ones still do."""
        tests = [
            *self._edits.tests(breach.outcomes),
            *self._edits.nearest(breach.outcomes[0].play)[:_CONTROLS],
        ]
        mutants = passing_all(self._evaluator, self._edits.for_tables(breach), tests)
        return [enclosing([patch.host for patch in mutant.patches]) for mutant in mutants[:1]]

    def _deciding(self, breach: Breach) -> list[Node]:
        """The condition that sends a piece the wrong way, if just one sends it the right way when forced."""
        # A longer play may need that condition for an earlier move.
        shorter = breach.outcomes[: (len(breach.outcomes) + 1) // 2]
        mutants = passing_all(self._evaluator, self._edits.forced, self._edits.tests(shorter))
        return [mutants[0].patches[0].host] if len(mutants) == 1 else []

    def _run_only_by(self, failed: Sequence[Outcome], passed: Sequence[Outcome]) -> list[Node]:
        """The branches that each of the failed plays takes, and none of the passed ones."""
        blocks = set.intersection(*(set(self._evaluator.entered(outcome.observation)) for outcome in failed))
        for outcome in passed:
            blocks.difference_update(self._evaluator.entered(outcome.observation))
        owners = (block.parent for block in self._code.blocks if block in blocks)
        return list(filter(None, map(self._code.statement_of, filter(None, owners))))
