"""One check of one program: the search for a failure, and then its explanation."""

import math
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from typing import Any

from .._cases.puzzle import Puzzle
from .._cases.space import space_of
from .._cases.stream import case_stream, essential_count
from .._messages import Message
from .._progress import Status
from .._run.executable import SourceProgram
from .._run.opening import open_program
from .._run.program import Habit, Program
from .._trials.runner import OutOfTime, Runner
from .._trials.trials import Trial, Trials
from . import judge
from .outcome import Outcome
from .settings import Settings


@contextmanager
def open_session(puzzle: Puzzle[Any], solution: object, settings: Settings) -> Iterator["Session"]:
    """Raises `CompileError` if the program does not build."""
    with open_program(solution, settings.language, puzzle, settings.time_limit) as program:
        yield Session(puzzle, program, settings)


class Session:
    def __init__(self, puzzle: Puzzle[Any], program: Program, settings: Settings) -> None:
        self._space, self._settings = space_of(puzzle), settings
        self._trials = Trials(puzzle, program, Runner(program.workers))

    def find_failure(self, status: Status) -> Outcome:
        """Tries cases until one fails. Only if none does is the program held to the judge's other demands."""
        trials, runs, began = self._trials, self._settings.runs, time.monotonic()
        timeout = math.inf if self._settings.timeout is None else self._settings.timeout

        def has_time() -> bool:
            return time.monotonic() - began < timeout

        def show() -> None:
            status.say(Message("doing-cases", number=len(trials.seen) + 1, runs=runs))

        chosen = self._settings.inputs or trials.run_ahead(
            islice(case_stream(self._space, self._settings.seed), runs)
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
            "time-limit" if attempt.verdict == "passed" and attempt.run.seconds > longest else attempt.verdict
            for attempt in tried
        )
        failures = [
            (position, verdict) for position, verdict in enumerate(verdicts, 1) if verdict != "passed"
        ]
        is_cut_short = len(tried) < self._settings.runs and not has_time
        first = next(
            (position for position, attempt in enumerate(tried, 1) if attempt.verdict != "passed"), None
        )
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

    def explain(self, outcome: Outcome, status: Status) -> Generator[Outcome, None, None]:
        """Yields the outcome again after each thing that is learnt.

        None takes back what an earlier one has said.
        """
        # Most of the checker is not needed for a program that passes.
        from .._explain import plan
        from .._explain.context import open_context

        assert outcome.failure
        trials, settings = self._trials, self._settings
        with (
            trials.runner.attended(status.refresh, time.monotonic() + plan.MOST_SECONDS),
            open_context(
                self._space,
                trials,
                settings.seed,
                not settings.inputs,
                judge.clearly_over(trials),
                settings.time_limit,
            ) as context,
        ):
            for known in plan.explain(context, outcome.failure, status.say):
                if known.failure is not outcome.failure:
                    outcome = self._failed(known.failure, outcome.runs)
                outcome = outcome._replace(
                    findings=known.findings, parts=known.parts, is_cut_short=known.is_cut_short
                )
                yield outcome
            # Finding the lines of a habit takes runs, and the warnings come last.
            if not outcome.has_right_answers and (objections := judge.objections(trials)):
                with suppress(OutOfTime):
                    doubts = [
                        habit
                        for habit in outcome.habits
                        if habit.message.key in ("one-answer", "outside-limits")
                    ]
                    yield outcome._replace(habits=[*self._located(objections), *doubts])

    def _outcome(self, runs: int, habits: list[Habit]) -> Outcome:
        if self._trials.gives_one_answer():
            habits.append(Habit(Message("one-answer", count=len(self._trials.seen)), None))
        seconds = max((round(trial.run.seconds, 3) for trial in self._trials.seen.values()), default=None)
        program = self._trials.program
        source = program.project.source.text if isinstance(program, SourceProgram) else ""
        return Outcome("passed", runs, habits=habits, seconds=seconds, source=source)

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
        outcome = self._outcome(tried, self._located(objections))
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

    def _located(self, objections: Iterable[judge.Objection]) -> list[Habit]:
        from .habits import with_lines

        return [located for habit, trial in objections for located in with_lines(habit, self._trials, trial)]
