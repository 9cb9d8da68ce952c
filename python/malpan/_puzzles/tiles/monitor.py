"""A program whose checkpoint is known, and the boards that it shows there."""

from collections.abc import Sequence
from typing import NamedTuple

from ..._instrument.evaluator import Evaluator
from ..._instrument.job import Job, Observation
from ..._mutation.mutant import Patch
from ..._values.types import FrozenBoard
from .branches import Sighting
from .checkpoint import Checkpoint


class Monitor(NamedTuple):
    evaluator: Evaluator
    checkpoint: Checkpoint
    applied: tuple[Patch, ...]

    def job(self, board: FrozenBoard, moves: int = 1) -> Job:
        return self.checkpoint.job(board, moves, self.applied)

    def run(self, boards: Sequence[FrozenBoard], moves: int = 1) -> list[Observation]:
        return self.evaluator.run([self.job(board, moves) for board in boards])

    def seen(self, board: FrozenBoard, observation: Observation) -> list[FrozenBoard]:
        return self.checkpoint.boards(observation, len(board))

    def sighting(self, board: FrozenBoard, observation: Observation) -> Sighting | None:
        """The boards that a search of one move showed.

        There is none if the program has passed over a move, since then no visit tells its branch.
        """
        seen = self.seen(board, observation)
        is_whole = observation.ending == "answered" and len(seen) == self.checkpoint.visits
        return Sighting(board, seen) if is_whole else None

    def sightings(self, boards: Sequence[FrozenBoard]) -> list[Sighting]:
        """Those of searches of one move."""
        return list(filter(None, map(self.sighting, boards, self.run(boards))))
