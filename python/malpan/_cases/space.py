"""The cases of a puzzle that are worth trying, and the ways from one to a simpler one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, cycle, islice, product
from math import isqrt
from random import Random
from typing import Any, Generic

from .. import _native
from .._defaults import DICE, PIECES
from .._messages import Message
from .._solve.functions import max_score, max_tile, solve_yut
from .._values.types import Dice, FrozenBoard
from . import simpler_boards
from .puzzle import Case, Puzzle
from .tiles import JUDGES_MOVES, JUDGES_SIDE, Tiles
from .yut import Yut

_QUICK_SIDE = 6
"""Up to this side, a plain search of five moves takes a learner's Python a fraction of a second."""
_TRAP_SEARCH = 500_000
"""Over the square of the number of dice, how many games are tried in the search for a variant's traps."""


class CaseSpace(ABC, Generic[Case]):
    puzzle: Puzzle[Case]
    models: "_native.Models[Case]"
    """The wrong programs, and the cases that expose them."""

    @abstractmethod
    def slowest(self) -> Case:
        """A legal case that leaves a plain search the most to do."""

    def ladders(self) -> list[Case]:
        """Cases on which one move too many gains something, even if only a single such play is made."""
        return []

    @abstractmethod
    def traps(self, seed: int) -> list[Case]:
        """If the rules are not the judge's: cases that fail a program which relies on the judge's."""

    @abstractmethod
    def trap_tests(self) -> dict[Message, Callable[[Case], bool]]:
        """By each way to rely on the judge's rules, whether a case catches it."""

    def every_case(self) -> list[Case]:
        """All that there are, if they are too few to be worth choosing among."""
        return []

    def tiniest(self) -> list[Case]:
        """Cases that even the slowest search gets through."""
        return list(self.puzzle.samples())

    def is_quick(self, case: Case) -> bool:
        """Whether programs and models both take little time over it."""
        return True

    def is_modelled(self, case: Case) -> bool:
        """Whether it is within the limits that the models know."""
        return self.puzzle.excess(case) is None

    @abstractmethod
    def simpler(self, case: Case) -> Iterator[list[Case]]:
        """Legal cases that are simpler than this one, in groups, the boldest first."""

    @abstractmethod
    def pack(self, case: Case) -> str:
        """A case that is legal for the judge as one word, with a character for each number."""

    @abstractmethod
    def unpack(self, word: str) -> Case: ...


class BoardSpace(CaseSpace[FrozenBoard]):
    def __init__(self, puzzle: Tiles) -> None:
        self.puzzle, self._moves = puzzle, puzzle.moves
        self.models = _native.Models.of_tiles(puzzle.moves)

    def slowest(self) -> FrozenBoard:
        """A board of the largest side.

        It is full, every move changes it, and few tiles merge, so that it stays full.
        """
        rng, side = Random(0), range(JUDGES_SIDE)
        return tuple(tuple(2 << int(10 * rng.random()) for _ in side) for _ in side)

    def ladders(self) -> list[FrozenBoard]:
        """`2 2 4 8 ...` as a row and as a column. A queue that ends late reads one play of one direction."""
        rungs = (2, *(2 << step for step in range(self._moves + 1)))
        board = (rungs, *[(0,) * len(rungs)] * (len(rungs) - 1))
        return list(filter(self.is_modelled, [board, tuple(zip(*board, strict=True))]))

    def traps(self, seed: int) -> list[FrozenBoard]:
        if self._moves in JUDGES_MOVES:
            return []
        boards = sorted(self.models.random_cases(200, seed), key=len)
        return [board for test in self.trap_tests().values() for board in islice(filter(test, boards), 1)]

    def trap_tests(self) -> dict[Message, Callable[[FrozenBoard], bool]]:
        others = () if self._moves in JUDGES_MOVES else JUDGES_MOVES
        return {
            Message("trap-moves", count=moves): partial(self._differs_by_moves, moves) for moves in others
        }

    def _differs_by_moves(self, moves: int, board: FrozenBoard) -> bool:
        return max_tile(board, moves) != self.puzzle.answer(board)

    def tiniest(self) -> list[FrozenBoard]:
        return [((2,),), ((2, 4), (8, 16)), ((2, 2), (0, 4)), ((4, 0), (0, 4))]

    def is_quick(self, case: FrozenBoard) -> bool:
        return len(case) <= _QUICK_SIDE

    def simpler(self, case: FrozenBoard) -> Iterator[list[FrozenBoard]]:
        for group in simpler_boards.simpler(case):
            yield [other for other in group if any(map(any, other)) and other != case]

    def pack(self, case: FrozenBoard) -> str:
        return "".join(f"{cell.bit_length():x}" for cell in chain(*case))

    def unpack(self, word: str) -> FrozenBoard:
        cells = ((1 << int(digit, 16)) >> 1 for digit in word)
        return tuple(zip(*[cells] * isqrt(len(word)), strict=True))


