"""Finds where a broken rule of dice yut stands in the source."""

import re
from collections.abc import Sequence
from functools import cached_property

from tree_sitter import Node

from ..._mutation.mutant import Span
from ..._source.code import bodies, enclosing, function_of, is_within, loops_around
from ..._source.syntax import lines_of, text_of
from ..examiner import LONGEST_BLOCK, passing_all
from . import predicates
from .edits import Candidates
from .naming import Violation
from .plays import GOAL
from .scenarios import PlayResult, Scenarios
from .steering import SteeredProgram
from .turn import find_turn, is_guard, opening_of

_VERDICT = re.compile(r"(?im)\breturn *(?:0|-?1|true|false)? *(?:;|$)")
"""A return of nothing but yes or no. A helper that returns a square leaves the verdict to its caller."""
_CONTROLS = 40
"""Passing plays, which an entry that is to blame must leave alone."""


def _gives_verdict(branch: Node) -> bool:
    return is_guard(branch) and _VERDICT.search(text_of(branch)) is not None


class Locator:
    def __init__(self, steered: SteeredProgram, scenarios: Scenarios, candidates: Candidates) -> None:
        self._steered, self._scenarios, self._candidates = steered, scenarios, candidates
        self._evaluator, self._code = steered.evaluator, steered.evaluator.code
        self._legal = [outcome for outcome in scenarios.passed if outcome.play.ruling.is_legal]

    @cached_property
    def _turn(self) -> Node | None:
        return find_turn(self._steered, [outcome.observation for outcome in self._legal])

    def of_search(self) -> list[Node]:
        """Where the moves are made and taken back: in a recursion the turn, and else the whole play."""
        if (turn := self._turn) is None:
            return []
        if self._code.recurses(turn.child_by_field_name("body") or turn):
            return [turn]
        return list(filter(None, [*loops_around(turn), function_of(turn)]))[:1]

    def of(self, violation: Violation) -> Sequence[Node | Span]:
        outcome = violation.outcomes[0]
        play = outcome.play
        if copy := self._odd_copy(violation):
            return [copy]
        if play.ruling.origin == GOAL or (not play.ruling.is_legal and self._scenarios.gain(outcome) == 0):
            return self._spending_die(violation)
        if violation.part == "blocking" or (violation.part == "finishing" and any(play.line[: play.tested])):
            return self._test_for_taken(violation)
        return (
            self._wrong_entries(violation)
            or list(
                map(self._branch_of, self._blocks_only_in(violation.outcomes, self._scenarios.passed)[:1])
            )
            or self._deciding(violation)
        )

    def _odd_copy(self, violation: Violation) -> Span | None:
        """In a choice that is written out, the copy for the one piece that makes a move denied to others."""
        written_out, ruling = self._evaluator.instrumentation.copies, violation.outcomes[0].play.ruling
        copies = [one for choice in self._steered.steering.choices for one in written_out.get(choice, ())]
        movers = {outcome.play.ruling.piece for outcome in violation.outcomes}
        refused = (one.play.ruling for one in self._scenarios.passed if not one.play.ruling.is_legal)
        is_odd = any(one.target == ruling.target and one.piece != ruling.piece for one in refused)
        if ruling.is_legal or len(movers) > 1 or not is_odd or ruling.piece >= len(copies):
            return None
        return Span(copies[ruling.piece][0].start_byte, copies[ruling.piece][-1].end_byte)

    def _spending_die(self, violation: Violation) -> Sequence[Node | Span]:
        """Places a turn that should have been refused. A branch that only such turns take is to blame."""
        if (turn := self._turn) is None:
            return []
        branches = self._run_only_by(violation.outcomes, self._legal)
        # A helper may know that the move is not allowed, and return as though it had been made.
        if within := [one for one in branches if self._code.owner_of(one) == turn or _gives_verdict(one)]:
            return within[-1:]
        if lines_of(turn).length <= LONGEST_BLOCK:
            return [turn]
        if (play := violation.outcomes[0].play).ruling.origin != GOAL:
            # The last test leaves out the move, and should have ended the play.
            refused = [predicates.whole_score(self._steered, play)]
            mutants = predicates.refusing(self._evaluator, self._candidates.forced, refused)
            tests = [mutant.patches[0].host for mutant in mutants]
            last = (self._code.statement_of(test) for test in reversed(tests) if is_within(test, turn))
            return [next(filter(None, last), turn)]
        # Where a test for home is there and only not always right, the fault may be anywhere in the turn.
        has_test = any(outcome.play.ruling.origin == GOAL for outcome in self._scenarios.passed)
        return [turn if has_test else opening_of(turn)]

    def _test_for_taken(self, violation: Violation) -> list[Node]:
        found, is_too_lax = (
            self._candidates.critical_predicates(violation),
            not violation.outcomes[0].play.ruling.is_legal,
        )
        if is_too_lax and (exits := self._letting_through(violation, found)):
            return exits[-1:]
        if found:
            return predicates.blocking_code(self._code, found, is_too_lax)
        # Without a helper, a test that is missing can only be the turn's.
        turn = self._turn
        return [turn] if turn and is_too_lax and not self._code.helpers_of(turn) else []

    def _letting_through(self, violation: Violation, found: Sequence[Node]) -> list[Node]:
        """The guards by which the failing plays leave a test without being refused."""
        passed = self._scenarios.passed
        exits = self._run_only_by(violation.outcomes, passed)
        # Within the test itself, it is enough that no rightly refused play goes that way.
        test = next(iter(loops_around(found[0])), function_of(found[0])) if found else None
        if test and test != self._turn:
            refused = [outcome for outcome in passed if outcome.play.ruling.holder is not None]
            exits += (
                node for node in self._run_only_by(violation.outcomes, refused) if is_within(node, test)
            )
        return list(filter(is_guard, exits))

    def _wrong_entries(self, violation: Violation) -> list[Node]:
        """Those of a table with whose right values the failing plays pass, and the passing ones still do."""
        tests = [
            *self._candidates.tests(violation.outcomes),
            *self._candidates.nearest(violation.outcomes[0].play)[:_CONTROLS],
        ]
        mutants = passing_all(self._evaluator, self._candidates.for_tables(violation), tests)
        return [enclosing([patch.host for patch in mutant.patches]) for mutant in mutants[:1]]

    def _deciding(self, violation: Violation) -> list[Node]:
        """The condition that sends a piece the wrong way, if just one sends it the right way when forced."""
        # A longer play may need that condition for an earlier move.
        shorter = violation.outcomes[: (len(violation.outcomes) + 1) // 2]
        mutants = passing_all(self._evaluator, self._candidates.forced, self._candidates.tests(shorter))
        return [mutants[0].patches[0].host] if len(mutants) == 1 else []

    def _run_only_by(self, failed: Sequence[PlayResult], passed: Sequence[PlayResult]) -> list[Node]:
        """The statements with a branch that each of the failed plays takes, and none of the passed ones."""
        return list(map(self._owner_of, self._blocks_only_in(failed, passed)))

    def _blocks_only_in(self, failed: Sequence[PlayResult], passed: Sequence[PlayResult]) -> list[Node]:
        blocks = set.intersection(*(set(self._evaluator.entered(outcome.observation)) for outcome in failed))
        for outcome in passed:
            blocks.difference_update(self._evaluator.entered(outcome.observation))
        return [block for block in self._code.blocks if block in blocks and self._owner_of(block) != block]

    def _owner_of(self, block: Node) -> Node:
        """The statement of which it is a branch or the body. The body of a function has none."""
        return self._code.statement_of(block.parent or block) or block

    def _branch_of(self, block: Node) -> Node | Span:
        """Its whole statement, or of a long one just this branch."""
        owner = self._owner_of(block)
        if lines_of(owner).length <= LONGEST_BLOCK:
            return owner
        head = block.parent if block.parent and block.parent.type.endswith("_clause") else block
        return Span(owner.start_byte if block == bodies(owner)[0] else head.start_byte, block.end_byte)
