"""Mutants that turn a loop round, or make each of its rounds start afresh."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .._source.code import (
    DECLARATIONS,
    LOOPS,
    SUBSCRIPTS,
    Code,
    base_of,
    bodies,
    declared_by,
    function_of,
    integer_of,
    is_bare,
    locals_at,
    loops_around,
    name_of,
    operands,
    sign_of,
    statements_of,
)
from .._source.syntax import text_of, walk
from .mutant import Mutant, Patch, Span, patches_of

# Each head of a loop, and the head that runs over the same numbers from the other end.
_REVERSALS = {
    r"= *(\w+) *; *(\w+) *< *(\w+) *- *1 *; *(?:\2\+\+|\+\+\2)": r"= \3 - 2; \2 >= \1; \2--",
    r"= *(\w+) *; *(\w+) *< *([\w.]+) *; *(?:\2\+\+|\+\+\2)": r"= \3 - 1; \2 >= \1; \2--",
    r"= *(\w+) *; *(\w+) *<= *(\w+) *; *(?:\2\+\+|\+\+\2)": r"= \3; \2 >= \1; \2--",
    r"= *([\w.]+) *- *1 *; *(\w+) *>= *(\w+) *; *(?:\2--|--\2)": r"= \3; \2 < \1; \2++",
    r"= *([\w.]+) *- *1 *; *(\w+) *> *0 *; *(?:\2--|--\2)": r"= 1; \2 < \1; \2++",
    r"= *(\w+(?: *- *2)?) *; *(\w+) *>= *(\w+) *; *(?:\2--|--\2)": r"= \3; \2 <= \1; \2++",
    r" in range\((\w+) *- *1, *-1, *-1\)": r" in range(\1)",
    r" in reversed\((.*)\)(?= *:)": r" in \1",
    r" in (range\(.*\))(?= *:)": r" in reversed(\1)",
}
_BLANKS = {"true": "false", "True": "False"}


def _at_start(body: Node, text: str, cost: int = 1) -> Iterator[Mutant]:
    for first in statements_of(body)[:1]:
        yield Mutant(cost, (Patch("before", first, (text,)),))


def reversals(code: Code) -> Iterator[Mutant]:
    """`for (j = 0; j < n; j++)` becomes `for (j = n - 1; j >= 0; j--)`, and the other way round."""
    for loop in code.block_of:
        if loop.type != "for_statement":
            continue
        body = Span(bodies(loop)[0].start_byte, loop.end_byte)
        head = code.source.data[loop.start_byte : body.start].decode()
        turned = (re.sub(old, new, head) for old, new in _REVERSALS.items() if re.search(old, head))
        if other := next(turned, None):
            yield Mutant(1, (Patch("statement", loop, (other, body)),))


def resets(code: Code) -> Iterator[Mutant]:
    """Gives a variable its first value again, at the start of a loop that uses it."""
    for statement, block in code.block_of.items():
        for name, value in _first_values(statement):
            later = (other for other in statements_of(block) if other.start_byte > statement.start_byte)
            for loop in (node for other in later for node in walk(other) if node.type in LOOPS):
                # With one use, `=` in place of `+=` says the same more plainly.
                if sum(node.type == "identifier" and text_of(node) == name for node in walk(loop)) > 1:
                    yield from _at_start(bodies(loop)[0], f"{name} = {value}{code.word(';')}")


def _first_values(statement: Node) -> Iterator[tuple[str, str]]:
    """The variables that it sets to a constant."""
    if statement.type in DECLARATIONS and not text_of(statement).startswith(("const", "final")):
        pairs = [(name, part.child_by_field_name("value")) for name, part in declared_by(statement).items()]
    elif (
        statement.type == "expression_statement"
        and operands(statement)
        and sign_of(operands(statement)[0]) == "="
    ):
        pairs = [(text_of(sides[0]), sides[-1]) for sides in [operands(operands(statement)[0])]]
    else:
        return
    for name, value in pairs:
        if value and (integer_of(value) is not None or text_of(value).lower() in ("true", "false", "[]")):
            yield name, text_of(value)


def arrays_cleared(code: Code) -> Iterator[Mutant]:
    """Clears an array of flags or tiles at the start of a function, or of a loop that calls one."""
    functions = (function for function in code.functions if name_of(function) != "main")
    starts = [operands(function)[-1] for function in functions]
    loops = (loop for loop in code.block_of if loop.type in LOOPS and code.calls_defined_function(loop))
    starts += (bodies(loop)[0] for loop in loops if not is_bare(bodies(loop)[0]))
    for (name, dimensions), blank in _written_arrays(code).items():
        if text := _clearing(code, name, dimensions, blank):
            declarator = code.declarator_of(name)
            is_global = code.grammar == "python" or not (declarator and function_of(declarator))
            for body in starts:
                if not is_global and all(name not in locals_at(first) for first in statements_of(body)[:1]):
                    continue
                clearing = _at_start(body, text, 1 + len(loops_around(body)))
                yield from (mutant._replace(about=name) for mutant in clearing)
            # Each direction may have a function of its own.
            users = [operands(function)[-1] for function in code.functions if _sets_flag(function, name)]
            if is_global and len(users) > 1:
                patches = patches_of(mutant for body in users for mutant in _at_start(body, text))
                yield Mutant(2, patches, about=name)


def _sets_flag(function: Node, array: str) -> bool:
    settings = (operands(node) for node in walk(function) if sign_of(node) == "=")
    values = (sides[-1] for sides in settings if text_of(base_of(sides[0])) == array)
    return any(text_of(value) in (*_BLANKS, "1") for value in values)


def _written_arrays(code: Code) -> dict[tuple[str, int], str]:
    """By its name and its number of dimensions, what each array holds where it is blank."""
    blanks: dict[tuple[str, int], str] = {}
    for node in code.nodes:
        if sign_of(node) == "=" and (target := operands(node)[0]).type in SUBSCRIPTS:
            array = text_of(base_of(target)), 1 + (operands(target)[0].type in SUBSCRIPTS)
            value = text_of(operands(node)[-1])
            if value in _BLANKS or array not in blanks:
                blanks[array] = _BLANKS.get(value, value if value in _BLANKS.values() else "0")
    return blanks


def _clearing(code: Code, name: str, dimensions: int, blank: str) -> str | None:
    """The statement that clears an array. In C and C++, its declaration must give its size."""
    if code.grammar == "python":
        flat, nested = (
            f"{name}[:] = [{blank}] * len({name})",
            f"{name}[:] = [[{blank}] * len(row) for row in {name}]",
        )
    elif code.grammar == "javascript":
        flat, nested = f"{name}.fill({blank});", f"{name}.forEach((row) => row.fill({blank}));"
    elif code.grammar == "java":
        kind = "boolean" if blank == "false" else "int"
        flat = f"java.util.Arrays.fill({name}, {blank});"
        nested = f"for ({kind}[] row : {name}) java.util.Arrays.fill(row, {blank});"
    elif sizes := re.match(r"\w+\s*\[([^]]+)\](?:\[([^]]+)\])?", text_of(code.declarator_of(name))):
        if dimensions > 1 and not sizes[2]:
            return None
        rows = f"for (int r = 0; r < {sizes[1]}; r++)"
        flat = f"{rows} {name}[r] = {blank};"
        nested = f"{rows} for (int c = 0; c < {sizes[2]}; c++) {name}[r][c] = {blank};"
    else:
        return None
    return flat if dimensions == 1 else nested
