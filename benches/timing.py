"""Times malpan and the C++ yardstick on the same inputs."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")

TimedRun: TypeAlias = Callable[[int], tuple[float, T]]
"""Given the number of a turn, returns the seconds that its work took, and the result."""

TURNS = 40


class Pairing(NamedTuple):
    first: float
    second: float
    """The mean seconds of a turn of each side."""
    ratio: float
    """The median, over the turns, of the first's time over the second's."""
    agrees: bool
    """Whether both sides always gave the same result."""


def paired(first: TimedRun[object], second: TimedRun[object], has_threads: bool = False) -> Pairing:
    """The two take short turns on one core, so that a busy spell of the machine hits both alike."""
    with nullcontext() if has_threads else _one_core():
        played = [(*first(turn), *second(turn)) for turn in range(TURNS)]
    firsts, first_results, seconds, second_results = zip(*played, strict=True)
    ratio = median(one / other for one, other in zip(firsts, seconds, strict=True))
    return Pairing(fmean(firsts), fmean(seconds), ratio, first_results == second_results)


@contextmanager
def _one_core() -> Iterator[None]:
    """Only Linux lets a process choose. Its children inherit the choice."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def clocked(call: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def timed(call: Callable[[int], T]) -> TimedRun[T]:
    return lambda turn: clocked(lambda: call(turn))


class Yardstick:
    """The compiled baselines."""

    def __init__(self, folder: Path) -> None:
        compiler = shutil.which("g++") or sys.exit("The benchmark needs g++ for its baselines.")
        self._program = folder / "yardstick"
        source = Path(__file__).with_name("yardstick.cpp")
        subprocess.run([compiler, "-O2", "-o", self._program, source], check=True)

    def solve(self, mode: str, task: str, cases: Sequence[Sequence[int]]) -> tuple[float, list[int]]:
        """The solving time that the yardstick reports, and its answers."""
        text = "\n".join(" ".join(map(str, case)) for case in cases)
        command = [str(self._program), mode, task]
        done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
        *answers, _, seconds = done.stdout.split()
        return float(seconds), [int(answer) for answer in answers]


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}" if seconds / size < 999 else f"{seconds / size:.0f} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
