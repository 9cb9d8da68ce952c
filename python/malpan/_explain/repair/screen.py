"""Spares a race on long games the mutants that a short game already rules out."""

from collections.abc import Sequence

from ..._mutation.mutant import Mutant, Patch
from ..._trials.trials import HasTime
from ..moves.bench import Bench, Paper, Score

_SAVING = 10
"""The short game must be this many times as cheap."""
_BATCH = 120


def screened(
    bench: Bench, applied: Sequence[Patch], paper: Paper, mutants: list[Mutant], has_time: HasTime
) -> list[Mutant]:
    """Those that do not spoil a short game which the program gets right, the likeliest first."""
    short = bench.paper(applied, bench.sizes[0])
    most_work = paper.scores[0].observation.work // _SAVING
    cheap = [own for own in zip(*short, strict=True) if own[1].observation.work <= most_work]
    if short.wrongness or not cheap:
        return mutants
    (test, before), kept = cheap[len(cheap) // 4], dict[Mutant, Score]()
    for start in range(0, len(mutants), _BATCH):
        batch = mutants[start : start + _BATCH]
        scores = bench.scores([(test, (*applied, *mutant.patches)) for mutant in batch])
        kept |= {mutant: score for mutant, score in zip(batch, scores, strict=True) if not score.wrongness}
        if not has_time():
            break
    return sorted(kept, key=lambda mutant: _likeness(kept[mutant], before))


def _likeness(one: Score, other: Score) -> tuple[bool, bool]:
    """With right moves, a long game mostly goes wrong where the search ends. An edit there resizes it."""
    less, more = sorted(score.observation.work for score in (one, other))
    return more < 2 * less, one == other
