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

import workloads
from timing import Yardstick, duration, print_header, print_row, race, timed

import malpan
from malpan import _native

START_UP_TARGET = 0.040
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


def tile_work(family: str, moves: int, threads: int, seed: int) -> Work:
    # Enough that malpan too runs for milliseconds, or its time would be that of warming the caches.
    counts = {"4x4": (4000, 2000), "8x8": (2000, 200)}.get(family, (300, 20))
    count = counts[moves > 5]
    boards = workloads.boards(family, count, seed)
    target = 15 if moves == 5 else 300 if "giant" in family else 30 if threads == 1 else 50
    return Work(
        f"2048, {family}, {moves} moves" + (", two threads" if threads == 2 else ""),
        str(moves),
        [[len(board), *(cell for row in board for cell in row)] for board in boards],
        lambda: [malpan.max_tile(board, moves, threads=threads) for board in boards],
        count,
        count if moves == 5 else max(2, count // 100),
        target,
    )


def all_work(seed: int) -> Iterator[Work]:
    for moves in (5, 10):
        for family in workloads.FAMILIES:
            yield tile_work(family, moves, 1, seed)
    yield tile_work("20x20 full", 10, 2, seed)

    games = workloads.dice_lists(500_000, seed)
    sample = games[:20_000]
    places = [int("".join(str(die - 1) for die in dice), 5) for dice in sample]

    def look_up() -> list[int]:
        table = malpan.yut_table()
        return [table[place] for place in places]

    yut = partial(Work, task="yut", cases=sample, plain_count=300)
    yield yut(
        "yut, `max_score`", solve=lambda: list(map(malpan.max_score, sample)), count=len(sample), target=3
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


def measure_start_up() -> bool:
    compileall.compile_dir(Path(malpan.__file__).parent, quiet=1)  # As pip does when it installs.
    python = partial(subprocess.run, input=b"1 2", capture_output=True, check=True)
    commands = [sys.executable, "-c", "pass"], [sys.executable, "-m", "malpan", "solve", "2048"]
    (bare, _), (solving, _) = race(*(timed(partial(python, command)) for command in commands))
    print(f"\n`malpan solve` takes {duration(solving)} from start to end, bare Python {duration(bare)}.")
    return solving - bare <= START_UP_TARGET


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
    if not options.only:
        met.append(measure_start_up())
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
