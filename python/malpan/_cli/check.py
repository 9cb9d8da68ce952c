"""`malpan check`."""

import json
import signal
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from .._checker import check_puzzle
from .._pictures.terminal import show
from .._puzzles.base import Puzzle


def run(puzzle: Puzzle[Any], options: Namespace) -> tuple[int, Callable[[], None]]:
    # The program's processes do not get our signals, so these too have to pass through the clean-up.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    solution = options.command or options.program
    report = check_puzzle(
        puzzle, solution, options.runs, options.timeout, options.time_limit, options.seed, True
    )
    print_report = (
        (lambda: print(json.dumps(report._json()))) if options.json else (lambda: show(report._text))
    )
    return int(report.verdict != "passed"), print_report
