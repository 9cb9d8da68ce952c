"""Times malpan beside both baselines, compares the answers, and holds the ratios against the targets."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import workloads
from timing import TimedRun, Yardstick, duration, print_header, print_row, race, timed

import malpan
from malpan import _native

TILE_TARGETS = {
    5: {"4x4": 20, "8x8": 30, "20x20": 30, "giant": 200},
    10: {"4x4": 70, "8x8": 200, "20x20": 200, "giant": 1500},
}
TABLE_SIZE = 5**10


@dataclass
class Work:
    name: str
    task: str
    """The yardstick's name for it."""
    cases: Sequence[Sequence[int]]
    solve: Callable[[], list[int]]
    """Its answers start with those of `cases`."""
    count: int
    """How many cases `solve` solves."""
    plain_count: int
    """How many cases the slow `plain` baseline is given."""
    target: int


def tile_work(family: str, moves: int, seed: int) -> Work:
    # Enough that malpan too runs for milliseconds, or its time would be that of warming the caches.
    counts = {"4x4": (4000, 2000), "8x8": (2000, 200)}.get(family, (300, 20))
    count = counts[moves > 5]
    boards = workloads.boards(family, count, seed)
    target = next(target for word, target in reversed(TILE_TARGETS[moves].items()) if word in family)
    return Work(
        f"2048, {family}, {moves} moves",
        str(moves),
        list(map(flat, boards)),
        lambda: [malpan.max_tile(board, moves, threads=1) for board in boards],
        count,
        count if moves == 5 else max(2, count // 100),
        target,
    )


def flat(board: workloads.Board) -> list[int]:
    return [len(board), *(cell for row in board for cell in row)]


def batch_work(family: str, seed: int) -> Work:
    boards = np.array(workloads.boards(family, 4000, seed))
    solve = partial(malpan.max_tile_batch, boards, threads=1)
    return Work(
        f"2048, {family}, 5 moves, NumPy batch", "5", list(map(flat, boards.tolist())), solve, 4000, 400, 50
    )


def all_work(seed: int) -> Iterator[Work]:
    for moves in (5, 10):
        for family in workloads.FAMILIES:
            yield tile_work(family, moves, seed)
    yield from (batch_work(family, seed) for family in ("4x4", "8x8"))

    games = workloads.dice_lists(500_000, seed)
    sample = games[:20_000]
    places = [int("".join(str(die - 1) for die in dice), 5) for dice in sample]

    def look_up() -> list[int]:
        table = malpan.yut_table()
        return [table[place] for place in places]

    yut = partial(Work, task="yut", cases=sample, plain_count=300)
    yield yut(
        "yut, `max_score`", solve=lambda: list(map(malpan.max_score, sample)), count=len(sample), target=8
    )
    yield yut(
        "yut, batch of 500,000", solve=lambda: malpan.max_score_batch(games), count=len(games), target=30
    )
    yield yut("yut, `yut_table`", solve=look_up, count=TABLE_SIZE, target=1000)


def measure(work: Work, yardstick: Yardstick) -> bool:
    """Prints one row, and says whether it meets its target."""
    sample = work.cases[: work.plain_count]
    (own, answers), (pruned, expected) = race(
        timed(work.solve), yardstick.timed("pruned", work.task, work.cases)
    )
    plain, plain_answers = yardstick.timed("plain", work.task, sample)()
    if answers[: len(work.cases)] != expected or answers[: len(sample)] != plain_answers:
        sys.exit(f"{work.name}: the answers differ from the yardstick's")
    own, pruned, plain = own / work.count, pruned / len(work.cases), plain / len(sample)
    met = pruned / own >= work.target
    ratios = (
        f"{plain / own:,.0f}x",
        f"**{pruned / own:,.0f}x**",
        f"{work.target:,}x" + ("" if met else " MISSED"),
    )
    print_row(work.name, duration(own), duration(pruned), *ratios)
    return met


@dataclass
class Comparison:
    name: str
    first: TimedRun[object]
    second: TimedRun[object]
    most: float
    """The target for the time of the first over that of the second."""


def all_comparisons(yardstick: Yardstick, seed: int) -> Iterator[Comparison]:
    def solving(
        solve: Callable[..., object], boards: list[workloads.Board], moves: int, threads: int = 1
    ) -> TimedRun[object]:
        return timed(lambda: [solve(board, moves, threads=threads, progress=False) for board in boards])

    full = workloads.boards("20x20 full", 6, seed)
    ten = yardstick.timed("pruned", "10", list(map(flat, full)))
    yield Comparison(
        "20x20 full, 16 moves, against `pruned` at 10", solving(malpan.max_tile, full, 16), ten, 1
    )
    two, one = (solving(malpan.max_tile, full, 13, threads) for threads in (2, 1))
    yield Comparison("20x20 full, 13 moves, two threads against one", two, one, 1 / 1.7)
    for family, moves, count in [
        ("4x4", 5, 4000),
        ("8x8", 5, 2000),
        ("20x20 full", 5, 300),
        ("20x20 full", 10, 20),
    ]:
        boards = workloads.boards(family, count, seed)
        line, tile = (solving(solve, boards, moves) for solve in (malpan.solve_2048, malpan.max_tile))
        yield Comparison(f"{family}, {moves} moves, `solve_2048` against `max_tile`", line, tile, 3)

    def python(*arguments: str) -> TimedRun[object]:
        return timed(
            partial(
                subprocess.run, [sys.executable, *arguments], input=b"1 2", capture_output=True, check=True
            )
        )

    compileall.compile_dir(Path(malpan.__file__).parent, quiet=1)  # As pip does when it installs.
    bare = python("-c", "pass")
    yield Comparison(
        "`malpan solve` against a bare Python start", python("-m", "malpan", "solve", "2048"), bare, 8
    )
    for puzzle, function in (("2048", "max_tile"), ("yut", "max_score")):
        checking = python("-c", f"import malpan; malpan.check({puzzle!r}, malpan.{function})")
        yield Comparison(
            f"`check` of an instant function for {puzzle} against a bare Python start", checking, bare, 20
        )


def compare(comparison: Comparison) -> bool:
    (first, _), (second, _) = race(comparison.first, comparison.second)
    met = first / second <= comparison.most
    target = f"{comparison.most:.2g}" + ("" if met else " MISSED")
    print_row(comparison.name, duration(first), duration(second), f"**{first / second:.3g}**", target)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", metavar="TEXT", help="run the rows whose name holds TEXT")
    options = parser.parse_args()
    print(f"Vector path: {_native.vector_path()}. Cores: {os.cpu_count()}. Times are for one case.")
    print_header("work", "malpan", "`pruned`", "against `plain`", "against `pruned`", "target")
    with tempfile.TemporaryDirectory() as folder:
        yardstick = Yardstick(Path(folder))
        met = [measure(work, yardstick) for work in all_work(options.seed) if options.only in work.name]
        print_header("comparison", "first", "second", "ratio", "at most")
        comparisons = all_comparisons(yardstick, options.seed)
        met += [compare(comparison) for comparison in comparisons if options.only in comparison.name]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
