"""Tests blocking and finishing on a search that cannot be steered, by its answers with only two pieces.

An answer sums up a whole search, so the games come in rounds: those that neither part can spoil, those that
only blocking can, and those that finishing can. A part fails only if the earlier rounds have passed, and
every wrong answer in its own is that of a slip in it.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from ... import _native
from ..._instrument.job import Job
from ..._messages import Message
from ..._native import Change
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.part import PartName
from ..._values.types import Dice
from ..examiner import Fault, Tally, Test, like_mistake, sentences
from . import examples, naming, predicates
from .edits import Candidates
from .plays import Move
from .steering import SteeredProgram

_Answers: TypeAlias = dict[Dice, int | None]

_PIECES = 2
_SLIPS: dict[PartName, tuple[str, ...]] = {
    "blocking": ("nothing-blocks", "square-shared", "twins-block", "blocked-move-passes"),
    "finishing": ("finished-piece-passes", "goal-blocks", "finish-refused"),
}
"""The changes to the rules that bear on each part, by a claim of theirs."""
_DRAWN, _BRED = 2000, 24
"""Random games, and games for each known mistake. Some of those spoil next to no random game."""
_GAMES_A_SLIP = 4
_CONTROLS = 24
"""Games of neither part. A try that leaves something behind spoils a good share of any."""
_FEWEST_FAILURES = 2
"""One wrong answer may be that of a slip by chance."""


class GameOfTwo(NamedTuple):
    dice: Dice
    best: int
    answers: dict[Change, int | None]
    """With each slip in its part."""


@lru_cache(maxsize=4)
def _games(dice_count: int, seed: int) -> dict[PartName | None, list[GameOfTwo]]:
    """By the part that they test."""
    models = _native.Models.of_yut(dice_count, _PIECES)
    slips = {part: _claiming(models, keys) for part, keys in _SLIPS.items()}
    part_of = {one: part for part in slips for one in slips[part] if one.name or len(one.claims) == 1}
    bred = (dice for one in part_of if one.name for dice in models.witnesses([one], [], [], _BRED, seed))
    # A program for the judge need not know that a game can end early.
    ending_early = _claiming(models, ["needs-every-die"])
    games: dict[PartName | None, list[GameOfTwo]] = {part: [] for part in (None, *slips)}
    counts = Counter[Change]()
    for dice in dict.fromkeys([*bred, *models.random_cases(_DRAWN, seed)]):
        if models.expose(dice, ending_early):
            continue
        exposed = models.expose(dice, list(part_of)) or []
        part = max(map(part_of.__getitem__, exposed), key=list(slips).index, default=None)
        tested = [change for change in exposed if part_of[change] == part]
        if part is None and len(games[None]) < _CONTROLS:
            games[None].append(_game(models, dice, []))
        elif any(counts[change] < _GAMES_A_SLIP for change in tested):
            games[part].append(_game(models, dice, slips[part_of[tested[0]]]))
            counts.update(tested)
    return games


def _claiming(models: "_native.Models[Dice]", keys: Collection[str]) -> list[Change]:
    return [change for change in models.catalogue() if any(claim.key in keys for claim in change.claims)]


def _game(models: "_native.Models[Dice]", dice: Dice, slips: Sequence[Change]) -> GameOfTwo:
    best, *answers = models.predict(dice, [[], *([change] for change in slips)])
    return GameOfTwo(dice, best or 0, dict(zip(slips, answers, strict=True)))


class TwoPieces:
    def __init__(self, alone: SteeredProgram, seed: int) -> None:
        """`alone` is the program with one piece."""
        self._alone, self._games = alone, _games(alone.planner.dice_count, seed)
        self._models = _native.Models.of_yut(alone.planner.dice_count, _PIECES)

    def passing(self) -> list[Test]:
        games = [game for group in self._games.values() for game in group]
        wrong = self._wrong_answers(games)
        return [self._test(game) for game in games if game.dice not in wrong]

    def rightly_refused(self) -> list[Test]:
        """Games that it gets right although blocking matters, with the answers that they have without it."""
        wrong = self._wrong_answers(self._games["blocking"])
        return [
            self._test(game, answer)
            for game in self._games["blocking"]
            for change, answer in game.answers.items()
            if change.name == "nothing-blocks" and answer != game.best and game.dice not in wrong
        ]

    def test(self, tally: Tally, candidates: Candidates) -> None:
        """Adds the parts to the tally, up to the first that does not hold."""
        if self._wrong_answers(self._games[None]):
            return
        for part in (part for part in _SLIPS if all(part not in fault.parts for fault in tally.faults)):
            wrong = self._wrong_answers(self._games[part])
            failed = [game for game in self._games[part] if game.dice in wrong]
            tally.counts[part] += len(self._games[part])
            if not failed:
                continue
            if fault := self._fault(part, failed, wrong, candidates):
                tally.faults.append(fault)
            else:
                del tally.counts[part]
            return

    def _job(self, dice: Dice) -> Job:
        return self._alone.whole_job(dice, _PIECES)

    def _test(self, game: GameOfTwo, answer: int | None = None) -> Test:
        return Test(self._job(game.dice), lambda seen: seen.number == (answer or game.best))

    def _wrong_answers(self, games: Sequence[GameOfTwo]) -> _Answers:
        observed = self._alone.evaluator.run([self._job(game.dice) for game in games])
        pairs = zip(games, observed, strict=True)
        return {game.dice: seen.number for game, seen in pairs if seen.number != game.best}

    def _fault(
        self, part: PartName, failed: Sequence[GameOfTwo], wrong: _Answers, candidates: Candidates
    ) -> Fault | None:
        """There is none unless slips in this part give all of its wrong answers."""
        if len(failed) < _FEWEST_FAILURES or not all(_slips_giving(one, wrong[one.dice]) for one in failed):
            return None
        games = self._games[part]
        fitting = [
            change
            for change in games[0].answers
            if all(game.answers[change] == wrong.get(game.dice, game.best) for game in games)
        ]
        if not (departures := list(self._departures(failed, wrong, fitting))):
            return None
        claims, name = naming.shared_claims(fitting[0], fitting) if fitting else ([], None)
        game, line, yours = min(departures, key=lambda found: len(found[1]))
        answer = wrong[game.dice] or 0
        is_too_lax = answer > game.best
        unnamed = Message(f"{'illegal' if is_too_lax else 'wrong'}-{part}-part")
        said = sentences(like_mistake(name), *(claims or [unnamed]))
        opening = Message("example-two-pieces", dice=game.dice, answer=answer, best=game.best)
        shown = examples.example(opening, tuple(map(Move, line, game.dice)), _PIECES, yours)
        kind = naming.kind_of(name, claims, "wrong-move" if is_too_lax else "missed-play")
        finding = Finding(kind, (Paragraph(said), *shown), mistake=name)
        fault = Fault((part,), finding, list(map(self._test, failed)), candidates.all, is_by_answers=True)
        if part != "blocking":
            return fault
        # A blocked move that spends its die is seen to be blocked, so the test for that is sound.
        if yours == Message("gains", points=0):
            return replace(fault, mutants=partial(candidates.for_blocking, None))
        too_low = [self._test(one) for one in failed if (wrong[one.dice] or 0) < one.best]
        deciding = candidates.right_predicates if is_too_lax else partial(candidates.deciding, too_low)
        return replace(
            fault,
            mutants=partial(candidates.for_blocking, deciding if is_too_lax else None),
            locate=lambda: predicates.whole_test(self._alone.evaluator.code, deciding(), is_too_lax),
        )

    def _departures(
        self, failed: Sequence[GameOfTwo], wrong: _Answers, fitting: Sequence[Change]
    ) -> Iterator[tuple[GameOfTwo, list[int], Message]]:
        """The plays up to the move at which a slip that gives the wrong answer leaves the rules."""
        for game in failed:
            change = (fitting or _slips_giving(game, wrong[game.dice]))[0]
            if found := self._models.divergence(game.dice, [change]):
                yield game, found[0], examples.made_of(found[1])


def _slips_giving(game: GameOfTwo, answer: int | None) -> list[Change]:
    return [change for change, given in game.answers.items() if given == answer and answer is not None]
