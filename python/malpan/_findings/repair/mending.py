"""Searches for edits and puts each candidate to the proof, until one is a repair."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from ..._messages import Message
from ..._mutants.layout import final_edits
from ..._trials.budget import Budget
from ..._trials.trials import Trials
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..experiments import Experiments
from . import proof
from .evidence import Lead, helping_edits, lines_of
from .search import Search, Step, patches_of

_SEARCH_SECONDS = 14
_MOST_PROOFS = 3


class Mending:
    """`repair` and `leads` hold what has been shown so far, also if the work is cut short."""

    def __init__(self, experiments: Experiments, trials: Trials[Any], budget: Budget) -> None:
        self._experiments, self._trials, self._budget = experiments, trials, budget
        self.repair: Finding | None = None
        self.edit_count = 0
        self.leads: list[Lead] = []

    def run(self, examination: Callable[[], proof.Examination] | None) -> None:
        """Without an examination, only leads are looked for."""
        experiments, bench = self._experiments, self._experiments.bench
        search = Search(
            bench, experiments.code, experiments.mutants, self._budget.on_the_clock(_SEARCH_SECONDS)
        )
        for steps in islice(search.candidates(), _MOST_PROOFS):
            if any(bench.failed_papers(patches_of(steps), is_fresh=True)):
                continue
            self.leads = self.leads or helping_edits(experiments, steps)
            if examination is None or self._prove(self._with_effect(steps), examination()):
                return
        self.leads = helping_edits(experiments, search.steps) or self.leads

    def _with_effect(self, steps: list[Step]) -> list[Step]:
        """A `break` that only spares a program the rest of a play that it has refused is no part of a
        repair."""

        def is_needless(step: Step) -> bool:
            is_harmless = not step.before.wrong_answers and not step.before.tally.missing
            return (
                is_harmless
                and step.mutants[0].operator == "add-jump"
                and step.before.tests[0].size.pieces > 0
            )

        return [step for step in steps if not is_needless(step)] or steps

    def _prove(self, steps: Sequence[Step], examination: proof.Examination) -> bool:
        subject = self._experiments.subject
        edits = final_edits(subject.code, patches_of(steps))
        has_time = self._budget.on_the_clock(self._budget.seconds_left() - 2 - self._trials.pace())
        result = proof.examine(subject, edits, self._trials, examination, has_time)
        if result.failure:
            self._experiments.bench.hints.insert(0, result.failure.case)
        if result.passed:
            said = Message("repaired" if len(steps) == 1 else "repaired-several", count=result.passed)
            places = tuple(dict.fromkeys(filter(None, map(subject.place, lines_of(patches_of(steps))))))
            self.repair = Finding("repair", (Paragraph(said),), places, diff=subject.diff(edits))
            self.edit_count = len(steps)
        return bool(result.passed)
