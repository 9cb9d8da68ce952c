"""Tests each direction of a 2048 program on single moves, and words what is wrong with it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

from ..._cases.space import CaseSpace
from ..._instrument.job import Observation
from ..._messages import Message
from ..._native import Change
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.types import FrozenBoard
from ..examiner import Test, like_mistake, sentences
from .boards import DIRECTIONS, children, lively_board, position_of, slid, tile_count, transposed
from .branches import Branch, Sighting, fit_branches
from .examples import LARGEST_THINNED, Example, Slide, smallest_example
from .monitor import Monitor

_FITTED = 16
"""Boards that tell the branches. A wrong move differs from its neighbours on most of them."""
_LONGEST_LISTED = 4
"""Every line of up to so many cells is tried. Two pairs need four."""
_CENTRE, _CORNER = ((0, 0, 0), (0, 2, 0), (0, 0, 0)), ((2, 0, 0), (0, 0, 0), (0, 0, 0))
_LARGE_SIDES = (5, 5, 5, 6, 7, 12, 20)
"""Three pairs need a line of six, and an array that is too small shows only at the judge's 20."""


class Judged(NamedTuple):
    """How one branch did."""

    branch: Branch
    wrong: list[Sighting]
    right: list[Sighting]
    strayed: list[tuple[Branch, Sighting]]
    """Where it slid rightly, but from the result of this other branch."""

    def obscurity(self) -> tuple[bool, bool, bool, float]:
        """Ranks the branches for an example.

        It is least for the branch that goes wrong on a small board, and as the program has written it.
        """
        is_large = all(len(one.board) > LARGEST_THINNED for one in self.wrong)
        return is_large, bool(self.branch.origin), bool(self.branch.image), -self.branch.likeness

    def moves(self, sightings: Sequence[Sighting]) -> list[Slide]:
        branch = self.branch
        return [Slide(branch.before(one), branch.direction, branch.made(one)) for one in sightings]

    def tests(self, monitor: Monitor, sightings: Sequence[Sighting]) -> list[Test]:
        accepts = partial(_slides_rightly, monitor, self.branch)
        return [
            Test(monitor.job(board), partial(accepts, board), self.branch.direction) for board, _ in sightings
        ]


def _slides_rightly(monitor: Monitor, branch: Branch, board: FrozenBoard, observation: Observation) -> bool:
    sighting = monitor.sighting(board, observation)
    return (
        sighting is not None
        and branch.made(sighting) == branch.due(sighting)
        and any(map(any, branch.made(sighting)))
    )


def test_boards(seed: int) -> list[FrozenBoard]:
    """The boards on which single moves are tested.

    Lively ones first, then some that hold every short line as a row and as a column, then large ones.
    """
    random = Random(seed)
    lively = [lively_board(4 - number % 2, random) for number in range(_FITTED)]
    listed = [board for side in range(2, _LONGEST_LISTED + 1) for board in _every_line(side, random)]
    return [
        *lively,
        *listed,
        *map(transposed, listed),
        *(lively_board(side, random) for side in _LARGE_SIDES),
    ]


def _every_line(side: int, random: Random) -> Iterator[FrozenBoard]:
    lines = [line for line in product((0, 2, 4), repeat=side) if any(line)]
    random.shuffle(lines)
    for start in range(0, len(lines), side):
        yield tuple((lines + lines)[start : start + side])


