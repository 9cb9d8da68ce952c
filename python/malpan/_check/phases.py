"""From a first failure to the simplest one, and to what can be said of it.

The phases run in order, and share one budget. Each adds to the inquiry, and may close it. When the time is
up, the inquiry stands as it is.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile, tee
from typing import Any, Generic

from .._cases.puzzle import Case
from .._cases.space import BoardSpace, CaseSpace
from .._findings import clues, sanitizers
from .._findings.analyst import Analyst
from .._findings.fit import Fitting
from .._findings.tiles.analyst import TilesAnalyst
from .._findings.watched import watched
from .._findings.yut.analyst import YutAnalyst
from .._native import Change
from .._trials.budget import Budget
from .._trials.runner import OutOfTime
from .._trials.shrink import Shrinker
from .._trials.trials import Trial, Trials
from .._values.finding import Finding

# Shares of the budget.
_SURVEY = 0.3
_FITTING = 0.4
_SHRINKING = 0.25
_CLUES = 0.1

_MOST_SURVEYED = 60
_ENOUGH_ANSWERS = 20
_ENOUGH_WRONG_ANSWERS = 10


class Inquiry(Generic[Case]):
    """What the phases work with, and what they have found so far."""

    def __init__(
        self,
        space: CaseSpace[Case],
        trials: Trials[Case],
        failure: Trial[Case],
        untried: Iterator[Case],
        seed: int,
    ) -> None:
        self.space, self.trials, self.failure, self.untried = space, trials, failure, untried
        self.analyst = _analyst(space)
        self.budget = Budget(trials)
        self.fitting = Fitting(space, trials, self.budget, seed)
        self.may_shrink = True
        self.cases_left = 0
        """How many more the user has allowed."""
        self.sample: list[Trial[Case]] = []
        """The trials that were chosen with no thought of this program."""
        self.findings: list[Finding] = []
        self.is_partial = False
        self.is_closed = False

    def close(self, findings: Sequence[Finding | None] = ()) -> None:
        self.findings += filter(None, findings)
        self.is_closed = True

    def shrink(self, share: float, shown: Change | None = None, avoided: Sequence[Change] = ()) -> None:
        if not self.may_shrink:
            return
        shrinker = Shrinker(self.space, self.trials, self.failure, self.budget.share(share), shown, avoided)
        try:
            shrinker.shrink(self.untried)
        finally:
            self.failure = shrinker.best

    def alarms(self) -> list[Finding]:
        return sanitizers.alarms(self.trials, self.failure.case)


def _analyst(space: CaseSpace[Any]) -> Analyst[Any]:
    return TilesAnalyst(space) if isinstance(space, BoardSpace) else YutAnalyst(space)


def run_again(inquiry: Inquiry[Case]) -> None:
    """Of a program whose answer wavers, nothing else can be learnt from its answers."""
    if wavers := clues.wavering(inquiry.trials, inquiry.failure):
        inquiry.close([wavers, *inquiry.alarms()])


def keep_within_limits(inquiry: Inquiry[Case]) -> None:
    """The models know only the cases that are legal for the judge."""
    if inquiry.space.is_modelled(inquiry.failure.case):
        inquiry.trials.keep_only(inquiry.space.is_modelled)
    else:
        inquiry.close(inquiry.alarms())


def explain_crash_or_limit(inquiry: Inquiry[Case]) -> None:
    """A run that gave no answer is shrunk, and a crash goes to the sanitizers."""
    verdict = inquiry.failure.verdict
    if verdict == "wrong-answer":
        return
    if verdict == "time-limit" and inquiry.may_shrink:
        # Each try costs the whole limit, but the easy case has been run already.
        (easy,) = inquiry.trials.run(inquiry.space.puzzle.samples()[:1], lambda: True)
        if easy.verdict == verdict:
            inquiry.failure = easy
            return inquiry.close()
    inquiry.shrink(1)
    inquiry.close(inquiry.alarms() if verdict == "runtime-error" else ())


def survey(inquiry: Inquiry[Case]) -> None:
    """Collects answers. A rare fault is seldom why the judge rejects a program, so then it looks for
    another."""
    trials = inquiry.trials

    def needs_more(_: Case) -> bool:
        return (
            len(trials.seen) < _ENOUGH_ANSWERS or len(trials.having("wrong-answer")) < _ENOUGH_WRONG_ANSWERS
        )

    untried, ahead = tee(inquiry.untried)
    quick = filter(inquiry.space.is_quick, islice(ahead, 3 * _MOST_SURVEYED))
    trials.run_all(takewhile(needs_more, islice(quick, _MOST_SURVEYED)), inquiry.budget.share(_SURVEY))
    inquiry.untried = (case for case in untried if case not in trials.seen)
    if inquiry.fitting.is_only_rare():
        further = islice(inquiry.untried, max(0, inquiry.cases_left - _MOST_SURVEYED))
        trials.run_all(further, inquiry.budget.share(_SURVEY))
    inquiry.sample = list(trials.seen.values())


def notice_one_answer(inquiry: Inquiry[Case]) -> None:
    """A program that always prints the same follows no rules that could be fitted."""
    if inquiry.trials.gives_one_answer():
        inquiry.shrink(_SHRINKING)
        inquiry.close([clues.same_answer(inquiry.failure)])


def fit_rules(inquiry: Inquiry[Case]) -> None:
    """Looks for changed rules that give the program's answers."""
    inquiry.fitting.search(inquiry.untried, _FITTING)
    inquiry.findings = inquiry.fitting.findings()


