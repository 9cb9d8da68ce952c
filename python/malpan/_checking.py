"""`malpan.check`, which has the checker examine a program and the views report on it, and `malpan.cases`."""

import logging
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

from . import _defaults, _native
from ._cases import puzzle_named, stream
from ._cases.puzzle import Puzzle
from ._cases.space import space_of
from ._check.outcome import Outcome
from ._check.session import open_session
from ._check.settings import Settings
from ._errors import refusal
from ._progress import Status
from ._run.opening import is_source_text
from ._run.program import CompileError
from ._values.report import Report
from ._views.describe import describe
from ._views.report import report_html

Solution: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | Callable[[Any], object]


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
    language: str | None = None,
    inputs: Iterable[Any] | None = None,
    strict: bool = True,
    keep_going: bool = False,
) -> Report:
    """Looks for an input on which a program is wrong, makes it small, and explains the failure.

    >>> check("2048", lambda board: max(map(max, board))).verdict
    'wrong-answer'

    The program runs with your rights: this is no sandbox.

    Args:
        puzzle: "2048" or "yut", the judge's number (12100, 12094 or 17825), or Codetree's name.
        solution: The path of a source or of an executable, source text (a `str` with a line break), a
            command as a list, or a function from a board, or a list of dice, to the answer. A function
            runs in this process, one case at a time and with no time limit.
        runs: The most cases to try.
        timeout: After this many seconds, no further case is tried. Explaining a failure takes longer.
        time_limit: The seconds that one run may take.
        seed: Which cases are tried.
        max_moves: For 2048. `None` is 5, or 10 for 12094.
        dice_count: For yut.
        pieces: For yut.
        progress: Whether a check of over a second says what it is doing, in a terminal or a notebook.
        language: "python", "pypy", "c", "c++14", "c++17", "c++20", "c++23", "java", "javascript", "kotlin",
            "go" or "rust". By default the suffix decides, and source text is Python.
        inputs: Boards, or lists of dice, to try. One that fails is not shrunk, but others are run
            to explain it.
        strict: Whether to fail what the judge would reject though the answers are right.
        keep_going: Whether to try every case and list the `failures`, and neither shrink nor explain.

    Raises:
        InputError: A value is not allowed, or the program or its compiler cannot be found or started.
    """
    described = _puzzle(puzzle, max_moves, dice_count, pieces)
    settings = Settings(runs, timeout, time_limit, seed, progress, language, inputs, strict, keep_going)
    return check_puzzle(described, solution, settings)


def cases(
    puzzle: str | int,
    count: int = _defaults.TESTS,
    *,
    seed: int = _defaults.SEED,
    max_moves: int | None = None,
    dice_count: int = _defaults.DICE,
    pieces: int = _defaults.PIECES,
) -> list[list[Any]]:
    """The boards, or lists of dice, that `malpan tests` writes and `check` tries, the most telling first.

    >>> [len(dice) for dice in cases("yut", 3)]
    [10, 10, 10]

    `count` is 1 to 10,000, and there are fewer if the rules allow no more. The other arguments are those of
    `check`.
    """
    described = _puzzle(puzzle, max_moves, dice_count, pieces)
    count = _native.integer_in("count", count, 1, _defaults.MOST_TESTS)
    seed = _native.integer_in("seed", seed, 0, _defaults.LAST_SEED)
    return list(map(described.as_lists, islice(stream.case_stream(space_of(described), seed), count)))


def _puzzle(name: str | int, max_moves: int | None, dice_count: int, pieces: int) -> Puzzle[Any]:
    """The named puzzle with these rules. An option of the other puzzle is refused."""
    puzzle = puzzle_named(name, max_moves, dice_count, pieces)
    changed = {
        "max_moves": max_moves is not None,
        "dice_count": dice_count != _defaults.DICE,
        "pieces": pieces != _defaults.PIECES,
    }
    if foreign := [option for option in changed if changed[option] and option not in puzzle.options]:
        raise refusal("other-puzzles-option", option=foreign[0], puzzle=name)
    return puzzle


def _start_log() -> None:
    """Sends the log to standard error if MALPAN_LOG is debug. A program may also set up the logger itself."""
    log = logging.getLogger("malpan")
    if os.environ.get("MALPAN_LOG", "").lower() == "debug" and not log.handlers:
        log.addHandler(handler := logging.StreamHandler())
        handler.setFormatter(logging.Formatter("malpan: %(relativeCreated)6.0f ms  %(message)s"))
        log.setLevel(logging.DEBUG)


def check_puzzle(
    puzzle: Puzzle[Any],
    solution: Solution,
    settings: Settings,
    on_failure: Callable[[Report], None] = lambda _: None,
    on_news: Callable[[Report], None] = lambda _: None,
    name: str | None = None,
) -> Report:
    """`name` is that of a source text.

    `on_failure` is given the first failure, before it is made small. `on_news` is given the report whenever
    there is more to it. A notebook shows it as it grows.
    """
    settings = settings.checked(puzzle)
    _start_log()
    path = (
        os.fspath(solution)
        if isinstance(solution, str | os.PathLike) and not is_source_text(solution)
        else None
    )
    report_on = partial(describe, puzzle=puzzle, settings=settings, program=path, name=path or name)
    try:
        with (
            closing(Status(settings.label, settings.progress)) as status,
            open_session(puzzle, solution, settings) as session,
        ):
            outcome = session.find_failure(status)
            report = report_on(outcome)
            if not outcome.needs_explaining:
                return report
            try:
                on_failure(report)
                with closing(session.explain(outcome, status)) as outcomes:
                    for report in map(report_on, outcomes):
                        with status.making_way(partial(report_html, report, is_growing=True)):
                            on_news(report)
            except KeyboardInterrupt as interruption:
                # The failure may have taken long to find.
                interruption.add_note(str(replace(report, cut_short=True)))
                raise
            return report
    except CompileError as error:
        return report_on(Outcome("compile-error", habits=error.habits, compiler_output=str(error)))
