"""Rewrites src/mistakes/yut/rare_dice.txt: few games that between them expose the rarely exposed probes.

A check cannot afford this search, which takes a quarter of an hour. Run it after adding a probe.
"""

from collections import Counter
from pathlib import Path
from random import Random

from malpan._defaults import DICE, PIECES
from malpan._native import Change, Models
from malpan._values.types import Dice

OUTPUT = Path(__file__).parent.parent / "src/mistakes/yut/rare_dice.txt"
MODELS = Models.of_yut(DICE, PIECES)
SAMPLE, RARE_BELOW = 2000, 60
QUICK_JOBS, PATIENT_JOBS = 8, 1000
VARIATIONS = 20_000


def rare_probes() -> list[Change]:
    probes, games = [model for model in MODELS.catalogue() if model.is_probe], MODELS.random_cases(SAMPLE, 0)
    exposures = Counter(probe for game in games for probe in MODELS.expose(game, probes) or [])
    return [probe for probe in probes if exposures[probe] < RARE_BELOW]


def varied(game: Dice, rng: Random) -> Dice:
    dice = list(game)
    for _ in range(rng.randint(1, 3)):
        die = dice.pop(rng.randrange(len(dice)))
        dice.insert(rng.randint(0, len(dice)), rng.choice([die, rng.randint(1, 5)]))
    return tuple(dice)


def richest_witness(witnesses: list[Dice], probe: Change, wanted: list[Change], rng: Random) -> Dice:
    """Wanders among the games that expose one probe, for the one that exposes most of those wanted."""

    def gain(game: Dice) -> int:
        return len(MODELS.expose(game, wanted) or [])

    gains = {game: gain(game) for game in witnesses}
    for _ in range(VARIATIONS):
        game = varied(max(rng.choices(witnesses, k=rng.choice([1, 30])), key=gains.__getitem__), rng)
        if game not in gains and MODELS.expose(game, [probe]):
            gains[game] = gain(game)
            witnesses.append(game)
    return max(gains, key=gains.__getitem__)


def main() -> None:
    probes, witnesses, rng = rare_probes(), dict[Change, list[Dice]](), Random(0)
    for probe in probes:
        if found := MODELS.witnesses([probe], [], [], QUICK_JOBS, 0) or MODELS.witnesses(
            [probe], [], [], PATIENT_JOBS, 1
        ):
            witnesses[probe] = found
    wanted, games = sorted(witnesses, key=lambda probe: len(witnesses[probe])), list[str]()
    while wanted:
        game = richest_witness(witnesses[wanted[0]], wanted[0], wanted, rng)
        exposed = MODELS.expose(game, wanted) or []
        wanted = [probe for probe in wanted[1:] if probe not in exposed]
        games.append("".join(map(str, game)))
    OUTPUT.write_text("\n".join(["# Written by tools/find_rare_dice.py.", *sorted(games)]) + "\n")
    print(f"Wrote {len(games)} games for {len(witnesses)} of {len(probes)} rare probes.")


if __name__ == "__main__":
    main()
