"""Rewrites src/mistakes/yut/rare_dice.txt: games that expose probes which few games do.

A check cannot afford this search, which takes some minutes. Run it after adding a probe.
"""

from pathlib import Path

from malpan import _native

OUTPUT = Path(__file__).parent.parent / "src/mistakes/yut/rare_dice.txt"
QUICK_JOBS, PATIENT_JOBS, KEPT = 16, 1000, 3


def main() -> None:
    models, games, never = _native.YutModels(10, 4), set[str](), 0
    for probe in models.probes():
        if len(found := models.witnesses(probe, [], QUICK_JOBS, 0)) < QUICK_JOBS:
            if len(found) < KEPT:
                found = models.witnesses(probe, [], PATIENT_JOBS, 1)
            games |= set(list(dict.fromkeys("".join(map(str, dice)) for dice in found))[:KEPT])
            never += not found
    OUTPUT.write_text("\n".join(["# Written by tools/find_rare_dice.py.", *sorted(games)]) + "\n")
    print(f"Wrote {len(games)} games. None was found for {never} of {len(models.probes())} probes.")


if __name__ == "__main__":
    main()
