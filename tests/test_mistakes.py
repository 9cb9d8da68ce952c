"""The checker finds wrong functions early, shrinks their failures, and names them only when it is sure."""

import runpy
from functools import cache, partial
from itertools import islice

import pytest
import reference
import wrong_programs as wrong
from support import ROOT, known_mistakes

import malpan
from malpan._cases import puzzle_named
from malpan._cases.space import space_of
from malpan._cases.stream import case_stream, ready_file

KNOWN = [("2048", *item) for item in wrong.TILES.items()] + [("yut", *item) for item in wrong.YUT.items()]

FITTED = ("known-mistake", "changed-rule")
SLIDES = ("merge", "gap", "unequal", "writes", "slides")
UNRESTORED = ("board-not-restored", "one-backup-for-all-depths")
SEEN = {
    "2048": lambda name: (
        {"wrong-move", "missed-play"}
        if name.startswith(SLIDES)
        else {"not-restored", "wrong-move", "missed-play"}
        if name in UNRESTORED
        else {"wrong-move"}
        if name == "one-move-too-many"
        else {"missed-play", "missed-answer"}
    ),
    "yut": lambda name: set(),
}
"""What watching may say of each. The dice yut programs here pass no score down."""


@cache
def default_cases(puzzle):
    return list(islice(case_stream(space_of(puzzle_named(puzzle)), 0), 200))


def read(puzzle, report):
    (value,) = (malpan.parse_2048 if puzzle == "2048" else malpan.parse_yut)(report.input)
    return value


@pytest.mark.parametrize(
    ("puzzle", "name", "program"),
    [
        pytest.param(*known, id="-".join(known[:2]), marks=[pytest.mark.thorough] * bool(index % 5))
        for index, known in enumerate(KNOWN)
    ],
)
def test_a_known_mistake_is_found_early_and_named(puzzle, name, program):
    report = malpan.check(puzzle, program)
    assert (report.verdict, report.mistake) == ("wrong-answer", name)
    assert report.first_failure == report.runs <= 16
    value = read(puzzle, report)
    assert report.expected == (reference.max_tile if puzzle == "2048" else reference.max_score)(value)
    assert report.got == str(program(value)) != str(report.expected)
    assert puzzle == "yut" or len(value) <= 4
    assert {finding["kind"] for finding in report.findings} <= {"known-mistake", *SEEN[puzzle](name)}
    assert "may not account" not in report.explanation


@pytest.mark.parametrize(("puzzle", "programs"), [("2048", wrong.TILES), ("yut", wrong.YUT)])
def test_every_known_mistake_has_a_wrong_program_here(puzzle, programs):
    assert set(known_mistakes(puzzle)) == set(programs)


@pytest.mark.parametrize(("puzzle", "seed"), [("2048", 0), ("12094", 0), ("yut", 0), ("yut", 1)])
def test_the_first_cases_expose_every_variant_of_every_known_mistake(puzzle, seed):
    space = space_of(puzzle_named(puzzle))
    hidden = [model for variants in known_mistakes(puzzle).values() for model in variants]
    for case in islice(case_stream(space, seed), 16):
        answer, predictions = (
            space.puzzle.answer(case),
            space.models.predict(case, [[model] for model in hidden]),
        )
        hidden = [model for model, got in zip(hidden, predictions, strict=True) if got in (answer, None)]
    assert hidden == []


@pytest.mark.parametrize(
    ("puzzle", "count", "most_missed"), [("2048", 50, 8), ("yut", 50, 55), ("yut", 100, 30)]
)
def test_the_chosen_cases_expose_nearly_every_probe(puzzle, count, most_missed):
    """Some cannot be exposed at all: no best play of ten dice needs to go from 38 to the goal, say."""
    models, chosen = space_of(puzzle_named(puzzle)).models, default_cases(puzzle)[:count]
    probes = [model for model in models.catalogue() if model.is_probe]
    missed = [probe for probe in probes if not any(models.expose(case, [probe]) for case in chosen)]
    assert len(missed) <= most_missed


def test_cases_are_legal_for_the_judge_and_never_repeat():
    boards, games = default_cases("2048"), default_cases("yut")
    assert len(set(boards)) == len(set(games)) == 200
    assert {((1024,) * side,) * side for side in (2, 16, 20)} <= set(boards[:50])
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
    assert "the ordinary one from 24' leads to 30'. It should lead to 25" in report.explanation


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
    ("puzzle", "program", "told"),
    [
        (
            "2048",
            partial(wrong.tiles, moves=4, slide=partial(wrong.move, rule=wrong.merge_twice)),
            ["merges-twice", "one-move-too-few"],
        ),
        (
            "yut",
            partial(wrong.YUT["thirties-block"], habit="finished-passes"),
            ["thirties-block", "This is rare"],
        ),
        (
            "yut",
            partial(
                wrong.YUT["misses-shortcut"],
                habit="shares",
                points=lambda square: reference.points(square) + (square == "25"),
            ),
            ["misses-shortcut", "nothing-blocks", "25 scores 26"],
        ),
    ],
)
def test_several_changes_are_told_at_once(puzzle, program, told):
    report = malpan.check(puzzle, program)
    fitted = [finding["text"] for finding in report.findings if finding["kind"] in FITTED]
    assert len(fitted) == len(told)
    assert all(any(words in text for text in fitted) for words in told)


def test_a_rare_mistake_is_not_named_where_other_answers_contradict_it():
    def solve(dice):
        return wrong.YUT["finished-piece-passes"](dice) + (dice[:3] == [2, 5, 5] or dice[-2:] == [3, 2])

    report = malpan.check("yut", solve)
    assert (report.verdict, report.mistake) == ("wrong-answer", None)


