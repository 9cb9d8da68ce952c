"""Narrows the block of a wrong move as far as the runs show."""

from tree_sitter import Node

from ..._mutation.mutant import Span
from ..._source.code import (
    ASSIGNMENTS,
    BRANCHES,
    JUMPS,
    LOOPS,
    SUBSCRIPTS,
    compares_variables,
    condition_of,
    is_within,
    loops_around,
    operands,
    sign_of,
    unwrapped,
)
from ..._source.syntax import ancestors, lines_of, walk
from ..examiner import LONGEST_BLOCK
from .blocks import MoveBlock
from .examples import Slide
from .monitor import Monitor
from .moves import Judged
from .writes import WrongWrite

_FEWEST_BOARDS = 8
"""With fewer on either side, a branch may part the wrong boards from the right ones by chance."""


def of_moves(
    monitor: Monitor, blocks: list[MoveBlock], example: Slide, write: WrongWrite | None
) -> list[Node | Span]:
    """A place for each wrong move. The example, and the write that was seen on it, speak only for its own."""
    places: list[Node | Span] = []
    for block in blocks:
        place: Node | Span | None = _taken_only_when_wrong(monitor, block.node, block.judged)
        if place is None and lines_of(block.node).length > LONGEST_BLOCK:
            has_example = block.judged.branch.direction == example.direction
            if has_example and write:
                place = None if _only_moves(write.statement) else _around(write.statement)
            else:
                place = _merging_loop(block)
            place = place or (_reached(monitor, block.node, example) if has_example else None)
        places.append(place or block.node)
    return places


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


def _merging_loop(block: MoveBlock) -> Node | None:
    """The loop that compares the tiles, if only lines with two equal ones go wrong."""
    lines = (line for slide in block.judged.moves(block.judged.wrong) for line in slide.lines())
    wrong = ([tile for tile in before if tile] for before, made, due in lines if made != due)
    tests = [node for node in walk(block.node) if compares_variables(node) and loops_around(node)]
    # A block that serves several directions may have a loop for each.
    loops_run = [node for node in block.ran if node.type in LOOPS]
    tests = [node for node in tests if any(is_within(node, loop) for loop in loops_run)] or tests
    if not tests or any(len(set(tiles)) == len(tiles) for tiles in wrong):
        return None
    # The outermost that is short enough, since what a merge leaves behind is mostly set further out.
    loops = (loop for loop in reversed(loops_around(tests[0])) if is_within(tests[-1], loop))
    return next((loop for loop in loops if lines_of(loop).length <= LONGEST_BLOCK), None)


def _only_moves(statement: Node) -> bool:
    """Whether it copies one cell to another. Which cell that is may have been decided anywhere."""
    action = unwrapped(statement)
    value = operands(action)[-1]
    is_computed = sign_of(action) not in ("=", "") or bool(sign_of(value))
    return not is_computed and any(node.type in SUBSCRIPTS for node in walk(value))


def _around(statement: Node) -> Node:
    """The statement with as much around it as fits, since what decides on a write is as often at fault."""
    fitting = [outer for outer in ancestors(statement) if lines_of(outer).length <= LONGEST_BLOCK]
    return fitting[-1] if fitting else statement


def _reached(monitor: Monitor, block: Node, example: Slide) -> Span | None:
    """The block as far as the example runs it. What is never reached cannot have gone wrong."""
    code, entered = monitor.evaluator.code, monitor.evaluator.entered(monitor.run([example.before])[0])
    reached = [node for node in walk(block) if code.block_of.get(node) in entered and node.type not in JUMPS]
    if not reached:
        return None
    # Of a branch that was not taken, only the condition has run.
    return Span(block.start_byte, (condition_of(reached[-1]) or reached[-1]).end_byte)
