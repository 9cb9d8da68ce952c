"""The user's program, as something that runs on a case."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol

from .._messages import Message
from .._values.verdict import Verdict
from .languages import Allowance

LONGEST_ANSWER = 200
"""Characters. A longer line is no number, and a report quotes only so much."""
_TAIL_LINES = 12
_TAIL_CHARACTERS = 2000
"""With the lines, room for the end of a traceback."""


class CaseFormat(Protocol):
    """What running needs of a puzzle."""

    def write(self, case: Any) -> str: ...

    def as_lists(self, case: Any) -> list[Any]: ...

    def samples(self) -> tuple[Any, Any]: ...

    def answer(self, case: Any) -> int: ...


class Habit(NamedTuple):
    """Something that malpan can put up with, and the judge does not."""

    message: Message
    verdict: Verdict | None
    """The judge's. With none, the message is only worth knowing."""
    line: int | None = None
    other_lines: tuple[int, ...] = ()

    @property
    def lines(self) -> tuple[int, ...]:
        return (self.line, *self.other_lines) if self.line else ()


class CompileError(Exception):
    """Holds what the compiler said, and the habits that are behind it."""

    def __init__(self, said: str, habits: Sequence[Habit] = ()) -> None:
        super().__init__(said)
        self.habits = habits


class Run(NamedTuple):
    failure: Literal["runtime-error", "time-limit", "output-limit"] | None = None
    answer: str | None = None
    error_output: str | None = None
    habits: tuple[Habit, ...] = ()
    output: str = ""
    """The start and the end of what it printed."""
    output_file: str = ""
    """Where it wrote that, if it printed nothing."""
    errors: str = ""
    """The start and the end of its standard error, however it ended."""
    seconds: float = 0
    """Of CPU time."""
    memory: int = 0


class Program(ABC):
    workers = 0
    """How many cases may run at once on other threads. With none, they run on the caller's."""
    allowance = Allowance()

    @abstractmethod
    def run(self, case: Any, cancelled: threading.Event) -> Run: ...


def last_lines(text: str) -> str:
    return "\n".join(text[-_TAIL_CHARACTERS:].splitlines()[-_TAIL_LINES:])
