"""The pass that finds the changes to the rules that a program plays by, from its answers alone.

A fit is a few changes that together give every answer so far. Others may fit as well, so the program is
run where they differ, and where each change matters. A fault that no model has may still pass for a near
one, so the fit must also give the answers to cases that were chosen with no thought of it.
"""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Generic, NamedTuple, TypeAlias

from .._cases.puzzle import Case
from .._cases.space import CaseSpace
from .._messages import Message
from .._native import Change
from .._puzzles import examiner_for
from .._puzzles.examiner import like_mistake, sentences
from .._trials.trials import Trial, Trials
from .._values.figure import Paragraph
from .._values.finding import Finding
from .context import Context
from .events import Cause, Event, Summary

Fit: TypeAlias = Sequence[Change]

_ENOUGH_ANSWERS, _ENOUGH_WRONG_ANSWERS = 12, 6
"""With fewer, hundreds of changes fit."""
_MOST_SURVEYED = 32
_MOST_FITS = 3
_MOST_ROUNDS = 8
_RUNS_PER_ROUND = 4
_CROSS_CHECKS = 16
"""These are the allowance: some 40 runs for a fit that holds, and 180 at the very most."""
_FITTED_ANSWERS = 60
_MOST_RIVALS = 40
_EFFORT = 4_000_000_000
"""These bound the models' work, the last in units of very roughly a nanosecond."""
_CONFIRMED_IN_ALL = 8
"""Wrong answers that took no part in the fit, and that it must give."""
_CONFIRMED_EACH = 3
"""Of those, how many each change must matter to."""
_RARE = 200
"""A change that shows on fewer than one ordinary case in this many is said to be rare."""


def fit_rules(context: Context[Case], known: Summary) -> Iterator[Event]:
    """Finds the changed rules that give the program's answers.

    It runs where no part has failed, or only one whose tests do not say by what rule.
    """
    space, trials, examiner = context.space, context.trials, examiner_for(context.space)
    failed = [part.part for part in known.parts if part.state == "failed"]
    is_vague = (
        len(failed) == len(known.findings) == 1
        and failed[0] in examiner.named_by_answers
        and not known.has("known-mistake")
    )
    is_vague |= not known.parts and [finding.kind for finding in known.findings] == ["wrong-move"]
    if known.findings and not is_vague:
        return
    _survey(trials, filter(space.is_quick, islice(context.untried(), 3 * _MOST_SURVEYED)))
    if trials.gives_one_answer():
        return
    # An answer of 2048 says so little that several changes can mimic a fault. Its boards say more.
    fitting = Fitting(
        space, trials, context.seed, 0 if known.parts and examiner.named_by_answers else _EFFORT
    )
    fitting.search(context.untried())
    for number, cause in enumerate(fitting.causes()):
        finding = fitting.finding(cause)
        if not number and not known.findings:
            shown = examiner.divergence(space, known.failure.case, cause.change)
            finding = finding._replace(paragraphs=finding.paragraphs + shown)
        yield Cause(finding._replace(is_sequel=is_vague))


def _survey(trials: Trials[Case], cases: Iterator[Case]) -> None:
    """Runs cases that were chosen with no thought of this program, until there is enough to fit."""
    with closing(trials.run(islice(cases, _MOST_SURVEYED))) as results:
        for trial in results:
            is_enough = (
                len(trials.seen) >= _ENOUGH_ANSWERS
                and len(trials.having("wrong-answer")) >= _ENOUGH_WRONG_ANSWERS
            )
            if is_enough or trial.verdict == "time-limit":
                return


class Confirmed(NamedTuple):
    """One change of a fit that has held."""

    change: Change
    claims: list[Message]
    """Those of its claims that every rival shares."""


