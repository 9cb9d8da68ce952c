"""The cases to try, in order: those for the known mistakes, those for other bugs, then a random stream."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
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


@lru_cache(maxsize=16)
def _chosen(puzzle: Puzzle[Any], seed: int, earlier: tuple[Flat, ...] | None) -> tuple[Flat, ...]:
    """Choosing takes a second, and in a notebook one check follows another."""
    is_first = earlier is None
    count = _FOR_KNOWN_MISTAKES if is_first else _FOR_OTHER_BUGS
    return tuple(map(tuple, puzzle.models.choose(is_first, earlier or (), count, seed)))


def _batches(puzzle: Puzzle[Any], seed: int) -> Iterator[Iterable[Sequence[int]]]:
    seeds = random.Random(seed)
    yield (first := _chosen(puzzle, seeds.getrandbits(63), None))
    yield _chosen(puzzle, seeds.getrandbits(63), first)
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
