"""Mutants that force a condition, or make an exception for the goal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tree_sitter import Node

from .._source.code import (
    ASSIGNMENTS,
    BRANCHES,
    COMPARISONS,
    FIELDS,
    JUMPS,
    JUNCTIONS,
    SUBSCRIPTS,
    TABLES,
    TERNARIES,
    Code,
    bodies,
    condition_of,
    function_of,
    integer_of,
    is_pure,
    loops_around,
    operands,
    sign_of,
    statements_of,
    unwrapped,
)
from .._source.syntax import text_of, walk
from .mutant import Mutant, Patch, Span, replacing

_MOST_GOALS = _MOST_SUBJECTS = 3
"""Every goal is tried with every subject in every condition, so both must be few."""
_FEWEST_SQUARES = 20
"""The ring alone has this many, so the number of the goal is larger."""


def _conditions(nodes: Iterable[Node], types: tuple[str, ...]) -> Iterator[Node]:
    return filter(None, (condition_of(node) for node in nodes if node.type in types))


def tests_in(nodes: Sequence[Node]) -> list[Node]:
    """The conditions of the branches among these nodes, and then the comparisons that are returned."""
    returned = (operands(node)[0] for node in nodes if node.type == "return_statement" and operands(node))
    compared = (node for node in returned if sign_of(unwrapped(node)) in (*COMPARISONS, *JUNCTIONS))
    return [*_conditions(nodes, (*BRANCHES, *TERNARIES)), *compared]


def forced(code: Code) -> Iterator[Mutant]:
    """Makes a condition always true, or always false. That shows what it decides, and is never a repair."""
    for condition in tests_in(code.nodes):
        for word in ("true", "false"):
            yield Mutant(3, (replacing(condition, code.word(word)),))


def _goals(code: Code) -> list[tuple[str, str]]:
    """What a program may say of a piece that is home, such as `== 32` or `> 40`: the likeliest first."""
    tests = Counter[tuple[str, str]]()
    for node in code.nodes:
        if sign_of(node) in COMPARISONS:
            right = operands(node)[-1]
            value, text = integer_of(right), text_of(right)
            is_far = value is not None and (
                value == -1 or (value > _FEWEST_SQUARES and value not in (25, 30, 35))
            )
            if is_far or (text.isupper() and len(text) > 1 and sign_of(node) not in ("<", "<=")):
                tests[sign_of(node) if sign_of(node) in (">", ">=") else "==", text] += 1
    # In a table of moves, the goal is the commonest of the large numbers.
    entries = (integer_of(node) or 0 for node in code.nodes if node.parent and node.parent.type in TABLES)
    for value, _ in Counter(entry for entry in entries if entry > _FEWEST_SQUARES).most_common(1):
        tests["==", str(value)] += 1

    def likelihood(test: tuple[str, str]) -> tuple[bool, bool, int, int]:
        is_number = test[1].isdecimal()
        # A square is compared for equality, and the goal is often what lies beyond the last.
        return not is_number, test[0] != "==", tests[test], int(test[1]) if is_number else 0

    return sorted(tests, key=likelihood, reverse=True)[:_MOST_GOALS]


def _subjects(node: Node) -> list[Node]:
    """The values in it that could be a piece's square."""
    found: dict[str, Node] = {}
    for part in walk(node):
        parent = part.parent
        if parent is None or part.type not in ("identifier", *SUBSCRIPTS, *FIELDS) or not is_pure(part):
            continue
        is_container = parent.type in SUBSCRIPTS and operands(parent)[0] == part
        is_name_only = parent.type in FIELDS or parent.child_by_field_name("function") == part
        if not (is_container or is_name_only or parent.child_by_field_name("name") == part):
            found.setdefault(text_of(part), part)
    return sorted(found.values(), key=lambda part: len(text_of(part)) == 1)[:_MOST_SUBJECTS]


def goal_exempted(code: Code) -> Iterator[Mutant]:
    """`taken[to]` becomes `to != GOAL && taken[to]`, since the goal holds any number of pieces."""
    opposites = {"==": "!=", ">": "<=", ">=": "<"}
    for condition in _conditions(code.nodes, BRANCHES):
        is_plain = sign_of(condition) not in JUNCTIONS
        rest = (Span.of(condition),) if is_plain else ("(", Span.of(condition), ")")
        for sign, goal in _goals(code):
            for subject in _subjects(condition) if goal not in text_of(condition) else ():
                for test_sign, junction in ((opposites[sign], "&&"), (sign, "||")):
                    test = f"{text_of(subject)} {code.word(test_sign)} {goal} {code.word(junction)} "
                    yield Mutant(2, (replacing(condition, test, *rest),))


def finished_piece_skipped(code: Code) -> Iterator[Mutant]:
    """Adds `if (piece[i] == GOAL) continue;` where the square of a piece is first read."""
    tested: set[tuple[Node | None, str]] = set()
    for statement in code.block_of:
        if bodies(statement) or not loops_around(statement) or statement.type in JUMPS:
            continue
        for subject in (part for part in _subjects(statement) if part.type != "identifier"):
            if (function_of(statement), text_of(subject)) in tested:
                continue
            tested.add((function_of(statement), text_of(subject)))
            tests = [f"{text_of(subject)} {code.word(sign)} {goal}" for sign, goal in _goals(code)]
            for test in [*tests, *(f"{text_of(subject)}.{flag}" for flag in _flags(code))]:
                for jump in refusals(code, statement):
                    yield Mutant(2, (Patch("before", statement, (code.when(test), jump)),))


def _flags(code: Code) -> list[str]:
    """The fields that the program sets to true. One of them may say that a piece or a square is the goal."""
    settings = (operands(node) for node in code.nodes if node.type in ASSIGNMENTS)
    fields = (
        text_of(operands(target)[-1])
        for target, *_, value in settings
        if target.type in FIELDS and text_of(value) in ("true", "True")
    )
    return list(dict.fromkeys(fields))[:_MOST_GOALS]


def refusals(code: Code, statement: Node) -> list[str]:
    """The jumps by which a function might give up on a move: its own early returns, and those of a loop."""
    function, end = function_of(statement), code.word(";")
    returns = [
        text_of(node)
        for node in (walk(function) if function else ())
        if node.type == "return_statement" and function_of(node) == function and _gives_nothing(node)
    ]
    if function and not any(node.type == "return_statement" and operands(node) for node in walk(function)):
        returns.append(f"return{end}")
    jumps = [f"continue{end}", f"break{end}"] if loops_around(statement) else []
    return [*jumps[:1], *list(dict.fromkeys(returns))[:2], *jumps[1:]]


def _gives_nothing(jump: Node) -> bool:
    return text_of(unwrapped(operands(jump)[0])).lower() in ("0", "-1", "false") if operands(jump) else True


def otherwise_refused(code: Code) -> Iterator[Mutant]:
    """Adds `if (!free) return;` before `if (free) ...`, so that a blocked move ends the play."""
    for statement in code.block_of:
        if statement.type != "if_statement" or len(bodies(statement)) > 1:
            continue
        last = statements_of(bodies(statement)[0])[-1:]
        if (
            (condition := condition_of(statement))
            and is_pure(condition)
            and last
            and last[0].type not in JUMPS
        ):
            test = text_of(condition) if condition.type == "identifier" else f"({text_of(condition)})"
            head = code.when(code.word("!") + test)
            for jump in refusals(code, statement):
                if not jump.startswith("continue"):
                    yield Mutant(3, (Patch("before", statement, (head, jump)),))
