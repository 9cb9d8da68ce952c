"""The cases to try, in order: those for the known mistakes, those for the probes, then a random stream."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

from .._defaults import SEED
from .._puzzles.base import Case, Puzzle

READY = Path(__file__).with_name("ready")
"""The first cases of the default seed for the judge's problems, as tools/choose_cases.py has bred them."""

_FOR_KNOWN_MISTAKES = 16
_FOR_PROBES = 100
_RANDOM_AT_ONCE = 100


@lru_cache(maxsize=16)
def _chosen(puzzle: Puzzle[Case], seed: int, earlier: tuple[Case, ...] | None) -> tuple[Case, ...]:
    """Choosing takes a second, and in a notebook one check follows another."""
    is_first = earlier is None
    count = _FOR_KNOWN_MISTAKES if is_first else _FOR_PROBES
    return tuple(puzzle.models.choose(is_first, earlier or (), count, seed))


def bred(puzzle: Puzzle[Case], seed: int) -> Iterator[Sequence[Case]]:
    seeds = random.Random(seed)
    yield (first := _chosen(puzzle, seeds.getrandbits(63), None))
    yield _chosen(puzzle, seeds.getrandbits(63), first)
    while True:
        yield puzzle.models.random_cases(_RANDOM_AT_ONCE, seeds.getrandbits(63))


def ready_file(puzzle: Puzzle[Case]) -> Path:
    return READY / f"{puzzle.title.replace(' ', '-')}.txt"


def cases(puzzle: Puzzle[Case], seed: int) -> Iterator[Case]:
    """No case comes twice. The stream ends if new ones run out, as they do with very few dice."""
    seen, fruitless = set[Case](), 0
    is_ready = seed == SEED and ready_file(puzzle).exists()
    ready = list(map(puzzle.unpack, ready_file(puzzle).read_text("ascii").split())) if is_ready else []
    for batch in chain([ready], bred(puzzle, seed)):
        fresh = [case for case in dict.fromkeys(batch) if case not in seen]
        fruitless = 0 if fresh else fruitless + 1
        if fruitless > 20:
            return
        seen.update(fresh)
        yield from fresh