def test_rivals_that_cannot_be_told_apart_say_what_they_share():
    """With three dice, many wrong arrows give the same answers as this one wrong move."""
    puzzle = puzzle_named("yut", dice_count=3)
    program = partial(
        wrong.yut, target=lambda square, die: reference.target(square, die + ((square, die) == ("10", 4)))
    )
    report = malpan.check("yut", program, dice_count=3)
    assert len(space_of(puzzle).models.fit([(5, 4, 1)], [program([5, 4, 1])], 0)[0]) > 1
    assert "wrong: the" not in report.explanation


@pytest.mark.parametrize(
    ("puzzle", "program", "clue"),
    [
        ("2048", lambda board: 0, "Every answer was 0"),
        ("2048", lambda board: min(malpan.max_tile(board), 2048), "too low"),
        ("yut", lambda dice: malpan.max_score(dice) + len(set(dice)), "too high"),
        ("yut", lambda dice: "none", "Is it for another problem?"),
    ],
)
def test_other_bugs_get_clues_and_no_cause(puzzle, program, clue):
    report = malpan.check(puzzle, program)
    assert (report.mistake, {finding["kind"] for finding in report.findings}) == (None, {"clue"})
    assert clue in report.explanation


def test_the_ready_cases_are_those_that_the_seed_breeds():
    tool = runpy.run_path(ROOT / "tools/choose_cases.py")
    for puzzle in tool["PUZZLES"]:
        assert ready_file(puzzle).read_text() == tool["first_cases"](puzzle), "run tools/choose_cases.py"


EDGES = [lambda y, x: y == 0, lambda y, x: y == 19, lambda y, x: x == 0, lambda y, x: x == 19]
CORNERS = [lambda *place, corner=corner: place == corner for corner in [(0, 0), (0, 19), (19, 0), (19, 19)]]


@pytest.mark.parametrize("is_there", EDGES + CORNERS)
def test_the_default_test_set_needs_each_edge_and_corner_of_the_largest_board(is_there):
    def without(board):
        return [[0 if is_there(y, x) else cell for x, cell in enumerate(row)] for y, row in enumerate(board)]

    def answer(board, slide, read, left=5):
        layer, best = [board], 0
        for _ in range(left):
            layer = {wrong.frozen(slide(parent, way)) for parent in layer for way in reference.DIRECTIONS}
            best = max(best, *(reference.largest(read(child)) for child in layer))
        return best

    def stays_there(ways):
        """What stands there is not moved in these directions."""

        def slide(board, direction):
            if direction not in ways:
                return malpan.slide(board, direction)
            moved = malpan.slide(without(board), direction)
            return [
                [board[y][x] or cell if is_there(y, x) else cell for x, cell in enumerate(row)]
                for y, row in enumerate(moved)
            ]

        return slide

    large = {board: malpan.max_tile(board) for board in default_cases("2048")[:50] if len(board) == 20}
    assert any(malpan.max_tile(without(board)) != right for board, right in large.items())
    stuck = [board for board, right in large.items() if right == reference.largest(board)]
    assert any(answer(board, malpan.slide, without) != large[board] for board in stuck)
    for ways in [[way] for way in reference.DIRECTIONS] if is_there in EDGES else [reference.DIRECTIONS]:
        assert any(answer(board, stays_there(ways), list) != right for board, right in large.items()), ways


@pytest.mark.parametrize("puzzle", ["2048", "yut"])
def test_the_slowest_case_comes_early(puzzle):
    assert space_of(puzzle_named(puzzle)).slowest() in default_cases(puzzle)[:20]


def test_a_model_shows_what_it_makes_of_the_move_that_matters():
    (twice, _), (shares,) = known_mistakes("2048")["merges-twice"], known_mistakes("yut")["nothing-blocks"]
    board = (2, 2, 4), (0, 0, 0), (0, 0, 0)
    assert space_of(puzzle_named("2048", max_moves=1)).models.divergence(board, [twice]) == (
        ["left"],
        ((8, 0, 0), *board[1:]),
    )
    line, (square, points) = space_of(puzzle_named("yut", dice_count=10)).models.divergence(
        dice := (5,) * 4 + (1,) * 6, [shares]
    )
    with pytest.raises(malpan.InputError, match=f"would end on {square},"):
        malpan.play_yut(dice, line)
    assert points == reference.points(square)


def test_a_bug_that_needs_the_largest_board_keeps_it():
    report = malpan.check("2048", lambda board: malpan.max_tile([row[:19] for row in board]))
    board = read("2048", report)
    assert len(board) == 20
    assert sum(cell > 0 for row in board for cell in row) <= 2


LATE_QUEUE = """import malpan
(start,) = malpan.parse_2048(open(0).read())
queue, best = [(start, 0)], 0
for board, moves in queue:
    best = max(best, max(map(max, board)))
    if moves > 5:
        break
    queue += [(malpan.slide(board, way), moves + 1) for way in WAYS]
print(best)
"""


@pytest.mark.parametrize("ways", [("left", "up", "right", "down"), ("down", "up", "right", "left")])
def test_a_queue_that_reads_one_board_of_the_sixth_move_is_caught(tmp_path, ways):
    (path := tmp_path / "my.py").write_text(LATE_QUEUE.replace("WAYS", str(ways)))
    assert malpan.check("2048", path, runs=14, keep_going=True).verdict == "wrong-answer"


def test_a_usual_check_needs_a_second_piece_to_land_exactly_on_the_goal():
    models = space_of(puzzle_named("yut")).models
    blocking = [one for one in models.catalogue() if [claim.key for claim in one.claims] == ["goal-blocks"]]
    exposed = {change for dice in default_cases("yut") for change in models.expose(dice, blocking)}
    assert exposed == set(blocking)
