"""Plays of dice yut that are made up to test one move, legal or not."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple, TypeAlias

from ... import _native
from ..._values.types import Dice, YutMove

FACES = range(1, _native.FACES + 1)
_BLUE = frozenset(square for square, _, blue in _native.track() if blue)
_LAST_POINTS = (28, 28, 40)
_MOST_FILLER_STEPS = 300
"""Where a filler exists, it is found in far fewer."""


class Stop(NamedTuple):
    """A square, and the blue one at which the piece has turned off. Programs often tell those apart."""

    square: str
    route: str = ""

    @property
    def points(self) -> int:
        return _points_of(self.square)


@cache
def _points_of(square: str) -> int:
    return int(square.rstrip("'")) if square[0].isdigit() else 0


START, GOAL = Stop("start"), Stop("goal")
Step: TypeAlias = tuple[Stop, int]
"""Where a piece stands, and its die."""


class Move(NamedTuple):
    piece: int
    die: int


Moves: TypeAlias = tuple[Move, ...]


class Ruling(NamedTuple):
    """A move, and what the rules make of it."""

    piece: int
    die: int
    origin: Stop
    target: Stop
    holder: int | None
    """The piece that is in its way."""

    @property
    def is_legal(self) -> bool:
        return self.origin != GOAL and self.holder is None


@cache
def landings() -> dict[Step, Stop]:
    """Where each step of a lone piece ends, those nearest the start first."""
    found, paths = dict[Step, Stop](), {START: Dice()}
    for stop in (stops := [START]):
        for die in FACES:
            dice = (*paths[stop], die)
            square = YutMove(*_native.play_yut(dice, [0] * len(dice), 1)[2][-1]).target
            route = stop.square if stop.square in _BLUE else stop.route
            found[stop, die] = target = GOAL if square == GOAL.square else Stop(square, route)
            if target not in paths and target != GOAL:
                paths[target] = dice
                stops.append(target)
    return found


def shortest_paths(steps: Collection[Step], avoided: Collection[int] = ()) -> dict[Stop, Dice]:
    """The dice that take a lone piece to each stop by these steps, by no square of `avoided` points."""
    paths = {START: Dice()}
    for stop in (stops := [START]):
        for die in (die for die in reversed(FACES) if (stop, die) in steps):
            if (target := landings()[stop, die]) not in paths and target != GOAL:
                paths[target] = (*paths[stop], die)
                stops += [] if target.points in avoided else [target]
    return paths


def by_piece(piece: int, dice: Iterable[int]) -> Moves:
    return tuple(Move(piece, die) for die in dice)


@lru_cache(maxsize=1 << 13)
def rulings_of(moves: Moves) -> tuple[Ruling, ...]:
    """Plays moves by the rules. A move that the rules forbid is made all the same."""
    stops, rulings = dict[int, Stop](), []
    for piece, die in moves:
        origin = stops.get(piece, START)
        target = landings().get((origin, die), GOAL)
        holders = (other for other in stops if stops[other].square == target.square and target != GOAL)
        rulings.append(Ruling(piece, die, origin, target, next(holders, None)))
        stops[piece] = target
    return tuple(rulings)


def renumbered(moves: Sequence[Move]) -> Moves:
    """Numbers the pieces as they leave the start, which is the one order that every program tries."""
    order = list(dict.fromkeys(move.piece for move in moves))
    return tuple(Move(order.index(piece), die) for piece, die in moves)


class Play(NamedTuple):
    """A whole game that tests one move.

    A program takes only whole games, so the moves that are tested are followed by a filler.
    """

    moves: Moves
    tested: int
    """How many come before the filler. The last of those is the one under test."""

    @property
    def dice(self) -> Dice:
        return tuple(move.die for move in self.moves)

    @property
    def line(self) -> tuple[int, ...]:
        return tuple(move.piece for move in self.moves)

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return rulings_of(self.moves)

    @property
    def ruling(self) -> Ruling:
        return rulings_of(self.moves[: self.tested])[-1]

    @property
    def is_lone(self) -> bool:
        """Whether it tests a legal move of a piece that has the track to itself."""
        return self.ruling.is_legal and not any(self.line[: self.tested])

    @property
    def steps(self) -> list[Step]:
        return [(ruling.origin, ruling.die) for ruling in self.rulings]

    def score(self, moves: int | None = None) -> int:
        """The score of its first moves, or of all, as though they were legal."""
        return sum(ruling.target.points for ruling in self.rulings[:moves])


def _foremost(rulings: Sequence[Ruling]) -> tuple[int, Stop]:
    """The piece on the track with the most points, and its stop.

    It is never one whose move was illegal, since that may stand in either place.
    """
    stops = {ruling.piece: ruling.target if ruling.is_legal else GOAL for ruling in rulings}
    return max(stops.items(), key=lambda standing: standing[1].points)


class Planner(NamedTuple):
    dice_count: int
    pieces: int
    random: Random
    needs_filler: bool = True
    """A program whose depth bound is cut takes games of any length."""

    def completed(self, moves: Moves, steps: Collection[Step]) -> Play | None:
        """These moves, and a filler of these steps. That keeps to the plain squares of the ring, and off the
        points of every square that a piece has been on."""
        rulings = rulings_of(moves)
        used = len({move.piece for move in moves})
        if len(moves) > self.dice_count or used > self.pieces:
            return None
        if not self.needs_filler:
            return Play(moves, len(moves))
        piece, stop = (used, START) if used < self.pieces else _foremost(rulings)
        walks = self._walks(
            stop, self.dice_count - len(moves), steps, {ruling.target.points for ruling in rulings}
        )
        filler = next((dice for dice in islice(walks, _MOST_FILLER_STEPS) if dice is not None), None)
        return None if filler is None else Play((*moves, *by_piece(piece, filler)), len(moves))

    def _walks(
        self, stop: Stop, length: int, steps: Collection[Step], avoided: set[int]
    ) -> Iterator[Dice | None]:
        """Random walks along the ring, and `None` for each dead end."""
        if length == 0:
            yield ()
            return
        # A long walk must take short steps. Most stay before the blue 30, where fewest programs go wrong.
        longest = (self.random.choice(_LAST_POINTS) - stop.points) / 2 / length
        for die in sorted(
            FACES, key=lambda die: (die > longest, die * (die > longest), self.random.random())
        ):
            target = landings().get((stop, die), GOAL)
            is_plain = target != GOAL and not target.route and target.square not in _BLUE
            if (
                is_plain
                and (stop, die) in steps
                and target.points not in avoided
                and target.points + 2 * length <= 40
            ):
                yield from (
                    rest if rest is None else (die, *rest)
                    for rest in self._walks(target, length - 1, steps, avoided)
                )
        yield None
