"""Mutants that stop two things from being one: a copy in place of an alias, a local in place of a global."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .._source.code import (
    ARGUMENTS,
    ASSIGNMENTS,
    DECLARATORS,
    SUBSCRIPTS,
    Code,
    declared_by,
    function_of,
    names_in,
    operands,
    sign_of,
    statements_of,
)
from .._source.syntax import CALLS, callee, text_of, walk
from .mutant import VALUE, Fragment, Mutant, Patch, Span, replacing

DEEP_COPIES = {
    "python": ("[row[:] for row in ", "]"),
    "java": ("java.util.Arrays.stream(", ").map(int[]::clone).toArray(int[][]::new)"),
    "javascript": ("", ".map((row) => [...row])"),
}
_ROW_COPIES = {"python": "[:]", "java": ".clone()", "javascript": ".slice()"}
_OTHER_ENDS = {"pop()": ("pop(0)", "popleft()"), "pop(0)": ("pop()",), "popleft()": ("pop()",)}
_SHALLOW_COPY = re.compile(
    r"(\w+)(?:\[:\]|\.(?:copy|clone|slice)\(\))|(?:(?:copy\.)?copy|list)\((\w+)\)|\[\.\.\.(\w+)\]"
)


def _handed_on(code: Code) -> Iterator[Node]:
    """The values that are passed to one of the program's functions, or given to a variable."""
    for node in code.nodes:
        if node.type in ARGUMENTS and node.parent and callee(node.parent) in code.function_names:
            yield from operands(node)
        elif (sign_of(node) == "=" or node.type in DECLARATORS) and len(operands(node)) > 1:
            yield operands(node)[-1]


def java_grids(code: Code) -> set[str]:
    """The names that are declared as `int[][]`, wherever the brackets stand."""
    grids = set()
    for node in code.nodes:
        if node.type in ("variable_declarator", "formal_parameter") and node.parent:
            kind = node.child_by_field_name("type") or node.parent.child_by_field_name("type")
            written = text_of(kind) + text_of(node.child_by_field_name("dimensions"))
            if "".join(written.split()) == "int[][]":
                grids.add(text_of(node.child_by_field_name("name")))
    return grids


def copies(code: Code) -> Iterator[Mutant]:
    """`search(board)` or `next = board` gets a copy of the board, and a shallow copy becomes a deep one."""
    if code.grammar not in DEEP_COPIES:
        return
    before, after = DEEP_COPIES[code.grammar]
    grids = java_grids(code)
    inner = (operands(node)[0] for node in code.nodes if node.type in SUBSCRIPTS)
    boards = {text_of(operands(node)[0]) for node in inner if node.type in SUBSCRIPTS}
    for node in _handed_on(code):
        shallow = _SHALLOW_COPY.fullmatch(text_of(node))
        name = "".join(filter(None, shallow.groups())) if shallow else text_of(node)
        if name.isidentifier() and (code.grammar != "java" or name in grids):
            yield Mutant(1 if shallow else 2, (replacing(node, before, name, after),))
            if code.grammar == "python" and not shallow:
                yield Mutant(2, (replacing(node, f"{name}[:]"),))
        elif _is_row_handed_on(node, boards):
            yield Mutant(1, (replacing(node, Span.of(node), _ROW_COPIES[code.grammar]),))


def _is_row_handed_on(node: Node, boards: set[str]) -> bool:
    """Whether it is the `b[i]` of `a[i] = b[i]`, where that is a row of one of these boards."""
    if node.type not in SUBSCRIPTS or not node.parent or sign_of(node.parent) != "=":
        return False
    return any(
        side.type in SUBSCRIPTS and text_of(operands(side)[0]) in boards for side in operands(node.parent)
    )


def idioms(code: Code) -> Iterator[Mutant]:
    """Mends a trap of the language, such as `max(max(board))`, or `==` between two `Integer`s."""
    if code.grammar == "python":
        yield from _python_idioms(code)
    elif code.grammar == "java":
        yield from _boxes_compared(code)


