"""Times malpan and the C++ yardstick on the same inputs."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias, TypeVar

T = TypeVar("T")

TimedRun: TypeAlias = Callable[[], tuple[float, T]]
"""Returns the seconds that some work took, and its result."""

MOST_ROUNDS = 100
PATIENCE = 6.0


def race(*runs: TimedRun[T]) -> list[tuple[float, T]]:
    """The best of each. They take turns for some seconds, so that a busy spell of the machine hits all."""
    began, rounds = time.monotonic(), list[list[tuple[float, T]]]()
    while len(rounds) < MOST_ROUNDS and (not rounds or time.monotonic() - began < PATIENCE):
        rounds.append([run() for run in runs])
    return [min(results, key=lambda result: result[0]) for results in zip(*rounds, strict=True)]


def timed(call: Callable[[], T]) -> TimedRun[T]:
    def run() -> tuple[float, T]:
        start = time.perf_counter()
        result = call()
        return time.perf_counter() - start, result

    return run


class Yardstick:
    """The compiled baselines."""

    def __init__(self, folder: Path) -> None:
        compiler = shutil.which("g++") or sys.exit("The benchmark needs g++ for its baselines.")
        self._program = folder / "yardstick"
        source = Path(__file__).with_name("yardstick.cpp")
        subprocess.run([compiler, "-O2", "-o", self._program, source], check=True)

    def timed(self, mode: str, task: str, cases: Sequence[Sequence[int]]) -> TimedRun[list[int]]:
        """The solving time that the yardstick reports, and its answers."""
        text = "\n".join(" ".join(map(str, case)) for case in cases)

        def timed_run() -> tuple[float, list[int]]:
            command = [str(self._program), mode, task]
            done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
            *answers, _, seconds = done.stdout.split()
            return float(seconds), [int(answer) for answer in answers]

        return timed_run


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
