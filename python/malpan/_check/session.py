"""One check, from the options to the report."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, TypeAlias

from .. import _defaults, _native
from .._errors import InputError
from .._messages import Message
from .._progress import Bar
from .._puzzles import describe
from .._puzzles.base import Puzzle
from .._report import Report
from .._run.program import prepare
from .._run.sources import CompileError
from .cases import cases
from .explain import Explainer, Explanation
from .findings import failed
from .trials import Trials

Solution: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | Callable[[Any], object]

_HALFWAY_RUNS = 50
"""About half the runs that explaining takes, for the bar."""


def check(
    puzzle: str | int,
    solution: Solution,
    *,
    runs: int = _defaults.RUNS,
    timeout: float | None = _defaults.TIMEOUT,
    time_limit: float = _defaults.TIME_LIMIT,
    seed: int = _defaults.SEED,
    max_moves: int | None = None,
    dice_count: int = _defaults.DICE,
    pieces: int = _defaults.PIECES,
    progress: bool = True,
) -> Report:
    """Looks for an input on which a program is wrong, makes it small, and explains the failure.

    >>> check("2048", lambda board: max(map(max, board))).verdict
    'wrong-answer'

    The program runs with your rights: this is no sandbox.

    Args:
        puzzle: "2048" or "yut", or the judge's number: 12100, 12094 or 17825.
        solution: The path of a Python, C, C++ or Java source or of an executable, a command as a list,
            or a function from a board, or a list of dice, to the answer. A function runs in this
            process, one case at a time and with no time limit.
        runs: The most cases to try.
        timeout: After this many seconds, no further case is tried. Explaining a failure takes longer.
        time_limit: The seconds that one run may take.
        seed: Which cases are tried.
        max_moves: For 2048. `None` is 5, or 10 for 12094.
        dice_count: For yut.
        pieces: For yut.
        progress: Whether a check of over a second shows a bar, in a terminal or a notebook.

    Raises:
        InputError: A value is not allowed, or the program or its compiler cannot be found or started.
    """
    described = describe(puzzle, max_moves, dice_count, pieces)
    return check_puzzle(described, solution, runs, timeout, time_limit, seed, progress)


def check_puzzle(
    puzzle: Puzzle[Any],
    solution: Solution,
    runs: int,
    timeout: float | None,
    time_limit: float,
    seed: int,
    progress: bool,
    announce: Callable[[str], None] | None = None,
) -> Report:
    """`announce` hears of the first failure at once. Without it, the bar shows that."""
    runs = _native.integer_in("runs", runs, 1, _defaults.MOST_RUNS)
    seed = _native.integer_in("seed", seed, 0, _defaults.LAST_SEED)
    timeout = float("inf") if timeout is None else _native.check_seconds("timeout", timeout)
    if _native.check_seconds("time_limit", time_limit) == 0:
        raise InputError("the time limit is 0, but a run needs some time")
    try:
        with prepare(solution, puzzle, float(time_limit)) as program:
            return _examine(puzzle, Trials(puzzle, program), runs, timeout, seed, progress, announce)
    except CompileError as error:
        return Report(verdict="compile-error", runs=0, seed=seed, error_output=str(error))


@contextmanager
def _showing(bar: Bar, share: Callable[[], float], trials: Trials[Any], progress: bool) -> Iterator[None]:
    with closing(bar):
        if progress:
            trials.show_progress = lambda: bar.update(share())
        yield


def _examine(
    puzzle: Puzzle[Any],
    trials: Trials[Any],
    runs: int,
    timeout: float,
    seed: int,
    progress: bool,
    announce: Callable[[str], None] | None,
) -> Report:
    stream, began = cases(puzzle, seed), time.monotonic()

    def looked() -> float:
        return max(len(trials.seen) / runs, (time.monotonic() - began) / max(timeout, 1))

    with (
        _showing(Bar("Checking"), looked, trials, progress),
        closing(trials.run(islice(stream, runs), timeout)) as results,
    ):
        failure = next((trial for trial in results if trial.verdict != "passed"), None)
    tried = len(trials.seen)
    ran_out = failure is None and tried < runs and time.monotonic() - began > timeout

    def report() -> Report:
        late = [Message("ran-out", seconds=timeout, runs=runs)] * ran_out
        return Report(
            verdict="passed", runs=tried, seed=seed, warnings=tuple(map(str, [*trials.warnings(), *late]))
        )

    if failure is None:
        return report()

    def explained() -> float:
        return 1 - _HALFWAY_RUNS / (_HALFWAY_RUNS + len(trials.seen) - tried)

    news = str(
        Message(
            "found",
            number=tried,
            input=puzzle.write(failure.case),
            expected=failure.expected,
            got=failure.number or "-",
        )
    )
    if announce:
        announce(news)
    try:
        with _showing(Bar("Explaining", "" if announce else news), explained, trials, progress):
            explanation = Explainer(puzzle, trials, stream, seed).explain(failure, runs - tried)
    except KeyboardInterrupt as interruption:
        # The failure may have taken long to find.
        found = failed(report(), puzzle, Explanation(trials.having(failure.verdict)[0]))
        interruption.add_note(str(Message("interrupted", report=found)))
        raise
    return failed(report(), puzzle, explanation)
