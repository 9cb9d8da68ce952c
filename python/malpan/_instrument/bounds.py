"""Finds the bounds of a source.

They are the numbers that may say how far it searches, or with how many pieces: `depth == 5`, `1 << 20`,
`range(4)`.
"""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from .._mutation.safety import is_switchable
from .._native import MAX_PIECES
from .._source.code import (
    ARGUMENTS,
    ASSIGNMENTS,
    COMPARISONS,
    DECLARATORS,
    LOOPS,
    Code,
    bodies,
    counters_around,
    function_of,
    integer_of,
    is_length,
    names_in,
    operands,
    sign_of,
    statements_of,
    unwrapped,
)
from .._source.syntax import CALLS, ancestors, callee, text_of, walk

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<<": lambda left, right: left << min(abs(right), 64),
    "**": lambda left, right: int(left ** min(abs(right), 64)),
}
_READS = re.compile(r"\b(?:cin|scanf|input|nextInt|nextToken|parseInt)\b")
_FEWEST_PLAYS = 255
"""The number of the last play of four moves. A smaller power of two is more often a tile or a size."""
_DIRECTIONS = 4


class Bound(NamedTuple):
    node: Node
    value: int | None
    """It is unknown for the length of a list."""
    ends_loop: bool
    rounds: int | None = None
    """Of that loop, if it plainly counts up to this bound."""
    branches: bool = False
    """Whether that loop calls its own function again, and so runs over the choices for one move."""

    level: int = 0
    """In a nest with a loop for each move: its move, counted from the last, which is 1."""

    @property
    def loop(self) -> Node | None:
        return _loop_around(self.node)

    @property
    def counts_plays(self) -> bool:
        """Whether it is a power of two, or one less, that is large enough for that."""
        value = self.value or 0
        return value >= _FEWEST_PLAYS and 1 in (value.bit_count(), (value + 1).bit_count())

    def is_near(self, number: int) -> bool:
        return self.value is None or abs(self.value - number) <= 1


def find_bounds(code: Code, depth: int) -> list[Bound]:
    """Those that are within one of this depth, end a recursion, or may count whole plays."""
    constants, found = _constants(code), []
    for node in _candidates(code):
        value = _value(node, constants)
        if value is None and not is_length(node):
            continue
        loop = _loop_around(node)
        bound = Bound(
            node, value, bool(loop and bodies(loop) and node.end_byte <= bodies(loop)[0].start_byte)
        )
        if loop and bound.ends_loop:
            bound = bound._replace(rounds=value and _rounds(loop, node, value), branches=code.recurses(loop))
        if bound.ends_loop and _READS.search(text_of(loop)) and not code.calls_defined_function(loop or node):
            continue
        ends_recursion = not loop and node.parent and sign_of(node.parent) and _is_in_recursion(code, node)
        if (bound.counts_plays or bound.is_near(depth) or ends_recursion) and is_switchable(code, node):
            found.append(bound)
    return found


def find_piece_bounds(code: Code) -> Iterator[Bound]:
    """Those that give a loop so few rounds that it may have one for each piece."""
    constants = _constants(code)
    for node in _candidates(code):
        loop, parent = _loop_around(node), node.parent
        if not (loop and parent and bodies(loop)) or node.end_byte > bodies(loop)[0].start_byte:
            continue
        value, rounds = _value(node, constants), None
        if node.type in ("list", "tuple") and parent.parent and callee(parent.parent) == "product":
            rounds = len(operands(node))
        elif value and node == operands(parent)[-1]:
            is_while = loop.type == "while_statement"
            rounds = _rounds_until(code, parent, value) if is_while else _rounds(loop, node, value)
        if rounds and 1 < rounds <= MAX_PIECES and is_switchable(code, node):
            yield Bound(node, value, True, rounds)


def find_nest(code: Code, bounds: list[Bound]) -> list[Bound]:
    """Those of a search that has a loop for each move: each loop's bound, and what makes its move."""
    loops = {bound.loop: bound for bound in bounds if bound.rounds == _DIRECTIONS}
    nests = ([outer for outer in (loop, *ancestors(loop)) if outer in loops] for loop in loops if loop)
    if len(nest := max(nests, key=len, default=[])) < _DIRECTIONS:
        return []
    found, counters = [], counters_around(bodies(nest[0])[0])[: len(nest)]
    for level, (loop, counter) in enumerate(zip(nest, counters, strict=False), 1):
        found.append(loops[loop]._replace(level=level))
        found += (
            Bound(statement, None, False, level=level)
            for statement in statements_of(bodies(nest[0])[0])
            if statement.type == "expression_statement"
            and code.calls_defined_function(statement)
            and names_in(statement).intersection(counters) == {counter}
        )
    listed = (node for node in walk(nest[0]) if node.type in ("list", "tuple"))
    return found + [Bound(node, None, False) for node in listed if names_in(node) == set(counters)]


