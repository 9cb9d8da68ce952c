"""Breeds the cases that a check with the defaults starts on. Run it after a change to the models."""

from itertools import chain, islice
from typing import Any

from malpan._cases import puzzle_named
from malpan._cases.puzzle import Puzzle
from malpan._cases.space import space_of
from malpan._cases.stream import bred, ready_file
from malpan._defaults import RUNS, SEED

PUZZLES = [puzzle_named(number) for number in (12100, 12094, 17825)]


def first_cases(puzzle: Puzzle[Any]) -> str:
    cases = dict.fromkeys(islice(chain.from_iterable(bred(space_of(puzzle), SEED)), RUNS + RUNS // 4))
    return "".join(f"{space_of(puzzle).pack(case)}\n" for case in islice(cases, RUNS))


if __name__ == "__main__":
    for puzzle in PUZZLES:
        ready_file(puzzle).write_text(first_cases(puzzle), "ascii", newline="\n")
