"""How time grows with the moves and the side, peak memory, and how soon Ctrl-C is heard. Needs Linux."""

import contextlib
import multiprocessing
import os
import signal
import statistics
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import workloads
from timing import clocked, duration, print_header, print_row

import malpan

MEMORY_BUDGET_MB = 256
INTERRUPT_TARGET = 0.1
BOARDS = 5


def full_boards(side: int, count: int = BOARDS) -> list[workloads.Board]:
    return [workloads.scattered(side, 1.0, 10)(Random(seed)) for seed in range(count)]


def median_time(boards: list[workloads.Board], moves: int) -> str:
    return duration(
        statistics.median(
            clocked(partial(malpan.max_tile, board, moves, progress=False))[0] for board in boards
        )
    )


def print_growth() -> None:
    move_counts, sides = (5, 10, 12, 14, 16), (4, 8, 12, 16, 20, 32, 48, 64)
    print(f"The median of {BOARDS} boards, on all {os.cpu_count()} cores.")
    print_header("moves", *map(str, move_counts))
    for family in ("20x20 full", "20x20 sparse"):
        print_row(family, *(median_time(workloads.boards(family, BOARDS), moves) for moves in move_counts))
    print_header("side of a full board", *map(str, sides))
    for moves in (5, 10):
        print_row(f"{moves} moves", *(median_time(full_boards(side), moves) for side in sides))
    tiny = [
        board
        for top in (3, 5, 10)
        for board in (workloads.scattered(4, 0.8, top)(Random(n)) for n in range(1000))
    ]
    slowest = max(clocked(partial(malpan.max_tile, board, 100))[0] for board in tiny)
    print(f"\nThe slowest of {len(tiny):,} 4x4 boards at 100 moves takes {duration(slowest)}.")


def search(side: int, moves: int, threads: int) -> Callable[[], object]:
    return partial(
        malpan.max_tile, full_boards(side, 1)[0], moves, timeout=10, threads=threads, progress=False
    )


WORK: dict[str, Callable[[], object]] = {
    "20x20, 5 moves": search(20, 5, 2),
    "20x20, 10 moves": search(20, 10, 2),
    "20x20, 24 moves, stopped after 10 s": search(20, 24, 2),
    "64x64, 100 moves, 64 threads, stopped after 10 s": search(64, 100, 64),
    "`solve_yut`, 1,000 dice, 6 pieces": partial(malpan.solve_yut, [1, 2, 1, 3, 1, 1, 4, 2] * 125, pieces=6),
    "`yut_table`": malpan.yut_table,
}


def megabytes(field: str) -> float:
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def peak_memory(name: str) -> tuple[float, float]:
    """What the call adds to a fresh process, and its seconds."""
    before, began = megabytes("VmHWM"), time.monotonic()
    with contextlib.suppress(malpan.SearchTimeout):
        WORK[name]()
    return megabytes("VmHWM") - before, time.monotonic() - began


def interrupt_delay(call: Callable[[], object], after: float) -> float:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer, began = threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT)), time.monotonic()
    try:
        timer.start()
        while True:
            call()
    except KeyboardInterrupt:
        return time.monotonic() - began - after


def main() -> None:
    print_growth()
    print_header("call", "time", "peak memory", "Ctrl-C is heard within")
    met = True
    for name, call in WORK.items():
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            memory, seconds = pool.apply(peak_memory, (name,))
        delay = max(interrupt_delay(call, after) for after in (0.05, 0.31, 1.57))
        met &= memory <= MEMORY_BUDGET_MB and delay <= INTERRUPT_TARGET
        print_row(name, duration(seconds), f"{memory:.1f} MB", duration(delay))
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