class Fitting(Generic[Case]):
    def __init__(self, space: CaseSpace[Case], trials: Trials[Case], seed: int, effort: int) -> None:
        """With no `effort` to spend, only single changes are tried."""
        self._space, self._models, self._trials, self._effort = space, space.models, trials, effort
        self._random = random.Random(seed)
        self._fits: list[Fit] = []
        self._fitted: set[Case] = set()
        self._weighed: set[Case] = set()
        self._predictions: dict[tuple[Case, tuple[Change, ...]], int | None] = {}

    def search(self, untried: Iterator[Case]) -> None:
        """Fits and tests by turns."""
        for _ in range(_MOST_FITS):
            if not self._fit():
                return
            self._single_out()
            if self._standing():
                self._cross_check(untried)
            if self._standing():
                return

    def causes(self) -> list[Confirmed]:
        """The changes that are confirmed, the commonest first. Every trial so far has its say."""
        if not self._standing() or self._confirmations(leader := self._fits[0], ()) < _CONFIRMED_IN_ALL:
            return []
        said = [{claim for change in fit for claim in change.claims} for fit in self._fits]
        causes = []
        for change in leader:
            shared = [claim for claim in change.claims if all(claim in claims for claims in said)]
            if shared and self._confirmations(leader, _without(leader, change)) >= _CONFIRMED_EACH:
                causes.append(Confirmed(change, shared[:1] if shared[0] == change.claims[0] else shared))

        def commonness(cause: Confirmed) -> tuple[bool, int]:
            return not cause.change.is_rare, self._differences(
                leader, _without(leader, cause.change), self._fitted
            )

        return sorted(causes, key=commonness, reverse=True)

    def finding(self, cause: Confirmed) -> Finding:
        name = cause.change.name if cause.claims[0] == cause.change.claims[0] else None
        tried, exposed = self._models.rarity([cause.change])
        one_in = tried / max(1, exposed)
        rarity = Message("rare", cases=10 ** int(math.log10(one_in))) if one_in > _RARE else None
        said = sentences(like_mistake(name) or Message("like-changed"), *cause.claims, rarity)
        return Finding("known-mistake" if name else "changed-rule", (Paragraph(said),), mistake=name)

    def _answered(self) -> list[Trial[Case]]:
        trials = self._trials.seen.values()
        return [trial for trial in trials if not trial.run.failure and self._space.is_modelled(trial.case)]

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

    def _single_out(self) -> None:
        for _ in range(_MOST_ROUNDS):
            if not self._standing():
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
            self._trials.run_all(cases)

    def _telling(self, leader: Fit, doubts: list[Fit], rivals: list[Fit]) -> list[Case]:
        """Untried cases on which the leader differs from as many of those others as can be."""
        failures = [trial.case for trial in self._trials.having("wrong-answer")]
        failures = list(filter(self._space.is_quick, failures)) or failures
        found: dict[Case, None] = {}
        for other in doubts:
            found |= dict.fromkeys(
                self._models.witnesses(leader, other, failures, 8, self._random.getrandbits(63))
            )

        def worth(case: Case) -> tuple[bool, int]:
            leading, *others = self._predict(case, [leader, *doubts, *rivals])
            told_apart = 0 if leading is None else sum(other not in (leading, None) for other in others)
            return self._space.is_quick(case), told_apart

        untried = [case for case in found if case not in self._trials.seen]
        untried = list(filter(self._space.is_quick, untried)) or untried[: 2 * _RUNS_PER_ROUND]
        return sorted(untried, key=worth, reverse=True)[:_RUNS_PER_ROUND]

    def _cross_check(self, untried: Iterator[Case]) -> None:
        """Holds the fit against cases that were not chosen for it. Large cases are dear, so one must do."""
        cases = list(islice(untried, 3 * _CROSS_CHECKS))
        quick = [case for case in cases if self._space.is_quick(case)][:_CROSS_CHECKS]
        large = sorted(
            (case for case in cases if not self._space.is_quick(case)), key=self._space.puzzle.size
        )[:1]
        with closing(self._trials.run([*quick, *large])) as results:
            all(self._standing() for _ in results)


def _without(fit: Fit, change: Change) -> Fit:
    return [other for other in fit if other != change]


def _headlines(fit: Fit) -> set[Message | None]:
    return {next(iter(change.claims), None) for change in fit}
