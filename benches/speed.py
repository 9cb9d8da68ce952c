"""Times malpan beside both baselines, compares the answers, and holds the ratios against the targets."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import workloads
from timing import TURNS, T, TimedRun, Yardstick, duration, paired, print_header, print_row, timed

import malpan
from malpan import _native

TILE_TARGETS = {
    5: {"4x4": 20, "8x8": 30, "20x20": 30, "giant": 200},
    10: {"4x4": 70, "8x8": 200, "full": 130, "small": 150, "sparse": 200, "giant": 1500},
}
BOARDS_A_TURN = {
    5: {"4x4": 2000, "8x8": 500, "20x20": 100},
    10: {"4x4": 500, "8x8": 20, "20x20": 3, "giant": 1},
}
"""Enough that malpan too runs for milliseconds, or its time would be that of warming the caches."""
TABLE_SIZE = 5**10


@dataclass
class Work:
    name: str
    task: str
    """The yardstick's name for it."""
    turns: Sequence[Sequence[Sequence[int]]]
    """The yardstick's cases in each turn."""
    solve: Callable[[int], list[int]]
    """Plays a turn, and returns the answers to those cases."""
    count: int
    """How many cases `solve` solves, which may be more."""
    plain_count: int
    """How many cases the slow `plain` baseline is given."""
    target: int
    has_threads: bool = False


def for_family(table: dict[str, int], family: str) -> int:
    return next(value for word, value in reversed(table.items()) if word in family)


def dealt(cases: list[T]) -> list[list[T]]:
    """Each turn has cases of its own, so that neither side runs on what it has just seen.

    They are neighbours in memory, as the yardstick's are once it has read them.
    """
    count = len(cases) // TURNS
    return [cases[turn * count : (turn + 1) * count] for turn in range(TURNS)]


def flat(boards: Iterable[workloads.Board]) -> list[list[int]]:
    return [[len(board), *(cell for row in board for cell in row)] for board in boards]


def tile_work(family: str, moves: int, seed: int) -> Work:
    count = for_family(BOARDS_A_TURN[moves], family)
    turns = dealt(workloads.boards(family, TURNS * count, seed))
    return Work(
        f"2048, {family}, {moves} moves",
        str(moves),
        list(map(flat, turns)),
        lambda turn: [malpan.max_tile(board, moves, threads=1) for board in turns[turn]],
        count,
        300 if moves == 5 else 3,
        for_family(TILE_TARGETS[moves], family),
    )


def batch_work(family: str, seed: int) -> Work:
    count = 2 * for_family(BOARDS_A_TURN[5], family)
    turns = dealt(workloads.boards(family, TURNS * count, seed))
    arrays = np.array(turns)
    return Work(
        f"2048, {family}, 5 moves, NumPy batch",
        "5",
        list(map(flat, turns)),
        lambda turn: malpan.max_tile_batch(arrays[turn], threads=1),
        count,
        300,
        50,
    )


def yut_work(seed: int) -> Iterator[Work]:
    games, count = workloads.dice_lists(500_000, seed), 2000
    turns = dealt(games[: TURNS * count])

    def alone(turn: int) -> list[int]:
        return list(map(malpan.max_score, turns[turn]))

    def in_batch(turn: int) -> list[int]:
        return malpan.max_score_batch(games)[turn * count : (turn + 1) * count]

    places = dealt([int("".join(str(die - 1) for die in dice), 5) for dice in games[: TURNS * count]])

    def looked_up(turn: int) -> list[int]:
        table = malpan.yut_table()
        return [table[place] for place in places[turn]]

    yield Work("yut, `max_score`", "yut", turns, alone, count, 300, 8)
    yield Work("yut, batch of 500,000", "yut", turns, in_batch, len(games), 300, 30, has_threads=True)
    yield Work("yut, `yut_table`", "yut", turns, looked_up, TABLE_SIZE, 300, 1000, has_threads=True)


