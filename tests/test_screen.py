"""The short game that spares a race most of its mutants, on a bench with stored scores."""

from types import SimpleNamespace

from malpan._explain.moves.bench import Paper, Score
from malpan._explain.moves.referee import Tally
from malpan._explain.repair.screen import screened
from malpan._instrument.harness import Observation
from malpan._instrument.trace import Trace
from malpan._mutation.mutant import Mutant


def score(work, excess=0):
    return Score(Observation("answered", "0", Trace([], counts=[work])), Tally(), excess)


SCORES = {"idle": score(100), "spoils": score(100, excess=2), "alters": score(110), "resizes": score(400)}


def kept(short, long):
    bench = SimpleNamespace(
        sizes=["short"],
        paper=lambda *_: Paper(["short"], [short]),
        scores=lambda runs: [SCORES[patch] for _, (patch,) in runs],
    )
    mutants = [Mutant("number", 1, (name,)) for name in SCORES]
    return [own.patches[0] for own in screened(bench, (), Paper(["long"], [long]), mutants, lambda: True)]


def test_a_mutant_that_spoils_the_short_game_is_dropped_and_one_that_resizes_it_comes_first():
    assert kept(score(100), score(5000, excess=2)) == ["resizes", "alters", "idle"]


def test_a_short_game_that_is_wrong_or_saves_little_rules_out_nothing():
    assert kept(score(100, excess=2), score(5000, excess=2)) == list(SCORES)
    assert kept(score(100), score(500, excess=2)) == list(SCORES)
