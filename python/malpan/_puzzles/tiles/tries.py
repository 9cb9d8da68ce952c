"""Finds the code that makes one try after another, which is where a board has to be saved and put back."""

from tree_sitter import Node

from ..._source.code import (
    ASSIGNMENTS,
    DECLARATORS,
    LOOPS,
    Code,
    bodies,
    function_of,
    is_within,
    name_of,
    names_in,
    operands,
)
from ..._source.syntax import callee, lines_of, text_of, walk
from ..examiner import LONGEST_BLOCK
from .blocks import Blocks
from .checkpoint import SAMPLES

_MOVES = 2
"""In a search of so many, a loop over the moves of a play has fewer rounds than one over the directions."""


def trying_code(blocks: Blocks) -> list[Node]:
    """There is none if the search leaves it to the move to make a new board."""
    code, moves = blocks.monitor.evaluator.code, blocks.writers()
    recursions = (node for node in code.functions if code.recurses(operands(node)[-1]))
    search = _trying_loop(blocks, moves) or next(
        (node for node in recursions if _runs(code, node, moves)), None
    )
    if search is None or _takes_new_board(code, search, moves):
        return []
    # A recursion saves its board before the loop.
    function = function_of(search) if code.recurses(search) else None
    return [function if function and lines_of(function).length <= LONGEST_BLOCK else search]


def _runs(code: Code, node: Node, moves: list[Node]) -> bool:
    return any(is_within(move, outer) for outer in (node, *code.helpers_of(node)) for move in moves)


def _trying_loop(blocks: Blocks, moves: list[Node]) -> Node | None:
    """The loop over the directions, or else the function or the loop that makes one whole play."""
    monitor, code = blocks.monitor, blocks.monitor.evaluator.code
    depth = min(_MOVES, monitor.checkpoint.depth)
    entered, *others = map(monitor.evaluator.entered, monitor.run(SAMPLES, depth))
    rounds = {}
    for loop in (node for node in code.block_of if node.type in LOOPS):
        body, function = bodies(loop)[0], function_of(loop)
        if function and code.recurses(loop):
            is_trying = _runs(code, function, moves)
        else:  # A loop over the rows goes round more often on a larger board.
            is_trying = _runs(code, loop, moves) and all(entered.get(body) == one.get(body) for one in others)
        if is_trying and body in entered:
            rounds[loop] = entered[body]
    if (busiest := max(rounds, key=rounds.__getitem__, default=None)) is None:
        return None
    is_play = rounds[busiest] == depth * entered.get(code.block_of[busiest], 0)
    return (code.owner_of(busiest) or function_of(busiest) or busiest) if is_play else busiest


def _takes_new_board(code: Code, search: Node, moves: list[Node]) -> bool:
    """Whether it uses what a move returns, and that is not just the board which the move was given."""
    calls = (call for call in code.calls_in(search) if not code.recurses(call))
    used = {callee(call) for call in calls if call.parent and call.parent.type != "expression_statement"}
    moving = (node for node in code.functions if name_of(node) in used and _runs(code, node, moves))
    return not all(map(_hands_back, moving))


def _hands_back(function: Node) -> bool:
    """Whether it returns a parameter to which it has given no other value."""
    nodes = list(walk(function))
    returned = {name for node in nodes if node.type == "return_statement" for name in names_in(node)}
    assigned = {text_of(operands(node)[0]) for node in nodes if node.type in (*ASSIGNMENTS, *DECLARATORS)}
    return bool(returned & names_in(operands(function)[-2]) - assigned)
