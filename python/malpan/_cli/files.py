"""Reads the user's files."""

import os
import sys
from typing import Any

from .._errors import InputError
from .._puzzles.base import Puzzle
from .._text.decode import MAX_SIZE
from . import tell


def _read_bytes(name: str) -> bytes:
    """One byte past the limit is enough to refuse it, and an endless stream never fills the memory."""
    if name != "-":
        with open(name, "rb") as file:
            return file.read(MAX_SIZE + 1)
    if sys.stdin is None:
        raise InputError("it is closed")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        tell(f"waiting for input: type or paste it, then press {end} on a new line")
    return sys.stdin.buffer.read(MAX_SIZE + 1)


def read_cases(puzzle: Puzzle[Any], names: list[str]) -> list[tuple[str, Any]]:
    """Every case, after the place where it stands."""
    cases = []
    for name in names:
        source = "standard input" if name == "-" else name
        try:
            found = puzzle.read(_read_bytes(name))
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
        for case in found:
            cases.append((f"{source}: line {case.line}", case.value))
            if case.doubt:
                tell(f"{cases[-1][0]}: {case.doubt}")
    return cases
