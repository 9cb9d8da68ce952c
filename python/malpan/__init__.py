"""Exact solvers for two puzzles of the Baekjoon Online Judge: 2048 without new tiles, and dice yut.

>>> max_tile([[2, 2, 2], [4, 4, 4], [8, 8, 8]])
16
>>> max_score([1, 2, 3, 4, 1, 2, 3, 4, 1, 2])
190
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from ._errors import InputError, SearchTimeout
from ._native import VERSION as __version__
from ._solve.functions import (
    max_score,
    max_score_batch,
    max_score_by_move,
    max_tile,
    max_tile_batch,
    max_tile_by_move,
    play_2048,
    play_yut,
    slide,
    solve_2048,
    solve_yut,
    yut_table,
)
from ._solve.games import Game2048, GameYut
from ._text import parse_2048, parse_yut

__all__ = [
    "Game2048",
    "GameYut",
    "InputError",
    "Report",
    "SearchTimeout",
    "Turn",
    "__version__",
    "cases",
    "check",
    "max_score",
    "max_score_batch",
    "max_score_by_move",
    "max_tile",
    "max_tile_batch",
    "max_tile_by_move",
    "parse_2048",
    "parse_yut",
    "play_2048",
    "play_yut",
    "slide",
    "solve_2048",
    "solve_yut",
    "yut_table",
]

if _TYPE_CHECKING:
    from ._checking import cases, check
    from ._values.report import Report
    from ._values.turn import Turn
else:

    def __getattr__(name: str) -> object:
        # Importing these would double the time that `malpan solve` takes to start.
        modules = {
            "load_ipython_extension": "._cli.magic",
            "cases": "._checking",
            "check": "._checking",
            "Report": "._values.report",
            "Turn": "._values.turn",
        }
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(modules[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
