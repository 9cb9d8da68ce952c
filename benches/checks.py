"""Times whole checks of our own test programs against those of another release of malpan."""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median

from timing import TimedRun, duration, paired, print_header, print_row, timed

PROGRAMS = Path(__file__).resolve().parents[1] / "tests" / "programs"
WRONG = [
    "faulty/tiles_replay_not_reset.cpp",
    "faulty/yut_helper_compares_points.cpp",
    "faulty/tiles_moved_in_place.java",
    "faulty/tiles_down_shifts.py",
    "faulty/yut_sums_on_return.py",
]
RIGHT_JAVA = "tiles_deque.java"
TURNS = 3
"""A turn takes seconds, which evens out more than a short one."""
TARGET = 0.6


def checking(python: str, program: str) -> TimedRun[int]:
    puzzle = "yut" if "yut" in program else "2048"
    command = [python, "-m", "malpan", "check", puzzle, str(PROGRAMS / program)]
    return timed(lambda _: subprocess.run(command, capture_output=True, check=False).returncode)


def measure(program: str, other_python: str) -> float:
    """Prints one row, and returns its ratio."""
    own, other = (checking(python, program) for python in (sys.executable, other_python))
    pairing = paired(own, other, has_threads=True, turns=TURNS)
    if not pairing.agrees:
        sys.exit(f"{program}: the two checks end with different statuses")
    print_row(Path(program).name, duration(pairing.first), duration(pairing.second), f"{pairing.ratio:.2f}")
    return pairing.ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="an interpreter that has the other release")
    other_python = parser.parse_args().python
    print_header("program", "this", "the other", "ratio")
    wrong = median(measure(program, other_python) for program in WRONG)
    right = measure(RIGHT_JAVA, other_python)
    print(
        f"\nThe wrong programs' median is {wrong:.2f}. It and the right program's are to be {TARGET} at most."
    )
    sys.exit(0 if max(wrong, right) <= TARGET else "A target was missed.")


if __name__ == "__main__":
    main()
