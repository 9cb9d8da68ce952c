"""Mutants that hold the tables of a dice yut program against the real track."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from tree_sitter import Node

from ..._instrument.evaluator import Evaluator
from ..._mutation.mutant import VALUE, Mutant, Patch, Span, replacing
from ..._source.code import TABLES, Code, integer_of, operands
from ..examiner import Test
from .plays import GOAL, START, landings

_SHORTEST_ROW = 3
"""The shortcut from 20 is 20, 22, 24. Two numbers could be anything."""
_MOST_SUSPECTS = 6
"""Entries that only failing plays read. One wrong step reads a few."""
_CONTROLS = 10
"""Passing plays. The entries that most plays read are among theirs."""
_VALUES = range(-1, 43)
"""Every number of a square, of points, or of the goal that programs use."""


def _routes() -> Iterator[list[int]]:
    """The points of each route, from the start to 40."""
    for turn in ("", "10", "20", "30"):
        stop, points = START, [0]
        while stop != GOAL:
            # A 2 from the square before a blue one passes over it, but is two steps.
            passes = (ahead := landings()[stop, 1]).square in {"10", "20", "30"} - {turn} and not ahead.route
            points.append(ahead.points)
            stop = landings()[stop, 2] if passes else ahead
            points += [stop.points] if passes else []
        yield points[:-1]


def _rows(code: Code) -> Iterator[tuple[Node, list[int]]]:
    for node in code.nodes:
        values = list(map(integer_of, operands(node))) if node.type in TABLES else []
        if len(values) >= _SHORTEST_ROW and None not in values:
            yield node, [value or 0 for value in values]


def corrected_rows(code: Code) -> Iterator[Mutant]:
    """`30, 26, 27, 28, 25` becomes `30, 28, 27, 26, 25`.

    Where a list can change its length, it may also lose an entry, or gain one that it lacks.
    """
    for (node, values), route in product(_rows(code), _routes()):
        entries = operands(node)
        for start in range(len(route)):
            due = route[start : start + len(values)]
            wrong = [
                (entry, right)
                for entry, value, right in zip(entries, values, due, strict=False)
                if value != right
            ]
            if wrong and len(due) >= _SHORTEST_ROW and 2 * len(wrong) <= len(due):
                yield Mutant(
                    1, tuple(replacing(entry, VALUE, value=right) for entry, right in wrong), "correct-table"
                )
            yield from _completed(node, values, [*route[start:], 0][: len(values) + 1])
    for node, _ in _rows(code):
        for entry, following in zip(operands(node), operands(node)[1:], strict=False):
            shorter = Span(node.start_byte, entry.start_byte), Span(following.start_byte, node.end_byte)
            yield Mutant(3, (Patch("expression", node, shorter),), "correct-table")


def _completed(row: Node, values: list[int], due: list[int]) -> Iterator[Mutant]:
    """Adds the one entry without which the points that are due are these values."""
    for place in range(1, len(due)):
        if due[:place] + due[place + 1 :] == values:
            end = operands(row)[place - 1].end_byte
            longer = Span(row.start_byte, end), f", {due[place]}", Span(end, row.end_byte)
            yield Mutant(2, (Patch("expression", row, longer),), "correct-table")


def nudged_entries(code: Code) -> list[Mutant]:
    """Each number of a table, made one more."""
    entries = (node for node in code.nodes if node.parent and node.parent.type in TABLES)
    values = ((entry, integer_of(entry)) for entry in entries)
    return [
        Mutant(3, (replacing(entry, VALUE, value=value + 1),), "correct-table")
        for entry, value in values
        if value is not None
    ]


def renumbered_squares(nudged: Sequence[Mutant]) -> Iterator[Mutant]:
    """Each number of a table, made one more or one less. A table of names is not one of the track."""
    for mutant in nudged:
        (patch,) = mutant.patches
        for value in (patch.value, patch.value - 2):
            yield Mutant(mutant.cost, (patch._replace(value=value),), "change-number")


def misprints(numbers: Sequence[Mutant], pairs: Collection[tuple[int | None, int]]) -> list[Mutant]:
    """For each pair of wrong and right points, turns every such number in the source into the right one."""
    patches = dict.fromkeys(mutant.patches[0].switch for mutant in numbers)
    return [
        Mutant(1, (patch._replace(value=right),), "correct-table")
        for patch in patches
        for right in sorted(right for wrong, right in pairs if wrong and wrong == integer_of(patch.host))
    ]


def other_values(
    evaluator: Evaluator, nudged: Sequence[Mutant], failing: Test, passing: Sequence[Test]
) -> list[Mutant]:
    """Every value for the entries that the failing play reads, and the passing ones do not."""

    def read_by(test: Test, mutants: Sequence[Mutant]) -> list[Mutant]:
        usual, *observed = evaluator.run(
            [test.job, *(test.job.patched(mutant.patches) for mutant in mutants)]
        )
        return [mutant for mutant, seen in zip(mutants, observed, strict=True) if seen != usual]

    suspects = read_by(failing, nudged)
    for test in passing[:_CONTROLS]:
        suspects = [mutant for mutant in suspects if mutant not in read_by(test, suspects)]
    return [
        mutant._replace(patches=(mutant.patches[0]._replace(value=value),))
        for mutant, value in product(suspects[:_MOST_SUSPECTS], _VALUES)
    ]
