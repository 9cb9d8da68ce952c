"""Finds the code of each direction: the statements that ran while its result was being made."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from ..._instrument.trace import Record
from ..._source.code import (
    ASSIGNMENTS,
    BRANCHES,
    FUNCTIONS,
    LOOPS,
    compares_variables,
    enclosing,
    function_of,
    is_within,
    loops_around,
    name_of,
)
from ..._source.syntax import CALLS, ancestors, callee, lines_of, walk
from ..examiner import LONGEST_BLOCK
from .boards import held_boards, position_of
from .branches import Branch, holds_tiles
from .checkpoint import SAMPLES, births_in, watching
from .monitor import Monitor
from .moves import Judged

_WRITING = (*ASSIGNMENTS, *LOOPS, "for_in_clause", "arrow_function")
_FEWEST_BOARDS = 8
"""With fewer on either side, a branch may part the wrong boards from the right ones by chance."""


class MoveCode(NamedTuple):
    """The statements of one branch, in the order in which they first ran."""

    ran: list[Node]
    writers: list[Node]
    """Those across which a new board appeared."""
    exclusive: list[Node]
    """Those that no other branch ran."""
    others: list[Node]
    """The statements of the other branches."""


class Blocks:
    """The code of the branches that have been judged."""

    def __init__(self, monitor: Monitor, judged: Sequence[Judged]) -> None:
        self.monitor, self.judged = monitor, judged

    @cached_property
    def _moves(self) -> list[tuple[Judged, MoveCode]]:
        codes = _move_codes(self.monitor, [one.branch for one in self.judged])
        return [(one, codes[one.branch.direction]) for one in self.judged if one.branch.direction in codes]

    def _blocks(self, is_wrong: bool) -> Iterator[tuple[Judged, Node]]:
        has_sound = not all(one.wrong for one in self.judged)
        for one, move in self._moves:
            if bool(one.wrong) == is_wrong and (block := _block_of(self.monitor, move, has_sound)):
                yield one, block

    def of(self, is_wrong: bool) -> list[Node]:
        return list(dict.fromkeys(block for _, block in self._blocks(is_wrong)))

    def places(self) -> list[Node]:
        """The blocks of the wrong moves, each narrowed as far as the runs show. The example's comes first."""
        blocks = sorted(self._blocks(is_wrong=True), key=lambda pair: pair[0].obscurity())
        return [
            _taken_only_when_wrong(self.monitor, block, one) or _merging_loop(block, one) or block
            for one, block in blocks
        ]

    def gives_new_board(self, search: Node) -> bool:
        """Whether the search takes a move's result, and so relies on that to leave the old board alone."""
        calls = (
            node
            for node in walk(search)
            if node.type in CALLS and not self.monitor.evaluator.code.recurses(node)
        )
        moving = (call for call in calls if _calls_any(call, self.writers()))
        return any(call.parent and call.parent.type != "expression_statement" for call in moving)

    def holds_move(self, node: Node) -> bool:
        return any(is_within(writer, node) for writer in self.writers())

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
    visits = [time for time, record in enumerate(records) if record.site == monitor.checkpoint.site]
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


def _taken_only_when_wrong(monitor: Monitor, block: Node, judged: Judged) -> Node | None:
    """The branch within a block that runs on the boards which go wrong and on no other."""
    evaluator = monitor.evaluator
    wrong, right = (
        map(evaluator.entered, monitor.run([one.board for one in boards]))
        for boards in (judged.wrong, judged.right)
    )
    telling = set.intersection(*map(set, wrong)).difference(*right)
    bodies = (
        body for body in evaluator.code.blocks if body in telling and is_within(body, block) and body.parent
    )
    # One that writes nothing may only lead up to the fault.
    writing = (body for body in bodies if any(node.type in ASSIGNMENTS for node in walk(body)))
    owners = (evaluator.code.statement_of(body.parent or body) for body in writing)
    is_enough = min(len(judged.wrong), len(judged.right)) >= _FEWEST_BOARDS
    return next((owner for owner in owners if is_enough and owner and owner.type in BRANCHES), None)


def _merging_loop(block: Node, judged: Judged) -> Node | None:
    """The loop of a long block that compares the tiles, if only lines with two equal ones go wrong."""
    lines = (line for slide in judged.moves(judged.wrong) for line in slide.lines())
    wrong = ([tile for tile in before if tile] for before, made, due in lines if made != due)
    tests = [node for node in walk(block) if compares_variables(node) and loops_around(node)]
    if lines_of(block).length <= LONGEST_BLOCK or not tests:
        return None
    if any(len(set(tiles)) == len(tiles) for tiles in wrong):
        return None
    # The outermost that is short enough, since what a merge leaves behind is mostly set further out.
    loops = (loop for loop in reversed(loops_around(tests[0])) if is_within(tests[-1], loop))
    return next((loop for loop in loops if lines_of(loop).length <= LONGEST_BLOCK), None)


def _block_of(monitor: Monitor, move: MoveCode, has_sound_sibling: bool) -> Node | None:
    """The branch, loop or function in which a wrong move goes wrong.

    Code that a sound direction runs too is not to blame, and where none is sound, the code that they share
    is.
    """
    code = monitor.evaluator.code
    written_here = [node for node in move.writers if node in move.exclusive]
    shared = [node for node in move.writers if node not in move.exclusive]
    callers = [
        node for node in move.exclusive if code.calls_defined_function(node) and _calls_any(node, shared)
    ]
    if has_sound_sibling:
        chosen = written_here or callers[-1:] or shared
    else:
        chosen = written_here if _merges(written_here) or not shared else shared
    if not chosen:
        return None
    # What merges a single line changes no board, so only its caller is seen to write.
    if not has_sound_sibling and not _merges(chosen):
        helpers = (function_of(node) for node in move.ran if _merges([node]) and not code.recurses(node))
        if helper := next((one for one in helpers if one and _is_called(one, chosen, move.ran)), None):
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


def _is_called(helper: Node, writers: Sequence[Node], ran: Sequence[Node]) -> bool:
    """Whether the functions of these writers call it."""
    functions = set(map(function_of, writers))
    return any(function_of(node) in functions and _calls_any(node, [helper.children[-1]]) for node in ran)


def _calls_any(caller: Node, statements: Sequence[Node]) -> bool:
    names = {name_of(function_of(statement)) for statement in statements}
    return any(node.type in CALLS and callee(node) in names for node in walk(caller))


def _merges(nodes: Sequence[Node]) -> bool:
    return any(compares_variables(inner) for node in nodes for inner in walk(node))