def judge_branches(monitor: Monitor, boards: Sequence[FrozenBoard]) -> list[Judged]:
    """Judges each branch, from the board that it really starts from.

    There are none if most boards hide some.
    """
    sightings, fitted = monitor.sightings(boards), monitor.sightings(boards[:_FITTED])
    if 2 * len(fitted) <= _FITTED:
        return []
    branches = fit_branches(fitted)
    # A wrong move may only look like one from another board.
    if any(branch.origin and branch.likeness < 1 for branch in branches) and not _moves_twice(monitor):
        branches = fit_branches(fitted, may_follow=False)
    judged = [Judged(branch, [], [], []) for branch in branches]
    for (branch, wrong, right, _), sighting in product(judged, sightings):
        made, due = branch.made(sighting), branch.due(sighting)
        # Where a program prunes, another branch may have taken this one's place.
        may_be_other = len(sightings) < len(boards) and made in children(sighting.board)
        if made == due:
            right.append(sighting)
        elif due is not None and not may_be_other:
            wrong.append(sighting)
    return [_with_origins(one, judged[:number]) for number, one in enumerate(judged)]


def _moves_twice(monitor: Monitor) -> bool:
    """Whether a tile from the centre gets into a corner, which no one move does, right or wrong."""
    (observation,) = monitor.run([_CENTRE])
    return position_of(_CORNER) in map(position_of, monitor.seen(_CENTRE, observation))


def _with_origins(judged: Judged, earlier: Sequence[Judged]) -> Judged:
    """Finds the earlier move from whose result each wrong board was made.

    A program may put its board back only now and then. Every wrong board then has another origin.
    """
    branch = judged.branch
    if branch.origin:
        return judged._replace(strayed=[(branch.origin, one) for one in judged.right + judged.wrong])
    strayed = []
    for sighting in judged.wrong:
        ways = (other.branch for other in earlier)
        made = branch.made(sighting)
        origin = next(
            (way for way in ways if slid(slid(sighting.board, way.direction), branch.direction) == made), None
        )
        if origin is None:
            return judged
        strayed.append((origin, sighting))
    return judged._replace(wrong=[], strayed=strayed)


def example_of(monitor: Monitor, judged: Judged) -> Example:
    return smallest_example(judged.moves(judged.wrong), partial(_made_alone, monitor, judged.branch))


def wrong_moves(
    space: CaseSpace[FrozenBoard], failed: Sequence[Judged], example: Sequence[Paragraph]
) -> Finding:
    """What is wrong with these branches, as far as the known slips can say."""
    directions = [
        direction for direction in DIRECTIONS if any(one.branch.direction == direction for one in failed)
    ]
    slips = [_slips(space, one) for one in failed]
    everywhere = [change for change in slips[0] if all(change in others for others in slips)]
    is_all = len(directions) == len(DIRECTIONS)
    name = next((change.name for change in everywhere if is_all), None)
    keys = [dict.fromkeys(map(_sentence_key, changes)) for changes in slips]
    key = name or next((key for key in keys[0] if all(key in others for others in keys)), None)
    if is_all:
        which = Message("all-moves-wrong")
    else:
        names = tuple(Message(direction) for direction in directions)
        which = Message("move-wrong" if len(names) == 1 else "moves-wrong", directions=names)
    said = sentences(which, like_mistake(name), Message(key) if key else None)
    return Finding("known-mistake" if name else "wrong-move", (Paragraph(said), *example), mistake=name)


def _made_alone(monitor: Monitor, branch: Branch, board: FrozenBoard) -> FrozenBoard | None:
    """What a branch makes of this board, if it starts from that."""
    sightings = monitor.sightings([board]) if tile_count(board) else []
    return next((branch.made(one) for one in sightings if branch.before(one) == board), None)


def _slips(space: CaseSpace[FrozenBoard], judged: Judged) -> list[Change]:
    """The changes that give every board that this branch made."""
    changes = [change for change in space.models.catalogue() if change.claims and _sentence_key(change)]
    for before, direction, made in judged.moves([*judged.wrong, *judged.right]):
        boards = space.models.slide(before, direction, changes) if changes else []
        changes = [change for change, board in zip(changes, boards, strict=True) if board == made]
    return changes


def _sentence_key(change: Change) -> str:
    """That of the sentence which tells its slip, whatever the direction."""
    claim = change.claims[0]
    return str(claim.facts.get("slip", "" if claim.facts else claim.key))
