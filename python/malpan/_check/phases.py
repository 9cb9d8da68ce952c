"""From a first failure to the simplest one, and to what can be said of it.

The phases run in order, and share one budget. Each adds to the inquiry, and may close it. When the time is
up, the inquiry stands as it is.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice, takewhile, tee
from typing import Any

from .._cases.puzzle import Case
from .._cases.space import BoardSpace
from .._explain import clues, sanitizers, work
from .._explain.repair import locating
from .._explain.repair.mending import Mending
from .._explain.state import state_left
from .._run.function import Function
from .._trials.runner import OutOfTime
from .._trials.shrink import TINY
from .._trials.trials import Trial, Trials
from .inquiry import Inquiry

# Shares of the budget.
_SURVEY = 0.3
_FITTING = 0.4
_SHRINKING = 0.25
_CLUES = 0.1

_MOST_SURVEYED = 60
_ENOUGH_ANSWERS = 20
_ENOUGH_WRONG_ANSWERS = 10
_PATIENCE_FOR_TINY = 2
"""Seconds."""


def run_function_alone(inquiry: Inquiry[Case]) -> None:
    """A function may fail only because of an earlier call. Its copies are of use if it does so by itself."""
    program, failure = inquiry.trials.program, inquiry.failure
    if not (isinstance(program, Function) and program.script and inquiry.subject):
        return
    runner = inquiry.trials.runner.with_workers(1)
    alone = Trials(inquiry.space.puzzle, inquiry.subject.program, runner)
    first, second = (Trial(failure.case, failure.expected, alone.run_again(failure.case)) for _ in range(2))
    if (
        first.verdict == second.verdict == "passed"
        and failure.verdict != "passed"
        and len(inquiry.trials.seen) > 1
    ):
        inquiry.close([state_left(program.script, inquiry.subject)])
    elif (first.verdict, first.run.answer) != (failure.verdict, failure.run.answer):
        inquiry.subject = None


def start_building(inquiry: Inquiry[Case]) -> None:
    inquiry.start_building()


def explain_slowness(inquiry: Inquiry[Case]) -> None:
    """For a program whose answers are right."""
    if inquiry.failure.verdict == "passed":
        experiments = inquiry.experiments
        inquiry.close([work.too_slow(experiments, inquiry.failure.case)] if experiments else [])


def run_again(inquiry: Inquiry[Case]) -> None:
    """Of a program whose answer wavers, nothing else can be learnt from its answers. Edits can be tested if
    the compiler knows why it does."""
    if not (wavers := clues.wavering(inquiry.trials, inquiry.failure)):
        return
    inquiry.findings.append(wavers)
    inquiry.tell_alarm()
    if (
        (alarm := inquiry.alarm)
        and inquiry.experiments
        and inquiry.experiments.initialise(alarm.variable, alarm.line)
    ):
        search_edits(inquiry)
        prove_repair(inquiry)
    inquiry.close()


def keep_within_limits(inquiry: Inquiry[Case]) -> None:
    """The models know only the cases that are legal for the judge."""
    if inquiry.space.is_modelled(inquiry.failure.case):
        inquiry.trials.keep_only(inquiry.space.is_modelled)
    else:
        inquiry.tell_alarm()
        inquiry.close()


def prefer_wrong_answer(inquiry: Inquiry[Case]) -> None:
    """A wrong answer on a tiny case says more than a time-out on a large one."""
    if inquiry.failure.verdict == "time-limit" and not inquiry.settings.inputs:
        tiny = list(inquiry.trials.run(inquiry.space.tiniest(), lambda: True, _PATIENCE_FOR_TINY))
        inquiry.failure = next((trial for trial in tiny if trial.verdict != "passed"), inquiry.failure)


def explain_time_limit(inquiry: Inquiry[Case]) -> None:
    """It is not shrunk, since each try would cost the whole limit."""
    if inquiry.failure.verdict != "time-limit":
        return
    if experiments := inquiry.experiments:
        endless = work.endless_loop(experiments, inquiry.failure.case)
        inquiry.findings += filter(None, [endless or work.too_slow(experiments, inquiry.failure.case)])
        if endless:
            search_edits(inquiry)
            prove_repair(inquiry)
    inquiry.close()


def explain_output_limit(inquiry: Inquiry[Case]) -> None:
    """A short game prints little enough, so the moves can still be tested."""
    if inquiry.failure.verdict != "output-limit":
        return
    if experiments := inquiry.experiments:
        flood = work.flood(experiments, inquiry.failure.case)
        try:
            watch_runs(inquiry)
            search_edits(inquiry)
            locate(inquiry)
        finally:
            inquiry.findings[:0] = filter(None, [flood])
    inquiry.close()


def explain_crash(inquiry: Inquiry[Case]) -> None:
    if inquiry.failure.verdict == "runtime-error":
        inquiry.shrink(1)
        inquiry.tell_alarm()
        search_edits(inquiry)
        prove_repair(inquiry)
        inquiry.close()


def survey(inquiry: Inquiry[Case]) -> None:
    """Collects answers. A rare fault is seldom why the judge rejects a program, so then it looks for
    another."""
    trials, cases_left = inquiry.trials, inquiry.settings.runs - len(inquiry.trials.seen)

    def needs_more(_: Case) -> bool:
        return (
            len(trials.seen) < _ENOUGH_ANSWERS or len(trials.having("wrong-answer")) < _ENOUGH_WRONG_ANSWERS
        )

    untried, ahead = tee(inquiry.untried)
    quick = filter(inquiry.space.is_quick, islice(ahead, 3 * _MOST_SURVEYED))
    if inquiry.budget.affords_many_runs():
        trials.run_all(takewhile(needs_more, islice(quick, _MOST_SURVEYED)), inquiry.budget.share(_SURVEY))
    inquiry.untried = (case for case in untried if case not in trials.seen)
    if inquiry.fitting.is_only_rare() and inquiry.budget.affords_many_runs():
        further = islice(inquiry.untried, max(0, cases_left - _MOST_SURVEYED))
        trials.run_all(further, inquiry.budget.share(_SURVEY))
    inquiry.sample = list(trials.seen.values())


def fit_rules(inquiry: Inquiry[Case]) -> None:
    """Looks for changed rules that give the program's answers. One that always prints the same follows
    none."""
    if not inquiry.trials.gives_one_answer():
        candidate = inquiry.mending and inquiry.mending.candidate
        # An answer of 2048 says so little that several changes can mimic a fault. Its boards say more.
        sees_boards = (
            isinstance(inquiry.space, BoardSpace) and inquiry.experiments and inquiry.experiments.bench.sites
        )
        seeks_one_change = bool(sees_boards) or len(candidate or ()) == 1
        inquiry.fitting.search(inquiry.untried, _FITTING, seeks_one_change)
        inquiry.findings = inquiry.fitting.findings()


def shrink_failure(inquiry: Inquiry[Case]) -> None:
    """Looks for a small case that shows the main cause, or that at least no rare fault explains."""
    fitting, size = inquiry.fitting, inquiry.space.puzzle.size(inquiry.failure.case)
    if size <= TINY and not fitting.causes() and not inquiry.budget.affords_many_runs():
        return
    main = next((cause.change for cause in fitting.causes()), None)
    inquiry.shrink(_SHRINKING, main, [] if main or fitting.is_only_rare() else fitting.rare_changes)
    inquiry.findings = fitting.findings()  # The new answers have their say too.


def watch_runs(inquiry: Inquiry[Case]) -> None:
    """A fitted rule is shown at the move where it matters. Without one, runs of a copy are watched."""
    fitted, causes = inquiry.findings, inquiry.fitting.causes()
    inquiry.is_partial = not (causes and inquiry.fitting.is_whole(causes))
    if causes and (shown := inquiry.analyst.divergence(inquiry.failure.case, causes[0].change)):
        fitted[0] = fitted[0]._replace(paragraphs=(*fitted[0].paragraphs, shown))
    if not causes and inquiry.experiments and not inquiry.trials.gives_one_answer():
        inquiry.findings += filter(None, [inquiry.analyst.watch(inquiry.experiments, inquiry.failure)])


def notice_endless_loop(inquiry: Inquiry[Case]) -> None:
    """A program with a wrong answer may also hang, on other cases or under another compiler."""
    if inquiry.experiments:
        inquiry.findings += filter(None, [work.endless_loop(inquiry.experiments)])


def search_edits(inquiry: Inquiry[Case]) -> None:
    if inquiry.experiments:
        inquiry.mending = Mending(inquiry.experiments, inquiry.trials, inquiry.budget)
        inquiry.mending.search()


def prove_repair(inquiry: Inquiry[Case]) -> None:
    if inquiry.mending:
        inquiry.mending.prove(inquiry.examination)


def locate(inquiry: Inquiry[Case]) -> None:
    """Without a repair, or an edit that does nearly as well, looks for the condition that is to blame."""
    experiments, mending = inquiry.experiments, inquiry.mending
    if experiments and mending and not mending.repair and not any(lead.is_whole for lead in mending.leads):
        claims = [cause.claims[0] for cause in inquiry.fitting.causes()]
        if gate := inquiry.analyst.gate(experiments, claims, mending.helpful_patches):
            mending.leads.append(gate)


def ask_sanitizers(inquiry: Inquiry[Case]) -> None:
    """Undefined behaviour may be behind anything that is not wholly accounted for."""
    if inquiry.is_partial and not (inquiry.mending and inquiry.mending.repair):
        inquiry.tell_alarm()


def gather_clues(inquiry: Inquiry[Case]) -> None:
    """With no cause found, says what the answers have in common."""
    analyst, trials, failure, mending = inquiry.analyst, inquiry.trials, inquiry.failure, inquiry.mending
    if any(own.kind != "clue" for own in inquiry.findings) or (mending and (mending.repair or mending.leads)):
        return
    inquiry.is_partial = False
    if failure.number is None or trials.gives_one_answer():
        return inquiry.close([clues.same_answer(failure)])
    wrong = trials.having("wrong-answer")
    if not inquiry.subject or sanitizers.sees_memory(inquiry.subject.program):
        inquiry.findings.append(clues.direction_of_error(trials))
    twin = clues.differing_twin(analyst, trials, failure, inquiry.budget.share(_CLUES))
    inquiry.close(
        [twin, clues.shared_trait(analyst, inquiry.sample, wrong), clues.seldom_wrong(inquiry.sample)]
    )


PHASES: tuple[Callable[[Inquiry[Any]], None], ...] = (
    run_function_alone,
    start_building,
    explain_slowness,
    run_again,
    keep_within_limits,
    prefer_wrong_answer,
    explain_time_limit,
    explain_output_limit,
    explain_crash,
    survey,
    search_edits,
    fit_rules,
    shrink_failure,
    watch_runs,
    notice_endless_loop,
    prove_repair,
    locate,
    ask_sanitizers,
    gather_clues,
)


def explain(inquiry: Inquiry[Any], on_wait: Callable[[], None]) -> None:
    with (
        inquiry.resources,
        suppress(OutOfTime),
        inquiry.trials.runner.attended(on_wait, inquiry.budget.deadline),
    ):
        for phase in PHASES:
            phase(inquiry)
            if inquiry.is_closed:
                break
    if inquiry.mending and inquiry.subject:
        claims = [cause.claims[0] for cause in inquiry.fitting.causes()]
        inquiry.findings = locating.merged(inquiry.findings, claims, inquiry.mending, inquiry.subject)
        inquiry.is_partial &= not inquiry.mending.repair and bool(inquiry.findings)
