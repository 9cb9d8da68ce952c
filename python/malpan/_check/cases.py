"""The cases, in order: for the known mistakes, the slowest, for the probes, then a random stream."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from .._defaults import MOST_RUNS, SEED
from .._errors import InputError, refusal
from .._messages import Message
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
    yield [puzzle.slowest()]
    yield _chosen(puzzle, seeds.getrandbits(63), first)
    while True:
        yield puzzle.models.random_cases(_RANDOM_AT_ONCE, seeds.getrandbits(63))


def ready_file(puzzle: Puzzle[Case]) -> Path:
    return READY / f"{puzzle.title.replace(' ', '-')}.txt"


def cases(puzzle: Puzzle[Case], seed: int) -> Iterator[Case]:
    """No case comes twice. The stream ends if new ones run out, as they do with very few dice."""
    if few := puzzle.every_case():
        yield from few
        return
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


def given_cases(puzzle: Puzzle[Case], inputs: Iterable[object]) -> list[Case]:
    """The user's own, each once."""
    if isinstance(inputs, str | bytes | dict | set) or not isinstance(inputs, Iterable):
        raise TypeError(Message("bad-inputs", kind=type(inputs).__name__).text())
    found: dict[Case, None] = {}
    for index, value in enumerate(islice(inputs, MOST_RUNS + 1)):
        if index == MOST_RUNS:
            raise refusal("too-many-inputs", limit=MOST_RUNS)
        try:
            found[puzzle.as_case(value)] = None
        except (InputError, TypeError) as error:
            raise type(error)(f"inputs[{index}]: {error}") from None
    if not found:
        raise refusal("no-inputs")
    return list(found)
