"""Mutants that change a number, a sign, an index or a name."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .._source.code import (
    ARGUMENTS,
    ASSIGNMENTS,
    COMPARISONS,
    DECLARATORS,
    FIELDS,
    LOOPS,
    SUBSCRIPTS,
    TABLES,
    Code,
    condition_of,
    function_of,
    index_of,
    integer_of,
    is_in_scope,
    is_length,
    is_within,
    locals_at,
    loops_around,
    operands,
    operator_of,
    sign_of,
)
from .._source.syntax import ancestors, callee, text_of, walk
from .mutant import VALUE, Mutant, Span, replacing, within

_SIGNS = {
    "<": ("<=", ">"),
    "<=": ("<",),
    ">": (">=", "<"),
    ">=": (">",),
    "==": ("!=", ">="),
    "!=": ("==",),
    "===": ("!==", ">="),
    "!==": ("===",),
    "+": ("-",),
    "-": ("+",),
    "*": ("+",),
    "/": ("%",),
    "%": ("/",),
    "&&": ("||",),
    "||": ("&&",),
    "and": ("or",),
    "or": ("and",),
    "+=": ("-=", "="),
    "-=": ("+=",),
    "*=": ("+=",),
}
_MOST_BORROWED = 4
"""Of the values or the names that stand nearest, so many are tried."""
_LARGE = 64
"""A number from this on may be out by a factor, as a count of plays is."""


def numbers(code: Code) -> Iterator[Mutant]:
    """`4` becomes `5` or `3`."""
    for node in code.nodes:
        value = integer_of(node)
        if value is None or (node.parent and integer_of(node.parent) is not None):
            continue
        others = [value + 1, value - 1, *([value * 2, value * 4, value // 2] if value >= _LARGE else [])]
        if value == 1 and node == _last_term(node.parent):
            others.remove(0)  # `off_by_one` drops the term, as a person would.
        if value == 0 and _starts_count(node):
            others.remove(-1)  # A round before the first reads outside an array, or passes by luck.
        is_in_table = node.parent is not None and node.parent.type in TABLES
        # An odd number in a table or in a test of equality often only switches something off.
        cost = 4 if is_in_table or (sign_of(node.parent) in ("==", "===") and value > 11) else 2
        for other in others[:1] if is_in_table else others:
            yield Mutant(cost, (replacing(node, VALUE, value=other),))


def _starts_count(node: Node) -> bool:
    loop = next(iter(loops_around(node)), None)
    return loop is not None and loop.type == "for_statement" and is_within(node, operands(loop)[0])


def signs(code: Code) -> Iterator[Mutant]:
    """`<` becomes `<=`, `++` becomes `--`, `true` becomes `false`, and so on."""
    for node in code.nodes:
        if operator := operator_of(node):
            for other in _SIGNS.get(text_of(operator), ()):
                yield Mutant(2, (replacing(node, *within(node, operator, other)),))
        elif node.type == "update_expression" and node.parent and node.parent.type != "for_statement":
            step = next(child for child in node.children if not child.is_named)
            other = "--" if text_of(step) == "++" else "++"
            yield Mutant(2, (replacing(node, *within(node, step, other)),))
        elif node.type in ("true", "false"):
            yield Mutant(1, (replacing(node, code.word("false" if node.type == "true" else "true")),))


def off_by_one(code: Code) -> Iterator[Mutant]:
    """`a[i]` becomes `a[i + 1]` or `a[i - 1]`, and `i + 1` becomes `i`."""
    for node in code.nodes:
        if (term := _last_term(node)) and text_of(term) == "1":
            yield Mutant(2, (replacing(node, Span.of(operands(node)[0])),))
        elif _is_a_place(node) and (
            node.type == "identifier" or sign_of(node) in ("+", "-") or is_length(node)
        ):
            for step in (" + 1", " - 1"):
                yield Mutant(3, (replacing(node, Span.of(node), step),))


def _last_term(node: Node | None) -> Node | None:
    """What a sum adds, or a difference takes away."""
    return operands(node)[-1] if node and sign_of(node) in ("+", "-") else None


def _is_a_place(node: Node) -> bool:
    """Whether it is an index, a bound of a loop, or a place that is noted in a variable."""
    parent = node.parent
    if parent is None or parent.parent is None:
        return False
    if parent.parent.type == "for_statement" and condition_of(parent.parent) == parent:
        return sign_of(parent) in COMPARISONS and operands(parent)[-1] == node
    if parent.type in ARGUMENTS:
        return callee(parent.parent) == "range"
    if parent.type in (*ASSIGNMENTS, *DECLARATORS):
        return operands(parent)[-1] == node != operands(parent)[0] and bool(loops_around(node))
    return parent.type == "subscript_argument_list" or (
        parent.type in SUBSCRIPTS and index_of(parent) == node
    )


def indices(code: Code) -> Iterator[Mutant]:
    """`a[i][j]` becomes `a[j][i]`."""
    for node in code.nodes:
        if node.type not in SUBSCRIPTS or index_of(node).type == "slice":
            continue
        rows, column = operands(node)[0], index_of(node)
        if rows.type in SUBSCRIPTS and text_of(row := index_of(rows)) != text_of(column):
            swapped = Span.of(operands(rows)[0]), "[", Span.of(column), "][", Span.of(row), "]"
            yield Mutant(1, (replacing(node, *swapped),))


def names(code: Code) -> Iterator[Mutant]:
    """`search(board)` or `return board` gets a variable that was set just before, such as `moved`."""
    for node in code.nodes:
        parent = node.parent
        if node.type != "identifier" or parent is None:
            continue
        is_argument = (
            parent.type in ARGUMENTS and parent.parent and callee(parent.parent) in code.function_names
        )
        if is_argument or parent.type == "return_statement":
            others = (name for name in _set_before(code, node) if name != text_of(node))
            yield from (Mutant(2, (replacing(node, name),)) for name in others)


def variables_at_hand(code: Code) -> Iterator[Mutant]:
    """`piece[i] = old + die` becomes `piece[i] = next`, with a variable that was set just before."""
    for node in code.nodes:
        if sign_of(node) == "=" and operands(node)[0].type in (*SUBSCRIPTS, *FIELDS):
            value = operands(node)[-1]
            for stored in operands(value) if value.type in TABLES else [value]:
                is_computed = stored.type == "identifier" or sign_of(stored) in ("+", "-")
                others = (
                    name for name in _set_before(code, stored) if is_computed and name != text_of(stored)
                )
                yield from (Mutant(3, (replacing(stored, name),)) for name in others)


def _set_before(code: Code, node: Node) -> list[str]:
    """The variables that its function has set last and that may stand in its place, the latest first."""
    if code.grammar in ("python", "javascript"):
        top = function_of(node) or code.source.tree
        settings = (part for part in walk(top) if part.type in (*ASSIGNMENTS, *DECLARATORS))
        targets = (operands(part)[0] for part in settings if part.end_byte < node.start_byte)
        names = [text_of(name) for target in targets for name in _plain_names(target)]
    else:
        declared = locals_at(code.statement_of(node) or node)
        kind = _type_of(declared.get(text_of(node)) or code.declarator_of(text_of(node)))
        alike = (name for name in declared if _type_of(declared[name]) == kind)
        names = sorted(alike, key=lambda name: declared[name].start_byte)
    return list(dict.fromkeys(reversed(names)))[:_MOST_BORROWED]


def _type_of(declarator: Node | None) -> tuple[str, int]:
    """The name of a variable's type, and its dimensions. What is not declared here is taken for a number."""
    if declarator is None:
        return "int", 0
    kind = text_of(
        declarator.child_by_field_name("type")
        or (declarator.parent or declarator).child_by_field_name("type")
    )
    shape = "" if declarator.type in LOOPS else text_of(declarator).partition("=")[0].removeprefix(kind)
    return kind.partition("[")[0], sum(map((kind + shape).count, "[*"))


