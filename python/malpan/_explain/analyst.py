"""What explaining needs to know of a puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from .._cases.puzzle import Case
from .._messages import Message
from .._mutation.mutant import Patch
from .._native import Change
from .._trials.trials import Trial
from .._values.figure import Paragraph
from .._values.finding import Finding
from .experiments import Experiments
from .moves.referee import Referee
from .repair.evidence import Lead


class Analyst(ABC, Generic[Case]):
    referee: Referee[Case]

    @abstractmethod
    def divergence(self, case: Case, change: Change) -> Paragraph | None:
        """The move at which a changed rule goes wrong on a case that exposes it."""

    @abstractmethod
    def watch(self, experiments: Experiments, failure: Trial[Case]) -> Finding | None:
        """What runs of a copy show of why the program gives wrong answers, such as this one."""

    @abstractmethod
    def gate(self, experiments: Experiments, causes: list[Message], helpful: Sequence[Patch]) -> Lead | None:
        """The condition that lets illegal moves through. `causes` are those that were fitted."""

    @abstractmethod
    def traits(self, case: Case) -> list[Message]:
        """What is true of a case that could be why a program fails on it, the most telling first."""

    def twins(self, case: Case) -> list[Case]:
        """Other cases that any even-handed program gives the same answer to."""
        return []
