"""The defaults and the limits that the functions and the command line share."""

from . import _native

MOVES, DICE, PIECES = 5, _native.JUDGE_DICE, _native.JUDGE_PIECES
RUNS, MOST_RUNS = 200, 1_000_000
TIMEOUT, TIME_LIMIT = 60, 10
SEED, LAST_SEED = 0, 2**63 - 1
TESTS, MOST_TESTS = 50, 10_000