def _loop_around(node: Node) -> Node | None:
    return next((outer for outer in ancestors(node) if outer.type in LOOPS), None)


def _is_in_recursion(code: Code, node: Node) -> bool:
    function = function_of(node)
    return function is not None and code.recurses(operands(function)[-1])


def _rounds(loop: Node, bound: Node, value: int) -> int | None:
    head = text_of(loop).encode()[: bound.start_byte - loop.start_byte].decode()
    if counted := re.search(r"range\((?:(\d+), *)?$", head):
        return value - int(counted[1] or 0)
    counted = re.search(r"= *(\d+) *;[^;]*<(=?) *$", head)
    return value - int(counted[1]) + len(counted[2]) if counted else None


def _rounds_until(code: Code, condition: Node, value: int) -> int | None:
    """Those of `while counter < value`. The counter starts where it was last set, or else at 0."""
    if sign_of(condition) not in ("<", "<="):
        return None
    counter = text_of(operands(condition)[0])
    settings = (node for node in code.nodes if node.type in DECLARATORS or sign_of(node) == "=")
    starts = [
        integer_of(operands(node)[-1])
        for node in settings
        if node.end_byte <= condition.start_byte and text_of(operands(node)[0]) == counter
    ]
    return value + (sign_of(condition) == "<=") - ((starts and starts[-1]) or 0)


def _candidates(code: Code) -> Iterator[Node]:
    """What is compared, what a search is started with, and where a loop begins."""
    for node in code.nodes:
        if sign_of(node) in COMPARISONS:
            yield from operands(node)
        elif node.type in ARGUMENTS and node.parent:
            if callee(node.parent) in {"range", "product", *code.function_names}:
                for argument in operands(node):
                    yield operands(argument)[-1] if argument.type == "keyword_argument" else argument
        elif node.type == "default_parameter" or (
            node.type in DECLARATORS
            and node.parent
            and node.parent.parent
            and node.parent.parent.type in LOOPS
        ):
            yield operands(node)[-1]


def _constants(code: Code) -> dict[str, Node | int]:
    """The names that are given a value once."""
    values = defaultdict[str, list[Node | int | None]](list)
    for node in code.nodes:
        if node.type in (*ASSIGNMENTS, *DECLARATORS, "update_expression") and (sides := operands(node)):
            targets, sources = operands(sides[0]), operands(sides[-1])
            if sides[0].type == "pattern_list" and len(targets) == len(sources):
                for target, source in zip(targets, sources, strict=True):
                    values[text_of(target)].append(source)
            elif len(sides) > 1 or node.type == "update_expression":
                is_plain = node.type in DECLARATORS or sign_of(node) == "="
                values[text_of(sides[0])].append(sides[-1] if is_plain else None)
        elif node.type in ("parameter_list", "formal_parameters", "parameters"):
            for name in names_in(node):
                values[name].append(None)
        elif node.type == "preproc_def" and (
            number := re.match(r"#\s*define\s+(\w+)\s+(\d+)\b", text_of(node))
        ):
            values[number[1]].append(int(number[2]))
    return {name: given[0] for name, given in values.items() if len(given) == 1 and given[0] is not None}


def _value(node: Node, constants: dict[str, Node | int]) -> int | None:
    node = unwrapped(node)
    if (known := constants.get(text_of(node))) is not None:
        others = {name: value for name, value in constants.items() if name != text_of(node)}
        return known if isinstance(known, int) else _value(known, others)
    if node.type == "cast_expression":
        return _value(operands(node)[-1], constants)
    is_power = node.type in CALLS and callee(node) == "pow"
    sign = "**" if is_power else sign_of(node)
    if sign not in _ARITHMETIC:
        return integer_of(node)
    values = [_value(side, constants) for side in operands(operands(node)[-1] if is_power else node)]
    if len(values) != 2 or values[0] is None or values[1] is None:
        return None
    return _ARITHMETIC[sign](values[0], values[1])
