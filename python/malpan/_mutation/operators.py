"""The registry of the mutation operators."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeAlias

from .._source.code import Code
from . import aliases, backtracking, conditions, expressions, loops, statements
from .mutant import Mutant

Operator: TypeAlias = Callable[[Code], Iterable[Mutant]]

# Of edits that cost the same, one that takes something out comes first. Another that does as well in the same
# place has often just made it rarer.
_GENERAL: dict[str, Operator] = {
    "delete-statement": statements.deletions,
    "remove-guard": statements.guards_removed,
    "change-number": expressions.numbers,
    "change-sign": expressions.signs,
    "shift-by-one": expressions.off_by_one,
    "change-index": expressions.indices,
    "change-name": expressions.names,
    "change-value": expressions.right_sides,
    "change-jump": statements.jumps,
    "move-statement": statements.moves,
}
_SPECIAL: dict[str, Operator] = {
    "use-variable": expressions.variables_at_hand,
    "exempt-goal": conditions.goal_exempted,
    "skip-finished": conditions.finished_piece_skipped,
    "refuse-otherwise": conditions.otherwise_refused,
    "reverse-loop": loops.reversals,
    "reset-variable": loops.resets,
    "clear-array": loops.arrays_cleared,
    "undo": backtracking.missing_halves,
    "put-back": backtracking.elements_put_back,
    "restore-board": backtracking.boards_put_back,
    "copy": aliases.copies,
    "make-local": aliases.globals_made_local,
    "idiom": aliases.idioms,
}
OPERATORS = _GENERAL | _SPECIAL
GENERAL = frozenset(_GENERAL)
"""Those that may mend any part. A part names the others that it has a use for."""


def mutants(code: Code, names: Collection[str]) -> Iterator[Mutant]:
    """Those of the named operators."""
    for name, operator in OPERATORS.items():
        if name in names:
            yield from (mutant._replace(operator=name) for mutant in operator(code))
