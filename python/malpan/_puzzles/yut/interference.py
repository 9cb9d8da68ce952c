"""Lets all the plays with one beginning run together, to see whether a try leaves something behind.

The answer to a choice of pieces must be the best of the answers to each alone. That holds whatever else is
wrong with the program.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from ..._instrument.job import Observation
from ..._solve.functions import solve_yut
from ..._source.code import BLOCKS, bodies
from ..._values.types import Dice
from ..examiner import Test
from .plays import FACES, Move, Moves, Ruling, Step, rulings_of
from .steering import MOST_FREE_DICE, SteeredProgram

Symptom: TypeAlias = Literal[
    "left-behind", "not-tried", "not-followed", "not-kept", "home-ends-turn", "blocked-ends-turn"
]

_NEVER_MADE = ("not-tried", "home-ends-turn", "blocked-ends-turn")
_FREE_DICE = 3
"""That is 64 plays, which any program gets through in milliseconds."""
_SUBTREES = 48
"""What is left behind shows only where two pieces meet within the free dice, so it takes a few dozen."""
_MOST_FOLLOWED = 6
"""Each wrong answer that is followed down to its cause costs some twenty runs."""


class Subtree(NamedTuple):
    """The plays that begin with these pieces."""

    dice: Dice
    line: tuple[int, ...]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(map(Move, self.line, self.dice))

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return rulings_of(self.moves)

    def then(self, piece: int) -> "Subtree":
        return self._replace(line=(*self.line, piece))


class Clash(NamedTuple):
    """Two pieces for one die, whose answer together is not the better of their answers alone."""

    subtree: Subtree
    pieces: tuple[int, int]
    alone: int
    together: int | None
    symptom: Symptom | None
    """There is none if a lost answer and a state that is left behind would look alike."""
    test: Test


def random_subtrees(steered: SteeredProgram, trusted: set[Step]) -> Iterator[Subtree]:
    """Yields random openings that leave a few dice free.

    Their pieces stand close together, and in a third of them the first piece hurries home.
    """
    random, length = steered.planner.random, steered.planner.dice_count
    for number in range(_SUBTREES):
        moves: tuple[Move, ...] = ()
        for turn in range(length - _FREE_DICE):
            pieces = range(min(steered.planner.pieces, len({move.piece for move in moves}) + 1))
            options = [Move(piece, die) for piece in pieces for die in FACES]
            random.shuffle(options)
            hurries = number % 3 == 0 and turn < length // 2
            moves += _first_trusted(moves, [Move(0, FACES[-1]), *options] if hurries else options, trusted)
        rest = random.choices(FACES[: random.choice((2, 3, 5))], k=length - len(moves))
        if length - len(moves) <= MOST_FREE_DICE:
            yield Subtree((*(move.die for move in moves), *rest), tuple(move.piece for move in moves))


def _first_trusted(moves: Moves, options: Sequence[Move], trusted: set[Step]) -> Moves:
    """The first option that may follow these moves by a trusted step, if any may."""
    for move in options:
        ruling = rulings_of((*moves, move))[-1]
        if ruling.is_legal and (ruling.origin, ruling.die) in trusted:
            return (move,)
    return ()


def subtrees_of(steered: SteeredProgram, dice: Dice) -> Iterator[Subtree]:
    """Yields ever more of the plays around the best one, and at last all."""
    best = tuple(solve_yut(dice, pieces=steered.planner.pieces).moves)
    for length in reversed(range(0, len(best), 2)):
        if not steered.steering.digits or len(dice) - length <= MOST_FREE_DICE:
            yield Subtree(dice, best[:length])


class Interference:
    def __init__(self, steered: SteeredProgram) -> None:
        self._steered, self._pieces = steered, steered.planner.pieces
        self._choice = steered.evaluator.instrumentation.choices[steered.steering.choices[0]]
        self.passing: list[Test] = []
        self.clashes: list[Clash] = []
        self._count, self._is_in_doubt = 0, False

    @property
    def count(self) -> int:
        """The tests that speak for its parts. None does if a failure was left without a cause."""
        return 0 if self._is_in_doubt else self._count

    def test(self, subtrees: Sequence[Subtree]) -> None:
        # A program for the judge need not know that a game can end early.
        lasting = [
            b
            for b in subtrees
            if len(solve_yut(b.dice, pieces=self._pieces, after=b.line).moves) == len(b.dice)
        ]
        tests = [self._test(subtree, range(self._pieces)) for subtree in lasting]
        observed = self._steered.evaluator.run([test.job for test in tests])
        self._count += len(tests)
        self.passing += (test for test, seen in zip(tests, observed, strict=True) if test.accepts(seen))
        wrong = (
            subtree
            for subtree, test, seen in zip(lasting, tests, observed, strict=True)
            if seen.ending != "spent" and not test.accepts(seen)
        )
        for subtree in list(wrong)[:_MOST_FOLLOWED]:
            self._follow(subtree)

    def _test(self, subtree: Subtree, pieces: Sequence[int]) -> Test:
        """The test of the plays that go on with one of these pieces."""
        job = self._steered.subtree_job(subtree.dice, subtree.line, pieces)
        legal = [subtree.then(piece) for piece in pieces if subtree.then(piece).rulings[-1].is_legal]
        if not legal:
            score = sum(ruling.target.points for ruling in subtree.rulings)
            return Test(job, lambda observation: self._steered.gives_up(observation, score))
        best = max(solve_yut(subtree.dice, pieces=self._pieces, after=child.line).score for child in legal)
        return Test(job, lambda observation: observation.number == best)

    def _observe(self, subtree: Subtree, *pieces: int) -> Observation:
        return self._steered.evaluator.run_one(self._test(subtree, pieces).job)

    def _follow(self, subtree: Subtree) -> None:
        """Goes down to the last choice at which the answer is still wrong."""
        # Of the pieces on the start, a program need try only the first.
        pieces = range(min(self._pieces, len(set(subtree.line)) + 1))
        tests = [self._test(subtree, [piece]) for piece in pieces]
        observed = self._steered.evaluator.run([test.job for test in tests])
        wrong = next((piece for piece in pieces if not tests[piece].accepts(observed[piece])), None)
        known = len(self.clashes)
        if wrong is not None:
            child = subtree.then(wrong)
            if len(child.line) < len(child.dice) and child.rulings[-1].is_legal:
                self._follow(child)
        if len(self.clashes) == known:
            self.clashes += filter(
                None,
                [next(filter(None, (self._clash(subtree, *pair) for pair in combinations(pieces, 2))), None)],
            )

    def _clash(self, subtree: Subtree, first: int, second: int) -> Clash | None:
        one, other, both = (
            self._observe(subtree, first),
            self._observe(subtree, second),
            self._observe(subtree, first, second),
        )
        score, test = (
            sum(ruling.target.points for ruling in subtree.rulings),
            self._test(subtree, (first, second)),
        )
        scores = [
            seen.number
            for seen in (one, other)
            if seen.number is not None and not self._steered.gives_up(seen, score)
        ]
        crashes_alone = any(
            seen.number is None and not self._steered.gives_up(seen, score) for seen in (one, other)
        )
        if (
            not scores
            or crashes_alone
            or both.number == max(scores)
            or both.ending == "spent"
            or test.accepts(both)
        ):
            return None
        symptom = self._symptom(subtree, first, [one, other, both, self._observe(subtree)])
        # Without a loop's rounds to count, a try that was refused looks like one that was never made.
        if symptom in _NEVER_MADE and self._choice.type in BLOCKS:
            self._is_in_doubt = True
            return None
        return Clash(subtree, (first, second), max(scores), both.number, symptom, test)

    def _symptom(self, subtree: Subtree, first: int, observed: Sequence[Observation]) -> Symptom | None:
        """Tells how two tries interfere.

        It is told by how often the choosing loop went round: for each piece, for both, and for neither.
        """
        evaluator = self._steered.evaluator
        body = next(iter(bodies(self._choice)), None)
        one, other, both, neither = (evaluator.entered(seen).get(body, 0) if body else 0 for seen in observed)
        answers = [seen.answer for seen in observed]
        if answers[2] not in answers[:2] or not body:
            return "left-behind"
        ruling = subtree.then(first).rulings[-1]
        if both == one and not ruling.is_legal:
            return "blocked-ends-turn" if ruling.holder is not None else "home-ends-turn"
        if both == one:
            return "not-tried"
        if both <= max(one, other) + 1 < one + other - neither and ruling.is_legal:
            return "not-followed"
        if both != one + other - neither:
            return "left-behind"
        if answers[2] == answers[1]:
            return "not-kept"
        # The first answer has won. That is the keeping's doing only if the second try went as it does alone.
        counts = zip(*(seen.trace.counts for seen in observed), strict=False)
        if any(both > max(0, one + other - neither) for one, other, both, neither in counts):
            return "left-behind"
        is_first_as_text = str(answers[0]) > str(answers[1]) and len(str(answers[0])) < len(str(answers[1]))
        return "not-kept" if is_first_as_text else None
