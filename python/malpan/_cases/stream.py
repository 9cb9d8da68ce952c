"""The cases, in order: a variant's traps, those for the known mistakes, the slowest, the ladders,
those for the probes, then a random stream."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, takewhile
from pathlib import Path

from .._defaults import MOST_RUNS, SEED
from .._errors import InputError, refusal
from .._messages import Message
from .puzzle import Case, Puzzle
from .space import CaseSpace

READY = Path(__file__).with_name("ready")
"""The first cases of the default seed for the judge's problems, as tools/choose_cases.py has bred them."""

_FOR_KNOWN_MISTAKES = 16
"""So many expose every known mistake, which a test holds them to."""
_FOR_PROBES = 100
"""Half of a usual check, which leaves the rest to random cases."""
_RANDOM_AT_ONCE = 100
"""A usual check needs one such batch."""
_MOST_FRUITLESS_BATCHES = 20
"""After 2,000 random cases with no new one, the rules allow next to no more."""


# Choosing takes a second, and in a notebook one check follows another.
@lru_cache(maxsize=16)
def _for_known_mistakes(space: CaseSpace[Case], seed: int) -> tuple[Case, ...]:
    return (*space.traps(seed), *space.models.choose_for_known_mistakes(_FOR_KNOWN_MISTAKES, seed))


@lru_cache(maxsize=16)
def _for_probes(space: CaseSpace[Case], seed: int, earlier: tuple[Case, ...]) -> tuple[Case, ...]:
    return tuple(space.models.choose_for_probes(earlier, _FOR_PROBES, seed))


def bred(space: CaseSpace[Case], seed: int) -> Iterator[Sequence[Case]]:
    seeds = random.Random(seed)
    yield (first := _for_known_mistakes(space, seeds.getrandbits(63)))
    yield [space.slowest(), *space.ladders()]
    yield _for_probes(space, seeds.getrandbits(63), first)
    while True:
        yield space.models.random_cases(_RANDOM_AT_ONCE, seeds.getrandbits(63))


def ready_file(puzzle: Puzzle[Case]) -> Path:
    return READY / f"{puzzle.title.replace(' ', '-')}.txt"


def essential_count(space: CaseSpace[Case], seed: int) -> int:
    """How many cases come before the slowest: those without which a pass would mean little."""
    slowest = space.slowest()
    return len(space.every_case() or list(takewhile(lambda case: case != slowest, case_stream(space, seed))))


def case_stream(space: CaseSpace[Case], seed: int) -> Iterator[Case]:
    """Yields the cases of a check, the most telling first, and none twice.

    The stream ends if new ones run out, as they do with very few dice.
    """
    if few := space.every_case():
        yield from few
        return
    seen, fruitless, file = set[Case](), 0, ready_file(space.puzzle)
    is_ready = seed == SEED and file.exists()
    ready = list(map(space.unpack, file.read_text("ascii").split())) if is_ready else []
    for batch in chain([ready], bred(space, seed)):
        fresh = [case for case in dict.fromkeys(batch) if case not in seen]
        fruitless = 0 if fresh else fruitless + 1
        if fruitless > _MOST_FRUITLESS_BATCHES:
            return
        seen.update(fresh)
        yield from fresh


def given_cases(puzzle: Puzzle[Case], inputs: Iterable[object]) -> list[Case]:
    """Checks the inputs that the user has given, and makes cases of them."""
    if isinstance(inputs, str | bytes | dict | set) or not isinstance(inputs, Iterable):
        raise TypeError(Message("bad-inputs", kind=type(inputs).__name__).text())
    found: list[Case] = []
    for index, value in enumerate(islice(inputs, MOST_RUNS + 1)):
        if index == MOST_RUNS:
            raise refusal("too-many-inputs", limit=MOST_RUNS)
        try:
            found.append(puzzle.as_case(value))
        except (InputError, TypeError) as error:
            raise type(error)(f"inputs[{index}]: {error}") from None
    if not found:
        raise refusal("no-inputs")
    return found
