"""What a check found, before any of it is put into words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .._run.program import Habit
from .._trials.trials import Trial
from .._values.finding import Finding
from .._values.part import Part
from .._values.verdict import Verdict


class Outcome(NamedTuple):
    verdict: Verdict
    runs: int = 0
    """How many cases were tried before shrinking."""
    failure: Trial[Any] | None = None
    """If its own verdict is "passed", the answer is right and the judge would reject it all the same."""
    first_failure: int | None = None
    findings: Sequence[Finding] = ()
    parts: Sequence[Part] = ()
    is_cut_short: bool = False
    source: str = ""
    """The text of the program, if it is one file."""
    habits: Sequence[Habit] = ()
    """Those of the program, and doubts about the check."""
    seconds: float | None = None
    compiler_output: str | None = None
    failures: Sequence[tuple[int, Verdict]] = ()
    """If every case was tried, the position and the verdict of each that failed. None is then explained."""

    @property
    def has_right_answers(self) -> bool:
        return self.failure is not None and self.failure.verdict == "passed"

    @property
    def needs_explaining(self) -> bool:
        if self.failures:
            return False
        return self.failure is not None and (not self.has_right_answers or self.verdict == "time-limit")
