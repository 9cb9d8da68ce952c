"""What explaining needs to know of a puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeAlias

from .._cases.puzzle import Case
from .._messages import Message
from .._native import Change
from .._trace.trace import Focus, Trace
from .._values.figure import Paragraph
from .._values.finding import Finding

Record: TypeAlias = Callable[[Focus], Trace | None]
"""Watches a run of the program on one case."""


class Analyst(ABC, Generic[Case]):
    @abstractmethod
    def divergence(self, case: Case, change: Change) -> Paragraph | None:
        """The move at which a changed rule goes wrong on a case that exposes it."""

    @abstractmethod
    def worth_watching(self, failures: list[Case]) -> list[Case]:
        """Of some cases with wrong answers, the simplest first, the one or two that would show most."""

    @abstractmethod
    def watch(self, case: Case, answer: int, record: Record) -> Finding | None:
        """What a run shows of why the program gives this wrong answer."""

    @abstractmethod
    def traits(self, case: Case) -> list[Message]:
        """What is true of a case that could be why a program fails on it, the most telling first."""

    def twins(self, case: Case) -> list[Case]:
        """Other cases that any even-handed program gives the same answer to."""
        return []