class DiceSpace(CaseSpace[Dice]):
    def __init__(self, puzzle: Yut) -> None:
        self.puzzle, self._count, self._pieces = puzzle, puzzle.dice_count, puzzle.pieces
        self.models = _native.Models.of_yut(puzzle.dice_count, puzzle.pieces)
        claim = [Message("needs-every-die")]
        is_variant = puzzle.judges_seconds is None
        self._needing_every_die = (
            [c for c in self.models.catalogue() if c.claims == claim] if is_variant else []
        )

    def slowest(self) -> Dice:
        """The dice with the most legal plays that are known.

        A hill climb found no ten dice with more legal plays.
        """
        return tuple(islice(cycle(map(int, "4521552222")), self._count))

    def traps(self, seed: int) -> list[Dice]:
        """Games whose best play ends early, and games that the judge's pieces or dice would score
        otherwise."""
        if not (tests := list(self.trap_tests().values())):
            return []
        wanted = dict.fromkeys(tests, 2)
        found = []
        for dice in self._fast_games(Random(seed)):
            for test in [test for test in wanted if wanted[test] and test(dice)]:
                wanted[test] -= 1
                found.append(dice)
        return found

    def trap_tests(self) -> dict[Message, Callable[[Dice], bool]]:
        tests: dict[Message, Callable[[Dice], bool]] = {}
        if (self._count, self._pieces) != (DICE, PIECES):
            tests[Message("trap-early-end")] = self._ends_early
        if self._pieces != PIECES:
            tests[Message("trap-pieces", count=PIECES)] = self._differs_by_pieces
        if self._count > DICE:
            tests[Message("trap-dice", count=DICE)] = self._differs_by_dice
        return tests

    def _fast_games(self, rng: Random) -> Iterator[Dice]:
        """Random games with many high dice, which bring the pieces home."""
        for _ in range(min(5000, _TRAP_SEARCH // self._count**2 + 1)):
            weights = [rng.random() * face**3 for face in range(1, _native.FACES + 1)]
            yield tuple(rng.choices(range(1, _native.FACES + 1), weights, k=self._count))

    def _ends_early(self, dice: Dice) -> bool:
        """Whether every best play brings all pieces home before the last die."""
        if len(solve_yut(dice, pieces=self._pieces).moves) == len(dice):
            return False
        return self.models.expose(dice, self._needing_every_die) != []

    def _differs_by_pieces(self, dice: Dice) -> bool:
        return max_score(dice) != self.puzzle.answer(dice)

    def _differs_by_dice(self, dice: Dice) -> bool:
        return max_score(dice[:DICE], pieces=self._pieces) != self.puzzle.answer(dice)

    def every_case(self) -> list[Dice]:
        return list(product(range(1, _native.FACES + 1), repeat=self._count)) if self._count <= 2 else []

    def simpler(self, case: Dice) -> Iterator[list[Dice]]:
        """The number of dice is fixed, so a simpler case ends in more ones, or has more of them."""
        end = max((index + 1 for index, face in enumerate(case) if face > 1), default=0)
        yield [case[:kept] + (1,) * (len(case) - kept) for kept in range(end)]
        yield [(*case[:index], *case[index + 1 :], 1) for index in range(end)]

    def pack(self, case: Dice) -> str:
        return "".join(map(str, case))

    def unpack(self, word: str) -> Dice:
        return tuple(map(int, word))


@lru_cache(maxsize=16)
def space_of(puzzle: Puzzle[Any]) -> CaseSpace[Any]:
    if isinstance(puzzle, Tiles):
        return BoardSpace(puzzle)
    assert isinstance(puzzle, Yut)
    return DiceSpace(puzzle)
