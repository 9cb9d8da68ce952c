"""How a check is to go."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from .. import _defaults, _native
from .._cases.puzzle import Puzzle
from .._cases.stream import given_cases
from .._errors import refusal
from .._messages import Message


class Settings(NamedTuple):
    """The keywords of `check` that are no rules of the puzzle."""

    runs: int
    timeout: float | None
    time_limit: float
    seed: int
    progress: bool
    language: str | None
    inputs: Iterable[Any] | None
    strict: bool
    keep_going: bool = False
    input_files: tuple[str | None, ...] = ()
    """Where each of the inputs stands."""
    shows_game: bool = False
    label: Message | None = None
    """What the status line says first, such as which of a class this is."""

    def checked(self, puzzle: Puzzle[Any]) -> "Settings":
        """The same settings, with every value checked against its limits and the inputs made cases."""
        runs = _native.integer_in("runs", self.runs, 1, _defaults.MOST_RUNS)
        seed = _native.integer_in("seed", self.seed, 0, _defaults.LAST_SEED)
        timeout = None if self.timeout is None else _native.check_seconds("timeout", self.timeout)
        time_limit = _native.check_seconds("time_limit", self.time_limit)
        if time_limit == 0:
            raise refusal("no-time")
        given = None if self.inputs is None else given_cases(puzzle, self.inputs)
        if given and not self.keep_going:
            given = list(dict.fromkeys(given))
        runs = len(given) if given else runs
        return self._replace(runs=runs, seed=seed, timeout=timeout, time_limit=time_limit, inputs=given)
