"""Finds the changes to the rules that a program plays by, from its answers alone.

A fit is a few changes that together give every answer so far. Others may fit as well, so the program is
run where they differ, and where each change matters. A fault that no model has may still pass for a near
one, so the fit must also give the answers to cases that were chosen with no thought of it.
"""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Generic, NamedTuple, TypeAlias

from .._cases.puzzle import Case
from .._cases.space import CaseSpace
from .._messages import Message
from .._native import Change
from .._trials.budget import Budget
from .._trials.trials import HasTime, Trial, Trials
from .._values.figure import Paragraph
from .._values.finding import Finding

Fit: TypeAlias = Sequence[Change]

_MOST_FITS = 4
_SECONDS_TO_TRY_AGAIN = 4
_MOST_ROUNDS = 8
_RUNS_PER_ROUND = 4
_FITTED_ANSWERS = 60
_EFFORT = 4_000_000_000
"""For all the fits of a check, in units of very roughly a nanosecond."""
_MOST_RIVALS = 40
_CONFIRMED_IN_ALL = 8
"""Wrong answers that took no part in the fit, and that it must give."""
_CONFIRMED_EACH = 3
"""Of those, how many each change must matter to."""
_FEWEST_CROSS_CHECKS = 8
_MOST_CROSS_CHECKS = 80
_RARE = 200
"""A change that shows on fewer than one ordinary case in this many is said to be rare."""


class Cause(NamedTuple):
    """One change of a confirmed fit."""

    change: Change
    claims: list[Message]
    """Those of its claims that every rival shares."""


