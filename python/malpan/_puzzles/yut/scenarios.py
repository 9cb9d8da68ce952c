"""Tests single moves of dice yut: a lone piece with every die on every square, and then pieces that meet.

A step is *trusted* once a play that tests it has passed. The way to a tested move, and the filler after it,
take only trusted steps, so a failure is that of the one move.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from ..._instrument.job import Observation
from ..._values.part import PartName
from ..._values.types import Dice
from .plays import (
    GOAL,
    START,
    Move,
    Moves,
    Play,
    Step,
    Stop,
    by_piece,
    landings,
    renumbered,
    rulings_of,
    shortest_paths,
)
from .steering import SteeredProgram

_FILLERS = 5
"""A move fails only if it does with so many.

A program may take the filler's square for that of another piece,
and one filler misses a given square about half the time."""
_OTHER_PAIRS = 40
"""Pairs of squares that have nothing in common. There are 1,600, and a wrong name spoils many."""
_CROWD = (4, 3, 2, 1)
"""Dice that put four pieces side by side."""


class PlayResult(NamedTuple):
    part: PartName
    """The one that it tests."""
    play: Play
    observation: Observation
    is_steady: bool = True
    """Whether every filler showed the same."""


class _Paths:
    """The shortest ways by some steps."""

    def __init__(self, steps: Collection[Step]) -> None:
        self._direct = shortest_paths(steps)
        self.stops = [stop for stop in self._direct if stop != START]
        self._around = {
            points: shortest_paths(steps, [points]) for points in {stop.points for stop in self.stops}
        }

    def to_both(self, standing: Stop, arriving: Stop) -> tuple[Dice, Dice] | None:
        """The dice for two pieces, if the second has a way round the points of the first."""
        second = self._around[standing.points].get(arriving)
        return (self._direct[standing], second) if second else None


class Scenarios:
    def __init__(self, steered: SteeredProgram, plain: Sequence[Play]) -> None:
        self._steered, self._planner = steered, steered.planner
        self.trusted: set[Step] = set()
        self.passed: list[PlayResult] = []
        self.failed: list[PlayResult] = []
        self._note_passes([("track", play) for play in plain])
        self.trusted.update(step for outcome in self.passed for step in outcome.play.steps)

    def test_all(self) -> None:
        self._test_lone_pieces()
        self._test([*self._meetings(), *self._finishes(), *self._crowds()])

    def _note_passes(self, plays: Sequence[tuple[PartName, Play]]) -> list[PlayResult]:
        """Runs these, and returns the outcomes of those that fail."""
        failing = []
        for (part, play), observation in zip(
            plays, self._steered.run([play for _, play in plays]), strict=True
        ):
            if self._steered.accepts(play, observation):
                self.passed.append(PlayResult(part, play, observation))
                # Two wrong steps may add up to the right score, so only the tested one is cleared.
                self.trusted.update([(play.ruling.origin, play.ruling.die)] if play.is_lone else ())
            else:
                failing.append(PlayResult(part, play, observation))
        return failing

    def _test_lone_pieces(self) -> None:
        """Tests each die on each square. At first any step may serve, since none is trusted yet."""
        plays = [
            (part, self._planner.completed(moves, landings()))
            for part, moves in self._lone_moves(landings(), ())
        ]
        self._note_passes([(part, play) for part, play in plays if play])
        tried: set[Step] = set()
        while pending := list(self._lone_moves(self.trusted, {*self.trusted, *tried})):
            tried.update(
                (ruling.origin, ruling.die) for _, moves in pending for ruling in rulings_of(moves)[-1:]
            )
            self._test(pending)

    def _lone_moves(self, by: Iterable[Step], known: Iterable[Step]) -> Iterator[tuple[PartName, Moves]]:
        paths, skipped = shortest_paths(set(by)), set(known)
        for (stop, die), target in landings().items():
            if stop in paths and (stop, die) not in skipped:
                yield "finishing" if target == GOAL else "track", by_piece(0, (*paths[stop], die))

    def _test(self, scenarios: Sequence[tuple[PartName, Moves]]) -> None:
        plays = [(part, self._planner.completed(moves, self.trusted)) for part, moves in scenarios]
        for outcome in self._note_passes([(part, play) for part, play in plays if play]):
            if confirmed := self._confirmed(outcome):
                self.failed.append(self._earliest(confirmed))

    def _confirmed(self, outcome: PlayResult) -> PlayResult | None:
        """The same failure, if it does not depend on the filler."""
        moves = outcome.play.moves[: outcome.play.tested]
        others = filter(None, (self._planner.completed(moves, self.trusted) for _ in range(_FILLERS - 1)))
        plays = [(outcome.part, play) for play in others]
        if len(failing := self._note_passes(plays)) < len(plays):
            return None
        return outcome._replace(is_steady=len({self.gain(one) for one in [outcome, *failing]}) == 1)

    def _earliest(self, outcome: PlayResult) -> PlayResult:
        """The first move of a failed play that fails by itself.

        Steps are trusted for a lone piece, so among several the way to a move may fail before it.
        """
        way = outcome.play.moves[: outcome.play.tested - 1]
        earlier = self._failure(way) if any(move.piece for move in way) else None
        return self._earliest(earlier) if earlier else outcome

    def onward(self, play: Play) -> list[Play]:
        """The plays in which a lone piece moves once more.

        The right points alone do not show that it has landed rightly.
        """
        goes_on = play.is_lone and play.ruling.target != GOAL
        longer = ((*play.moves[: play.tested], Move(0, die)) for die in (1, 2) if goes_on)
        return list(filter(None, (self._planner.completed(moves, self.trusted) for moves in longer)))

    def goes_on_rightly(self) -> bool:
        """Whether after each lone move with wrong points, one more step scores what it should."""
        scoring = (outcome for outcome in self.failed if self.gain(outcome))
        pairs = [(outcome, longer) for outcome in scoring for longer in self.onward(outcome.play)[:1]]
        return bool(pairs) and all(
            _excess(longer, self._steered.run([longer])[0]) == _excess(outcome.play, outcome.observation)
            for outcome, longer in pairs
        )

    def gain(self, outcome: PlayResult) -> int | None:
        """What the program has scored with the tested move, unless it dropped the play or crashed."""
        play, number = outcome.play, outcome.observation.number
        if number is None or self._steered.gives_up(outcome.observation, play.score(play.tested - 1)):
            return None
        return number - play.score() + play.ruling.target.points

    def _meetings(self) -> Iterator[tuple[PartName, Moves]]:
        """One square under two names, two squares of equal points, others, and a square just left."""
        paths = _Paths(self.trusted)
        pairs = list(product(paths.stops, repeat=2))
        alike = [pair for pair in pairs if pair[0].points == pair[1].points]
        unlike = [pair for pair in pairs if pair not in alike]
        for standing, arriving in [
            *alike,
            *self._planner.random.sample(unlike, min(_OTHER_PAIRS, len(unlike))),
        ]:
            if not (found := paths.to_both(standing, arriving)):
                continue
            first, second = found
            ways = [_in_turn(first, second)]
            if standing != arriving or standing.route:
                # The piece that comes last is now the one that left first.
                ways.append(renumbered((*by_piece(1, second[:-1]), *by_piece(0, first), Move(1, second[-1]))))
            if standing == arriving and (standing, 1) in self.trusted:
                ways.append(_in_turn((*first, 1), first))
            yield from (("blocking", moves) for moves in dict.fromkeys(ways) if _leads_up_legally(moves))

    def test_other_pairs(self) -> None:
        """Puts two pieces on each two stops of unlike points, of which `test_all` has tried a sample."""
        paths = _Paths(self.trusted)
        pairs = ((one, other) for one, other in combinations(paths.stops, 2) if one.points != other.points)
        ways = (paths.to_both(one, other) or paths.to_both(other, one) for one, other in pairs)
        self._test([("blocking", _in_turn(*way)) for way in ways if way])

    def _finishes(self) -> Iterator[tuple[PartName, Moves]]:
        """Two pieces that go home alike or after one another, and a piece that is given a die at home."""
        paths = shortest_paths(self.trusted)
        steps = (
            step
            for step in landings()
            if landings()[step] == GOAL and step in self.trusted and step[0] in paths
        )
        ways = sorted(((*paths[stop], die) for stop, die in steps), key=len)
        for dice in ways:
            yield "finishing", _in_turn(dice, dice)
            yield "finishing", _in_turn(ways[0], dice)
            yield "finishing", by_piece(0, (*dice, dice[-1] % 5 + 1))
        # A choice that is written out has a test for home in each copy.
        for piece, dice in product(range(1, min(self._planner.pieces, len(_CROWD))), ways[:1]):
            opening = tuple(map(Move, range(piece), sorted(_CROWD)))
            moves = (*opening, *by_piece(piece, (*dice, 1)))
            if _leads_up_legally(moves) and all((START, die) in self.trusted for _, die in opening):
                yield "finishing", moves

    def _crowds(self) -> Iterator[tuple[PartName, Moves]]:
        """Yields plays in which every piece leaves the start, and then each is in the way of another."""
        dice = [die for die in _CROWD if (START, die) in self.trusted][: self._planner.pieces]
        opening = tuple(map(Move, range(len(dice)), dice))
        yield from (("search", opening[:count]) for count in range(2, len(opening) + 1))
        for (holder, far), (mover, near) in product(opening, repeat=2):
            if near < far:
                yield "blocking", (*opening[: max(holder, mover) + 1], Move(mover, far - near))
        spread = tuple(map(Move, range(len(dice)), reversed(dice)))
        for (mover, near), (holder, far) in combinations(spread, 2):
            yield "blocking", (*spread[: holder + 1], Move(mover, far - near))
        if len(opening) > 1:
            yield "blocking", (*opening[:-1], Move(len(opening) - 1, opening[-2].die))

    def _failure(self, moves: Moves) -> PlayResult | None:
        ruling, is_alone = rulings_of(moves)[-1], len({move.piece for move in moves}) == 1
        part: PartName = "finishing" if ruling.target == GOAL else "track" if is_alone else "blocking"
        play = self._planner.completed(moves, self.trusted)
        return next(
            filter(None, map(self._confirmed, self._note_passes([(part, play)] if play else []))), None
        )


def _in_turn(first: Dice, second: Dice) -> Moves:
    return *by_piece(0, first), *by_piece(1, second)


def _excess(play: Play, observation: Observation) -> int | None:
    return None if observation.number is None else observation.number - play.score()


def _leads_up_legally(moves: Moves) -> bool:
    """Whether no move before the last ends on the points of another piece's square."""
    stops: dict[int, Stop] = {}
    for ruling in rulings_of(moves[:-1]):
        stops[ruling.piece] = ruling.target
        points = [stop.points for stop in stops.values() if stop != GOAL]
        if len(set(points)) < len(points):
            return False
    return True
