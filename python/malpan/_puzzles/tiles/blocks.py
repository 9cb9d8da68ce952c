"""Finds the code of each direction: the statements that ran while its result was being made."""

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from ..._source.code import FUNCTIONS, compares_variables, enclosing, function_of, is_within, name_of
from ..._source.syntax import CALLS, ancestors, callee, walk
from .boards import position_of
from .branches import Branch, holds_tiles
from .checkpoint import SAMPLES, births_in, watching
from .lookout import Lookout


class MoveCode(NamedTuple):
    """The statements of one branch, in the order in which they first ran."""

    ran: list[Node]
    writers: list[Node]
    """Those across which a new board appeared."""
    exclusive: list[Node]
    """Those that no other branch ran."""
    others: list[Node]
    """The statements of the other branches."""


def move_codes(lookout: Lookout, branches: Sequence[Branch]) -> dict[str, MoveCode]:
    """By direction. A move that changes nothing, or gives another's position, cannot be told apart."""
    board, evaluator = SAMPLES[0], lookout.evaluator
    observation = evaluator.run_one(watching(evaluator, lookout.job(board), lookout.checkpoint.layout))
    births = births_in(observation, len(board))
    if not (sighting := lookout.sighting(board, lookout.run([board])[0])):
        return {}
    nodes = [evaluator.probes.sites[record.site].node for record in observation.trace.records]
    start, written = births[position_of(board)], {births[held] for held in births if holds_tiles(held, board)}
    ends = {branch.direction: births[position_of(sighting.seen[branch.visit])] for branch in branches}
    spans = {}
    for direction in sorted(ends, key=ends.__getitem__):
        if ends[direction] > start:
            spans[direction], start = range(start, ends[direction]), ends[direction]
    ran = {direction: list(dict.fromkeys(nodes[time] for time in span)) for direction, span in spans.items()}
    codes = {}
    for direction, span in spans.items():
        writers = list(dict.fromkeys(nodes[time] for time in span if time + 1 in written))
        others = [node for other in ran if other != direction for node in ran[other]]
        exclusive = [node for node in ran[direction] if node not in others]
        codes[direction] = MoveCode(ran[direction], writers, exclusive, others)
    return codes


def block_of(lookout: Lookout, move: MoveCode, has_sound_sibling: bool) -> Node | None:
    """The branch, loop or function in which a wrong move goes wrong.

    Code that a sound direction runs too is not to blame, and where none is sound, the code that they share is.
    """
    code = lookout.evaluator.code
    written_here = [node for node in move.writers if node in move.exclusive]
    shared = [node for node in move.writers if node not in move.exclusive]
    callers = [node for node in move.exclusive if code.calls_own_function(node) and _calls_any(node, shared)]
    if has_sound_sibling:
        chosen = written_here or callers[-1:] or shared
    else:
        chosen = written_here if _merges(written_here) or not shared else shared
    if not chosen:
        return None
    function = max(map(function_of, chosen), key=lambda function: _merges([function] if function else []))
    chosen = [node for node in chosen if function_of(node) == function]
    if chosen[0] in move.exclusive:
        return _around(enclosing(chosen), move)
    is_searching = function is None or code.recurses(function.children[-1])
    return enclosing(chosen) if is_searching else function


def _around(block: Node, move: MoveCode) -> Node:
    """The largest block around this one, up to its function, in which no other direction has run."""
    for outer in ancestors(block):
        has_others = any(is_within(node, outer) for node in move.others)
        if block.type in FUNCTIONS or outer.parent is None or has_others:
            break
        block = outer
    return block


def _calls_any(caller: Node, statements: Sequence[Node]) -> bool:
    names = {name_of(function_of(statement)) for statement in statements}
    return any(node.type in CALLS and callee(node) in names for node in walk(caller))


def _merges(nodes: Sequence[Node]) -> bool:
    return any(compares_variables(inner) for node in nodes for inner in walk(node))
