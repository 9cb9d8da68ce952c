"""Says where a patch may go: where it compiles behind a switch, and leaves the program's files alone."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .._source.code import (
    ASSIGNMENTS,
    DECLARATIONS,
    JUMPS,
    TABLES,
    Code,
    bodies,
    is_bare,
    operands,
    statements_of,
)
from .._source.syntax import ancestors, text_of
from .mutant import Patch, Span

# The compiler must know the values within these.
_CONSTANT = (
    *("array_declarator", "template_argument_list", "enumerator", "bitfield_clause", "switch_label"),
    *("static_assert_declaration", "optional_parameter_declaration", "annotation", "ERROR"),
)
_PLUMBING = re.compile(
    r"\b(?:f?(?:re)?open|File\w*|Paths?|os|shutil|fs|subprocess|system|remove|unlink|rename"
    r"|sync_with_stdio|tie|setrecursionlimit|scanf|cin|__name__)\b(?<!\.remove)"
)
_POINTER_TO_ROWS = re.compile(r"[\w ]+\( *\* *\w+ *\) *\[")
"""The grammar takes the declaration `int (*rows)[20]` for an element of a call."""


def plumbing(code: Code) -> Iterator[Span]:
    """The statements that deal with files, that only set up the input, or that the grammar misreads."""
    for statement in code.block_of:
        blocks = bodies(statement)
        head = Span(statement.start_byte, blocks[0].start_byte if blocks else statement.end_byte)
        text = code.source.data[head.start : head.end].decode()
        if _PLUMBING.search(text) or _POINTER_TO_ROWS.match(text):
            yield head


def is_safe(code: Code, patch: Patch, untouchable: list[Span]) -> bool:
    if patch.form == "definition":
        return True
    spans = [part for part in patch.fragments if isinstance(part, Span)]
    spans += [] if patch.is_addition else [Span.of(patch.host)]
    if any(span.start < other.end and other.start < span.end for span in spans for other in untouchable):
        return False
    if patch.form == "expression":
        # What begins and what advances a loop of Java's must be a statement.
        is_step = patch.host.type in ASSIGNMENTS and code.grammar == "java"
        return not is_step and is_switchable(code, patch.host)
    if patch.form == "after" and _always_jumps(patch.host):
        return False
    return patch.host in code.block_of and not patch.host.has_error and _stands_alone(code, patch)


def _always_jumps(statement: Node) -> bool:
    if statement.type != "if_statement" or len(branches := bodies(statement)) < 2:
        return statement.type in JUMPS
    return all(any(map(_always_jumps, statements_of(branch)[-1:])) for branch in branches)


def is_switchable(code: Code, node: Node) -> bool:
    """Whether a choice at run time may stand in place of an expression."""
    if node.has_error or (code.grammar in ("cpp", "java") and node.type in TABLES):
        return False
    is_in_table = False
    for inner, outer in zip((node, *ancestors(node)), ancestors(node), strict=False):
        is_in_table |= outer.type in TABLES
        is_label = outer.type == "case_statement" and outer.child_by_field_name("value") == inner
        is_label |= code.grammar == "javascript" and outer.child_by_field_name("key") == inner
        is_directive = outer.type.startswith("preproc") and outer.child_by_field_name("condition") == inner
        is_directive |= inner.type == "preproc_arg"
        if outer.type in _CONSTANT or is_label or is_directive or _is_constant(code, outer, is_in_table):
            return False
    return True


def _is_constant(code: Code, node: Node, is_in_table: bool) -> bool:
    """Whether it declares something that may be used where the compiler must know it."""
    if node.type not in (*DECLARATIONS, "field_declaration", "function_definition"):
        return False
    head = re.split("[=({]", text_of(node))[0]
    if code.grammar in ("python", "javascript") or "constexpr" in head:
        return "constexpr" in head
    return (
        node.type != "function_definition" and not is_in_table and bool(re.search(r"\b(const|final)\b", head))
    )


def _stands_alone(code: Code, patch: Patch) -> bool:
    """Whether a statement can be put in its place, or beside it."""
    host = patch.host
    if code.grammar == "python":
        line_start = code.source.data.rfind(b"\n", 0, host.start_byte) + 1
        return not patch.is_addition or not code.source.data[line_start : host.start_byte].strip()
    if is_bare(code.block_of[host]):
        return True
    # After a macro such as `FOR(i, n)`, it is the body of a loop that the grammar does not see.
    earlier = [other for other in operands(code.block_of[host]) if other.end_byte <= host.start_byte]
    return not earlier or earlier[-1].type != "expression_statement" or not earlier[-1].has_error
