"""Runs an edited source as the judge would. Only what passes here is called a repair."""

import logging
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from ..._cases.stream import case_stream, essential_count
from ..._errors import InputError
from ..._mutation.layout import final_edits
from ..._mutation.mutant import Patch
from ..._run.program import CompileError
from ..._trials.trials import Trial, Trials
from .. import sanitizers
from ..context import Context

_log = logging.getLogger("malpan")
_FEWEST_CASES = 12
"""Dice yut has only a few essential ones."""


class Validation(NamedTuple):
    passed: int = 0
    """The cases that it passed. It is 0 unless it passed all that it had to."""
    failure: Trial[Any] | None = None
    """If there is none and it did not pass, it does not build, is too slow, or is not clean."""
    is_too_slow: bool = False


def validate(context: Context[Any], patches: Sequence[Patch], failures: Sequence[Any]) -> Validation:
    """Builds the edited source and runs it.

    It must pass the cases that failed, the tiniest, the essential and the slowest in time, and be clean on
    a failure.
    """
    assert context.subject
    program, space, seen = context.subject.program, context.space, context.trials.seen
    runner, edits = (
        context.trials.runner.with_workers(program.workers),
        final_edits(context.subject.code, patches),
    )
    first = next(seen[case] for case in failures if case in seen)
    try:
        edited, report, warnings = sanitizers.checked_copy(program, runner, first, edits)
        if report or sanitizers.adds_warning(program, runner, warnings):
            return _refused(report.said if report else warnings[0].said)
    except (CompileError, InputError) as error:
        return _refused(error)
    count = max(essential_count(space, context.seed) + 1, _FEWEST_CASES)  # The slowest comes next.
    # To search everything is no repair of a wrong pruning.
    most_seconds = max(context.most_seconds, *(2 * trial.run.seconds for trial in seen.values()))
    trials = Trials(space.puzzle, edited, runner)
    # A second fault may have shown as a crash, or at the time limit.
    others = {trial.verdict: trial.case for trial in seen.values() if trial.verdict != "passed"}
    # An edit may only move a special case from one tiny input to another.
    required = [*failures, *space.tiniest(), *islice(case_stream(space, context.seed), count)]
    required += others.values()
    with closing(trials.run(dict.fromkeys(required))) as results:
        for trial in results:
            if trial.verdict == "time-limit" or trial.run.seconds > most_seconds:
                return _refused(f"it takes too long on {trial.case}")._replace(is_too_slow=True)
            if trial.verdict != "passed":
                return _refused(f"{trial.verdict} on {trial.case}")._replace(failure=trial)
    return Validation(len(trials.seen))


def _refused(why: object) -> Validation:
    _log.debug("a repair was refused: %s", why)
    return Validation()
