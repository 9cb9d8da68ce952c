"""One check, from the options to the report."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from .. import _defaults, _native
from .._errors import refusal
from .._messages import Message
from .._progress import Bar
from .._puzzles import describe
from .._puzzles.base import Puzzle
from .._report import Report
from .._run.program import CompileError, Habit, is_source_text, last_lines, prepare
from .cases import cases, given_cases
from .trials import Trial, Trials

Solution: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | Callable[[Any], object]

_HALFWAY_RUNS = 50
"""About half the runs that explaining takes, for the bar."""


class Settings(NamedTuple):
    """The keywords of `check` that are no rules of the puzzle."""

    runs: int
    timeout: float | None
    time_limit: float
    seed: int
    progress: bool
    language: str | None
    inputs: Iterable[Any] | None
    strict: bool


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
    strict: bool = False,
) -> Report:
    """Looks for an input on which a program is wrong, makes it small, and explains the failure.

    >>> check("2048", lambda board: max(map(max, board))).verdict
    'wrong-answer'

    The program runs with your rights: this is no sandbox.

    Args:
        puzzle: "2048" or "yut", or the judge's number: 12100, 12094 or 17825.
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
        progress: Whether a check of over a second shows a bar, in a terminal or a notebook.
        language: "python", "pypy", "c", "c++14", "c++17", "c++20", "c++23", "java", "javascript", "kotlin",
            "go" or "rust". By default the suffix decides, and source text is Python.
        inputs: Boards, or lists of dice, to try in place of malpan's own. One that fails is not shrunk.
        strict: Whether to fail what the judge would reject though the answer is right.

    Raises:
        InputError: A value is not allowed, or the program or its compiler cannot be found or started.
    """
    described = describe(puzzle, max_moves, dice_count, pieces)
    settings = Settings(runs, timeout, time_limit, seed, progress, language, inputs, strict)
    return check_puzzle(described, solution, settings)


def check_puzzle(
    puzzle: Puzzle[Any],
    solution: Solution,
    settings: Settings,
    announce: Callable[[Report], bool] | None = None,
) -> Report:
    """`announce` gets the first failure at once, and says whether it has shown it. If not, the bar does."""
    runs = _native.integer_in("runs", settings.runs, 1, _defaults.MOST_RUNS)
    seed = _native.integer_in("seed", settings.seed, 0, _defaults.LAST_SEED)
    timeout = None if settings.timeout is None else _native.check_seconds("timeout", settings.timeout)
    if (time_limit := _native.check_seconds("time_limit", settings.time_limit)) == 0:
        raise refusal("no-time")
    given = None if settings.inputs is None else given_cases(puzzle, settings.inputs)
    settings = settings._replace(runs=len(given) if given else runs, seed=seed, timeout=timeout, inputs=given)
    is_path = isinstance(solution, str | os.PathLike) and not is_source_text(solution)
    path = os.fspath(solution) if is_path else None  # type: ignore[arg-type]
    blank = Report(verdict="passed", runs=0, seed=seed, program=path)
    try:
        with prepare(solution, settings.language, puzzle, time_limit) as program:
            return _Session(puzzle, Trials(puzzle, program), settings, blank).examine(announce)
    except CompileError as error:
        from .._run.hints import hints

        said = str(error)
        return replace(
            blank, verdict="compile-error", error_output=said, warnings=tuple(map(str, hints(said)))
        )


class _Session:
    def __init__(self, puzzle: Puzzle[Any], trials: Trials[Any], settings: Settings, blank: Report) -> None:
        self._puzzle, self._trials, self._settings, self._blank = puzzle, trials, settings, blank
        self._stream = cases(puzzle, settings.seed)
        self._tried = 0
        self._doubts: list[Message] = []

    def examine(self, announce: Callable[[Report], bool] | None) -> Report:
        if (failure := self._look()) is None:
            return self._report()
        if failure.verdict == "passed":
            return self._rejected(failure)
        return self._explain(failure, announce)

    @contextmanager
    def _showing(self, bar: Bar, share: Callable[[], float]) -> Iterator[None]:
        with closing(bar):
            if self._settings.progress:
                self._trials.show_progress = lambda: bar.update(share())
            yield

    def _look(self) -> Trial[Any] | None:
        trials, runs, began = self._trials, self._settings.runs, time.monotonic()
        timeout = float("inf") if self._settings.timeout is None else self._settings.timeout

        def has_time() -> bool:
            return time.monotonic() - began < timeout

        def looked() -> float:
            return max(len(trials.seen) / runs, (time.monotonic() - began) / max(timeout, 1))

        with (
            self._showing(Bar("checking"), looked),
            closing(trials.run(self._settings.inputs or islice(self._stream, runs), has_time)) as results,
        ):
            failure = next(
                (trial for trial in results if trial.verdict != "passed" or self._offences(trial)), None
            )
        self._tried = len(trials.seen)
        if failure is None and self._tried < runs and not has_time():
            self._doubts.append(Message("ran-out", seconds=timeout, runs=runs))
        if failure and not self._puzzle.is_modelled(failure.case):
            self._doubts.append(Message("outside-limits"))
        return failure

    def _offences(self, trial: Trial[Any]) -> list[Habit]:
        return [habit for habit in self._trials.habits(trial) if habit.verdict and self._settings.strict]

    def _report(self) -> Report:
        warnings = tuple(map(str, [*self._trials.warnings(), *self._doubts]))
        return replace(self._blank, runs=self._tried, warnings=warnings, seconds=self._trials.slowest())

    def _rejected(self, trial: Trial[Any]) -> Report:
        """The answer is right, but the judge would not get to see it."""
        verdict = self._offences(trial)[0].verdict or "wrong-answer"
        report = replace(self._report(), verdict=verdict, error_output=f"[{Message('strict')}]")
        if verdict == "compile-error":
            return report
        return replace(
            report,
            first_failure=self._tried,
            input=self._puzzle.write(trial.case),
            expected=trial.expected,
            got=last_lines(trial.run.output) if verdict == "wrong-answer" else None,
        )

    def _explain(self, failure: Trial[Any], announce: Callable[[Report], bool] | None) -> Report:
        from .explain import Explainer, Explanation
        from .findings import failed, news

        puzzle, trials, settings = self._puzzle, self._trials, self._settings

        def explained() -> float:
            return 1 - _HALFWAY_RUNS / (_HALFWAY_RUNS + max(0, len(trials.seen) - self._tried))

        first = failed(self._report(), puzzle, Explanation(failure))
        try:
            is_shown = announce and announce(first)
            with self._showing(Bar("explaining", "" if is_shown else news(first)), explained):
                explainer = Explainer(puzzle, trials, self._stream, settings.seed)
                explanation = explainer.explain(failure, settings.runs - self._tried, not settings.inputs)
        except KeyboardInterrupt as interruption:
            # The failure may have taken long to find.
            interruption.add_note(Message("interrupted", report=first).text())
            raise
        return failed(self._report(), puzzle, explanation)
