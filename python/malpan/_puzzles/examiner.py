"""Takes a program apart, and tests each part against the rules. Each puzzle has its own way to do that."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Generic, NamedTuple

from tree_sitter import Node

from .._cases.puzzle import Case
from .._cases.space import CaseSpace
from .._cases.stream import case_stream
from .._instrument.evaluator import Evaluator
from .._instrument.job import Job, Observation
from .._messages import Message
from .._mutation import operators
from .._mutation.mutant import Mutant, Patch, Span
from .._native import Change
from .._values.figure import Paragraph
from .._values.finding import Finding
from .._values.part import Part, PartName

WHOLE_RUN = 1000
"""The fuel for a search that is neither cut nor steered, in short runs: a second or two."""
LONGEST_BLOCK = 20
"""Lines. A learner cannot take in more at a glance, so a longer place is narrowed where a run allows it."""
_ANSWERS = 16
"""The first cases of a check expose every known mistake."""
_ROOM_TO_GROW = 6
"""A true repair may make a program search a move further, which is four times the work."""
_LEAST_FUEL = 20_000
"""A whole search of a tiny case takes about that many blocks, and a wrong program may search nothing."""
_AFTER_CRASH = 100
"""In short runs. A run that crashed does not show what it would have needed."""


class Test(NamedTuple):
    job: Job
    accepts: Callable[[Observation], bool]
    """The oracle."""
    group: str = ""
    """Tests of one group are likely to be mended by one edit."""


@dataclass(frozen=True)
class Fault:
    """What made tests of a part fail."""

    parts: tuple[PartName, ...]
    finding: Finding | None
    """Its words and its example. There is none if only the answer was seen to be wrong."""
    failing: Sequence[Test]
    mutants: Callable[[], Iterable[list[Mutant]]]
    """The edits that may mend it, in batches that are ready to run, the likeliest first."""
    locate: Callable[[], Sequence[Node | Span]] = tuple
    """Where it was seen to stand, the main place first. That may take further runs."""
    passing: Sequence[Test] | None = None
    """What an edit must leave passing, if that is not all that passed."""
    is_by_answers: bool = False
    """Whether its tests are whole answers, which an edit may get right without mending the part."""


class Examination(NamedTuple):
    parts: Sequence[Part] = ()
    faults: Sequence[Fault] = ()
    """The one to mend first comes first."""
    passing: Sequence[Test] = ()


@dataclass
class Tally:
    """An examination that is under way."""

    counts: Counter[PartName] = field(default_factory=Counter)
    """How many tests each part has had."""
    faults: list[Fault] = field(default_factory=list)
    passing: list[Test] = field(default_factory=list)


class Examiner(ABC, Generic[Case]):
    parts: tuple[PartName, ...]
    named_by_answers: Collection[PartName] = ()
    """Those whose tests show that they are wrong, while it takes whole answers to say by which mistake."""
    watches_boards = False
    """Otherwise it steers the search."""
    operators: Collection[str]
    """The special ones that may mend a program for this puzzle."""

    def __init__(self, space: CaseSpace[Case], evaluator: Evaluator, seed: int) -> None:
        self.space, self.evaluator, self.code, self.seed = space, evaluator, evaluator.code, seed
        self._examinations: dict[tuple[Case, tuple[Patch, ...]], Examination] = {}

    @staticmethod
    @abstractmethod
    def depth(space: CaseSpace[Case]) -> int:
        """The moves of a whole game."""

    @staticmethod
    @abstractmethod
    def divergence(space: CaseSpace[Case], case: Case, change: Change) -> tuple[Paragraph, ...]:
        """The move at which a changed rule goes wrong, on a case that exposes it."""

    @abstractmethod
    def _test_parts(self, failures: Sequence[Case], applied: tuple[Patch, ...]) -> Examination:
        """Tests each part. It is empty if the program cannot be taken apart."""

    def examine(self, failures: Sequence[Case], applied: tuple[Patch, ...] = ()) -> Examination:
        """Tests the program with the `applied` patches. `failures` are its failed cases, smallest first."""
        # The other failures only add tests, and more of them turn up as a check goes on.
        if (key := (failures[0], applied)) not in self._examinations:
            examination = self._test_parts(failures, applied)
            self._examinations[key] = (
                examination if examination.faults else self._test_answers(examination, failures, applied)
            )
        return self._examinations[key]

    def _test_answers(
        self, examination: Examination, failures: Sequence[Case], applied: tuple[Patch, ...]
    ) -> Examination:
        """Where no part has failed, edits can still be judged by whole answers."""
        failing, passing = self.sorted_out([self.answer_test(Job(failures[0], 0, patches=applied))])
        if not failing:
            return examination
        if failing[0].job.fuel < WHOLE_RUN // 4 * self.evaluator.short_run:
            others = [
                *failures,
                *filter(self.space.is_quick, islice(case_stream(self.space, self.seed), _ANSWERS)),
            ]
            tests = (self.answer_test(Job(case, 0, patches=applied)) for case in dict.fromkeys(others))
            failing, passing = self.sorted_out(tests)
        fault = Fault((), None, failing, partial(self.batches, self.operators, applied))
        return examination._replace(faults=[fault], passing=[*examination.passing, *passing])

    def answer_test(self, job: Job, expected: int | None = None) -> Test:
        """Holds the job's answer against that of the whole game, or the `expected` one."""
        right = self.space.puzzle.answer(job.case) if expected is None else expected
        fuel = job.fuel or WHOLE_RUN * self.evaluator.short_run
        return Test(job._replace(fuel=fuel), lambda observation: observation.number == right)

    def sorted_out(self, tests: Iterable[Test]) -> tuple[list[Test], list[Test]]:
        """Those that fail, and those that pass. Each keeps only the fuel that an edited program may need."""
        tests, failing, passing = list(tests), list[Test](), list[Test]()
        for test, observation in zip(tests, self.evaluator.run([test.job for test in tests]), strict=True):
            least = _AFTER_CRASH * self.evaluator.short_run if observation.ending == "failed" else _LEAST_FUEL
            fuel = min(test.job.fuel, max(_ROOM_TO_GROW * observation.work, least))
            if observation.ending != "spent":
                (passing if test.accepts(observation) else failing).append(
                    test._replace(job=test.job._replace(fuel=fuel))
                )
        return failing, passing

    def batches(self, special: Collection[str], applied: Sequence[Patch]) -> Iterator[list[Mutant]]:
        """The mutants of the whole program, by the general operators and these."""
        yield self.evaluator.load(self.mutants(special), applied)

    def mutants(self, special: Collection[str]) -> list[Mutant]:
        return list(operators.mutants(self.code, {*operators.GENERAL, *special}))

    def examination(self, tally: Tally) -> Examination:
        failed = {part for fault in tally.faults for part in fault.parts}
        parts = [
            Part(part, "failed", max(1, tally.counts[part]))
            if part in failed
            else Part(part, "held" if tally.counts[part] else "untested", tally.counts[part])
            for part in self.parts
        ]
        return Examination(parts, tally.faults, tally.passing)


def passing_all(evaluator: Evaluator, mutants: Sequence[Mutant], tests: Iterable[Test]) -> Sequence[Mutant]:
    """The mutants with each of which all these tests pass."""
    for test in tests:
        observed = evaluator.run([test.job.patched(mutant.patches) for mutant in mutants])
        mutants = [mutant for mutant, seen in zip(mutants, observed, strict=True) if test.accepts(seen)]
    return mutants


def sentences(*parts: Message | None) -> Message:
    return Message("sentences", parts=tuple(filter(None, parts)))


def like_mistake(name: str | None) -> Message | None:
    return Message("like-mistake", title=f"title-{name}") if name else None
