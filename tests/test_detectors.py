"""Each detector on a small stored trace, and on the trace of a right program."""

from array import array
from itertools import chain

import pytest
import reference
from support import DATA, grid

from malpan._explain.moves import referee
from malpan._explain.moves.bench import Paper, Score
from malpan._explain.tiles import detectors as tiles
from malpan._explain.tiles.missing import doubted_directions
from malpan._explain.tiles.search import Search
from malpan._explain.yut import detectors as yut
from malpan._instrument.harness import Observation
from malpan._instrument.trace import Record, Site, Trace
from malpan._values.place import Lines


def trace(records):
    numbers = (number for site, depth, held in records for number in (site, depth, len(held), *held))
    return Trace([Site(Lines(1, 1))], array("i", numbers).tobytes())


def search(name):
    """A line of the file is a call of the recursive function: its depth, and its board."""
    calls = [line.split(":") for line in (DATA / f"traces/{name}.txt").read_text().splitlines()]
    boards = [tuple(map(tuple, grid(board))) for _, board in calls]
    records = [
        Record(0, int(depth), (1, *sum(board, ()))) for (depth, _), board in zip(calls, boards, strict=True)
    ]
    return Search(trace(records), boards[0], moves=2)


def boards_of(finding):
    return [panel.board for panel in finding.paragraphs[0].figure.panels]


def test_an_illegal_board_is_shown_as_one_line_in_its_own_direction():
    finding = tiles.illegal_board(search("wrong-left"), lambda *_: True)
    assert (finding.kind, finding.paragraphs[0].prose.facts) == ("wrong-move", {"direction": "left"})
    before, made, right = boards_of(finding)
    assert (len(before), made[0][0]) == (1, 4 * right[0][0])
    assert tiles.illegal_board(search("right"), lambda *_: True) is None


def test_a_move_that_is_not_made_again_by_itself_is_not_named():
    finding = tiles.illegal_board(search("wrong-left"), lambda *_: False)
    assert (finding.paragraphs[0].prose.key, len(boards_of(finding))) == ("saw-illegal-board", 2)


def test_a_direction_that_was_seen_to_be_right_is_not_blamed():
    def score(board):
        held = (reference.slide(board, way) for way in ("up", "down", "left"))
        records = [Record(0, 1, (1, *chain(*after))) for after in held]
        return Score(Observation("answered", "0", trace(records)), referee.Tally(), 0)

    boards = [((0, tile, 0), (0, 0, 0), (2, 0, 0)) for tile in (4, 8, 16, 32)]
    paper = Paper([referee.Test(board, referee.Size(1)) for board in boards], list(map(score, boards)))
    assert doubted_directions(paper) == ["right"]
    finding = tiles.illegal_board(search("wrong-left"), lambda *_: True, ["right"])
    assert finding is None or finding.paragraphs[0].prose.facts == {"direction": "right"}


def test_a_board_that_is_not_restored():
    assert tiles.board_not_restored(search("not-restored")).kind == "not-restored"
    assert tiles.board_not_restored(search("right")) is None
    assert tiles.board_not_restored(search("wrong-left")) is None


def test_a_move_too_many_is_blamed_only_if_its_tile_was_printed():
    assert max(boards_of(tiles.move_too_many(search("three-moves"), 16))[1][0]) == 16
    assert tiles.move_too_many(search("three-moves"), 8) is None


def test_an_answer_that_is_not_read():
    assert tiles.answer_not_read(search("right"), 16).paragraphs[0].prose.facts == {"tile": 32, "answer": 16}
    assert tiles.answer_not_read(search("wrong-left"), 16) is None


def test_a_move_that_is_never_tried():
    only_up = search("three-moves")
    only_up.moves = 3
    assert tiles.move_never_tried(only_up, 8) is None
    del only_up.first_seen[only_up.position(only_up.best_boards[-1])]
    assert tiles.move_never_tried(only_up, 8).paragraphs[0].prose.facts["number"] == 3


# With the dice 5 5 3, the second piece may not join the first on 10.
RIGHT_STEPS = {(0, 10), (10, 30), (40, 6)}


def watched(answer, steps, is_borne_out=True):
    return yut.Watched((5, 5, 3), 2, answer, frozenset(steps), 4, (5, 5, 3, 1), lambda *_: is_borne_out)


@pytest.mark.parametrize("detector", yut.DETECTORS)
def test_right_steps_and_the_right_answer_show_nothing(detector):
    assert detector(watched(46, RIGHT_STEPS | {(10, 10)})) is None


def test_a_blocked_move_that_leads_to_the_answer():
    finding = yut.illegal_score(watched(60, RIGHT_STEPS | {(10, 10), (20, 40)}))
    assert (finding.paragraphs[0].figure.number, finding.paragraphs[0].figure.is_refused) == (2, True)


def test_a_step_of_the_best_play_that_is_never_taken():
    assert yut.move_never_tried(watched(40, RIGHT_STEPS - {(40, 6)})).paragraphs[0].figure.number == 3


def test_a_position_that_a_shorter_game_does_not_bear_out_is_not_named():
    too_high = watched(60, RIGHT_STEPS | {(10, 10), (20, 40)}, is_borne_out=False)
    assert yut.illegal_score(too_high) is None
    assert "add 10 to a score of 10" in str(yut.stray_step(too_high).paragraphs[0].prose)
    assert yut.move_never_tried(watched(40, RIGHT_STEPS - {(40, 6)}, is_borne_out=False)) is None


def test_a_best_score_that_is_not_noted():
    assert yut.answer_not_read(watched(40, RIGHT_STEPS)).kind == "missed-answer"
    assert yut.answer_not_read(watched(40, RIGHT_STEPS - {(40, 6)})) is None


def test_a_board_whose_tiles_kept_their_columns_is_no_move_along_the_rows():
    before = ((8, 2, 8, 2), (2, 8, 4, 8), (2, 8, 4, 8), (2, 8, 8, 2))
    made = ((8, 2, 8, 2), (2, 8, 4, 8), (4, 16, 4, 8), (0, 0, 8, 2))
    deeper = reference.slide(made, "left")
    records = [Record(0, depth, (1, *chain(*own))) for depth, own in enumerate([before, made, deeper], 1)]
    seen = Search(trace(records), before, moves=2)
    assert tiles.illegal_board(seen, lambda *_: True, ["right"]) is None
    finding = tiles.illegal_board(seen, lambda *_: True, ["right", "up"])
    assert finding.paragraphs[0].prose.facts == {"direction": "up"}
