"""The user's program, as something that runs on a case."""

import contextlib
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from .._messages import Message
from .._puzzles.base import Puzzle
from .._report import Verdict
from .watch.trace import Lens, Trace

LONGEST_ANSWER = 200
_TAIL_LINES, _TAIL_CHARACTERS = 12, 2000


class Habit(NamedTuple):
    """Something that malpan puts up with, and the judge does not."""

    message: Message
    verdict: Verdict | None
    """The judge's. With none, the message is only worth knowing."""


class CompileError(Exception):
    """Holds what the compiler said."""


class Run(NamedTuple):
    failure: Literal["runtime-error", "time-limit", "output-limit"] | None = None
    answer: str | None = None
    error_output: str | None = None
    habits: tuple[Habit, ...] = ()
    output: str = ""
    """The start and the end of what it printed."""
    seconds: float = 0
    """Of CPU time."""
    memory: int = 0


class Alarm(NamedTuple):
    """What a sanitizer or the compiler said of a line."""

    message: Message
    line: int


class Program(ABC):
    workers = 0
    """How many cases may run at once on other threads. With none, they run on the caller's."""
    allowance = (1, 0)
    """The judge multiplies its time limit by the first for this language, and adds the second."""

    @abstractmethod
    def run(self, case: Any, cancelled: threading.Event) -> Run: ...

    @abstractmethod
    def watch(self, case: Any, lens: Lens, cancelled: threading.Event) -> tuple[Run, Trace | None]:
        """A run of a copy that records what it holds. There is no trace if that could not be done."""

    def sanitize(self, case: Any, cancelled: threading.Event) -> Alarm | None:
        """A run of a copy that stops at undefined behaviour, where the language has such a thing."""
        return None


def last_lines(text: str) -> str:
    return "\n".join(text[-_TAIL_CHARACTERS:].splitlines()[-_TAIL_LINES:])


def is_source_text(solution: object) -> bool:
    return isinstance(solution, str) and ("\n" in solution or "\r" in solution)


def _is_command(solution: object) -> bool:
    is_list = isinstance(solution, Sequence) and not isinstance(solution, bytes)
    return is_list and all(isinstance(word, str | os.PathLike) for word in solution)  # type: ignore[attr-defined]


@contextlib.contextmanager
def prepare(solution: Any, language: str | None, puzzle: Puzzle[Any], time_limit: float) -> Iterator[Program]:
    """Compiles the program if it needs that. Its processes and its scratch folder go when the block ends."""
    if callable(solution):
        from .function import Function

        yield Function(solution, language, puzzle)
    elif isinstance(solution, str | os.PathLike) or _is_command(solution):
        from .executable import executable

        with executable(solution, language, puzzle, time_limit) as program:
            yield program
    else:
        raise TypeError(Message("bad-solution", kind=type(solution).__name__).text())
