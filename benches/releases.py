"""Times the searches of 2048 beside those of earlier releases."""

import argparse
import importlib.util
import subprocess
import sys
from random import Random
from types import ModuleType

import workloads
from timing import TURNS, TimedRun, duration, paired, print_header, print_row, timed

import malpan

SEARCHES = {4: (5, 10), 5: (5,), 6: (7,), 8: (5, 10), 10: (5, 10), 20: (5, 10), 32: (7,)}
"""By side, the numbers of moves."""
WORK_A_TURN = 1_000_000
"""A search costs roughly its cells times two to the number of its moves. This many take milliseconds."""

FASTER = {(8, 5): 0.8, (20, 5): 0.8}
"""The targets for the ratios of the judge's own searches. Every other is 1."""


def imported(python: str, name: str) -> ModuleType:
    """The malpan of another interpreter. Its extension is abi3, so this one can load it too."""
    command = [python, "-c", "import malpan; print(malpan.__file__)"]
    path = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def measure_search(side: int, moves: int, releases: list[ModuleType]) -> bool:
    """Prints one row, and says whether it meets its target."""
    count, most = max(3, WORK_A_TURN // (side * side << moves)), FASTER.get((side, moves), 1)

    def solving(release: ModuleType) -> TimedRun[list[int]]:
        # Each side has lists of its own, or the first would fetch them into the cache for the second.
        make, random = workloads.scattered(side, 0.8, 10), Random(0)
        turns = [[make(random) for _ in range(count)] for _ in range(TURNS)]
        return timed(lambda turn: [release.max_tile(board, moves, threads=1) for board in turns[turn]])

    pairings = [paired(solving(malpan), solving(release)) for release in releases]
    if not all(pairing.agrees for pairing in pairings):
        sys.exit(f"{side}x{side}, {moves} moves: the answers differ")
    ours, other, ratio, _ = max(pairings, key=lambda pairing: pairing.ratio)
    times = duration(ours / count), duration(other / count)
    print_row(f"{side}x{side}, {moves} moves", *times, f"{ratio:.2f}", most)
    return ratio <= most


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="+", metavar="PYTHON", help="an interpreter that has a release")
    pythons = parser.parse_args().pythons
    releases = [imported(python, f"release_{number}") for number, python in enumerate(pythons)]
    print_header("search", "now", "the fastest release", "ratio", "at most")
    met = [measure_search(side, moves, releases) for side in SEARCHES for moves in SEARCHES[side]]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
