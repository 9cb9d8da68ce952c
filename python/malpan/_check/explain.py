"""From a first failure to the simplest one, and to what can be said of it.

A survey adds answers, the rules are fitted to them, the failure is shrunk, and the program is watched on
it. Each step gets a share of a time that grows with the program's own. Clues come last.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice, takewhile, tee
from typing import Generic, NamedTuple

from .._finding import Finding, Scene
from .._messages import Message
from .._puzzles.base import Case, Puzzle
from .clues import alarms, clue, clues, wavering
from .fit import Cause, Fitting
from .shrink import shrink
from .trials import Trial, Trials

_RUNS_WORTH, _FEWEST_SECONDS, _MOST_SECONDS = 32, 4, 60
"""The runs of an explanation take about as long as this many in a row, within these bounds."""
_SURVEY, _FITTING, _SHRINKING, _CLUES = 0.3, 0.4, 0.25, 0.1
_SURVEYED, _ENOUGH_ANSWERS, _ENOUGH_WRONG = 60, 20, 10
_RARE = 200
"""A change that shows on fewer than one ordinary case in this many is said to be rare."""
_BY_WEIGHT = ("wrong-move", "not-restored", "missed-answer", "missed-play")


class Explanation(NamedTuple, Generic[Case]):
    failure: Trial[Case]
    findings: Sequence[Finding] = ()
    is_partial: bool = False
    """Whether the findings name causes, but are not known to account for every wrong answer."""


class Explainer(Generic[Case]):
    def __init__(
        self, puzzle: Puzzle[Case], trials: Trials[Case], untried: Iterator[Case], seed: int
    ) -> None:
        self._puzzle, self._trials, self._untried, self._seed = puzzle, trials, untried, seed
        self._rare_models = [model for model in puzzle.models.catalogue() if model.is_rare]

    def _seconds(self, share: float) -> float:
        return share * min(max(_RUNS_WORTH * self._trials.pace(), _FEWEST_SECONDS), _MOST_SECONDS)

    def explain(self, failure: Trial[Case], cases_left: int, may_shrink: bool) -> Explanation[Case]:
        puzzle, trials = self._puzzle, self._trials
        if wavers := wavering(trials, failure):
            return Explanation(failure, wavers + alarms(trials, failure))
        if not puzzle.is_modelled(failure.case):
            return Explanation(failure, alarms(trials, failure))
        trials.seen = {case: trial for case, trial in trials.seen.items() if puzzle.is_modelled(case)}
        if failure.verdict == "time-limit" and may_shrink:
            # Each try costs the whole limit, but the easy case has been run already.
            (easy,) = trials.run(puzzle.samples()[:1], lambda: True)
            if easy.verdict == failure.verdict:
                return Explanation(easy)
        if failure.verdict != "wrong-answer":
            if may_shrink:
                failure = shrink(puzzle, trials, failure.verdict, self._untried, self._seconds(1))
            return Explanation(failure, alarms(trials, failure) if failure.verdict == "runtime-error" else ())
        self._survey(cases_left)
        if trials.gives_one_answer():
            seconds = self._seconds(_SHRINKING)
            simplest = (
                shrink(puzzle, trials, failure.verdict, self._untried, seconds) if may_shrink else failure
            )
            return Explanation(
                simplest,
                [clue(Message("no-number" if failure.number is None else "always", answer=failure.number))],
            )
        sample, fitting = list(trials.seen.values()), Fitting(puzzle, trials, self._seed)
        fitting.search(self._untried, self._seconds(_FITTING))
        lead = next((cause.model for cause in fitting.causes()), None)
        avoided = [] if lead or self._is_only_rare() else self._rare_models
        if may_shrink:
            failure = shrink(
                puzzle, trials, failure.verdict, self._untried, self._seconds(_SHRINKING), lead, avoided
            )
        causes = fitting.causes()
        seen = self._watch(failure, is_one_enough=bool(causes))
        findings = [self._told(cause) for cause in causes]
        if findings and not seen and (scene := puzzle.divergence(failure.case, causes[0].model)):
            findings[0] = findings[0]._replace(scenes=(*findings[0].scenes, scene))
        if len(findings) == 1 and seen and fitting.is_whole(causes):
            findings[0] = findings[0]._replace(place=seen[0].place)
        findings += seen
        if not findings:
            hints = clues(puzzle, trials, sample, failure, self._seconds(_CLUES))
            return Explanation(failure, [*alarms(trials, failure), *hints])
        return Explanation(failure, findings, is_partial=not causes or not fitting.is_whole(causes))

    def _survey(self, cases_left: int) -> None:
        """A rare fault is seldom why the judge rejects a program, so the search for another goes on."""
        self._untried, ahead = tee(self._untried)
        quick = filter(self._puzzle.is_quick, islice(ahead, 3 * _SURVEYED))
        wanted = takewhile(lambda _: not self._has_enough_answers(), islice(quick, _SURVEYED))
        self._trials.run_all(wanted, self._trials.budget(self._seconds(_SURVEY)))
        self._untried = (case for case in self._untried if case not in self._trials.seen)
        if self._is_only_rare():
            self._trials.run_all(
                islice(self._untried, max(0, cases_left - _SURVEYED)),
                self._trials.budget(self._seconds(_SURVEY)),
            )

    def _has_enough_answers(self) -> bool:
        return (
            len(self._trials.seen) >= _ENOUGH_ANSWERS
            and len(self._trials.having("wrong-answer")) >= _ENOUGH_WRONG
        )

    def _is_only_rare(self) -> bool:
        predict, wrong = self._puzzle.models.predict, self._trials.having("wrong-answer")
        return all(trial.number in predict(trial.case, self._rare_models) for trial in wrong)

    def _told(self, cause: Cause) -> Finding:
        name = cause.model.name if cause.claims[0] == cause.model.claims[0] else None
        said = [Message("like-mistake" if name else "like-changed", name=name), *cause.claims]
        tried, exposed = self._puzzle.models.rarity(cause.model)
        if tried > _RARE * max(1, exposed):
            said.append(Message("rare", count=exposed, cases=tried))
        scenes = (Scene(Message("sentences", parts=tuple(said))),)
        return Finding("known-mistake" if name else "changed-rule", scenes, None, name)

    def _watch(self, simplest: Trial[Case], is_one_enough: bool) -> list[Finding]:
        """At most one finding on answers that are too high, and one on those that are too low."""
        others = (trial for trial in self._trials.having("wrong-answer") if trial != simplest)
        by_side: dict[bool, list[Case]] = {}
        for trial in chain([simplest], others):
            if trial.number is not None:
                by_side.setdefault(trial.number > trial.expected, []).append(trial.case)
        found: dict[str, Finding] = {}
        for cases in by_side.values():
            own: list[Finding] = []
            for case in self._puzzle.worth_watching(cases):
                own += filter(None, [self._seen_on(case, simplest)])
                if own and own[-1].kind in _BY_WEIGHT[:2]:
                    break
            if own:
                best = min(own, key=lambda finding: (_BY_WEIGHT.index(finding.kind), not finding.place))
                found.setdefault(best.kind, best)
                if is_one_enough or best.kind in _BY_WEIGHT[:2]:  # Those can push an answer either way.
                    break
        return list(found.values())

    def _seen_on(self, case: Case, simplest: Trial[Case]) -> Finding | None:
        trial = self._trials.seen[case]
        finding = self._puzzle.watch(case, trial.number or 0, partial(self._trials.watch, trial))
        if finding is None or trial == simplest:
            return finding
        shown = " / ".join(self._puzzle.write(case).splitlines())
        elsewhere = Message("on-other-input", input=shown, expected=trial.expected, got=trial.number)
        return finding._replace(scenes=(Scene(elsewhere), *finding.scenes))
