"""Sets the move tests for one program, and scores its mutants on them."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from random import Random
from typing import Any, NamedTuple

from ..._instrument.bounds import Limit
from ..._instrument.harness import Harness, Job, Observation
from ..._mutation.mutant import Mutant, Patch
from .cutting import Cutting
from .referee import Referee, Size, Tally, Test

_SPARE_FUEL = 3
"""A true repair may make a program search more than it did."""
_FUEL_TO_HANG = 20
_SAMPLES = 3
_WORST_KEPT = 12
_BEST_KEPT = 8
_WEIGHT_OF_ANSWER = 0.25
_WRONGNESS_OF_CRASH = 1.5


class Score(NamedTuple):
    """How one run of one test went."""

    observation: Observation
    tally: Tally
    excess: int | None
    """By how much the answer is too high. It is none if there is no number."""

    @property
    def wrongness(self) -> float:
        if self.observation.ending != "answered":
            return _WRONGNESS_OF_CRASH
        return self.tally.error + (0 if self.excess == 0 else _WEIGHT_OF_ANSWER)


class Paper(NamedTuple):
    """Tests of one size, with how a copy did on them. The worst come first."""

    tests: list[Test[Any]]
    scores: list[Score]

    @property
    def wrongness(self) -> float:
        return sum(score.wrongness for score in self.scores)

    def abridged(self) -> "Paper":
        """The worst tests, and a few of the best, on which an edit can only do harm."""
        kept = [
            number
            for number in range(len(self.tests))
            if not _WORST_KEPT <= number < len(self.tests) - _BEST_KEPT
        ]
        return Paper([self.tests[number] for number in kept], [self.scores[number] for number in kept])

    @property
    def has_answered(self) -> bool:
        return all(score.observation.ending == "answered" for score in self.scores)

    @property
    def wrong_answers(self) -> int:
        return sum(score.excess != 0 for score in self.scores)

    @property
    def tally(self) -> Tally:
        return Tally(*map(sum, zip(*(score.tally for score in self.scores), strict=True)))

    @property
    def turned_boards(self) -> int:
        """Those that are right only if they are turned or mirrored."""
        return 0 if any(test.size.is_yut for test in self.tests) else self.tally.doubtful


class Bench:
    def __init__(
        self, harness: Harness, referee: Referee[Any], limits: Sequence[Limit], hints: list[Any], seed: int
    ) -> None:
        self.harness, self.referee, self._seed = harness, referee, seed
        self.wide_focus = referee.wide_focus(harness)
        self.cutter, self.sites = Cutting(harness, referee, limits, self.wide_focus).find()
        self.sizes = referee.sizes(bool(self.cutter.of_length), bool(self.cutter.of_pieces))
        self.hints = hints
        """Cases on which the whole program has failed."""
        self.given: tuple[Patch, ...] = ()
        """Edits that are known to be needed. Every test is run with them."""
        self._chosen: dict[tuple[Size, bool, int], tuple[Test[Any], ...]] = {}
        self._work: dict[Test[Any], int] = {}
        self._tallies: dict[tuple[Test[Any], bytes], Tally] = {}
        self._papers: dict[tuple[tuple[Patch, ...], tuple[Test[Any], ...]], Paper] = {}
        self._may_prune = not referee.whole.is_yut and referee.whole not in self.sizes
        """A program for many moves of 2048 must prune, so it need not reach every board."""
        if referee.adapts and self.sizes and (tests := self._tests(self.sizes[0], is_fresh=False)[::3]):
            self.sites = referee.adapt(self._seen_everywhere(tests, ()), self.sites)

    def _seen_everywhere(
        self, tests: Sequence[Test[Any]], patches: Sequence[Patch]
    ) -> list[tuple[Test[Any], Observation]]:
        jobs = [
            self.job(test, patches)._replace(focus=self.referee.focus_on(self.wide_focus, test.case))
            for test in tests
        ]
        return list(zip(tests, self.harness.run(jobs), strict=True))

    def look_again(self, patches: Sequence[Patch]) -> None:
        """With these edits, the finished boards may show at a site that had nothing to add before."""
        if self.referee.whole.is_yut or not self.sites or not self.cutter.of_length:
            return
        tests = self._tests(self.sizes[0], is_fresh=False)[:_SAMPLES]
        observed = self._seen_everywhere(tests, patches)
        best = self.referee.telling_sites([(test, own.trace) for test, own in observed])[:1]
        if best and best[0] not in self.sites:
            self.sites = [*self.sites, *best]
            self._papers.clear()

    def job(self, test: Test[Any], patches: Sequence[Patch] = ()) -> Job:
        usual = self.referee.usual_work(test)
        fuel = (
            _SPARE_FUEL * max(usual // 2, self._work[test]) if test in self._work else _FUEL_TO_HANG * usual
        )
        focus = self.referee.focus_on(self.wide_focus._replace(sites=self.sites), test.case)
        return Job(test.case, fuel, self.cutter.cut(test.size), (*self.given, *patches), focus)

    def scores(self, runs: Sequence[tuple[Test[Any], Sequence[Patch]]]) -> list[Score]:
        jobs = [self.job(test, patches) for test, patches in runs]
        with closing(self.harness.observe(jobs)) as observed:
            return [self._score(test, own) for (test, _), own in zip(runs, observed, strict=True)]

    def papers(self, mutants: Sequence[Mutant], tests: list[Test[Any]]) -> dict[Mutant, Paper]:
        """How each does on these tests, in their order."""
        scores = iter(self.scores([(test, mutant.patches) for mutant in mutants for test in tests]))
        return {mutant: Paper(tests, [next(scores) for _ in tests]) for mutant in mutants}

    def _score(self, test: Test[Any], observation: Observation) -> Score:
        if observation.ending != "answered":
            return Score(observation, Tally(), None)
        if (key := (test, observation.trace.data)) not in self._tallies:
            self._tallies[key] = (
                self.referee.tally(test, observation.trace, self.sites) if self.sites else Tally()
            )
        tally = self._tallies[key]
        if self._may_prune:
            tally = tally._replace(missing=0)
        whole = self.referee.whole
        if not whole.is_yut and test.size > self.sizes[0]:
            # A longer play holds more boards the right way round by chance.
            tally = tally._replace(doubtful=0)
        if self.sites and not whole.is_yut and test.size != whole and whole in self.sizes:
            return Score(observation, tally, 0)  # A cut of 2048 may have left some moves in the play.
        answers, answer = self.referee.answers(test), observation.answer or ""
        if not answer.removeprefix("-").isdecimal():
            return Score(observation, tally, None)
        return Score(observation, tally, 0 if int(answer) in answers else int(answer) - answers[0])

    def _tests(self, size: Size, is_fresh: bool) -> tuple[Test[Any], ...]:
        if (key := (size, is_fresh, len(self.hints))) not in self._chosen:
            # A fresh test that has become a hint is fresh no longer.
            random = Random(f"{self._seed} {size} {is_fresh and len(self.hints) + 1}")
            cases = self.referee.cases(size, random, self.hints)
            self._chosen[key] = tuple(Test(case, size) for case in dict.fromkeys(cases))
        return self._chosen[key]

    def paper(self, patches: Sequence[Patch], size: Size, is_fresh: bool = False) -> Paper:
        """`is_fresh` gives tests that have had no part in choosing the patches."""
        tests = self._tests(size, is_fresh)
        if (key := (tuple(patches), tests)) not in self._papers:
            for test in tests:
                self._work.pop(test, None)
            pairs = list(zip(tests, self.scores([(test, patches) for test in tests]), strict=True))
            for test, score in pairs:
                self._work[test] = score.observation.work if score.observation.ending == "answered" else 0
            pairs.sort(key=lambda pair: (-pair[1].wrongness, pair[1].observation.work))
            self._papers[key] = Paper([test for test, _ in pairs], [score for _, score in pairs])
        return self._papers[key]

    def failed_papers(self, patches: Sequence[Patch] = (), is_fresh: bool = False) -> Iterator[Paper]:
        """Those that a copy does not pass, the cheapest first."""
        return (paper for size in self.sizes if (paper := self.paper(patches, size, is_fresh)).wrongness)

    def failed_first_moves(self, patches: Sequence[Patch]) -> Paper | None:
        """The games of one move, if they show illegal boards. In these, no direction spoils another."""
        if self.referee.whole.is_yut or not self.cutter.of_length:
            return None
        paper = self.paper(patches, Size(1))
        return paper if paper.has_answered and paper.tally.illegal else None

    def are_moves_right(self) -> bool:
        """Whether the program was seen to reach every legal position and no other, in the shortest games."""
        if not self.sites or self._may_prune:
            return False
        scores = [score for size in self.sizes[:2] for score in self.paper((), size).scores]
        return all(score.observation.ending == "answered" and not score.tally.error for score in scores)
