"""What explaining knows of each puzzle: its parts, their tests, and the edits that only it needs.

The rest of the checker sees only the `examiner`. `tiles` watches the boards of a search that is cut short,
and `yut` steers a search along single plays.
"""

from typing import Any

from .._cases.space import BoardSpace, CaseSpace
from .examiner import Examiner
from .tiles.examiner import TilesExaminer
from .yut.examiner import YutExaminer


def examiner_for(space: CaseSpace[Any]) -> type[Examiner[Any]]:
    return TilesExaminer if isinstance(space, BoardSpace) else YutExaminer
