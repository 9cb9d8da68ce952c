"""Chooses the runs to watch, and keeps the most telling of what they show."""

from functools import partial

from .._cases.puzzle import Case
from .._messages import Message
from .._trace.watching import Watcher
from .._trials.trials import Trial, Trials
from .._values.figure import Paragraph
from .._values.finding import Finding
from .analyst import Analyst

_EITHER_WAY = ("wrong-move", "not-restored")
"""These can make an answer too high or too low."""
_BY_WEIGHT = (*_EITHER_WAY, "missed-answer", "missed-play")


def watched(
    analyst: Analyst[Case], trials: Trials[Case], simplest: Trial[Case], is_one_enough: bool
) -> list[Finding]:
    """At most one finding on the answers that are too high, and one on those that are too low."""
    watcher = Watcher(trials)
    others = (trial for trial in trials.having("wrong-answer") if trial != simplest)
    by_side: dict[bool, list[Case]] = {}
    for trial in (simplest, *others):
        if trial.number is not None:
            by_side.setdefault(trial.number > trial.expected, []).append(trial.case)
    found: dict[str, Finding] = {}
    for cases in by_side.values():
        finding = _weightiest(analyst, watcher, trials, analyst.worth_watching(cases), simplest)
        if finding:
            found.setdefault(finding.kind, finding)
            if is_one_enough or finding.kind in _EITHER_WAY:
                break
    return list(found.values())


def _weightiest(
    analyst: Analyst[Case], watcher: Watcher, trials: Trials[Case], cases: list[Case], simplest: Trial[Case]
) -> Finding | None:
    found = []
    for trial in (trials.seen[case] for case in cases):
        finding = analyst.watch(trial.case, trial.number or 0, partial(watcher.watch, trial))
        if finding is None:
            continue
        if trial != simplest:
            shown = " / ".join(trials.puzzle.write(trial.case).splitlines())
            elsewhere = Message("on-other-input", input=shown, expected=trial.expected, got=trial.number)
            finding = finding._replace(paragraphs=(Paragraph(elsewhere), *finding.paragraphs))
        found.append(finding)
        if finding.kind in _EITHER_WAY:
            break
    return min(found, key=lambda finding: (_BY_WEIGHT.index(finding.kind), not finding.place), default=None)
