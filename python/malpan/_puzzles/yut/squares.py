"""Writes a right test for "the same square" in a program's own terms.

A program that knows a square by its route has several names for those that the routes share. Steered plays
show which, and a helper of a few lines then gives each shared square one name.
"""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from tree_sitter import Node

from ..._mutation import conditions
from ..._mutation.mutant import Mutant, Patch, Span
from ..._source.code import (
    BRANCHES,
    FUNCTIONS,
    LOOPS,
    SUBSCRIPTS,
    Code,
    base_of,
    compares_variables,
    condition_of,
    function_of,
    index_of,
    is_constant,
    is_in_scope,
    is_pure,
    is_within,
    loops_around,
    operands,
    sign_of,
    unwrapped,
)
from ..._source.syntax import ancestors, lines_of, text_of, walk
from . import helper
from .helper import Name
from .plays import START, Play, Step, by_piece, renumbered, shortest_paths
from .predicates import is_mark
from .steering import SteeredProgram

_log = logging.getLogger("malpan")
_BOTH = ("&&", "and")
_EQUAL = ("==", "===")


class Comparison(NamedTuple):
    """An expression that may ask whether a square is taken."""

    node: Node
    form: Literal["equal", "unequal", "member", "mark"]
    sides: tuple[tuple[str, ...], ...]
    """For each square that it names, the one or two expressions that make up the name."""
    rest: tuple[str, ...] = ()
    """The other clauses of its conjunction, the collection that is searched, or the array of marks."""
    noted_at: Node | None = None
    """An earlier condition, if this one is not asked for every square."""


def comparisons(code: Code) -> Iterator[Comparison]:
    for node in filter(is_pure, filter(code.statement_of, code.nodes)):
        is_whole = not (node.parent and sign_of(node.parent) in _BOTH)
        if sign_of(node) in _BOTH and is_whole:
            yield from _in_conjunction(node)
        elif sign_of(node) in _EQUAL and compares_variables(node):
            yield Comparison(node, "equal", tuple((text_of(side),) for side in operands(node)))
        elif node.type == "comparison_operator" and sign_of(node) in ("in", "not in"):
            square, squares = map(text_of, operands(node))
            yield Comparison(node, "member", ((square,),), (squares,))
        elif is_mark(node):
            rows = operands(node)[0]
            marks, indices = (operands(rows)[0], [rows, node]) if rows.type in SUBSCRIPTS else (rows, [node])
            yield Comparison(
                node, "mark", (tuple(text_of(index_of(one)) for one in indices),), (text_of(marks),)
            )
    yield from _in_special_cases(code)


def _in_special_cases(code: Code) -> Iterator[Comparison]:
    """The conditions of a test that looks up two pieces' points, `points[r][s]` and `points[route][step]`.

    It goes through the shared squares one by one, and any of its conditions may be the one that errs.
    """
    for test in (node for node in code.nodes if node.type in (*LOOPS, *FUNCTIONS)):
        inside = [node for node in walk(test) if next(iter(loops_around(node)), function_of(node)) == test]
        cells = {text_of(node): node for node in inside if _is_cell(node)}
        for first, second in combinations(cells.values(), 2):
            sides = tuple(
                tuple(text_of(index_of(one)) for one in (operands(cell)[0], cell)) for cell in (first, second)
            )
            if text_of(base_of(first)) != text_of(base_of(second)) or set(sides[0]) & set(sides[1]):
                continue
            asked = [
                node
                for node in conditions.tests_in(inside)
                if all(is_in_scope(code, cell, node) for cell in (first, second))
            ]
            # The deepest is the most special, so to replace it changes least.
            for node in sorted(asked, key=lambda node: -len(list(ancestors(node)))):
                yield from (Comparison(node, form, sides, noted_at=asked[0]) for form in ("equal", "unequal"))


def _is_cell(node: Node) -> bool:
    is_twice_indexed = node.type in SUBSCRIPTS and operands(node)[0].type in SUBSCRIPTS and is_pure(node)
    return is_twice_indexed and not any(is_constant(index_of(one)) for one in (operands(node)[0], node))


def _in_conjunction(node: Node) -> Iterator[Comparison]:
    """`route[j] == r && step[j] == s`, whichever way round each half is written."""
    clauses = _clauses(node)
    equalities = [
        clause
        for clause in clauses
        if sign_of(unwrapped(clause)) in _EQUAL and compares_variables(unwrapped(clause))
    ]
    for first, second in combinations(equalities, 2):
        rest = tuple(text_of(clause) for clause in clauses if clause not in (first, second))
        (a, b), (c, d) = (map(text_of, operands(unwrapped(clause))) for clause in (first, second))
        yield from (Comparison(node, "equal", sides, rest) for sides in (((a, c), (b, d)), ((a, d), (b, c))))


