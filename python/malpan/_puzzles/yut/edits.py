"""Chooses the mutants for each broken rule of dice yut."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from tree_sitter import Node

from ..._mutation import conditions
from ..._mutation.mutant import Mutant
from ..._source.code import TABLES, function_of
from ..._values.part import PartName
from ..examiner import Test
from . import predicates, squares, tables
from .naming import Violation
from .plays import Play
from .scenarios import PlayResult, Scenarios
from .steering import SteeredProgram

_BY_PART: dict[PartName, tuple[str, ...]] = {
    "track": ("use-variable",),
    "finishing": ("exempt-goal", "skip-finished", "refuse-otherwise", "use-variable"),
    "blocking": ("refuse-otherwise", "undo", "exempt-goal", "use-variable"),
    "restoring": ("undo", "put-back", "copy", "clear-array", "reset-variable", "make-local"),
}
SPECIAL_OPERATORS = frozenset(name for names in _BY_PART.values() for name in names)
_SPECIAL_ELSEWHERE = {part: SPECIAL_OPERATORS.difference(names) for part, names in _BY_PART.items()}
_MOST_FORCED_PLAYS = 6
"""Each shows the conditions that decide one kind of meeting."""
_LONE_CONTROLS = 40
"""Lone plays: about one for each square of each route."""


class Candidates:
    def __init__(
        self,
        steered: SteeredProgram,
        scenarios: Scenarios,
        general: Sequence[Mutant],
        rightly_refused: Sequence[Test] = (),
    ) -> None:
        """`rightly_refused` stand in for the scenarios' blocked moves, where those have only one piece."""
        self._steered, self._scenarios, self._general = steered, scenarios, general
        self._evaluator, self._code = steered.evaluator, steered.evaluator.code
        self._rightly_refused = rightly_refused

    @cached_property
    def _loaded(self) -> dict[str, list[Mutant]]:
        """By their use. A build costs seconds, so one holds the mutants for every fault."""
        code, recorder = self._code, self._evaluator.instrumentation.recorder
        groups = {
            "forced": list(conditions.forced(code)),
            "noting": [
                note for found in squares.comparisons(code) for note in squares.notes(code, recorder, found)
            ],
            "rows": list(tables.corrected_rows(code)),
            "nudged": tables.nudged_entries(code),
            "general": [mutant for mutant in self._general if not _is_entry(mutant)],
        }
        self._evaluator.load([mutant for group in groups.values() for mutant in group], self._steered.applied)
        return {use: self._evaluator.load(group, self._steered.applied) for use, group in groups.items()}

    @property
    def forced(self) -> list[Mutant]:
        return self._loaded["forced"]

    def tests(self, failed: Sequence[PlayResult]) -> list[Test]:
        """Those that an edit has to pass."""
        plays = [outcome.play for outcome in failed]
        return list(map(self._steered.test, [*plays, *self._scenarios.onward(plays[0])]))

    def all(self) -> Iterator[list[Mutant]]:
        yield self._loaded["general"]

    def batches(self, violation: Violation) -> Iterator[list[Mutant]]:
        """The tables are the likeliest for a lone piece, and a right test where routes do not meet."""
        if violation.part == "blocking":
            is_too_lax = not violation.outcomes[0].play.ruling.is_legal
            yield from self.for_blocking(partial(self.critical_predicates, violation) if is_too_lax else None)
        else:
            yield [*self.for_tables(violation), *self._suiting(violation.part)]

    def for_blocking(self, lax_test: Callable[[], list[Node]] | None) -> Iterator[list[Mutant]]:
        """If the test for a taken square lets too much through, `lax_test` finds its conditions."""
        loaded = self._loaded
        yield loaded["rows"]
        if lax_test:
            region = [function_of(node) or node for node in lax_test()]
            made = squares.same_square_tests(self._steered, self._scenarios.trusted, region, loaded["noting"])
            yield self._evaluator.load(list(made), self._steered.applied)
        yield [*self._suiting("blocking"), *tables.renumbered_squares(loaded["nudged"])]

    def _suiting(self, part: PartName) -> list[Mutant]:
        unwanted = _SPECIAL_ELSEWHERE.get(part, ())
        return [mutant for mutant in self._loaded["general"] if mutant.operator not in unwanted]

    def for_tables(self, violation: Violation) -> list[Mutant]:
        """The right points for each number that was scored in their place, the rows of the real track, and
        other values for the entries that only a failing play reads."""
        pairs = {
            (self._scenarios.gain(outcome), outcome.play.ruling.target.points)
            for outcome in violation.outcomes
        }
        numbers = [mutant for mutant in self._loaded["general"] if mutant.operator == "change-number"]
        misprints = tables.misprints([*self._loaded["nudged"], *numbers], pairs)
        return [*self._loaded["rows"], *misprints, *self._other_values(violation)]

    def _other_values(self, violation: Violation) -> list[Mutant]:
        failing = [self._steered.test(outcome.play) for outcome in violation.outcomes]
        chosen = dict.fromkeys([0, len(failing) - 1])
        return [
            mutant
            for number in chosen
            for mutant in tables.other_values(
                self._evaluator,
                self._loaded["nudged"],
                failing[number],
                self.nearest(violation.outcomes[number].play),
            )
        ]

    def nearest(self, play: Play) -> list[Test]:
        """The tests that passed, those which share most steps with this play first."""
        steps = set(play.steps)
        passed = sorted(
            self._scenarios.passed, key=lambda outcome: -len(steps.intersection(outcome.play.steps))
        )
        return [self._steered.test(outcome.play) for outcome in passed]

    def critical_predicates(self, violation: Violation) -> list[Node]:
        """Those that refuse the legal moves of a violation, or else those that rightly refuse others."""
        refused = [outcome.play for outcome in violation.outcomes if outcome.play.ruling.is_legal]
        return self.deciding(self._going_through(refused)) if refused else self.right_predicates()

    def right_predicates(self) -> list[Node]:
        blocked = (
            outcome.play for outcome in self._scenarios.passed if outcome.play.ruling.holder is not None
        )
        kinds = {_kind_of_meeting(play): play for play in blocked}
        return self.deciding([*self._going_through(kinds.values()), *self._rightly_refused])

    def _going_through(self, plays: Iterable[Play]) -> list[Test]:
        return [predicates.whole_score(self._steered, play) for play in plays]

    def deciding(self, refused: Sequence[Test]) -> list[Node]:
        """The conditions of the test for a taken square that keep these tests from passing."""
        # One condition may ask both whether the piece is home and whether its square is free.
        lone = [one.play for one in self._scenarios.passed if one.play.is_lone and one.part == "track"]
        controls = list(map(self._steered.test, lone[:: 1 + len(lone) // _LONE_CONTROLS]))
        return predicates.critical_predicates(
            self._evaluator, self.forced, refused[:_MOST_FORCED_PLAYS], controls
        )

    def is_blocked(self, violation: Violation) -> bool:
        """Whether what refuses its moves is the test for a taken square."""
        is_refused = all(self._scenarios.gain(one) is None for one in violation.outcomes if one.is_steady)
        return is_refused and not set(self.critical_predicates(violation)).isdisjoint(self.right_predicates())


def _is_entry(mutant: Mutant) -> bool:
    parent = mutant.patches[0].host.parent
    return mutant.operator == "change-number" and parent is not None and parent.type in TABLES


def _kind_of_meeting(play: Play) -> tuple[bool, str]:
    """Whether the two pieces came the same way, and if not, where they meet."""
    ruling = play.ruling
    holder = next(
        earlier for earlier in reversed(play.rulings[: play.tested - 1]) if earlier.piece == ruling.holder
    )
    return bool(ruling.target.route), ruling.target.square if holder.target != ruling.target else ""
