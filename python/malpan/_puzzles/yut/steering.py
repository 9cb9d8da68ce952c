"""Finds where a dice yut program chooses its piece, and steers that along a play."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Literal, NamedTuple

from ..._instrument.bounds import Bound
from ..._instrument.evaluator import Evaluator
from ..._instrument.job import Cut, Job, Observation, Schedule
from ..._mutation.mutant import Patch
from ..._source.code import is_within
from ..._values.types import Dice
from ..examiner import Test
from .plays import GOAL, Move, Planner, Play, by_piece, landings, rulings_of

_PLAIN_PLAYS = 20
"""Four for each opening."""
_LEAST_RIGHT = 0.3
"""Of the plain plays. A wrong ring square spoils about half, and a wrong steering gets a few by chance."""
FUEL_TO_TRY = 50_000
"""Blocks: room for a program that builds its tables first, and far too little for a whole search."""
_SPARE_FUEL = 6
"""A play that meets other pieces, or is edited, may take a few times the work of a plain one."""
_FUEL_A_PLAY = 400
"""Blocks. A loop that plays ten dice and compares four pieces at each takes about a quarter of it."""
_FEWEST_DICE = 3
"""A shorter game has so few scores that a loop over the steps of a move passes for a choice of pieces."""
MOST_FREE_DICE = 5
"""A loop over whole plays is told the number of each play that it is to run, and those must be few."""


class Steering(NamedTuple):
    """Which loops or written-out choices pick the piece, and how."""

    choices: tuple[int, ...]
    digits: Literal["", "first-high", "first-low"] = ""
    """If one loop counts through whole plays: which digit of its count is the piece for the first die."""
    idle_turns: int = 0
    """It is 1 if the program first chooses a piece for a die of 0, and -1 if its first move is no choice."""
    drops_home: bool = False
    """Whether a piece that goes home leaves the program's list, so that the later ones move up."""

    def schedule(self, planner: Planner, first: Sequence[int], then: Sequence[int]) -> Schedule:
        """The plays that begin with the pieces `first`, and go on with one of `then`."""
        dice = planner.dice_count + self.idle_turns
        if self.idle_turns < 0 and not first:
            then = range(planner.pieces if 0 in then else 0)
        first = (*[0] * self.idle_turns, *first)[max(0, -self.idle_turns) :]
        if not self.digits:
            return Schedule(self.choices, first, tuple(then))
        rests = product(then, *[range(planner.pieces)] * (dice - len(first) - 1))
        lines = ((*first, *rest)[:: -1 if self.digits == "first-high" else 1] for rest in rests)
        numbers = (sum(piece * planner.pieces**place for place, piece in enumerate(line)) for line in lines)
        return Schedule(self.choices, (), tuple(sorted(numbers)))


class SteeredProgram(NamedTuple):
    """A program that can be made to follow a play: it is steered, or has been left only one piece."""

    evaluator: Evaluator
    planner: Planner
    steering: Steering
    applied: tuple[Patch, ...]
    fuel: int
    """For one play."""
    nothing: tuple[str, str | None] = ("", None)
    """How a run ends, and what it prints, if no play is made."""
    bounds: tuple[Bound, ...] = ()
    """Those to lower for a game of fewer dice. Without any, the program is just given fewer."""
    piece_bounds: tuple[Bound, ...] = ()
    """Those to lower for a game of fewer pieces."""

    def subtree_job(self, dice: Dice, first: Sequence[int], then: Sequence[int]) -> Job:
        plays = len(then) * self.planner.pieces ** (len(dice) - len(first) - 1)
        if self.steering.drops_home:
            first, then = _without_home(dice, first, then, self.planner.pieces)
        schedule = self.steering.schedule(self.planner, first, then)
        unplayed = self.planner.dice_count - len(dice)
        cut = Cut(self.bounds if unplayed else (), unplayed, self.piece_bounds, 1 if then else 0)
        case = (*dice, *[1] * unplayed) if self.bounds else dice
        return Job(case, self.fuel + _FUEL_A_PLAY * plays, cut, schedule, patches=self.applied)

    def whole_job(self, dice: Dice, pieces: int) -> Job:
        """Every play of a whole game, with so many pieces."""
        cut = Cut(piece_bounds=self.piece_bounds, pieces=pieces)
        return Job(dice, self.fuel + _FUEL_A_PLAY * pieces ** len(dice), cut, patches=self.applied)

    def job(self, play: Play) -> Job:
        return self.subtree_job(play.dice, play.line[:-1], play.line[-1:])

    def run(self, plays: Sequence[Play]) -> list[Observation]:
        return self.evaluator.run(list(map(self.job, plays)))

    def gives_up(self, observation: Observation, score: int) -> bool:
        """Whether a play that had this score was dropped. To count it so far does no harm."""
        number = observation.number
        return (observation.ending, observation.answer) == self.nothing or (
            number is not None and number <= score
        )

    def accepts(self, play: Play, observation: Observation) -> bool:
        if play.ruling.is_legal:
            return observation.number == play.score()
        return self.gives_up(observation, play.score(play.tested - 1))

    def test(self, play: Play) -> Test:
        return Test(self.job(play), partial(self.accepts, play))