def shrink_failure(inquiry: Inquiry[Case]) -> None:
    """Looks for a small case that shows the main cause, or that at least no rare fault explains."""
    fitting = inquiry.fitting
    main = next((cause.change for cause in fitting.causes()), None)
    inquiry.shrink(_SHRINKING, main, [] if main or fitting.is_only_rare() else fitting.rare_changes)
    inquiry.findings = fitting.findings()  # The new answers have their say too.


def watch_runs(inquiry: Inquiry[Case]) -> None:
    """Adds what a trace shows. Failing that, a fitted rule is shown at the move where it matters."""
    fitted, causes = inquiry.findings, inquiry.fitting.causes()
    is_whole = bool(causes) and inquiry.fitting.is_whole(causes)
    seen = watched(inquiry.analyst, inquiry.trials, inquiry.failure, is_one_enough=bool(fitted))
    if fitted and not seen and (shown := inquiry.analyst.divergence(inquiry.failure.case, causes[0].change)):
        fitted[0] = fitted[0]._replace(paragraphs=(*fitted[0].paragraphs, shown))
    if len(fitted) == 1 and seen and is_whole:
        fitted[0] = fitted[0]._replace(place=seen[0].place)
    if fitted or seen:
        inquiry.is_partial = not is_whole
        inquiry.close(seen)


def gather_clues(inquiry: Inquiry[Case]) -> None:
    """With no cause found, says what the answers have in common."""
    analyst, trials, failure = inquiry.analyst, inquiry.trials, inquiry.failure
    inquiry.findings += inquiry.alarms()
    if failure.number is None:
        return inquiry.close([clues.same_answer(failure)])
    wrong = trials.having("wrong-answer")
    inquiry.findings.append(clues.direction_of_error(trials))
    twin = clues.differing_twin(analyst, trials, failure, inquiry.budget.share(_CLUES))
    inquiry.close(
        [twin, clues.shared_trait(analyst, inquiry.sample, wrong), clues.seldom_wrong(inquiry.sample)]
    )


PHASES: tuple[Callable[[Inquiry[Any]], None], ...] = (
    run_again,
    keep_within_limits,
    explain_crash_or_limit,
    survey,
    notice_one_answer,
    fit_rules,
    shrink_failure,
    watch_runs,
    gather_clues,
)


def explain(inquiry: Inquiry[Any], on_wait: Callable[[], None]) -> None:
    with suppress(OutOfTime), inquiry.trials.runner.attended(on_wait, inquiry.budget.deadline):
        for phase in PHASES:
            phase(inquiry)
            if inquiry.is_closed:
                break
