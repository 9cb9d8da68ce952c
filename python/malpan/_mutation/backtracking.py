"""Mutants that add the missing half of doing something before a deeper call and undoing it afterwards."""

import re
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple
from zlib import crc32

from tree_sitter import Node

from .._source.code import (
    BLOCKS,
    DECLARATIONS,
    DECLARATORS,
    FIELDS,
    JUMPS,
    LOOPS,
    SUBSCRIPTS,
    Code,
    base_of,
    bodies,
    declared_by,
    function_of,
    is_pure,
    loops_around,
    name_of,
    names_in,
    operands,
    sign_of,
    statements_of,
    unwrapped,
)
from .._source.syntax import ancestors, text_of, walk
from .aliases import DEEP_COPIES, java_grids
from .layout import indentation
from .mutant import VALUE, Mutant, Patch

_OPPOSITES = {"0": "1", "1": "0", "true": "false", "false": "true", "True": "False", "False": "True"}
_INVERSES = {"+=": "-=", "-=": "+="}
_POPS = {"append": "pop()", "push": "pop()", "push_back": "pop_back()"}
_DECLARING = {"cpp": "int ", "java": "int ", "javascript": "const "}
_FOUR_WAYS = re.compile(r"\b4\b|<= *3\b")
_MOST_BOARDS = 4
"""Of the arrays in scope, so many of the nearest are tried."""
_COPY = "\1"
"""In a text, it stands for the name of the copy."""


class _Saving(NamedTuple):
    """How to put something aside, and how to get it back."""

    declaration: str
    saving: str
    restoring: str


def _deeper_calls(code: Code) -> Iterator[tuple[Node, list[Node], list[Node]]]:
    """Each statement that recurses, with the simple statements before and after it in its block."""
    for call, block in code.block_of.items():
        if call.type == "expression_statement" and code.recurses(call):
            others = [step for step in statements_of(block) if step.type == "expression_statement"]
            yield call, others[: others.index(call)], others[others.index(call) + 1 :]


def _inverse(code: Code, statement: Node) -> str | None:
    action = unwrapped(statement)
    if pushed := re.match(r"(\w+)\.(append|push|push_back)\(", text_of(action)):
        return f"{pushed[1]}.{_POPS[pushed[2]]}{code.word(';')}"
    if not sign_of(action) or not all(map(is_pure, sides := operands(action))):
        return None
    target, sign, value = text_of(sides[0]), sign_of(action), text_of(sides[-1])
    if sign in _INVERSES:
        return f"{target} {_INVERSES[sign]} {value}{code.word(';')}"
    is_mark = sign == "=" and sides[0].type in SUBSCRIPTS and value in _OPPOSITES
    return f"{target} = {_OPPOSITES[value]}{code.word(';')}" if is_mark else None


def missing_halves(code: Code) -> Iterator[Mutant]:
    """Adds `taken[to] = false;` after a deeper call that `taken[to] = true;` precedes, or the reverse."""
    for call, earlier, later in _deeper_calls(code):
        for done in filter(None, (_inverse(code, step) for step in earlier)):
            yield Mutant(1, (Patch("after", call, (done,)),))
        for undone in filter(None, (_inverse(code, step) for step in later)):
            yield Mutant(1, (Patch("before", call, (undone,)),))


def elements_put_back(code: Code) -> Iterator[Mutant]:
    """Saves an element that is overwritten before a deeper call, and puts it back afterwards."""
    end = code.word(";")
    for call, earlier, _ in _deeper_calls(code):
        yield from _put_back_from_variables(code, call)
        for statement in earlier:
            target = operands(action)[0] if sign_of(action := unwrapped(statement)) == "=" else None
            if target and target.type in SUBSCRIPTS and is_pure(target) and not _inverse(code, statement):
                declaration = f"{_DECLARING.get(code.grammar, '')}{_COPY} = {text_of(target)}{end}"
                saving = _Saving(declaration, "", f"{text_of(target)} = {_COPY}{end}")
                if code.grammar in ("python", "javascript") or _holds_integers(code, target):
                    yield _saved(code, saving, statement, Patch("after", call, ()))


def _put_back_from_variables(code: Code, call: Node) -> Iterator[Mutant]:
    """Puts an element back from a variable in which the program has kept it, as in `from = piece[i]`."""
    around = next(iter(loops_around(call)), None) or function_of(call) or call
    settings = [
        (operands(node)[0], operands(node)[-1])
        for node in walk(around)
        if node.end_byte <= call.start_byte and (node.type in DECLARATORS or sign_of(node) == "=")
    ]
    written = {text_of(target) for target, _ in settings if target.type in (*SUBSCRIPTS, *FIELDS)}
    for target, value in settings:
        if text_of(value) in written and target.type not in (*SUBSCRIPTS, *FIELDS) and target != value:
            text = f"{text_of(value)} = {text_of(target).lstrip('* ')}{code.word(';')}"
            yield Mutant(1, (Patch("after", call, (text,)),))


def _holds_integers(code: Code, element: Node) -> bool:
    name, depth = text_of(base_of(element)), text_of(element).count("][") + 1
    dimensions = rf"(?:\s*\[\w*\]){{{depth}}}(?!\s*\[)"
    pattern = rf"\bint{dimensions}\s*{name}\b|\bint\b[^;()]*\b{name}{dimensions}"
    return bool(re.search(pattern, code.source.text))


def boards_put_back(code: Code) -> Iterator[Mutant]:
    """Saves a board before a loop over directions or moves, and puts it back for the next try."""
    yield from _put_back_after_play(code)
    yield from _put_back_for_each_direction(code)


