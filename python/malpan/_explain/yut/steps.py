"""The steps that the score takes in the plays of a game: a score, and the points that are added to it."""

from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from ... import _native
from ..._values.types import Dice

Step: TypeAlias = tuple[int, int]
START, GOAL = "start", "goal"


class State(NamedTuple):
    squares: tuple[str, ...]
    """Sorted, since the pieces are alike."""
    score: int


class Steps(NamedTuple):
    """Those that score nothing are left out, since a program need not add a zero."""

    made: frozenset[Step]
    refused: frozenset[Step]
    """Those of the blocked moves."""
    best: int
    states: tuple[frozenset[State], ...]
    """Before each die, and after the last."""


@cache
def _arrows() -> dict[str, tuple[str, str]]:
    """By square, where a move goes on to if it begins there, and if it passes."""
    return {square: (blue or red, red) for square, red, blue in _native.track()}


@cache
def landing(square: str, die: int) -> tuple[str, int]:
    """The square that a move ends on, and its points."""
    square = _arrows()[square][0]
    for _ in range(die - 1):
        square = _arrows()[square][1]
    return square, 0 if square == GOAL else int(square.rstrip("'"))


@lru_cache(maxsize=1 << 14)
def _outcomes(squares: tuple[str, ...], die: int) -> list[tuple[tuple[str, ...], int, bool]]:
    """Of each move, the squares after it, its points, and whether it is blocked."""
    outcomes = []
    for origin in set(squares) - {GOAL}:
        target, points = landing(origin, die)
        after = list(squares)
        after[after.index(origin)] = target
        outcomes.append((tuple(sorted(after)), points, target != GOAL and target in squares))
    return outcomes


@lru_cache(maxsize=1024)
def steps_of(dice: Dice, pieces: int, blocks: bool = True, lets_finished_pass: bool = False) -> Steps:
    made, refused, states = set[Step](), set[Step](), [frozenset([State((START,) * pieces, 0)])]
    for die in dice:
        following = {state for state in states[-1] if GOAL in state.squares} if lets_finished_pass else set()
        for squares, score in states[-1]:
            for after, points, is_blocked in _outcomes(squares, die):
                if blocks and is_blocked:
                    refused.add((score, points))
                    continue
                made.add((score, points))
                following.add(State(after, score + points))
        states.append(frozenset(following))
    best = max((score + points for score, points in made), default=0)
    return Steps(frozenset(step for step in made if step[1]), frozenset(refused), best, tuple(states))
