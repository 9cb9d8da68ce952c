"""Cuts a search to fewer dice or to fewer pieces, where steering alone does not do."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from ..._instrument.bounds import Bound
from ..._instrument.evaluator import Evaluator
from ..._mutation.mutant import Patch
from ..._source.code import Code, is_within
from .plays import START, Move, Planner, Play, landings
from .scenarios import PlayResult
from .steering import FUEL_TO_TRY, SteeredProgram, Steering, calibrated, gets_enough_right, plain_plays

_MOST_BOUNDS = 8
"""Each pair of them costs a run. The blue 10 looks like one too, but programs have few of either."""
_MOST_DICE = 12
"""Each die doubles the plays of two pieces, and some 200 games are played."""
_SAVING = 8
"""To cut the choice saves a thousand times the work, and to cut a loop that compares pieces about half."""
_SHORT_LINES = ((0, 0, 1), (0,), (0, 0, 0), (0, 0, 0, 1, 1))
"""The pieces that move in the games by which a cut is tried. Each die is a 1, which most get right."""


def find_cut_steering(
    evaluator: Evaluator, planner: Planner, applied: tuple[Patch, ...]
) -> SteeredProgram | None:
    """Finds the choice of piece, and the depth bounds with it, of a program that gets few whole plays right.

    A game that is cut short needs no filler, so a step can be tested although most others are wrong.
    """
    choices = range(len(evaluator.instrumentation.choices))
    programs = (
        SteeredProgram(evaluator, planner, Steering((number,)), applied, FUEL_TO_TRY) for number in choices
    )
    ending = [
        steered for steered, play in product(programs, plain_plays(planner)[:1]) if _ends(steered, play)
    ]
    return _shortened(ending) if ending and planner.pieces > 1 else None


def find_piece_cut(
    evaluator: Evaluator, planner: Planner, applied: tuple[Patch, ...]
) -> SteeredProgram | None:
    """Finds the bounds that leave the program one piece, and so one play, when they are lowered."""
    if planner.dice_count > _MOST_DICE:
        return None
    alone = planner._replace(pieces=1)
    plays = plain_plays(alone)
    bounds = [bound for bound in evaluator.piece_bounds if (bound.rounds or 0) <= planner.pieces]
    for bound, play in product(bounds, plays[:1]):
        around = tuple(outer for outer in bounds if _leads_to(evaluator.code, outer, bound))
        outside = SteeredProgram(evaluator, alone, Steering(()), applied, FUEL_TO_TRY, piece_bounds=around)
        cut = outside._replace(piece_bounds=(*around, bound))
        if _ends(cut, play) and _work(outside, play) >= _SAVING * _work(cut, play):
            if found := _shortened([cut]):
                return found
            if gets_enough_right(cut, plays):
                return calibrated(cut, plays)
    return None


def has_choice_left(failed: Sequence[PlayResult], pieces: int) -> bool:
    """Whether most failures of a lone piece have the score of a play by several: the cut has missed one."""
    by_several = [one for one in failed if one.observation.number in _higher_scores(one.play, pieces)]
    return 2 * len(by_several) > len(failed)


def _higher_scores(play: Play, pieces: int) -> set[int]:
    """Those of other plays of its dice, blocked or not."""
    states = {((START,) * pieces, 0)}
    for die in play.dice:
        states = {
            (tuple(sorted((*stops[:piece], target, *stops[piece + 1 :]))), score + target.points)
            for stops, score in states
            for piece, stop in enumerate(stops)
            if (target := landings().get((stop, die)))
        }
    return {score for _, score in states if score > play.score()}


def _work(steered: SteeredProgram, play: Play) -> int:
    return steered.run([play])[0].work


def _ends(steered: SteeredProgram, play: Play) -> bool:
    return steered.run([play])[0].ending != "spent"


def _leads_to(code: Code, outer: Bound, inner: Bound) -> bool:
    """Whether the loop of one bound holds that of the other, or calls a function that does."""
    if outer.loop is None or outer.loop == inner.loop:
        return False
    return any(is_within(inner.node, node) for node in (outer.loop, *code.helpers_of(outer.loop)))


def _shortened(programs: Sequence[SteeredProgram]) -> SteeredProgram | None:
    """The first of these that plays short games rightly, with the depth bounds that make it do so."""
    evaluator, planner = programs[0].evaluator, programs[0].planner
    if planner.dice_count < max(map(len, _SHORT_LINES)):
        return None
    short = planner._replace(needs_filler=False)
    lines = (tuple(Move(piece, 1) for piece in line) for line in _SHORT_LINES)
    plays = list(filter(None, (short.completed(moves, ()) for moves in lines)))
    candidates = [
        steered._replace(planner=short, bounds=group)
        for group in _depth_bounds(evaluator, planner.dice_count)
        for steered in programs
    ]
    for play in plays:
        observed = evaluator.run([steered.job(play) for steered in candidates])
        candidates = [
            one for one, seen in zip(candidates, observed, strict=True) if seen.number == play.score()
        ]
    return calibrated(candidates[0], [*plays, *plain_plays(planner)]) if candidates else None


def _depth_bounds(evaluator: Evaluator, dice_count: int) -> Iterator[tuple[Bound, ...]]:
    bounds = [bound for bound in evaluator.bounds if bound.is_near(dice_count)][:_MOST_BOUNDS]
    yield from combinations(bounds, 1)
    # A program that lists its plays first has a second bound where it plays them.
    yield from combinations(bounds, 2)
    # One that plays as many dice as it is given has none.
    yield ()
