"""The checker finds wrong functions early, shrinks their failures, and names them only when it is sure."""

from functools import cache, partial
from itertools import islice

import pytest
import reference
import wrong_programs as wrong
from support import known_mistakes

import malpan
from malpan._check.cases import cases
from malpan._puzzles import describe

KNOWN = [("2048", *item) for item in wrong.TILES.items()] + [("yut", *item) for item in wrong.YUT.items()]


@cache
def default_cases(puzzle):
    return list(islice(cases(describe(puzzle), 0), 200))


def read(puzzle, report):
    (value,) = (malpan.parse_2048 if puzzle == "2048" else malpan.parse_yut)(report.input)
    return value


@pytest.mark.parametrize(
    ("puzzle", "name", "program"), KNOWN, ids=[f"{puzzle}-{name}" for puzzle, name, _ in KNOWN]
)
def test_a_known_mistake_is_found_early_and_named(puzzle, name, program):
    report = malpan.check(puzzle, program)
    assert (report.verdict, report.mistake) == ("wrong-answer", name)
    assert report.first_failure == report.runs <= 12
    value = read(puzzle, report)
    assert report.expected == (reference.max_tile if puzzle == "2048" else reference.max_score)(value)
    assert report.got == str(program(value)) != str(report.expected)
    assert puzzle == "yut" or len(value) <= 4
    assert name in ("counts-only-merges", "needs-all-moves") or "move " in report.explanation.split("\n\n")[1]


@pytest.mark.parametrize(("puzzle", "programs"), [("2048", wrong.TILES), ("yut", wrong.YUT)])
def test_every_known_mistake_has_a_wrong_program_here(puzzle, programs):
    assert set(known_mistakes(puzzle)) == set(programs)


@pytest.mark.parametrize(("puzzle", "seed"), [("2048", 1), ("2048", 2), ("12094", 0), ("yut", 1), ("yut", 2)])
def test_the_first_cases_expose_every_variant_of_every_known_mistake(puzzle, seed):
    described = describe(puzzle)
    hidden = [model for variants in known_mistakes(puzzle).values() for model in variants]
    for case in islice(cases(described, seed), 12):
        answer, predictions = described.answer(case), described.models.predict(case, hidden)
        hidden = [model for model, got in zip(hidden, predictions, strict=True) if got in (answer, None)]
    assert hidden == []


@pytest.mark.parametrize(
    ("puzzle", "count", "most_missed"), [("2048", 50, 8), ("yut", 50, 55), ("yut", 100, 30)]
)
def test_the_chosen_cases_expose_nearly_every_probe(puzzle, count, most_missed):
    """Some cannot be exposed at all: no best play of ten dice needs to go from 38 to the goal, say."""
    models, chosen = describe(puzzle).models, default_cases(puzzle)[:count]
    probes = [model for model in models.catalogue() if model.is_probe]
    missed = [probe for probe in probes if not any(models.expose(case, [probe]) for case in chosen)]
    assert len(missed) <= most_missed


def test_cases_are_legal_for_the_judge_and_never_repeat():
    boards, games = default_cases("2048"), default_cases("yut")
    assert len(set(boards)) == len(set(games)) == 200
    assert {1, 20} <= {len(board) for board in boards} <= set(range(1, 21))
    assert all(len(row) == len(board) for board in boards for row in board)
    assert all({0} < {0, *sum(board, ())} <= {0, *(2**power for power in range(1, 11))} for board in boards)
    assert all(len(dice) == 10 and set(dice) <= {1, 2, 3, 4, 5} for dice in games)


def test_a_wrong_number_in_the_track_is_pointed_to():
    report = malpan.check(
        "yut", partial(wrong.yut, points=lambda square: 21 if square == "19" else reference.points(square))
    )
    assert report.mistake is None
    assert "square 19 scores 21" in report.explanation


def test_a_wrong_arrow_in_the_track_is_pointed_to(monkeypatch):
    monkeypatch.setitem(reference.BLUE_WAYS, "20", ["22'", "24'", "30'", "35", "40"])
    report = malpan.check("yut", partial(wrong.yut, target=reference.target.__wrapped__))
    assert "the red one from 24' leads to 30'. It should lead to 25" in report.explanation


@pytest.mark.parametrize(
    ("puzzle", "program", "told"),
    [
        ("yut", partial(malpan.max_score, pieces=3), "One of the pieces is never moved"),
        ("yut", wrong.turns_when_passing, "when it only passes over"),
        ("2048", partial(wrong.tiles, allowed=lambda last, way, *_: way != "right"), "right is never played"),
        ("2048", wrong.reads_greatest_row, "max(max(board))"),
    ],
)
def test_a_common_slip_is_explained(puzzle, program, told):
    report = malpan.check(puzzle, program)
    assert report.mistake is None
    assert told in report.explanation


def test_a_slip_in_one_direction_is_not_taken_for_the_known_mistake():
    def slide(board, way):
        return wrong.move(board, way, wrong.merge_twice if way == "down" else reference.slide_row)

    report = malpan.check("2048", partial(wrong.tiles, slide=slide))
    assert report.mistake is None
    assert "Only the move down is wrong" in report.explanation


@pytest.mark.parametrize(
    ("puzzle", "program"),
    [
        ("2048", lambda board: 0),
        ("2048", lambda board: min(malpan.max_tile(board), 2048)),
        ("2048", partial(wrong.tiles, moves=4, slide=partial(wrong.move, rule=wrong.merge_twice))),
        ("2048", lambda board: malpan.max_tile(board, 5 if len(board) > 9 else 4)),
        ("yut", lambda dice: malpan.max_score(dice[:-1])),
    ],
)
def test_other_bugs_are_found_but_not_diagnosed(puzzle, program):
    report = malpan.check(puzzle, program)
    assert (report.verdict, report.mistake, report.explanation) == ("wrong-answer", None, None)


def test_a_bug_that_needs_the_largest_board_keeps_it():
    report = malpan.check("2048", lambda board: malpan.max_tile([row[:19] for row in board]))
    board = read("2048", report)
    assert len(board) == 20
    assert sum(cell > 0 for row in board for cell in row) <= 2
