"""Mutants that delete, add, move or repeat a statement."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tree_sitter import Node

from .._source.code import (
    DECLARATIONS,
    JUMPS,
    LOOPS,
    Code,
    bodies,
    declared_by,
    function_of,
    locals_at,
    loops_around,
    names_in,
    operands,
    statements_of,
)
from .._source.syntax import lines_of, text_of, walk
from .conditions import refusals
from .mutant import Fragment, Mutant, Patch, Span

_MOVABLE = ("expression_statement", "if_statement", *LOOPS)
_LONGEST_MOVED = 12
"""Lines. To move more is no small edit."""


class _Gap(NamedTuple):
    """A place between statements."""

    side: Literal["before", "after"]
    statement: Node

    def filled(self, *fragments: Fragment) -> Patch:
        return Patch(self.side, self.statement, fragments)


def _start(body: Node) -> list[_Gap]:
    return [_Gap("before", first) for first in statements_of(body)[:1]]


def _end(body: Node) -> list[_Gap]:
    return [_Gap("before" if last.type in JUMPS else "after", last) for last in statements_of(body)[-1:]]


def _deletion(statement: Node) -> Patch:
    return Patch("statement", statement, ())


def _is_small(statement: Node) -> bool:
    if len(bodies(statement)) > 1 and any(node.type == "return_statement" for node in walk(statement)):
        return False  # Without it, Java may find a way through the function that returns nothing.
    return (
        statement.type in _MOVABLE
        and lines_of(statement).length <= _LONGEST_MOVED
        and not statement.has_error
    )


def _only_jump(branch: Node) -> bool:
    return [step.type in JUMPS for step in statements_of(bodies(branch)[0])] == [True]


def deletions(code: Code) -> Iterator[Mutant]:
    """Takes out a statement, a small `if` or an `else`, unless that leaves an empty block or dead name."""
    for statement, block in code.block_of.items():
        branches = bodies(statement) if statement.type == "if_statement" else []
        is_plain_jump = statement.type in JUMPS and not operands(statement)
        is_guard = len(branches) == 1 and _is_small(statement)
        is_deletable = statement.type == "expression_statement" or is_plain_jump or is_guard
        if is_deletable and len(statements_of(block)) > 1 and not _holds_last_use(code, statement):
            yield Mutant(1 if not is_guard or _only_jump(statement) else 2, (_deletion(statement),))
        if len(branches) == 2 and [inner.type for inner in statements_of(branches[1])] == [
            "expression_statement"
        ]:
            yield Mutant(
                2, (Patch("statement", statement, (Span(statement.start_byte, branches[0].end_byte),)),)
            )


def _holds_last_use(code: Code, statement: Node) -> bool:
    """Whether a variable is named only once outside it, which is where that is set."""
    function = function_of(statement) or code.source.tree
    uses, inner = (
        Counter(text_of(n) for n in walk(top) if n.type == "identifier") for top in (function, statement)
    )
    return any(uses[name] - inner[name] == 1 for name in inner if name in locals_at(statement))


def guards_removed(code: Code) -> Iterator[Mutant]:
    """`if (a) b;` becomes `b;`."""
    for statement in code.block_of:
        if statement.type == "if_statement" and len(branches := bodies(statement)) == 1:
            inner = statements_of(branches[0])
            if [(step.type, lines_of(step).length) for step in inner] == [("expression_statement", 1)]:
                yield Mutant(2, (Patch("statement", statement, (Span.of(inner[0]),)),))


def jumps(code: Code) -> Iterator[Mutant]:
    """`return` becomes `continue` and so on, and a branch within a loop ends in a jump, or becomes one."""
    for statement in code.block_of:
        if statement.type in JUMPS:
            for other in refusals(code, statement):
                if other != text_of(statement):
                    yield Mutant(1, (Patch("statement", statement, (other,)),))
        elif statement.type == "if_statement" and loops_around(statement):
            gaps = [gap for body in bodies(statement) for gap in _end(body) if gap.side == "after"]
            gaps = [gap for gap in gaps if gap.statement.type == "expression_statement"]
            for only in (inner for body in bodies(statement) if len(inner := statements_of(body)) == 1):
                if only[0].type == "expression_statement" and code.recurses(only[0]):
                    yield Mutant(2, (Patch("statement", only[0], ("continue" + code.word(";"),)),))
            if len(gaps) > 1 and statement == statements_of(code.block_of[statement])[-1]:
                gaps.append(_Gap("after", statement))
            for gap in gaps:
                for jump in ("break", "continue"):
                    yield Mutant(2, (gap.filled(jump + code.word(";")),))


def _is_in_scope(statement: Node, gap: _Gap) -> bool:
    """Whether each variable of the statement means the same in the gap."""
    here, there = locals_at(statement), locals_at(gap.statement)
    if gap.side == "after" and gap.statement.type in DECLARATIONS:
        there |= declared_by(gap.statement)
    declared = {name for node in walk(statement) if node.type in DECLARATIONS for name in declared_by(node)}
    return declared.isdisjoint(there) and all(
        here[name] == there.get(name) for name in names_in(statement) & here.keys()
    )


def _has_stray_jump(statement: Node) -> bool:
    """Whether it holds a jump that would mean something else in another loop."""
    outer = loops_around(statement)
    jumps = (node for node in walk(statement) if node.type in JUMPS[1:])
    return any(loops_around(jump) == outer for jump in jumps)


def _gaps_near(code: Code, statement: Node) -> Iterator[tuple[_Gap, bool]]:
    """Where a statement may belong, and whether it may be missing there rather than misplaced here."""
    siblings = statements_of(code.block_of[statement])
    position = siblings.index(statement)
    earlier, later = siblings[:position], siblings[position + 1 :]
    yield from ((_Gap("after", other), False) for other in later[:2] if other.type not in JUMPS)
    yield from ((_Gap("before", other), bool(bodies(statement))) for other in earlier[-2:])
    if _has_stray_jump(statement):
        return
    if owner := code.owner_of(statement):
        yield from ((_Gap("before", owner), True), (_Gap("after", owner), True))
        others = (body for body in bodies(owner) if body != code.block_of[statement])
        yield from ((gap, True) for body in others for gap in _end(body))
    for other in later[:2]:
        yield from ((gap, True) for body in bodies(other)[:2] for gap in (*_start(body), *_end(body)))
    yield from ((gap, True) for other in earlier[-1:] for body in bodies(other)[:2] for gap in _end(body))


def moves(code: Code) -> Iterator[Mutant]:
    """Moves a statement past its neighbours, or into or out of a block, or repeats it there."""
    for statement in filter(_is_small, code.block_of):
        for gap, may_be_missing in _gaps_near(code, statement):
            if _is_in_scope(statement, gap):
                addition = gap.filled(Span.of(statement))
                if len(statements_of(code.block_of[statement])) > 1:
                    yield Mutant(2, (_deletion(statement), addition))
                if may_be_missing:
                    yield Mutant(3, (addition,))
