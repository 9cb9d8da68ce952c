"""Searches for edits and puts each candidate to the proof, until one is a repair."""

import time
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from ..._messages import Message
from ..._mutation.layout import final_edits
from ..._mutation.mutant import Patch
from ..._trials.budget import Budget
from ..._trials.trials import Trials
from ..._values.figure import Edits, Paragraph
from ..._values.finding import Finding
from ..experiments import Experiments
from . import proof
from .evidence import Lead, helping_edits, lines_of
from .search import Search, Step, patches_of

_SEARCH_SECONDS = 14.0
_MOST_PROOFS = 3
_SOME_HELP = 0.2


class Mending:
    """`repair` and `leads` hold what has been shown so far, also if the work is cut short."""

    def __init__(self, experiments: Experiments, trials: Trials[Any], budget: Budget) -> None:
        self._experiments, self._trials, self._budget = experiments, trials, budget
        self.repair: Finding | None = None
        self.edit_count = 0
        self.leads: list[Lead] = []
        # The program's own tests may be slow, and they are not to use up the time of the search.
        next(experiments.bench.failed_papers(), None)
        self._seconds_left = _SEARCH_SECONDS
        self._has_time = budget.on_the_clock(0)
        self._search = Search(
            experiments.bench, experiments.code, experiments.mutants, lambda: self._has_time()
        )
        self._candidates = islice(filter(self._passes_fresh_tests, self._search.candidates()), _MOST_PROOFS)
        self.candidate: list[Step] | None = None
        """Edits that pass every move test, and have yet to be put to the proof."""

    def search(self) -> None:
        """Looks for the next candidate."""
        began, self._has_time = time.monotonic(), self._budget.on_the_clock(self._seconds_left)
        self.candidate = next(self._candidates, None)
        self._seconds_left -= time.monotonic() - began
        self.leads = helping_edits(self._experiments, self.candidate or self._search.steps) or self.leads

    @property
    def helpful_patches(self) -> tuple[Patch, ...]:
        return patches_of([step for step in self._search.steps[:1] if step.help >= _SOME_HELP])

    def prove(self, examination: Callable[[], proof.Examination]) -> None:
        while self.candidate is not None:
            if self._prove(self._with_effect(self.candidate), examination()).has_right_answers:
                return
            self.search()

    def _passes_fresh_tests(self, steps: list[Step]) -> bool:
        """The search goes on from a test that fails."""
        bench = self._experiments.bench
        if failed := next(bench.failed_papers(patches_of(steps), is_fresh=True), None):
            bench.hints.insert(0, failed.tests[0].case)
        return failed is None

    def _with_effect(self, steps: list[Step]) -> list[Step]:
        """A `break` that only spares a program the rest of a play that it has refused is no part of a
        repair."""

        def is_needless(step: Step) -> bool:
            is_harmless = not step.before.wrong_answers and not step.before.tally.missing
            return is_harmless and step.mutants[0].operator == "add-jump" and step.before.tests[0].size.is_yut

        return [step for step in steps if not is_needless(step)] or steps

    def _prove(self, steps: Sequence[Step], examination: proof.Examination) -> proof.Result:
        subject, bench = self._experiments.subject, self._experiments.bench
        patches = (*bench.given, *patches_of(steps))
        edits = final_edits(subject.code, patches)
        has_time = self._budget.on_the_clock(self._budget.seconds_left() - 2 - self._trials.pace())
        result = proof.examine(subject, edits, self._trials, examination, has_time)
        if result.failure:
            bench.hints.insert(0, result.failure.case)
        if result.passed:
            self.edit_count = len(bench.given) + len(steps)
            said = Message("repaired" if self.edit_count == 1 else "repaired-several", count=result.passed)
            shown = Paragraph(said, Edits(subject.diff(edits, is_shown=True)))
            places = tuple(dict.fromkeys(filter(None, map(subject.place, lines_of(patches)))))
            self.repair = Finding("repair", (shown,), places, diff=subject.diff(edits))
        return result
