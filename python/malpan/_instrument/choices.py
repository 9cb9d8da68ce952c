"""Finds the choices of a search that are written out, with a copy of the code for each piece and no loop."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from tree_sitter import Node

from .._source.code import (
    ASSIGNMENTS,
    BLOCKS,
    DECLARATIONS,
    LOOPS,
    Code,
    function_of,
    loops_around,
    name_of,
    operands,
    statements_of,
    unwrapped,
)
from .._source.syntax import CALLS, callee, text_of, walk

_FEWEST_COPIES = 3
"""Two like statements are more often the two ways in which one move may end."""
_QUEUING = ("push", "push_back", "emplace", "append", "add", "offer")
_PASSABLE = ("expression_statement", "if_statement", *LOOPS, *BLOCKS)
"""Statements that a run can be made to pass over."""


class WrittenOut(NamedTuple):
    block: Node
    copies: list[list[Node]]
    """The statements for each piece."""


def written_out_choices(code: Code) -> Iterator[WrittenOut]:
    for block in (block for block in code.blocks if block.type in BLOCKS):
        by_call = defaultdict[str, list[Node]](list)
        for statement in statements_of(block):
            for name in dict.fromkeys(_onward_calls(code, statement)):
                by_call[name].append(statement)
        for tries in dict.fromkeys(map(tuple, by_call.values())):
            if len(tries) >= _FEWEST_COPIES and _can_be_left_out(tries):
                copies = _copies(statements_of(block), tries)
                if all(one.type in (*_PASSABLE, *DECLARATIONS) for one in chain(*copies)):
                    yield WrittenOut(block, copies)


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


def _can_be_left_out(tries: Sequence[Node]) -> bool:
    """Whether none keeps its result in a variable of its own, which would then be read without a value."""
    actions = map(unwrapped, tries)
    results = {text_of(operands(action)[0]) for action in actions if action.type in ASSIGNMENTS}
    return len(results) <= 1 and all(one.type in _PASSABLE for one in tries)


def _copies(statements: Sequence[Node], tries: Sequence[Node]) -> list[list[Node]]:
    """Gives each try what prepares it and what tidies up after it.

    Between two tries stand both. The tidying is what also follows the last, and one copy may lack some of it.
    """
    places = list(map(statements.index, tries))
    gaps = [statements[start + 1 : end] for start, end in pairwise(places)]
    last_tail = _like(statements[places[-1] + 1 :], gaps)
    tails = [*(_like(gap, [last_tail]) for gap in gaps), last_tail]
    heads = [gap[len(tail) :] for gap, tail in zip(gaps, tails, strict=False)]
    first_head = _like(statements[: places[0]][::-1], heads)[::-1]
    return [[*head, one, *tail] for head, one, tail in zip([first_head, *heads], tries, tails, strict=True)]


def _like(statements: Sequence[Node], models: Sequence[Sequence[Node]]) -> list[Node]:
    """The first of these that have the shape of one in the models, and no more than a model holds."""
    shapes = set(map(_shape, chain(*models)))
    return list(takewhile(lambda one: _shape(one) in shapes, statements[: max(map(len, models))]))


def _shape(statement: Node) -> tuple[str, ...]:
    return tuple(node.type for node in walk(statement) if not node.is_extra)
