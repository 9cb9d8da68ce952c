"""Finds the line from which the bad value of a crash comes."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from .._source.code import (
    ARGUMENTS,
    ASSIGNMENTS,
    BINARIES,
    DECLARATORS,
    FOR_LOOPS,
    SUBSCRIPTS,
    Code,
    base_of,
    function_of,
    index_of,
    name_of,
    names_in,
    operands,
    sign_of,
)
from .._source.syntax import CALLS, callee, lines_of, text_of, walk

_BINDINGS = (*ASSIGNMENTS, *DECLARATORS, "update_expression", *FOR_LOOPS, "for_in_clause")

_RESULTS = ("return_statement", "yield", "yield_expression")
_TAKERS = (*ASSIGNMENTS, *DECLARATORS, *ARGUMENTS)


class _Computed(Exception):
    """The value may have been made on its way, so no store is sure to be its origin."""


def storing_index(code: Code, stack: Sequence[int]) -> Node | None:
    """Follows an index back, through copies and calls, to the one assignment that can have stored it.

    The `stack` has the line of each call, the innermost first.
    """
    elements = (node for node in _on_line(code, stack[0]) if node.type in SUBSCRIPTS)
    try:
        stores = {store for element in elements for store in _stores(code, index_of(element), stack, set())}
    except _Computed:
        return None
    return stores.pop() if len(stores) == 1 else None


def taking_nothing(code: Code) -> Node | None:
    """The first call whose result is used, though the function returns none."""
    returning = {function_of(node) for node in code.nodes if node.type in _RESULTS and operands(node)}
    names = {name_of(function) for function in code.functions if function not in returning}
    calls = (node for node in code.nodes if node.type in CALLS and text_of(operands(node)[0]) in names)
    return next((call for call in calls if call.parent and call.parent.type in _TAKERS), None)


def _on_line(code: Code, line: int) -> Iterator[Node]:
    return (node for node in code.nodes if lines_of(node).first == line)


def _stores(code: Code, value: Node, stack: Sequence[int], seen: set[tuple[str, str]]) -> Iterator[Node]:
    """The assignments to elements from which an expression may have been copied."""
    if any(node.type in (*BINARIES, *CALLS) for node in walk(value)):
        raise _Computed
    function = function_of(value)
    for name in names_in(base_of(value)):
        if (name_of(function), name) in seen:
            continue
        seen.add((name_of(function), name))
        if any(node.type in CALLS and text_of(node).startswith(f"{name}.") for node in code.nodes):
            raise _Computed
        for node in (node for node in code.nodes if node.type in _BINDINGS):
            yield from _through_binding(code, name, node, function, stack, seen)
        if function and any(name in names_in(one) for one in operands(operands(function)[-2])):
            yield from _through_call(code, name, function, stack[1:], seen)


def _through_binding(
    code: Code, name: str, node: Node, function: Node | None, stack: Sequence[int], seen: set[tuple[str, str]]
) -> Iterator[Node]:
    target = operands(node)[0]
    source = node.child_by_field_name("right") or node.child_by_field_name("value")
    for one in operands(target) if "pattern" in target.type else [target]:
        if text_of(base_of(one)) != name:
            continue
        if one != base_of(one):
            yield from [node] if source is None or names_in(source) else []
        elif function_of(node) in (function, None):
            if source is None or sign_of(node) not in ("", "="):
                raise _Computed
            yield from _stores(code, source, stack, seen) if names_in(source) else ()


def _through_call(
    code: Code, name: str, function: Node, stack: Sequence[int], seen: set[tuple[str, str]]
) -> Iterator[Node]:
    place = [name in names_in(parameter) for parameter in operands(operands(function)[-2])].index(True)
    for depth, line in enumerate(stack):
        for call in _on_line(code, line):
            if call.type in CALLS and callee(call) == name_of(function):
                # The last argument may be unpacked into several.
                for argument in operands(operands(call)[-1])[: place + 1][-1:]:
                    yield from _stores(code, argument, stack[depth:], seen)
                return
