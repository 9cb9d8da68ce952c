"""The cases to try, in order: the chosen ones, then a random stream."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._puzzles.base import Puzzle
from .._types import Flat

CHOSEN = 120
_RANDOM_AT_ONCE = 100


class Example(NamedTuple):
    case: Flat
    answer: int
    exposes: tuple[str, ...] = ()
    """Names of known mistakes."""


def examples(puzzle: Puzzle[Any], seed: int, with_mistakes: bool = False) -> Iterator[Example]:
    """No case comes twice. The stream ends if new ones run out, as they do with very few dice."""
    names = [name for name, _ in puzzle.models.suspects()]
    known = [index for index, name in enumerate(names) if name and with_mistakes]
    seeds, seen = random.Random(seed), set[Flat]()
    batch, fruitless = puzzle.models.choose(CHOSEN, seed), 0
    while fruitless < 10:
        fruitless += 1
        for numbers, answer, exposed in batch:
            if (case := tuple(numbers)) not in seen:
                seen.add(case)
                fruitless = 0
                yield Example(case, answer, tuple(dict.fromkeys(filter(None, (names[i] for i in exposed)))))
        batch = puzzle.models.random_cases(_RANDOM_AT_ONCE, known, seeds.getrandbits(63))