def _plain_names(target: Node) -> list[Node]:
    return [
        name
        for name in (operands(target) if "pattern" in target.type else [target])
        if name.type == "identifier"
    ]


def right_sides(code: Code) -> Iterator[Mutant]:
    """`a[k] = x` gets the value of a nearby assignment to `a`, or an element that is compared nearby."""
    assignments = [node for node in code.nodes if node.type in ASSIGNMENTS and sign_of(node) == "="]
    for node in assignments:
        target, value = operands(node)[0], operands(node)[-1]
        loop = next((outer for outer in ancestors(node) if outer.type in LOOPS), None)
        if loop is None or value.type in ASSIGNMENTS:
            continue
        alike = (
            operands(other)[-1]
            for other in assignments
            if Span.of(loop).holds(Span.of(other)) and _shape_of(operands(other)[0]) == _shape_of(target)
        )
        read = (part for part in walk(loop) if part.type == target.type and _is_compared(part, target))
        nearest = sorted([*alike, *read], key=lambda other: abs(other.start_byte - node.start_byte))
        fresh = {
            text_of(other): other for other in nearest if text_of(other) not in map(text_of, operands(node))
        }
        for other in [other for other in fresh.values() if is_in_scope(code, other, node)][:_MOST_BORROWED]:
            yield Mutant(2, (replacing(value, Span.of(other)),))


def _shape_of(target: Node) -> str:
    """Its text without its indices, which is the same for all that hold one kind of value."""
    return re.sub(r"\[[^]]*\]", "[]", text_of(target))


def _is_compared(node: Node, target: Node) -> bool:
    return target.type in SUBSCRIPTS and sign_of(node.parent) in COMPARISONS