def _put_back_after_play(code: Code) -> Iterator[Mutant]:
    """Makes a function that plays a whole plan leave the board as it found it."""
    for function in code.functions:
        statements = statements_of(operands(function)[-1])
        plays = [step for step in statements if step.type in LOOPS and code.calls_defined_function(step)]
        if plays and name_of(function) != "main" and not any(map(code.recurses, statements)):
            back = Patch("before" if statements[-1].type in JUMPS else "after", statements[-1], ())
            for saving in islice(_board_savings(code, plays[0]), _MOST_BOARDS):
                yield _saved(code, saving, plays[0], back)


def _put_back_for_each_direction(code: Code) -> Iterator[Mutant]:
    """Makes each direction start from the board as it was before the loop over them."""
    for loop, block in code.block_of.items():
        if (
            loop.type not in LOOPS
            or block.type not in BLOCKS
            or not (inner := statements_of(bodies(loop)[0]))
        ):
            continue
        head = code.source.data[loop.start_byte : inner[0].start_byte].decode()
        if _FOUR_WAYS.search(head) or code.calls_defined_function(loop):
            for saving in islice(_board_savings(code, loop), _MOST_BOARDS):
                yield _saved(code, saving, loop, Patch("before", inner[0], ()))


def _board_savings(code: Code, loop: Node) -> Iterator[_Saving]:
    if code.grammar == "cpp":
        yield from _c_savings(loop)
        return
    before, after = DEEP_COPIES[code.grammar]
    for name in sorted(_boards_at(code, loop), key=lambda name: (name not in names_in(loop), name)):
        if code.grammar == "python":
            yield _Saving("", f"{_COPY} = {before}{name}{after}", f"{name}[:] = {before}{_COPY}{after}")
        elif code.grammar == "java":
            rows = f"for (int at = 0; at < {_COPY}.length; at++) {name}[at] = {_COPY}[at].clone();"
            yield _Saving(f"int[][] {_COPY} = null;", f"{_COPY} = {before}{name}{after};", rows)
        else:
            rows = f"{_COPY}.forEach((row, at) => ({name}[at] = [...row]));"
            yield _Saving(f"let {_COPY};", f"{_COPY} = {name}{after};", rows)


def _boards_at(code: Code, loop: Node) -> set[str]:
    """The variables that may hold a board as the loop begins."""
    if code.grammar == "java":
        fields = {
            name
            for node in code.nodes
            if node.type == "field_declaration" and "static" in text_of(node)
            for name in declared_by(node)
        }
        inner = {name for node in walk(loop) if node.type in DECLARATIONS for name in declared_by(node)}
        return java_grids(code) & (fields | names_in(loop)) - inner
    cells = (node for node in code.nodes if node.type in SUBSCRIPTS and operands(node)[0].type in SUBSCRIPTS)
    function = function_of(loop)
    parameters = function and function.child_by_field_name("parameters")
    return {text_of(base_of(cell)) for cell in cells} | (names_in(parameters) if parameters else set())


def _c_savings(loop: Node) -> Iterator[_Saving]:
    """The ways to save each array and vector in scope, the innermost first."""
    for outer in ancestors(loop):
        head = outer.child_by_field_name("declarator") if outer.type == "function_definition" else None
        for declaration in walk(head) if head else outer.named_children:
            if (
                declaration.type not in ("declaration", "parameter_declaration")
                or declaration.end_byte > loop.start_byte
            ):
                continue
            kind = text_of(declaration.child_by_field_name("type"))
            for name, declarator in (
                declared_by(declaration).items() if "const" not in text_of(declaration) else ()
            ):
                shape = text_of(declarator).partition("=")[0].replace(" ", "")
                if sizes := re.fullmatch(
                    r"(?:\(\*\w+\)|\w+\[(?P<rows>[^]]*)\])\[(?P<columns>[^]]+)\]", shape
                ):
                    if sizes["rows"] in (sizes["columns"], "", None) and sizes["columns"] != "2":
                        yield _array_saving(kind, name, sizes["columns"])
                elif kind.count("vector") == 2 and "(" not in shape and "[" not in shape:
                    yield _Saving(f"{kind} {_COPY};", f"{_COPY} = {name};", f"{name} = {_COPY};")


def _array_saving(kind: str, name: str, side: str) -> _Saving:
    cells = f"for (int r = 0; r < {side}; r++) for (int c = 0; c < {side}; c++)"
    return _Saving(
        f"{kind} {_COPY}[{side}][{side}];",
        f"{cells} {_COPY}[r][c] = {name}[r][c];",
        f"{cells} {name}[r][c] = {_COPY}[r][c];",
    )


def _saved(code: Code, saving: _Saving, first: Node, restoring: Patch) -> Mutant:
    """The mutant that saves before the `first` statement, and restores by the given patch.

    In a copy that holds every mutant, each needs a name of its own.
    """
    names = (f"saved{number or ''}" for number in count())
    name = next(name for name in names if not re.search(rf"\b{name}\b", code.source.text))
    unique = f"malpan_saved_{first.start_byte}_{restoring.host.start_byte}_{crc32(saving.restoring.encode())}"
    line_break = f"\n{indentation(code, first.start_byte)}"
    if saving.saving.startswith(_COPY):
        text = saving.declaration.partition(_COPY)[0] + saving.saving
    else:
        text = line_break.join(filter(None, saving[:2]))
    switched = f"{saving.declaration} if ({VALUE}) {{ {saving.saving} }}".replace(_COPY, unique)
    back = restoring._replace(
        fragments=(saving.restoring.replace(_COPY, name),),
        switched=f"if ({VALUE}) {{ {saving.restoring} }}".replace(_COPY, unique),
    )
    return Mutant(2, (Patch("before", first, (text.replace(_COPY, name),), 0, switched), back))