def all_work(seed: int) -> Iterator[Work]:
    for moves in (5, 10):
        for family in workloads.FAMILIES:
            yield tile_work(family, moves, seed)
    yield from (batch_work(family, seed) for family in ("4x4", "8x8"))
    yield from yut_work(seed)


def measure(work: Work, yardstick: Yardstick) -> bool:
    """Prints one row, and says whether it meets its target."""
    pairing = paired(
        lambda turn: yardstick.solve("pruned", work.task, work.turns[turn]),
        timed(work.solve),
        work.has_threads,
    )
    sample = work.turns[0][: work.plain_count]
    plain, plain_answers = yardstick.solve("plain", work.task, sample)
    if not pairing.agrees or work.solve(0)[: len(sample)] != plain_answers:
        sys.exit(f"{work.name}: the answers differ from the yardstick's")
    ours, pruned = pairing.second / work.count, pairing.first / len(work.turns[0])
    speed_up = pairing.ratio * work.count / len(work.turns[0])
    met = speed_up >= work.target
    ratios = (
        f"{plain / len(sample) / ours:,.0f}x",
        f"**{speed_up:,.0f}x**",
        f"{work.target:,}x" + ("" if met else " MISSED"),
    )
    print_row(work.name, duration(ours), duration(pruned), *ratios)
    return met


@dataclass
class Comparison:
    name: str
    first: TimedRun[object]
    second: TimedRun[object]
    most: float
    """The target for the time of the first over that of the second."""
    has_threads: bool = False


def solving(
    solve: Callable[..., object], boards: list[workloads.Board], moves: int, threads: int = 1
) -> TimedRun[object]:
    turns = dealt(boards)
    return timed(lambda turn: [solve(board, moves, threads=threads, progress=False) for board in turns[turn]])


def python(*arguments: str) -> TimedRun[object]:
    command = [sys.executable, *arguments]
    return timed(lambda _: subprocess.run(command, input=b"1 2", capture_output=True, check=True))


def all_comparisons(yardstick: Yardstick, seed: int) -> Iterator[Comparison]:
    full = workloads.boards("20x20 full", TURNS, seed)
    at_ten = solving(malpan.max_tile, full, 10)
    yield Comparison("20x20 full, 10 moves, against itself", at_ten, at_ten, 1.05)
    yield Comparison(
        "20x20 full, 16 moves, against `pruned` at 10",
        solving(malpan.max_tile, full, 16),
        lambda turn: yardstick.solve("pruned", "10", flat([full[turn]])),
        1,
    )
    two, one = (solving(malpan.max_tile, full, 13, threads) for threads in (2, 1))
    yield Comparison("20x20 full, 13 moves, two threads against one", two, one, 1 / 1.7, has_threads=True)
    for family, moves in [("4x4", 5), ("8x8", 5), ("20x20 full", 5), ("20x20 full", 10)]:
        boards = workloads.boards(family, TURNS * for_family(BOARDS_A_TURN[moves], family), seed)
        line, tile = (solving(solve, boards, moves) for solve in (malpan.solve_2048, malpan.max_tile))
        yield Comparison(f"{family}, {moves} moves, `solve_2048` against `max_tile`", line, tile, 3)

    long_game = malpan.play_2048(workloads.scattered(64, 1, 10)(Random(seed)), ["left", "up"] * 50)
    printing, paging = timed(lambda _: str(long_game)), timed(lambda _: long_game.to_html())
    yield Comparison("64x64, 100 moves, `print` against `to_html`", printing, paging, 2)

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
    first, second, ratio, _ = paired(comparison.first, comparison.second, comparison.has_threads)
    met = ratio <= comparison.most
    target = f"{comparison.most:.3g}" + ("" if met else " MISSED")
    print_row(comparison.name, duration(first), duration(second), f"**{ratio:.3g}**", target)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", metavar="TEXT", help="run the rows whose name holds TEXT")
    options = parser.parse_args()
    print(f"Vector path: {_native.vector_path()}. Cores: {os.cpu_count()}.")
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
