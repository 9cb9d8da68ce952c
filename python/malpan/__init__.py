"""Exact solvers for two puzzles of the Baekjoon Online Judge: 2048 without new tiles, and dice yut.

>>> max_tile([[2, 2, 2], [4, 4, 4], [8, 8, 8]])
16
>>> max_score([1, 2, 3, 4, 1, 2, 3, 4, 1, 2])
190
"""

from ._errors import InputError, SearchTimeout
from ._games import Game2048, GameYut, Turn
from ._native import VERSION as __version__
from ._solve import (
    max_score,
    max_score_batch,
    max_tile,
    max_tile_batch,
    play_2048,
    play_yut,
    slide,
    solve_2048,
    solve_yut,
    yut_table,
)