class Fitting(Generic[Case]):
    def __init__(self, space: CaseSpace[Case], trials: Trials[Case], budget: Budget, seed: int) -> None:
        self._space, self._models, self._trials, self._budget = space, space.models, trials, budget
        self.rare_changes = [change for change in space.models.catalogue() if change.is_rare]
        self._random = random.Random(seed)
        self._fits: list[Fit] = []
        self._effort = _EFFORT
        self._fitted: set[Case] = set()
        self._weighed: set[Case] = set()
        self._rarities: dict[Change, tuple[int, int]] = {}
        self._predictions: dict[tuple[Case, tuple[Change, ...]], int | None] = {}

    def search(self, untried: Iterator[Case], share: float, seeks_one_change: bool) -> None:
        """Fits and tests by turns. A fit that is holding up gets more time, since confirming it is what
        pays."""
        if not self._budget.affords_many_runs():
            return
        has_time, has_more_time = self._budget.share(share), self._budget.share(2 * share)
        # With no effort to spend, only single changes are tried.
        self._effort = 0 if seeks_one_change else self._effort
        is_early = self._budget.on_the_clock(_SECONDS_TO_TRY_AGAIN)
        for attempt in range(_MOST_FITS):
            if (attempt and not (has_time() and is_early())) or not self._fit():
                return
            self._single_out(has_more_time)
            if self._standing():
                self._cross_check(untried, has_time)
            if self._standing():
                return

    def causes(self) -> list[Cause]:
        """The changes that are confirmed, the commonest first. Every trial so far has its say."""
        if not self._standing() or self._confirmations(leader := self._fits[0], ()) < _CONFIRMED_IN_ALL:
            return []
        said = [{claim for change in fit for claim in change.claims} for fit in self._fits]
        causes = []
        for change in leader:
            shared = [claim for claim in change.claims if all(claim in claims for claims in said)]
            if shared and self._confirmations(leader, _without(leader, change)) >= _CONFIRMED_EACH:
                causes.append(Cause(change, shared[:1] if shared[0] == change.claims[0] else shared))

        def commonness(cause: Cause) -> tuple[bool, int]:
            return not cause.change.is_rare, self._differences(
                leader, _without(leader, cause.change), self._fitted
            )

        return sorted(causes, key=commonness, reverse=True)

    def is_whole(self, causes: list[Cause]) -> bool:
        """Whether these causes tell all that the fit changes."""
        return len(causes) == len(self._fits[0]) and all(
            cause.claims[0] == cause.change.claims[0] for cause in causes
        )

    def findings(self) -> list[Finding]:
        return list(map(self._finding, self.causes()))

    def is_only_rare(self) -> bool:
        """Whether a rare mistake would give each wrong answer so far."""
        rare = [[change] for change in self.rare_changes]
        wrong = self._trials.having("wrong-answer")
        return all(trial.number in self._models.predict(trial.case, rare) for trial in wrong)

    def _finding(self, cause: Cause) -> Finding:
        name = cause.change.name if cause.claims[0] == cause.change.claims[0] else None
        said = [
            Message("like-mistake", title=f"title-{name}") if name else Message("like-changed"),
            *cause.claims,
        ]
        if cause.change not in self._rarities:
            self._rarities[cause.change] = self._models.rarity([cause.change])
        tried, exposed = self._rarities[cause.change]
        if tried > _RARE * max(1, exposed):
            said.append(Message("rare", cases=10 ** int(math.log10(tried / max(1, exposed)))))
        paragraph = Paragraph(Message("sentences", parts=tuple(said)))
        return Finding("known-mistake" if name else "changed-rule", (paragraph,), mistake=name)

    def _answered(self) -> list[Trial[Case]]:
        return [trial for trial in self._trials.seen.values() if not trial.run.failure]

    def _fit(self) -> bool:
        trials = self._answered()
        if any(trial.number is None or not 0 <= trial.number < 1 << 63 for trial in trials):
            return False
        self._fitted, self._weighed = {trial.case for trial in trials}, set()
        quick = [trial for trial in trials if self._space.is_quick(trial.case)]
        # The latest answers are those that the last fit missed.
        wrong = [trial for trial in reversed(quick) if trial.verdict != "passed"]
        right = [trial for trial in reversed(quick) if trial.verdict == "passed"]
        wrong = wrong[: _FITTED_ANSWERS // 2] or self._trials.having("wrong-answer")[:2]
        chosen = sorted(
            [*wrong, *right][:_FITTED_ANSWERS], key=lambda trial: self._space.puzzle.size(trial.case)
        )
        cases, answers = [trial.case for trial in chosen], [trial.number or 0 for trial in chosen]
        fits, spent = self._models.fit(cases, answers, self._effort)
        self._fits, self._effort = list(fits), max(0, self._effort - spent)
        return bool(self._fits)

    def _standing(self) -> bool:
        """Drops the fits that an answer contradicts, and says whether any is left. Slow cases are held only
        against the leader: a rival that stays just makes what is said of it more careful."""
        slow = []
        for trial in self._answered():
            if not self._space.is_quick(trial.case):
                slow.append(trial)
            elif trial.case not in self._weighed:
                answers = zip(self._fits, self._predict(trial.case, self._fits), strict=True)
                self._fits = [fit for fit, answer in answers if answer in (None, trial.number)]
            self._weighed.add(trial.case)
        while self._fits and any(
            self._predict(t.case, self._fits[:1])[0] not in (None, t.number) for t in slow
        ):
            del self._fits[0]
        return bool(self._fits)

    def _predict(self, case: Case, fits: Sequence[Fit]) -> list[int | None]:
        new = [fit for fit in map(tuple, fits) if (case, fit) not in self._predictions]
        answers = self._models.predict(case, new)
        self._predictions |= {(case, fit): answer for fit, answer in zip(new, answers, strict=True)}
        return [self._predictions[case, tuple(fit)] for fit in fits]

    def _differences(self, fit: Fit, other: Fit, cases: set[Case]) -> int:
        answers = (self._predict(case, [fit, other]) for case in cases)
        return sum(None not in pair and pair[0] != pair[1] for pair in answers)

    def _confirmations(self, fit: Fit, other: Fit) -> int:
        return self._differences(fit, other, self._weighed - self._fitted)

    def _single_out(self, has_time: HasTime) -> None:
        for _ in range(_MOST_ROUNDS):
            if not self._standing() or not has_time():
                return
            leader = self._fits[0]
            rivals = [fit for fit in self._fits if _headlines(fit) != _headlines(leader)]
            needed = [
                ((), _CONFIRMED_IN_ALL),
                *((_without(leader, change), _CONFIRMED_EACH) for change in leader),
            ]
            doubts = [other for other, count in needed if self._confirmations(leader, other) < count]
            doubts += self._random.sample(rivals, min(2, len(rivals)))
            if not (cases := self._telling(leader, doubts, rivals[:_MOST_RIVALS])):
                return
            self._trials.run_all(cases, has_time)

    def _telling(self, leader: Fit, doubts: list[Fit], rivals: list[Fit]) -> list[Case]:
        """Untried cases on which the leader differs from as many of those others as can be."""
        hints = [trial.case for trial in self._trials.having("wrong-answer")]
        hints = list(filter(self._space.is_quick, hints)) or hints
        found: dict[Case, None] = {}
        for other in doubts:
            found |= dict.fromkeys(
                self._models.witnesses(leader, other, hints, 8, self._random.getrandbits(63))
            )

        def worth(case: Case) -> tuple[bool, int]:
            own, *others = self._predict(case, [leader, *doubts, *rivals])
            told_apart = 0 if own is None else sum(other not in (own, None) for other in others)
            return self._space.is_quick(case), told_apart

        untried = [case for case in found if case not in self._trials.seen]
        untried = list(filter(self._space.is_quick, untried)) or untried[: 2 * _RUNS_PER_ROUND]
        return sorted(untried, key=worth, reverse=True)[:_RUNS_PER_ROUND]

    def _cross_check(self, untried: Iterator[Case], has_time: HasTime) -> None:
        cases = sorted(islice(untried, _MOST_CROSS_CHECKS), key=lambda case: not self._space.is_quick(case))
        # A slow program does not get through them all, so one large case comes early.
        batches = [
            cases[start : start + _FEWEST_CROSS_CHECKS]
            for start in range(0, len(cases), _FEWEST_CROSS_CHECKS)
        ]
        for number, batch in enumerate([*batches[:1], cases[-1:], *batches[1:]]):
            if not self._standing() or (number > 1 and not has_time()):
                return
            self._trials.run_all(batch, self._budget.seconds(len(batch) * (0.1 + self._trials.pace())))


def _without(fit: Fit, change: Change) -> Fit:
    return [other for other in fit if other != change]


def _headlines(fit: Fit) -> set[Message | None]:
    return {next(iter(change.claims), None) for change in fit}
