"""How many buggy C++ programs the checker catches, beside uniform random testing.

The bugs are those of programs/held_out_bugs.toml, or with --tuned those of programs/tuned_bugs.toml.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from timing import print_header, print_row

import malpan
from malpan._puzzles import describe

PROGRAMS = Path(__file__).with_name("programs")
RUNS, TEST_SET = 100, 50


@dataclass
class Result:
    name: str
    puzzle: str
    report: malpan.Report
    uniform: int | None
    """The position of the first uniform random case that fails."""


def puzzle_of(program: str) -> str:
    return "yut" if program.startswith("yut") else "2048"


def uniform_cases(puzzle: str, seed: int) -> Iterator[Any]:
    """Any legal side, cell or die is as likely as any other."""
    rng = random.Random(seed)
    while True:
        values, side = [0, *(2**power for power in range(1, 11))], rng.randint(1, 20)
        if puzzle == "yut":
            yield rng.choices(range(1, 6), k=10)
        elif any(map(any, board := [rng.choices(values, k=side) for _ in range(side)])):
            yield board


@cache
def compiled(source: str, folder: str) -> Path:
    program = Path(tempfile.mkdtemp(dir=folder)) / "program.exe"
    subprocess.run(["g++", "-O2", "-w", "-x", "c++", "-", "-o", program], input=source, text=True, check=True)
    return program


def first_failure(program: Path, puzzle: str, cases: Iterable[Any]) -> int | None:
    for position, case in enumerate(cases, 1):
        text, answer = describe(puzzle).write(case), describe(puzzle).answer(case)
        try:
            done = subprocess.run(program, input=text, capture_output=True, text=True, timeout=10)
        except subprocess.TimeoutExpired:
            return position
        if done.returncode or done.stdout.split() != [str(answer)]:
            return position
    return None


def measure_bugs(bugs: Path, seed: int, folder: str) -> Iterator[Result]:
    for bug in tomllib.loads(bugs.read_text())["bug"]:
        source, puzzle = (PROGRAMS / bug["program"]).read_text(), puzzle_of(bug["program"])
        program = compiled(source.replace(bug["find"], bug["replace"]), folder)
        report = malpan.check(puzzle, program, runs=RUNS, seed=seed, progress=False)
        uniform = first_failure(program, puzzle, islice(uniform_cases(puzzle, seed), RUNS))
        yield Result(bug["name"], puzzle, report, uniform)


def print_summary(results: list[Result]) -> None:
    print_header("puzzle", "cases", "checks", f"caught in {RUNS}", f"caught in {TEST_SET}", "median position")
    for puzzle in ("2048", "yut"):
        own = [result for result in results if result.puzzle == puzzle]
        for method, positions in (
            ("malpan", [result.report.first_failure for result in own]),
            ("uniform", [result.uniform for result in own]),
        ):
            caught = [position for position in positions if position]
            early = sum(position <= TEST_SET for position in caught)
            print_row(puzzle, method, len(own), len(caught), early, f"{statistics.median(caught):g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="how many seeds, from 0")
    parser.add_argument("--each", action="store_true", help="also print a line for each check")
    parser.add_argument("--tuned", action="store_true", help="use the bugs that the checker was tuned on")
    options = parser.parse_args()
    bugs, results = PROGRAMS / ("tuned_bugs.toml" if options.tuned else "held_out_bugs.toml"), []
    with tempfile.TemporaryDirectory() as folder:
        for result in (
            result for seed in range(options.seeds) for result in measure_bugs(bugs, seed, folder)
        ):
            results.append(result)
            if options.each:
                report = result.report
                size, explanation = (
                    (report.input or "").split("\n")[0],
                    (report.explanation or "").split("\n")[0][:110],
                )
                print_row(
                    result.name, report.first_failure, result.uniform, size, report.mistake, explanation
                )
    print_summary(results)
    reports = [result.report for result in results]
    sides = [
        int(result.report.input.split()[0])
        for result in results
        if result.puzzle == "2048" and result.report.input
    ]
    print(f"\nTaken for a known mistake: {sum(bool(report.mistake) for report in reports)}.")
    explained = sum(any(finding["kind"] != "clue" for finding in report.findings) for report in reports)
    print(f"With a finding that is more than a clue: {explained} of {len(reports)}.")
    print(f"Boards shrunk to 4x4 or less: {sum(side <= 4 for side in sides)} of {len(sides)}.")
    # New seeds, since the cases of the others are remembered.
    for seed, source in enumerate(sorted(PROGRAMS.glob("*.cpp")), options.seeds):
        began = time.monotonic()
        report = malpan.check(puzzle_of(source.name), source, seed=seed, progress=False)
        print(f"{source.name}: {report} {time.monotonic() - began:.1f} s, compiling included.")
        if report.verdict != "passed":
            sys.exit("A right program failed.")


if __name__ == "__main__":
    main()
