"""The cases to try, in order: those for the known mistakes, those for other bugs, then a random stream."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._puzzles.base import Puzzle
from .._types import Flat

_FOR_KNOWN_MISTAKES = 12
_FOR_OTHER_BUGS = 100
_RANDOM_AT_ONCE = 100


class Example(NamedTuple):
    case: Flat
    answer: int


def solved(puzzle: Puzzle[Any], case: Flat) -> Example:
    return Example(case, puzzle.answer(puzzle.unflatten(case)))


def _batches(puzzle: Puzzle[Any], seed: int) -> Iterator[list[list[int]]]:
    seeds = random.Random(seed)
    yield (first := puzzle.models.choose(True, [], _FOR_KNOWN_MISTAKES, seeds.getrandbits(63)))
    yield puzzle.models.choose(False, first, _FOR_OTHER_BUGS, seeds.getrandbits(63))
    while True:
        yield puzzle.models.random_cases(_RANDOM_AT_ONCE, seeds.getrandbits(63))


def examples(puzzle: Puzzle[Any], seed: int) -> Iterator[Example]:
    """No case comes twice. The stream ends if new ones run out, as they do with very few dice."""
    seen, fruitless = set[Flat](), 0
    for batch in _batches(puzzle, seed):
        fresh = [case for case in dict.fromkeys(map(tuple, batch)) if case not in seen]
        fruitless = 0 if fresh else fruitless + 1
        if fruitless > 20:
            return
        seen.update(fresh)
        yield from (solved(puzzle, case) for case in fresh)
