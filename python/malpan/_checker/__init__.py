"""Checks a program: tries `cases` on it, makes a `diagnosis` of a failure, and `shrink`s it to a `report`."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, TypeAlias

from .. import _native
from .._errors import InputError
from .._progress import Bar
from .._puzzles import describe
from .._puzzles.base import Puzzle
from .cases import examples
from .diagnosis import Diagnosis
from .programs import CompileError, prepare
from .report import Report
from .shrink import shrink
from .trials import Trial, Trials

Solution: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | Callable[[Any], object]

MOST_RUNS = 1_000_000
_HALFWAY_RUNS = 50
"""About half the runs that explaining takes, for the bar."""
_EXPLAINING_SECONDS = 60
"""No further run starts once the diagnosis, or the shrinking, has taken this long."""


def check(
    puzzle: str | int,
    solution: Solution,
    *,
    runs: int = 200,
    timeout: float | None = 60,
    time_limit: float = 10,
    seed: int = 0,
    max_moves: int | None = None,
    dice_count: int = 10,
    pieces: int = 4,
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
) -> Report:
    runs = _native.integer_in("runs", runs, 1, MOST_RUNS)
    seed = _native.integer_in("seed", seed, 0, 2**63 - 1)
    timeout = float("inf") if timeout is None else _native.check_seconds("timeout", timeout)
    if _native.check_seconds("time_limit", time_limit) == 0:
        raise InputError("the time limit is 0, but a run needs some time")
    try:
        with prepare(solution, puzzle, float(time_limit)) as program:
            return _examine(puzzle, Trials(program), runs, timeout, seed, progress)
    except CompileError as error:
        return Report(verdict="compile-error", runs=0, seed=seed, error_output=str(error))


@contextmanager
def _showing(label: str, share: Callable[[], float], trials: Trials, progress: bool) -> Iterator[None]:
    with closing(Bar(label)) as bar:
        if progress:
            trials.show_progress = lambda: bar.update(share())
        yield


def _examine(
    puzzle: Puzzle[Any], trials: Trials, runs: int, timeout: float, seed: int, progress: bool
) -> Report:
    stream, began = examples(puzzle, seed), time.monotonic()

    def looked() -> float:
        return max(len(trials.seen) / runs, (time.monotonic() - began) / max(timeout, 1))

    with (
        _showing("Checking", looked, trials, progress),
        closing(trials.run(islice(stream, runs), timeout)) as results,
    ):
        failure = next((trial for trial in results if trial.verdict != "passed"), None)
    tried = len(trials.seen)
    if failure is None:
        ran_out = tried < runs and time.monotonic() - began > timeout
        late = [f"The --timeout of {timeout:g} s ended the check before all {runs} cases had run."] * ran_out
        return Report(verdict="passed", runs=tried, seed=seed, warnings=(*trials.warnings(), *late))

    def explained() -> float:
        return 1 - _HALFWAY_RUNS / (_HALFWAY_RUNS + len(trials.seen) - tried)

    try:
        with _showing(f"Case {tried} fails. Explaining it", explained, trials, progress):
            diagnosis = Diagnosis(puzzle, trials, seed)
            is_wrong = failure.verdict == "wrong-answer"
            suspect = diagnosis.confirm(stream, _EXPLAINING_SECONDS) if is_wrong else None
            failure = shrink(puzzle, trials, failure.verdict, suspect, stream, _EXPLAINING_SECONDS)
    except KeyboardInterrupt as interruption:
        # The failure may have taken long to find.
        found = trials.smallest(failure.verdict)
        report = _failure_report(puzzle, found, None, tried, seed, ())
        interruption.add_note(f"Interrupted before the failure was explained.\n\n{report}")
        raise
    if suspect is not None and not diagnosis.still_fits(suspect):
        suspect = None
    return _failure_report(puzzle, failure, suspect, tried, seed, trials.warnings())


def _failure_report(
    puzzle: Puzzle[Any], failure: Trial, suspect: int | None, tried: int, seed: int, warnings: tuple[str, ...]
) -> Report:
    case, mistake, explanation = failure.example.case, None, None
    if suspect is not None:
        mistake, rule = puzzle.models.suspects()[suspect]
        explanation = "\n\n".join(filter(None, [rule, puzzle.moment(case, suspect)]))
    return Report(
        verdict=failure.verdict,
        runs=tried,
        seed=seed,
        first_failure=tried,
        input=puzzle.write(case),
        expected=failure.example.answer,
        got=failure.outcome.answer,
        mistake=mistake,
        explanation=explanation,
        error_output=failure.outcome.error_output,
        warnings=warnings,
        game=puzzle.solve(puzzle.unflatten(case))[1],
    )
