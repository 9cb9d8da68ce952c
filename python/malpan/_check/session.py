"""One check of one program: the search for a failure, and then its explanation."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

from .._cases.puzzle import Puzzle
from .._cases.space import space_of
from .._cases.stream import cases, essential_count
from .._messages import Message
from .._run.opening import open_program
from .._run.program import Habit, Program
from .._trials.runner import Runner
from .._trials.trials import Trial, Trials
from . import judge
from .outcome import Outcome
from .settings import Settings

_HALFWAY_RUNS = 50
"""About half the runs that explaining takes."""


@contextmanager
def open_session(puzzle: Puzzle[Any], solution: object, settings: Settings) -> Iterator["Session"]:
    """Raises `CompileError` if the program does not build."""
    with open_program(solution, settings.language, puzzle, settings.time_limit) as program:
        yield Session(puzzle, program, settings)


class Session:
    """Each step is given a function, which it tells now and then what share of it is done."""

    def __init__(self, puzzle: Puzzle[Any], program: Program, settings: Settings) -> None:
        self._space, self._settings = space_of(puzzle), settings
        self._trials = Trials(puzzle, program, Runner(program.workers))

    def find_failure(self, show_share: Callable[[float], None]) -> Outcome:
        """Tries cases until one fails. Only if none does is the program held to the judge's other demands."""
        trials, runs, began = self._trials, self._settings.runs, time.monotonic()
        timeout = math.inf if self._settings.timeout is None else self._settings.timeout

        def has_time() -> bool:
            return time.monotonic() - began < timeout

        def show() -> None:
            show_share(max(len(trials.seen) / runs, (time.monotonic() - began) / max(timeout, 1)))

        chosen = self._settings.inputs or trials.rehearsed(
            islice(cases(self._space, self._settings.seed), runs)
        )
        with trials.runner.attended(show):
            with closing(trials.run(chosen, has_time)) as results:
                if self._settings.keep_going:
                    return self._listed(list(results), has_time())
                failure = next((trial for trial in results if trial.verdict != "passed"), None)
            if failure:
                return self._failed(failure, len(trials.seen))
            return self._judged(is_cut_short=len(trials.seen) < runs and not has_time())

    def _listed(self, tried: list[Trial[Any]], has_time: bool) -> Outcome:
        """The outcome of trying every case. A right answer that took clearly too long is a failure too."""
        longest = judge.clearly_over(self._trials) if self._settings.strict else math.inf
        verdicts = (
            "time-limit" if own.verdict == "passed" and own.run.seconds > longest else own.verdict
            for own in tried
        )
        failures = [
            (position, verdict) for position, verdict in enumerate(verdicts, 1) if verdict != "passed"
        ]
        is_cut_short = len(tried) < self._settings.runs and not has_time
        first = next((position for position, own in enumerate(tried, 1) if own.verdict != "passed"), None)
        if first is None:
            outcome = self._judged(is_cut_short)
            return outcome._replace(
                runs=len(tried), failures=failures if outcome.verdict == "time-limit" else ()
            )
        outcome = self._failed(tried[first - 1], first)
        habits = [*outcome.habits, *([self._ran_out(len(tried))] if is_cut_short else [])]
        return outcome._replace(runs=len(tried), failures=failures, habits=habits)

    def _ran_out(self, tried: int) -> Habit:
        return Habit(
            Message("ran-out", seconds=self._settings.timeout, runs=self._settings.runs, tried=tried), None
        )

    def explain(self, outcome: Outcome, show_share: Callable[[float], None]) -> Outcome:
        # Most of the checker is not needed for a program that passes.
        from .inquiry import Inquiry
        from .phases import explain

        def show() -> None:
            further_runs = max(0, len(self._trials.seen) - outcome.runs)
            show_share(further_runs / (_HALFWAY_RUNS + further_runs))

        assert outcome.failure
        untried = (case for case in cases(self._space, self._settings.seed) if case not in self._trials.seen)
        inquiry = Inquiry(self._space, self._trials, outcome.failure, untried, self._settings)
        explain(inquiry, show)
        explained = outcome if outcome.has_right_answers else self._failed(inquiry.failure, outcome.runs)
        return explained._replace(findings=inquiry.findings, is_partial=inquiry.is_partial)

    def _outcome(self, runs: int, habits: list[Habit]) -> Outcome:
        if self._trials.gives_one_answer():
            habits.append(Habit(Message("one-answer"), None))
        seconds = max((round(trial.run.seconds, 3) for trial in self._trials.seen.values()), default=None)
        return Outcome("passed", runs, habits=habits, seconds=seconds)

    def _failed(self, failure: Trial[Any], runs: int) -> Outcome:
        habits = [objection.habit for objection in judge.objections(self._trials)]
        if not self._space.is_modelled(failure.case):
            habits.append(Habit(Message("outside-limits"), None))
        # The judge would never get to the run.
        is_refused = self._settings.strict and any(habit.verdict == "compile-error" for habit in habits)
        verdict = "compile-error" if is_refused else failure.verdict
        return self._outcome(runs, habits)._replace(verdict=verdict, failure=failure, first_failure=runs)

    def _judged(self, is_cut_short: bool) -> Outcome:
        """The outcome for a program whose answers were all right."""
        trials, settings = self._trials, self._settings
        objections, tried = judge.objections(trials), len(trials.seen)
        outcome = self._outcome(tried, list(map(self._located, objections)))
        if is_cut_short:
            outcome = outcome._replace(habits=[*outcome.habits, self._ran_out(tried)])
        for habit, trial in sorted(
            objections, key=lambda objection: objection.habit.verdict != "compile-error"
        ):
            if habit.verdict and settings.strict:
                position = list(trials.seen).index(trial.case) + 1
                return outcome._replace(verdict=habit.verdict, failure=trial, first_failure=position)
        if is_cut_short and (settings.inputs or tried < essential_count(self._space, settings.seed)):
            return outcome._replace(verdict="inconclusive")
        return outcome

    def _located(self, objection: judge.Objection) -> Habit:
        from .._explain.habits import with_line

        return with_line(objection.habit, self._trials, objection.trial)
