"""Short games of dice yut in which much can go wrong."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from ..._values.types import Dice
from .steps import GOAL, START, landing

_FACES = range(1, 6)
_LONGEST_PATH = 5
_JUNCTIONS = ("25", "30'", "35", "40")
_BLUE = ("10", "20", "30")


@cache
def _paths() -> dict[tuple[str, str], list[Dice]]:
    """By a square, and the blue square at which a piece turned off, the shortest dice that take it there."""
    found = defaultdict[tuple[str, str], list[Dice]](list)
    ends: dict[tuple[str, str], list[Dice]] = {(START, ""): [()]}
    for _ in range(_LONGEST_PATH):
        following = defaultdict[tuple[str, str], list[Dice]](list)
        for ((square, route), paths), die in product(ends.items(), _FACES):
            end = landing(square, die)[0], square if square in _BLUE else route
            if end not in found and end[0] != GOAL:
                following[end] += ((*path, die) for path in paths)
        found |= following
        ends = following
    return found


def meeting_games(length: int, random: Random) -> list[Dice]:
    """Two pieces come to one square by different routes, or to two squares that show the same points."""
    games = []
    for one, other in product(_paths(), repeat=2):
        is_junction = one[0] == other[0] and one[0] in _JUNCTIONS and one != other
        are_twins = one[0] != other[0] and one[0].rstrip("'") == other[0].rstrip("'")
        dice = random.choice(_paths()[one]) + random.choice(_paths()[other])
        if (is_junction or are_twins) and len(dice) <= length:
            games.append(dice)
    return games


def random_games(length: int, random: Random) -> Iterator[Dice]:
    """Fives reach the blue squares, so many games have more of them."""
    while True:
        yield tuple(random.choices(_FACES, (1, 1, 1, 1, random.randint(1, 4)), k=length))