def _python_idioms(code: Code) -> Iterator[Mutant]:
    """Reverses a row or leaves it as it is, takes a queue's other end, or the largest cell of the rows."""
    for node in _handed_on(code):
        if node.type == "identifier":
            yield Mutant(2, (replacing(node, Span.of(node), "[::-1]"),))
    for node in code.nodes:
        if node.type == "subscript" and text_of(node).endswith("[::-1]"):
            yield Mutant(2, (replacing(node, Span.of(operands(node)[0])),))
        elif node.type == "call" and (nested := re.fullmatch(r"max\(max\((\w+)\)\)", text_of(node))):
            yield Mutant(1, (replacing(node, f"max(map(max, {nested[1]}))"),))
        elif node.type == "call":
            queue, _, method = text_of(node).rpartition(".")
            for other in _OTHER_ENDS.get(method, ()):
                yield Mutant(2, (replacing(node, f"{queue}.{other}"),))


def _boxes_compared(code: Code) -> Iterator[Mutant]:
    """Unboxes an operand of `==`. In Java, two `Integer`s over 127 are never `==`."""
    for node in code.nodes:
        if sign_of(node) in ("==", "!=") and all(side.type in CALLS for side in operands(node)):
            left = operands(node)[0]
            yield Mutant(1, (replacing(left, "(int) ", Span.of(left)),))


def globals_made_local(code: Code) -> Iterator[Mutant]:
    """Declares a global array anew within a function, so that no other call overwrites that backup."""
    for node in code.nodes:
        if node.type == "global_statement":
            names = list(map(text_of, operands(node)))
            for name in names:
                rest = ", ".join(other for other in names if other != name)
                fragments: tuple[Fragment, ...] = (f"global {rest}",) if rest else ()
                yield Mutant(2, (Patch("statement", node, fragments),))
    for function in code.functions:
        body = function.child_by_field_name("body")
        if body and code.calls_defined_function(body):
            # Even while its switch is off, a local of Java's would not follow the field to another array.
            kept_out = names_in(operands(function)[-2])
            kept_out |= _assigned_in([body, *code.helpers_of(body)]) if code.grammar == "java" else set()
            for name, text, switched in _local_arrays(code):
                if name in names_in(body) - kept_out:
                    yield Mutant(1, (Patch("before", statements_of(body)[0], (text,), 0, switched),))


def _assigned_in(region: list[Node]) -> set[str]:
    return {text_of(operands(node)[0]) for outer in region for node in walk(outer) if sign_of(node) == "="}


def _local_arrays(code: Code) -> Iterator[tuple[str, str, str]]:
    """For each global array: its name, its declaration as a local, and one that a switch decides."""
    for node in code.nodes:
        if node.type not in ("declaration", "field_declaration") or function_of(node):
            continue
        kind = text_of(node.child_by_field_name("type"))
        for name, declarator in declared_by(node).items():
            shape = (
                declarator.child_by_field_name("declarator") if declarator.type in DECLARATORS else declarator
            )
            choice = f"auto& {name} = {VALUE} ? malpan_{name} : ::{name};"
            if shape and shape.type == "array_declarator" and node.type == "declaration":
                yield name, f"{kind} {text_of(shape)};", f"decltype(::{name}) malpan_{name} = {{}}; {choice}"
            elif kind.removeprefix("std::").startswith("vector") and declarator.type == "identifier":
                yield name, f"{kind} {name};", f"{kind} malpan_{name}; {choice}"
            elif code.grammar == "java" and "static" in text_of(node) and (made := _allocation(code, name)):
                owner = text_of(
                    node.parent and node.parent.parent and node.parent.parent.child_by_field_name("name")
                )
                head = f"{kind}{text_of(declarator.child_by_field_name('dimensions'))} {name} = "
                yield name, f"{head}{made};", f"{head}{VALUE} ? {made} : {owner}.{name};"


def _allocation(code: Code, name: str) -> str:
    for node in code.nodes:
        if node.type in (*ASSIGNMENTS, *DECLARATORS) and text_of(operands(node)[0]) == name:
            value = operands(node)[-1]
            if value.type == "array_creation_expression":
                return text_of(value)
    return ""
