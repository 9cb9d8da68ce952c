"""What the move test needs to know of a puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Generic, NamedTuple

from ..._cases.puzzle import Case
from ..._instrument.harness import Harness, Observation
from ..._instrument.trace import Focus, Trace


class Size(NamedTuple):
    """Of a game, which may be shorter than the puzzle's."""

    length: int
    """In moves or dice."""
    pieces: int = 0
    is_strict: bool = False
    """Whether a finished piece that takes a die counts as wrong. That seldom matters in a whole game."""

    @property
    def is_yut(self) -> bool:
        return self.pieces > 0

    @property
    def numbers(self) -> tuple[int, ...]:
        """Those of the rules, which a program must hold somewhere."""
        return (self.length, self.pieces) if self.is_yut else (self.length,)

    @property
    def plays(self) -> int:
        return int((self.pieces or 4) ** self.length)


class Test(NamedTuple, Generic[Case]):
    case: Case
    """As the program reads it. Dice past the size's length are not to be played."""
    size: Size


class Tally(NamedTuple):
    """Positions that a run reached, against the legal ones."""

    illegal: int = 0
    missing: int = 0
    legal: int = 0
    doubtful: int = 0
    """In 2048, the legal boards that were not held the right way round. In dice yut, the illegal steps that
    would be legal if no piece blocked another."""

    @property
    def error(self) -> float:
        """From 0 to 1."""
        return (self.illegal + self.missing) / max(1, self.illegal + self.legal)


class Referee(ABC, Generic[Case]):
    whole: Size
    adapts = False
    shortest: Size
    """The size at which the ways to cut a search are tried."""

    @abstractmethod
    def sizes(self, cuts_length: bool, cuts_pieces: bool) -> list[Size]:
        """Those to test at, the cheapest first."""

    @abstractmethod
    def cases(self, size: Size, random: Random, hints: Sequence[Case]) -> list[Case]:
        """Cases that give many kinds of move a chance, the most telling first. `hints` have failed."""

    @abstractmethod
    def answers(self, test: Test[Case]) -> tuple[int, ...]:
        """The right one, and any other that is let pass."""

    @abstractmethod
    def usual_work(self, test: Test[Case]) -> int:
        """About how many blocks a plain program enters."""

    @abstractmethod
    def wide_focus(self, harness: Harness) -> Focus:
        """Every site that may show positions."""

    def focus_on(self, focus: Focus, case: Case) -> Focus:
        return focus

    @abstractmethod
    def telling_sites(self, observed: Sequence[tuple[Test[Case], Trace]]) -> list[int]:
        """The few at which finished moves are best seen. There are none if the program hides them."""

    @abstractmethod
    def tally(self, test: Test[Case], trace: Trace, sites: Sequence[int]) -> Tally: ...

    def adapt(self, observed: Sequence[tuple[Test[Case], Observation]], sites: list[int]) -> list[int]:
        """Learns the program's ways from the first tests, and returns the sites to go on with."""
        return sites

    def illegal(self, test: Test[Case], trace: Trace) -> set[object]:
        """The illegal boards at any site."""
        return set()

    def misprints(self, test: Test[Case], trace: Trace, sites: Sequence[int]) -> set[tuple[int, int]]:
        """Pairs of a number that the program seems to use, and the one that it should."""
        return set()

    def with_other_rest(self, test: Test[Case]) -> Test[Case] | None:
        """The same short game in another input, if there can be one."""
        return None
