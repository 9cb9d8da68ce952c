"""Finds the code of each direction: the statements that ran while its result was being made."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from ..._instrument.trace import Record
from ..._source.code import (
    ASSIGNMENTS,
    FUNCTIONS,
    LOOPS,
    Code,
    bodies,
    compares_variables,
    enclosing,
    function_of,
    is_constant,
    is_within,
    name_of,
    operands,
)
from ..._source.syntax import ancestors, callee, walk
from .boards import held_boards, position_of
from .branches import Branch, holds_tiles
from .checkpoint import SAMPLES, births_in, watching
from .monitor import Monitor
from .moves import Judged

_WRITING = (*ASSIGNMENTS, *LOOPS, "for_in_clause", "arrow_function")


class MoveCode(NamedTuple):
    """The statements of one branch, in the order in which they first ran."""

    ran: list[Node]
    writers: list[Node]
    """Those across which a new board appeared."""
    exclusive: list[Node]
    """Those that no other branch ran."""
    others: list[Node]
    """The statements of the other branches."""


class MoveBlock(NamedTuple):
    judged: Judged
    node: Node
    ran: list[Node]


class Blocks:
    """The code of the branches that have been judged."""

    def __init__(self, monitor: Monitor, judged: Sequence[Judged]) -> None:
        self.monitor, self.judged = monitor, judged

    @cached_property
    def _moves(self) -> list[tuple[Judged, MoveCode]]:
        codes = _move_codes(self.monitor, [one.branch for one in self.judged])
        return [(one, codes[one.branch.direction]) for one in self.judged if one.branch.direction in codes]

    def _blocks(self, is_wrong: bool) -> Iterator[MoveBlock]:
        has_sound = not all(one.wrong for one in self.judged)
        for one, move in self._moves:
            if bool(one.wrong) == is_wrong and (block := _block_of(self.monitor, move, has_sound)):
                yield MoveBlock(one, block, move.ran)

    def of(self, is_wrong: bool) -> list[Node]:
        return list(dict.fromkeys(block.node for block in self._blocks(is_wrong)))

    def wrong(self) -> list[MoveBlock]:
        """The plainest first, which is the one that gives the example."""
        return sorted(self._blocks(is_wrong=True), key=lambda block: block.judged.obscurity())

    def run_by_wrong_moves(self) -> list[Node]:
        return [node for one, move in self._moves if one.wrong for node in move.ran]

    def writers(self) -> list[Node]:
        return [node for _, move in self._moves for node in move.writers]


def _move_codes(monitor: Monitor, branches: Sequence[Branch]) -> dict[str, MoveCode]:
    """By direction. A move that changes nothing is not seen."""
    board, evaluator = SAMPLES[0], monitor.evaluator
    observation = evaluator.run_one(watching(evaluator, monitor.job(board), monitor.checkpoint.layout))
    births = births_in(observation, len(board))
    if not (sighting := monitor.sighting(board, monitor.run([board])[0])):
        return {}
    records = observation.trace.records
    sites = [evaluator.instrumentation.sites[record.site] for record in records]
    nodes = [site.node for site in sites]
    visits = [time for time, record in enumerate(records) if record.site in monitor.checkpoint.sites]
    start, written = births[position_of(board)], {births[held] for held in births if holds_tiles(held, board)}
    ends = {branch.direction: births.get(position_of(sighting.seen[branch.visit]), 0) for branch in branches}
    for branch in branches:
        # A mirrored result has the position of another, and only the board itself is new.
        if list(ends.values()).count(ends[branch.direction]) > 1:
            made, held = (
                sighting.seen[branch.visit],
                (held_boards(record.content, len(board)) for record in records),
            )
            ends[branch.direction] = next(
                (time for time, boards in enumerate(held) if made in boards.values()), 0
            )
            written.add(ends[branch.direction])
    spans = {}
    for direction in sorted(ends, key=ends.__getitem__):
        if (end := ends[direction]) > start:
            # Up to its visit, an earlier move may still be going over lines in which nothing changes.
            spans[direction], start = range(max([start, *(time for time in visits if time < end)]), end), end
    ran = {
        direction: list(dict.fromkeys(nodes[time] for time in span if sites[time].when != "after"))
        for direction, span in spans.items()
    }
    codes = {}
    for direction, span in spans.items():
        writers = list(dict.fromkeys(_writer(nodes, records, time) for time in span if time + 1 in written))
        others = [node for other in ran if other != direction for node in ran[other]]
        exclusive = [node for node in ran[direction] if node not in others]
        codes[direction] = MoveCode(ran[direction], writers, exclusive, others)
    return codes


def _writer(nodes: Sequence[Node], records: Sequence[Record], time: int) -> Node:
    """The statement of this time, or its caller if it is in a helper that tests, such as for the edge."""
    function = function_of(nodes[time])
    if function is None or any(node.type in _WRITING for node in walk(function)):
        return nodes[time]
    return next(
        (nodes[back] for back in range(time, -1, -1) if records[back].depth < records[time].depth),
        nodes[time],
    )


def _block_of(monitor: Monitor, move: MoveCode, has_sound_sibling: bool) -> Node | None:
    """The branch, loop or function in which a wrong move goes wrong.

    Code that a sound direction runs too is not to blame, unless it is told which direction to take. Where
    none is sound, the code that they share is.
    """
    code = monitor.evaluator.code
    written_here = [node for node in move.writers if node in move.exclusive]
    shared = [node for node in move.writers if node not in move.exclusive]
    calls = {node: _calls_of(code, node, shared) for node in move.exclusive}
    callers = [node for node in calls if calls[node] and not _names_direction(node, calls[node])]
    if has_sound_sibling:
        chosen = written_here or callers[-1:] or shared
    else:
        chosen = written_here if _merges(written_here) or not shared else shared
    if not chosen:
        return None
    # What merges a single line changes no board, so only its caller is seen to write.
    if not has_sound_sibling and not _merges(chosen):
        helpers = (function_of(node) for node in move.ran if _merges([node]) and not code.recurses(node))
        if helper := next((one for one in helpers if one and _is_called(code, one, chosen, move.ran)), None):
            return helper
    function = max(map(function_of, chosen), key=lambda function: _merges([function] if function else []))
    chosen = [node for node in chosen if function_of(node) == function]
    if chosen[0] in move.exclusive:
        block = _around(enclosing(chosen), move)
        # A branch that only turns the board is right or wrong together with the one that turns it back.
        outers = (outer for outer in (block, *ancestors(block)) if outer.parent)
        whole = (outer for outer in outers if _merges([outer, *code.helpers_of(outer)]))
        return block if written_here else next(whole, block)
    is_searching = function is None or code.recurses(function.children[-1])
    return enclosing(chosen) if is_searching else function


def _around(block: Node, move: MoveCode) -> Node:
    """The largest block around this one, up to its function, in which no other direction has run."""
    for outer in ancestors(block):
        has_others = any(is_within(node, outer) for node in move.others)
        if (block.type in FUNCTIONS and name_of(block)) or outer.parent is None or has_others:
            break
        block = outer
    return block


def _is_called(code: Code, helper: Node, writers: Sequence[Node], ran: Sequence[Node]) -> bool:
    """Whether the functions of these writers call it."""
    functions = set(map(function_of, writers))
    return any(function_of(node) in functions and _calls_of(code, node, helper.children[-1:]) for node in ran)


def _calls_of(code: Code, caller: Node, statements: Sequence[Node]) -> list[Node]:
    """Its calls of the functions in which these stand."""
    names = {name_of(function_of(statement)) for statement in statements} - {""}
    return [call for call in code.calls_in(caller) if callee(call) in names]


def _names_direction(caller: Node, calls: Sequence[Node]) -> bool:
    """Whether it is a simple statement that passes a constant, as in `slide(board, UP)`."""
    return not bodies(caller) and any(
        is_constant(one) for call in calls for one in operands(operands(call)[-1])
    )


def _merges(nodes: Sequence[Node]) -> bool:
    return any(compares_variables(inner) for node in nodes for inner in walk(node))
