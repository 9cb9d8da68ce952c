"""Runs the command line without one pass or operator: `ablated.py NAME check ...`."""

import sys
from collections.abc import Iterator
from typing import Any

from malpan._cli import main
from malpan._explain.plan import PASSES
from malpan._mutation.operators import OPERATORS


def nothing(*_: Any) -> Iterator[Any]:
    return iter(())


def leave_out(name: str) -> None:
    if name in PASSES:
        PASSES[name] = PASSES[name]._replace(run=nothing)
    elif name in OPERATORS:
        OPERATORS[name] = nothing
    else:
        sys.exit(f"{name} is none of: {', '.join([*PASSES, *OPERATORS])}")


if __name__ == "__main__":
    leave_out(sys.argv.pop(1))
    sys.exit(main())
