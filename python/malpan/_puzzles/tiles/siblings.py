"""Mutants that hold the block of a wrong direction against that of a sound one, statement by statement."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from tree_sitter import Node

from ..._mutation.mutant import Mutant, Patch
from ..._source.code import (
    DECLARATIONS,
    SUBSCRIPTS,
    Code,
    bodies,
    condition_of,
    index_of,
    is_in_scope,
    operands,
)
from ..._source.syntax import text_of, walk


def borrowed(code: Code, wrong: Node, sound: Sequence[Node]) -> Iterator[Mutant]:
    """Each statement or condition in which a sibling differs, as it stands there or with its axes swapped."""
    ours = _steps(code, wrong)
    for theirs in (_steps(code, sibling) for sibling in sound):
        matcher = SequenceMatcher(None, list(map(_shape, ours)), list(map(_shape, theirs)), autojunk=False)
        for change, start, end, their_start, their_end in matcher.get_opcodes():
            lent = theirs[their_start:their_end]
            if change == "insert":
                patches = [
                    patch for step in lent for patch in _additions(code, step, ours[start - 1 : start + 1])
                ]
            else:
                patches = [
                    patch
                    for pair in zip(ours[start:end], lent, strict=False)
                    for patch in _replacements(code, *pair)
                ]
            yield from (Mutant(1, (patch,), "borrow-from-sibling") for patch in patches)


def _steps(code: Code, block: Node) -> list[Node]:
    """Its simple statements and its conditions, in the order of the text."""
    statements = (node for node in walk(block) if node in code.block_of and node.type not in DECLARATIONS)
    return list(filter(None, (condition_of(node) if bodies(node) else node for node in statements)))


def _shape(node: Node) -> str:
    return " ".join(inner.type for inner in walk(node))


def _replacements(code: Code, ours: Node, theirs: Node) -> Iterator[Patch]:
    is_statement = ours in code.block_of
    for text in _spellings(theirs):
        is_alike = is_statement == (theirs in code.block_of) and is_in_scope(code, theirs, ours)
        if is_alike and text != text_of(ours):
            yield Patch("statement" if is_statement else "expression", ours, (text,))


def _additions(code: Code, theirs: Node, neighbours: Sequence[Node]) -> Iterator[Patch]:
    for text in _spellings(theirs) if theirs in code.block_of else ():
        for neighbour in (
            node for node in neighbours if node in code.block_of and is_in_scope(code, theirs, node)
        ):
            yield Patch("after" if neighbour == neighbours[0] else "before", neighbour, (text,))


def _spellings(node: Node) -> list[str]:
    return [text_of(node), _transposed(node)]


def _transposed(node: Node) -> str:
    """Its text, with `a[i][j]` for each `a[j][i]`."""
    if node.type in SUBSCRIPTS and (row := operands(node)[0]).type in SUBSCRIPTS:
        return f"{text_of(operands(row)[0])}[{text_of(index_of(node))}][{text_of(index_of(row))}]"
    data, parts, done = node.text or b"", [], 0
    for child in node.named_children:
        parts += [data[done : child.start_byte - node.start_byte].decode(), _transposed(child)]
        done = child.end_byte - node.start_byte
    return "".join([*parts, data[done:].decode()])
