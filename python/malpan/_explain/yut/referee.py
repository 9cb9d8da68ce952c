"""The move test for dice yut: the steps that a program's score takes, against those of the legal plays."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice
from random import Random

from ..._instrument.harness import Harness, Observation
from ..._instrument.trace import Focus, Trace
from ..._solve.functions import max_score, solve_yut
from ..._values.types import Dice
from ..moves.referee import Referee, Size, Tally, Test
from .games import meeting_games, random_games
from .steps import Step, steps_of

_CASES = 60
_MOST_HINTS = 4
_TRIES = 20
_POINTS = frozenset([*range(6, 41, 2), 13, 19, 25, 27, 35])
"""Of the squares. 2 and 4 are left out, since a die may be either."""
_HIGHEST_INDEX = 50
_MOST_PARTIAL = 0.25
_MOST_FIRST_STEPS = 4
"""There is one by the rules, and one for each piece if pieces are not put back."""
_MOST_LISTED = 4**10
"""Plays. Beyond that, the legal steps are too many to list."""


def steps_seen(trace: Trace, sites: Sequence[int]) -> set[Step]:
    """A site may add the score to the points. That order is told by the first addition, which is to a score
    of 0."""
    is_swapped: dict[int, bool] = {}
    seen = set()
    for site, _, (left, right) in (record for record in trace.records if record.site in sites):
        is_backwards = is_swapped.setdefault(site, right == 0 < left <= 10)
        seen.add((right, left) if is_backwards else (left, right))
    return {step for step in seen if step[1]}


def played(test: Test[Dice]) -> Dice:
    return test.case[: test.size.length]


class YutReferee(Referee[Dice]):
    adapts = True

    def __init__(self, dice_count: int, pieces: int) -> None:
        self.whole, self.shortest = Size(dice_count, pieces, is_strict=True), Size(min(5, dice_count), pieces)
        self.adds_before_refusing = True
        """Whether the program adds the points of a blocked move. If so, only what follows such a move is
        illegal."""

    def sizes(self, cuts_length: bool, cuts_pieces: bool) -> list[Size]:
        """Two pieces get far with few plays."""
        dice, pieces, _ = self.whole
        if cuts_pieces:
            wanted = [Size(8, 2), Size(7, 3), Size(6, pieces), Size(8, 2, is_strict=True)]
        else:
            wanted = [Size(6, pieces), Size(7, pieces), Size(6, pieces, is_strict=True)]
        short = [size._replace(length=min(size.length, dice)) for size in wanted] if cuts_length else []
        return list(dict.fromkeys(short)) or ([self.whole] if self.whole.plays <= _MOST_LISTED else [])

    def cases(self, size: Size, random: Random, hints: Sequence[Dice]) -> list[Dice]:
        if size.length == self.whole.length and size.plays > self.shortest.plays * _CASES:
            return list(hints[:_MOST_HINTS])
        made = chain(
            hints[:_MOST_HINTS], meeting_games(size.length, random), random_games(size.length, random)
        )
        filled = (
            (*dice, *random.choices(range(1, 6), k=self.whole.length))[: self.whole.length] for dice in made
        )
        # A program for the judge need not know that a game can end early.
        lasting = (
            dice
            for dice in islice(filled, _TRIES * _CASES)
            if _uses_every_die(dice[: size.length], size.pieces)
        )
        return list(islice(lasting, _CASES if size.pieces == 2 else _CASES // 2))

    def answers(self, test: Test[Dice]) -> tuple[int, ...]:
        right = max_score(played(test), pieces=test.size.pieces)
        if test.size.is_strict:
            return (right,)
        return right, steps_of(played(test), test.size.pieces, lets_finished_pass=True).best

    def usual_work(self, test: Test[Dice]) -> int:
        return test.size.plays * test.size.length * 6

    def wide_focus(self, harness: Harness) -> Focus:
        return Focus(range(len(harness.sites)))

    def telling_sites(self, observed: Sequence[tuple[Test[Dice], Trace]]) -> list[int]:
        """Those that add the points of squares to a number that outgrows any index."""
        steps = defaultdict[int, set[Step]](set)
        for _, trace in observed:
            for site in {record.site for record in trace.records}:
                steps[site] |= steps_seen(trace, [site])
        scoring = [
            site
            for site, own in steps.items()
            if 2 * sum(points in _POINTS for _, points in own) > len(own) and max(own)[0] > _HIGHEST_INDEX
        ]
        seen = set[Step]().union(*(steps[site] for site in scoring))
        return scoring if any(score == 0 for score, _ in seen) else []

    def adapt(self, observed: Sequence[tuple[Test[Dice], Observation]], sites: list[int]) -> list[int]:
        sites = self.telling_sites([(test, own.trace) for test, own in observed])
        added = blocked = partial = 0
        for test, own in observed:
            steps = steps_of(played(test), test.size.pieces, lets_finished_pass=True)
            seen = steps_seen(own.trace, sites)
            blocked += len(steps.refused - steps.made)
            added += len(seen & steps.refused - steps.made)
            partial += _is_part_of_score(seen, own.answer)
        self.adds_before_refusing = 2 * added > blocked
        return sites if partial <= _MOST_PARTIAL * len(observed) else []

    def misprints(self, test: Test[Dice], trace: Trace, sites: Sequence[int]) -> set[tuple[int, int]]:
        seen, due = steps_seen(trace, sites), steps_of(played(test), test.size.pieces).made
        return {
            (wrong, right) for score, wrong in seen - due for other, right in due - seen if score == other
        }

    def tally(self, test: Test[Dice], trace: Trace, sites: Sequence[int]) -> Tally:
        dice, (_, pieces, is_strict) = played(test), test.size
        seen, due = steps_seen(trace, sites), steps_of(dice, pieces).made
        allowed = steps_of(dice, pieces, lets_finished_pass=not is_strict)
        illegal = seen - allowed.made - (allowed.refused if self.adds_before_refusing else set())
        unblocked = illegal and illegal & steps_of(dice, pieces, blocks=False).made
        return Tally(len(illegal), len(due - seen), len(due), len(unblocked))

    def with_other_rest(self, test: Test[Dice]) -> Test[Dice] | None:
        rest = (die % 5 + 1 for die in test.case[test.size.length :])
        return test._replace(case=(*played(test), *rest))


def _uses_every_die(dice: Dice, pieces: int) -> bool:
    turns = solve_yut(dice, pieces=pieces).turns
    return len(turns) == len(dice)


def _is_part_of_score(steps: set[Step], answer: str | None) -> bool:
    """One piece's score does not lead to the answer, a sum made on the way back begins anywhere, and a tally
    of the pieces adds more than a square has."""
    reached = {0}
    for score, points in sorted(steps):
        if score in reached:
            reached.add(score + points)
    is_unreached = answer is not None and answer.isdecimal() and int(answer) not in reached
    is_tally = any(points > max(_POINTS) for _, points in steps)
    return is_unreached or is_tally or sum(score == 0 for score, _ in steps) > _MOST_FIRST_STEPS
