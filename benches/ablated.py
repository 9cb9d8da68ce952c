"""Runs the command line without one pass or operator: `ablated.py NAME check ...`."""

import sys
from typing import Any

from malpan._cli import main
from malpan._explain.plan import PASSES
from malpan._mutation.operators import OPERATORS
from malpan._puzzles.tiles import edits
from malpan._puzzles.yut import squares, tables

OF_PUZZLES = {
    "borrow-from-sibling": (edits, ["borrowed"]),
    "correct-table": (tables, ["corrected_rows", "nudged_entries", "misprints"]),
    "same-square": (squares, ["same_square_tests"]),
}
"""The operators that need more than the source, and the functions that make their mutants."""


def nothing(*_: Any) -> list[Any]:
    return []


def leave_out(name: str) -> None:
    if name in PASSES:
        PASSES[name] = PASSES[name]._replace(run=lambda *_: iter(()))
    elif name in OPERATORS:
        OPERATORS[name] = nothing
    elif name in OF_PUZZLES:
        module, functions = OF_PUZZLES[name]
        for function in functions:
            setattr(module, function, nothing)
    else:
        sys.exit(f"{name} is none of: {', '.join([*PASSES, *OPERATORS, *OF_PUZZLES])}")


if __name__ == "__main__":
    leave_out(sys.argv.pop(1))
    sys.exit(main())
