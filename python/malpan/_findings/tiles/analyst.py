"""2048, as explaining sees it."""

from functools import reduce
from itertools import chain

from ..._cases.space import CaseSpace
from ..._messages import Message
from ..._native import Change
from ..._trace.trace import BoardFocus
from ..._values.figure import BoardsFigure, Panel, Paragraph
from ..._values.finding import Finding
from ..._values.types import FrozenBoard
from ..analyst import Analyst, Record
from .boards import images, slid
from .detectors import detect
from .search import Search


class TilesAnalyst(Analyst[FrozenBoard]):
    def __init__(self, space: CaseSpace[FrozenBoard]) -> None:
        self._space, self._moves = space, space.puzzle.options["max_moves"]

    def divergence(self, case: FrozenBoard, change: Change) -> Paragraph | None:
        found = self._space.models.divergence(case, [change])
        if found is None:
            return None
        (*earlier, direction), instead = found
        before = reduce(slid, earlier, case)
        after = slid(before, direction)
        panels = [
            Panel(Message("before"), before),
            Panel(Message("after", direction=direction), after, instead, direction),
        ]
        if instead:
            key = "matters-at"
            panels.append(Panel(Message("yours"), instead, after))
        else:
            key = "goes-past" if len(earlier) >= self._moves else "gives-up"
        return Paragraph(
            Message(key, number=len(earlier) + 1, direction=direction), BoardsFigure(tuple(panels))
        )

    def worth_watching(self, failures: list[FrozenBoard]) -> list[FrozenBoard]:
        """The simplest board may be too bare to tell the directions apart, so a rich one goes with it."""

        def richness(board: FrozenBoard) -> tuple[bool, int, int]:
            return len(board) in (3, 4), len(set(chain(*board))), -len(board)

        simplest, *others = failures
        richest = sorted(filter(self._space.is_quick, others), key=richness)[-1:]
        return [simplest, *richest] if len(simplest) > 2 else [*richest, simplest]

    def watch(self, case: FrozenBoard, answer: int, record: Record) -> Finding | None:
        for offset in (0, 1):  # Many programs count their rows from 1.
            trace = record(BoardFocus(len(case), offset))
            if trace is None:
                break
            search = Search(trace, case, self._moves)
            if search.shows_start:
                return detect(search, answer)
        return None

    def traits(self, case: FrozenBoard) -> list[Message]:
        tile, game = self._space.puzzle.solve(case)
        traits = [
            *(Message("has-side", side=side) for side in range(len(case), 1, -1)),
            *(Message("needs-moves", count=count) for count in range(len(game.moves), 0, -1)),
            *(Message("reaches-tile", tile=tile >> halvings) for halvings in range(tile.bit_length())),
        ]
        return traits if game.moves else [*traits, Message("needs-no-move")]

    def twins(self, case: FrozenBoard) -> list[FrozenBoard]:
        return images(case)[1:]
