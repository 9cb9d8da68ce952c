"""Finds the choices of a search that are written out, with a statement for each piece and no loop."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from .._source.code import BLOCKS, Code, function_of, is_guard, loops_around, name_of, statements_of
from .._source.syntax import CALLS, callee, walk

_FEWEST_TRIES = 3
"""Two like statements are more often the two ways in which one move may end."""
_QUEUING = ("push", "push_back", "emplace", "append", "add", "offer")
_PASSABLE = ("expression_statement", "if_statement", *BLOCKS)
"""Statements that a run can be made to pass over. No later one needs what they declare."""


class WrittenOut(NamedTuple):
    block: Node
    tries: list[list[Node]]
    """For each piece, its guards and the statement that takes the search a move further."""


def written_out_choices(code: Code) -> Iterator[WrittenOut]:
    for block in (block for block in code.blocks if block.type in BLOCKS):
        by_call = defaultdict[str, list[Node]](list)
        for statement in statements_of(block):
            for name in dict.fromkeys(_onward_calls(code, statement)):
                by_call[name].append(statement)
        for tries in dict.fromkeys(map(tuple, by_call.values())):
            if len(tries) >= _FEWEST_TRIES and all(one.type in _PASSABLE for one in tries):
                yield WrittenOut(block, _with_guards(block, tries))


def _with_guards(block: Node, tries: Sequence[Node]) -> list[list[Node]]:
    """Each try has as many as stand between the first two. Any before those end the search."""
    guards = [one for one in statements_of(block) if is_guard(one) and one not in tries]
    earlier = [[guard for guard in guards if guard.end_byte <= one.start_byte] for one in tries]
    count = len(earlier[1]) - len(earlier[0])
    if list(map(len, earlier)) != [len(earlier[0]) + count * piece for piece in range(len(tries))]:
        count = 0
    return [[*(before[-count:] if count else ()), one] for before, one in zip(earlier, tries, strict=True)]


def _onward_calls(code: Code, statement: Node) -> Iterator[str]:
    """The names of its calls that recurse, by themselves or through a helper, or that add to a queue."""
    function = name_of(function_of(statement))
    for call in (node for node in walk(statement) if node.type in CALLS):
        if callee(call) in _QUEUING and loops_around(statement):
            yield callee(call)
        elif function and callee(call) in code.function_names:
            calls = (inner for node in (call, *code.helpers_of(call)) for inner in code.calls_in(node))
            if function in map(callee, calls):
                yield callee(call)
