"""`malpan check`."""

import json
import signal
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from .._check.session import check_puzzle
from .._puzzles.base import Puzzle
from .._views.report import text
from .._views.terminal import show
from . import tell


def run(puzzle: Puzzle[Any], options: Namespace) -> tuple[int, Callable[[], None]]:
    # The program's processes do not get our signals, so these too have to pass through the clean-up.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    solution = options.command or options.program
    report = check_puzzle(
        puzzle,
        solution,
        options.runs,
        options.timeout,
        options.time_limit,
        options.seed,
        True,
        None if options.json else tell,
    )
    print_report = (
        (lambda: print(json.dumps(report.to_dict())))
        if options.json
        else (lambda: show(lambda width: text(report, width)))
    )
    return int(report.verdict != "passed"), print_report