def _clauses(node: Node) -> list[Node]:
    return (
        [clause for side in operands(node) for clause in _clauses(side)] if sign_of(node) in _BOTH else [node]
    )


def notes(code: Code, recorder: str, comparison: Comparison) -> Iterator[Mutant]:
    """For each side, a patch that has the recorder note the name."""
    host = comparison.noted_at or comparison.node
    if comparison.form == "mark":
        branch = next((outer for outer in ancestors(host) if outer.type in BRANCHES), None)
        host = (branch and condition_of(branch)) or host
    for side in comparison.sides:
        noting = f"({recorder}note({', '.join((*side, '0')[:2])}) {code.word('&&')} ("
        yield Mutant(0, (Patch("expression", host, (noting, Span.of(host), "))")),))


def same_square_tests(
    steered: SteeredProgram, trusted: set[Step], region: Sequence[Node], noting: Sequence[Mutant]
) -> Iterator[Mutant]:
    """For each comparison in the region that names the moving piece's square. `noting` are ready to run."""
    code, plays = steered.evaluator.code, _arrivals(steered, trusted)
    for comparison in comparisons(code):
        if not any(is_within(comparison.node, node) for node in region):
            continue
        sides = [
            mutant
            for mutant in notes(code, steered.evaluator.instrumentation.recorder, comparison)
            if mutant in noting
        ]
        named = max(
            (_names(steered, plays, side, len(comparison.sides[0])) for side in sides), key=len, default={}
        )
        by_square = defaultdict[str, list[Name]](list)
        for name, square in named.items():
            by_square[square].append(name)
        shared = {square: sorted(names) for square, names in by_square.items() if len(names) > 1}
        _log.debug(
            "line %d has %d names, and %d squares have several",
            lines_of(comparison.node).first,
            len(named),
            len(shared),
        )
        # What tells few squares apart is no name.
        if shared and 2 * len(named) > len(plays):
            yield from joining(code, comparison, dict(sorted(shared.items())), list(named))


def _arrivals(steered: SteeredProgram, trusted: set[Step]) -> list[Play]:
    """For each stop, a play whose very last move ends there."""
    paths = (by_piece(0, dice) for stop, dice in shortest_paths(trusted).items() if stop != START)
    plays = filter(None, (steered.planner.completed(path, trusted) for path in paths))
    return [Play(renumbered(moves[tested:] + moves[:tested]), len(moves)) for moves, tested in plays]


def _names(
    steered: SteeredProgram, plays: Sequence[Play], noting: Mutant, expressions: int
) -> dict[Name, str]:
    """By each name that was noted last, its square. An untested move leaves the name of an earlier one."""
    named: dict[Name, str] = {}
    observed = steered.evaluator.run([steered.job(play).patched(noting.patches) for play in plays])
    for play, observation in zip(plays, observed, strict=True):
        for note in observation.trace.notes[-1:]:
            named.setdefault(note if expressions == 2 else note[:-1], play.ruling.target.square)
    return named


def joining(
    code: Code, comparison: Comparison, shared: dict[str, list[Name]], names: list[Name]
) -> Iterator[Mutant]:
    """Has a comparison take the `shared` names of a square for one."""
    node, form, sides, rest, _ = comparison
    top = function_of(node) if code.grammar == "java" else [node, *ancestors(node)][-2]
    name = helper.free_name(code, "is_taken" if form == "mark" else "square")
    unique = f"malpan_{name}_{node.start_byte}_{abs(hash((form, sides)))}"
    calls = [f"{helper.NAME}({', '.join(side)})" for side in sides]
    if form == "mark":
        texts = [helper.marks_reader(code, shared, names, rest[0])]
        arguments = [*rest, *sides[0]] if helper.marks_parameter(code, rest[0]) else sides[0]
        use = f"{helper.NAME}({', '.join(arguments)})"
    else:
        texts = helper.namers(code, shared, names, len(sides[0]))
        compared = f" {code.word('!=' if form == 'unequal' else '==')} ".join(calls)
        use = (
            f"{calls[0]} {sign_of(node)} map({helper.NAME}, {rest[0]})"
            if form == "member"
            else f" {code.word('&&')} ".join([*rest, compared])
        )
    for text in texts if top else ():
        assert top
        patches = [Patch("expression", node, (use,)), Patch("definition", top, (text,))]
        spelt = (
            patch._replace(
                fragments=(new.replace(helper.NAME, name),), switched=new.replace(helper.NAME, unique)
            )
            for patch, new in zip(patches, (use, text), strict=True)
        )
        yield Mutant(3 if comparison.noted_at else 2, tuple(spelt), "same-square")