def _without_home(
    dice: Dice, first: Sequence[int], then: Sequence[int], pieces: int
) -> tuple[list[int], list[int]]:
    """Each piece's place among those still in the game. One that is home gets a place past the end."""
    playing, places = list(range(pieces)), []
    for ruling in rulings_of(tuple(map(Move, first, dice))):
        places.append(playing.index(ruling.piece) if ruling.piece in playing else pieces)
        if ruling.target == GOAL and ruling.piece in playing:
            playing.remove(ruling.piece)
    return places, [playing.index(piece) for piece in then if piece in playing]


def plain_plays(planner: Planner) -> list[Play]:
    """Plays on the plain squares of the ring, by one piece and by two."""
    openings = [(), *(by_piece(0, [die]) for die in (1, 2, 3)), (Move(0, 4), Move(0, 2))]
    plays = (
        planner.completed(openings[number % len(openings)], landings()) for number in range(_PLAIN_PLAYS)
    )
    return [play._replace(tested=len(play.moves)) for play in plays if play]


def find_steering(
    evaluator: Evaluator, planner: Planner, applied: tuple[Patch, ...]
) -> SteeredProgram | None:
    """The steering under which most plain plays get their own score."""
    if planner.dice_count < _FEWEST_DICE:
        return None
    plays = plain_plays(planner)
    candidates = [
        SteeredProgram(evaluator, planner, steering, applied, FUEL_TO_TRY)
        for steering in _steerings(evaluator, planner)
    ]
    first = evaluator.run([steered.job(play) for steered in candidates for play in plays[:1]])
    ending = [
        steered
        for steered, observation in zip(candidates, first, strict=False)
        if observation.ending != "spent"
    ]
    shifted = [
        steered._replace(steering=steered.steering._replace(idle_turns=turns))
        for steered in ending
        for turns in (1, -1)
    ]
    # One piece alone does not show that the schedule chooses the pieces.
    shared = [play for play in plays if any(play.line)] or plays
    best = next((steered for steered in ending if _right_plays(steered, plays) == len(plays)), None)
    if best is None:
        choosing = [
            steered
            for steered in [*ending, *shifted]
            if len({seen.answer for seen in steered.run(plays[:3])}) > 1
        ]
        best = max(choosing, key=lambda steered: _right_plays(steered, shared), default=None)
    if best is None or not gets_enough_right(best, shared) or not _heeds_each_choice(best, plays):
        return None
    return calibrated(best, plays)


def calibrated(steered: SteeredProgram, plays: Sequence[Play]) -> SteeredProgram:
    """Learns the work of a play, what the program says if it makes none, and how it numbers its pieces."""
    work = max(observation.work for observation in steered.run(plays) if observation.ending != "spent")
    nothing = steered.evaluator.run_one(steered.subtree_job(plays[0].dice, (), ()))
    return _numbering(steered._replace(fuel=_SPARE_FUEL * work, nothing=(nothing.ending, nothing.answer)))


def _heeds_each_choice(steered: SteeredProgram, plays: Sequence[Play]) -> bool:
    """Whether the schedule chooses the piece for each die. Plain plays can be right without that."""
    others = (
        play._replace(moves=(*play.moves[:turn], play.moves[turn]._replace(piece=1), *play.moves[turn + 1 :]))
        for play in plays
        if not any(play.line)
        for turn in range(1, len(play.moves))
    )
    legal = [
        play
        for play in others
        if steered.planner.pieces > 1 and all(ruling.is_legal for ruling in play.rulings)
    ]
    return gets_enough_right(steered, legal)


def _numbering(steered: SteeredProgram) -> SteeredProgram:
    """Finds whether the pieces keep their numbers when one goes home.

    The first piece goes home between two moves of the second, which shows how that is then numbered.
    """
    moves = Move(0, 4), Move(1, 1), *by_piece(0, (5, 5, 5, 5)), Move(1, 2)
    play = steered.planner.completed(moves, landings())
    if play and not steered.steering.digits:
        for candidate in (steered, steered._replace(steering=steered.steering._replace(drops_home=True))):
            if candidate.accepts(play, candidate.run([play])[0]):
                return candidate
    return steered


def gets_enough_right(steered: SteeredProgram, plays: Sequence[Play]) -> bool:
    return _right_plays(steered, plays) >= _LEAST_RIGHT * len(plays)


def _right_plays(steered: SteeredProgram, plays: Sequence[Play]) -> int:
    return sum(map(steered.accepts, plays, steered.run(plays)))


def _steerings(evaluator: Evaluator, planner: Planner) -> Iterator[Steering]:
    loops = evaluator.instrumentation.loops
    yield from (Steering((number,)) for number in range(len(evaluator.instrumentation.choices)))
    for number, loop in enumerate(loops):
        nest = [inner for inner in range(number, len(loops)) if is_within(loops[inner], loop)]
        if len(nest) >= planner.dice_count > 1:
            yield Steering(tuple(nest[: planner.dice_count]))
        # A loop over whole plays has a loop over their dice within it, or calls one.
        if (
            len(nest) > 1 or evaluator.code.calls_defined_function(loop)
        ) and planner.pieces**planner.dice_count < 1 << 30:
            yield from (Steering((number,), "first-high"), Steering((number,), "first-low"))
