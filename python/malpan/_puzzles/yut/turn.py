"""Finds the *turn* of a dice yut program: the loop or function in which one die is played."""

from collections.abc import Collection, Sequence

from tree_sitter import Node

from ..._instrument.job import Observation
from ..._mutation.mutant import Span
from ..._source.code import (
    FUNCTIONS,
    JUMPS,
    LOOPS,
    Code,
    bodies,
    is_within,
    statements_of,
)
from .steering import SteeredProgram


def find_turn(steered: SteeredProgram, whole_plays: Sequence[Observation]) -> Node | None:
    """Finds the block that is entered once for each die, and does other things for one than for another."""
    code, entered = steered.evaluator.code, list(map(steered.evaluator.entered, whole_plays))
    counts = {block: {one.get(block, 0) for one in entered} for block in code.blocks}
    varying = [block for block in code.blocks if len(counts[block]) > 1]
    dice = steered.planner.dice_count
    owners = [
        block.parent
        for block in code.blocks
        if block.parent and counts[block] in ({dice - 1}, {dice}, {dice + 1})
    ]
    for types in (LOOPS, FUNCTIONS):
        held = {owner: _count_within(code, owner, varying) for owner in owners if owner.type in types}
        if any(held.values()):
            return max(held, key=held.__getitem__)
    return None


def _count_within(code: Code, owner: Node, blocks: Collection[Node]) -> int:
    region = [owner, *code.helpers_of(owner)]
    return sum(any(is_within(block, node) for node in region) for block in blocks)


def opening_of(turn: Node) -> Span:
    """Its head and the statements before the piece sets out: the simple ones, and the guards."""
    end = (body := turn.child_by_field_name("body") or turn).start_byte
    for statement in statements_of(body):
        if bodies(statement) and not is_guard(statement):
            break
        end = statement.end_byte
    return Span(turn.start_byte, end)


def is_guard(statement: Node) -> bool:
    """Whether it is an `if` that ends in a jump."""
    last = statements_of(bodies(statement)[0])[-1:] if statement.type == "if_statement" else []
    return any(node.type in JUMPS for node in last)
