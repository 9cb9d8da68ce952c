"""Times malpan beside earlier releases: searches against the fastest, and whole checks against the last."""

import argparse
import importlib.util
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from types import ModuleType

import workloads
from timing import TURNS, TimedRun, duration, paired, print_header, print_row, timed

import malpan

SEARCHES = {4: (5, 10), 5: (5,), 6: (7,), 8: (5, 10), 10: (5, 10), 20: (5, 10), 32: (7,)}
"""By side, the numbers of moves."""
WORK_A_TURN = 1_000_000
"""A search costs roughly its cells times two to the number of its moves. This many take milliseconds."""

PROGRAMS = Path(__file__).resolve().parents[1] / "corpus"
WRONG = [
    "wrong/tiles_replay_not_reset.cpp",
    "wrong/yut_helper_compares_points.cpp",
    "wrong/tiles_moved_in_place.java",
    "wrong/tiles_down_shifts.py",
    "wrong/yut_sums_on_return.py",
]
RIGHT_JAVA = "right/tiles_deque.java"
TURNS_OF_CHECKS = 3
"""A turn takes seconds, which evens out more than a short one."""
MOST_FOR_CHECKS = 0.6


def imported(python: str, name: str) -> ModuleType:
    """The malpan of another interpreter. Its extension is abi3, so this one can load it too."""
    command = [python, "-c", "import malpan; print(malpan.__file__)"]
    path = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def measure_search(side: int, moves: int, releases: list[ModuleType]) -> float:
    """Prints one row, and returns its ratio."""
    make, random = workloads.scattered(side, 0.8, 10), Random(0)
    count = max(3, WORK_A_TURN // (side * side << moves))
    turns = [[make(random) for _ in range(count)] for _ in range(TURNS)]

    def solving(release: ModuleType) -> TimedRun[list[int]]:
        return timed(lambda turn: [release.max_tile(board, moves, threads=1) for board in turns[turn]])

    pairings = [paired(solving(malpan), solving(release)) for release in releases]
    if not all(pairing.agrees for pairing in pairings):
        sys.exit(f"{side}x{side}, {moves} moves: the answers differ")
    ours, other, ratio, _ = max(pairings, key=lambda pairing: pairing.ratio)
    print_row(
        f"{side}x{side}, {moves} moves", duration(ours / count), duration(other / count), f"{ratio:.2f}"
    )
    return ratio


def checking(python: str, program: str) -> TimedRun[int]:
    puzzle = "yut" if "yut" in program else "2048"
    command = [python, "-m", "malpan", "check", puzzle, str(PROGRAMS / program)]
    return timed(lambda _: subprocess.run(command, capture_output=True, check=False).returncode)


def measure_check(program: str, other_python: str) -> float:
    """Prints one row, and returns its ratio."""
    ours, other = (checking(python, program) for python in (sys.executable, other_python))
    pairing = paired(ours, other, has_threads=True, turns=TURNS_OF_CHECKS)
    if not pairing.agrees:
        sys.exit(f"{program}: the two checks end with different statuses")
    print_row(Path(program).name, duration(pairing.first), duration(pairing.second), f"{pairing.ratio:.2f}")
    return pairing.ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="+", metavar="PYTHON", help="an interpreter that has a release")
    pythons = parser.parse_args().pythons
    releases = [imported(python, f"release_{number}") for number, python in enumerate(pythons)]
    print_header("search", "now", "the fastest release", "ratio, at most 1")
    searches = [measure_search(side, moves, releases) for side in SEARCHES for moves in SEARCHES[side]]
    print_header("check", "now", "the last release", f"ratio, at most {MOST_FOR_CHECKS}")
    wrong = median(measure_check(program, pythons[-1]) for program in WRONG)
    print_row("the median of these wrong programs", "", "", f"{wrong:.2f}")
    right = measure_check(RIGHT_JAVA, pythons[-1])
    sys.exit(0 if max(searches) <= 1 and max(wrong, right) <= MOST_FOR_CHECKS else "A target was missed.")


if __name__ == "__main__":
    main()
