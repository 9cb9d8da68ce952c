"""A search of dice yut is taken apart however it chooses its piece."""

import textwrap
from random import Random

import pytest
from support import DATA, LISTED_FIRST, ROOT, check_text, evaluator_of, having, needs

import malpan
from malpan._puzzles.yut.plays import Planner
from malpan._puzzles.yut.steering import find_steering

LONE_PARTS = ["track", "points", "finishing"]
SEARCH_PARTS = ["restoring", "search", "answer"]


def check_changed(folder, name, right, wrong):
    """The report, and the line that was changed."""
    text = (DATA / "searches" / name).read_text()
    return check_text(folder, name, text, right, wrong), text[: text.index(right)].count("\n") + 1


def is_placed_at(finding, line):
    return finding["lines"][0] <= line <= finding["lines"][1]


@pytest.mark.parametrize(
    ("suffix", "right", "wrong", "part"),
    [
        ("py", "24, 28, 27", "24, 29, 27", "points"),
        pytest.param("cpp", "to == 32 || (", "to >= 31 || (", "blocking", marks=needs("g++")),
        pytest.param("java", "to != 32 && to ==", "to < 29 && to ==", "blocking", marks=needs("javac")),
        pytest.param("js", "15: 26", "15: 27", "track", marks=needs("node")),
    ],
)
def test_a_choice_that_is_written_out_is_steered(tmp_path, suffix, right, wrong, part):
    report, line = check_changed(tmp_path, f"yut_written_out.{suffix}", right, wrong)
    assert (having(report, "failed"), having(report, "untested")) == ([part], [])
    assert is_placed_at(report.findings[0], line)


@pytest.mark.parametrize(
    ("right", "wrong", "part"),
    [
        ("if c != 32 and ", "if ", "finishing"),
        ("if d != 32 and ", "if ", "finishing"),
        ("(a, b, d))", "(a, b))", "blocking"),
    ],
)
def test_a_slip_in_one_copy_of_a_choice_is_placed_in_that_copy(tmp_path, right, wrong, part):
    report, line = check_changed(tmp_path, "yut_written_out.py", right, wrong)
    assert having(report, "failed") == [part]
    assert report.findings[0]["lines"] == [line - 1, line + 1]


@pytest.mark.parametrize(
    ("name", "right", "wrong", "part"),
    [
        ("yut_while.py", "24, 28, 27", "24, 29, 27", "points"),
        ("yut_while.py", "15: 26", "15: 27", "track"),
        ("yut_while.py", "30, 35, 0]", "30, 35, 40]", "finishing"),
        ("yut_while.py", "at[other] == to", "POINTS[at[other]] == POINTS[to]", "blocking"),
        ("yut_while.py", "to != 32 and at", "to < 29 and at", "blocking"),
        ("yut_opening_apart.py", "to != 32 and to in", "to < 29 and to in", "blocking"),
    ],
)
def test_a_search_that_cannot_be_steered_is_cut_to_one_piece_and_two(tmp_path, name, right, wrong, part):
    report, line = check_changed(tmp_path, name, right, wrong)
    assert having(report, "failed") == [part]
    assert having(report, "untested")[-3:] == SEARCH_PARTS
    assert is_placed_at(report.findings[0], line)


@pytest.mark.parametrize("loop", ["0\n    while following <= 3", "1\n    while following <= 4"])
def test_the_rounds_of_a_while_loop_are_counted_from_its_start(tmp_path, loop):
    text = (DATA / "searches/yut_while.py").read_text().replace("0\n    while following < 4", loop)
    text = text.replace("= following, following", f"= following - {loop[0]}, following")
    assert having(check_text(tmp_path, "yut.py", text, "to != 32 and at", "to < 29 and at"), "failed") == [
        "blocking"
    ]


def written_out(copy):
    """A program with this code for each piece."""
    text = (DATA / "searches/yut_written_out.py").read_text()
    head = """at = [0] * 4
def search(turn, score):
    global best
    if turn == 10:
        best = max(best, score)
        return
"""
    copies = (
        textwrap.indent(textwrap.dedent(copy), "    ").replace("PIECE", str(piece)) for piece in range(4)
    )
    return "".join([text[: text.index("def search")], head, *copies, "search(0, 0)\nprint(best)\n"])


def test_a_copy_that_does_not_put_its_piece_back_is_a_fault_of_restoring(tmp_path):
    text = written_out("""\
        old = at[PIECE]
        at[PIECE] = BLUE.get(old, RED[old])
        for _ in range(dice[turn] - 1):
            at[PIECE] = RED[at[PIECE]]
        if old != 32 and (at[PIECE] == 32 or at.count(at[PIECE]) == 1):
            search(turn + 1, score + POINTS[at[PIECE]])
        at[PIECE] = old
    """)
    report = check_text(tmp_path, "yut.py", text, "    at[1] = old\n", "")
    assert having(report, "failed") == ["restoring"]
    assert is_placed_at(report.findings[0], text.splitlines().index("    at[1] = old") + 1)


def test_a_search_whose_tests_fail_for_no_known_cause_has_not_held(tmp_path):
    text = written_out("""\
        if at[PIECE] == 32:
            return
        old, to = at[PIECE], walk(at[PIECE], dice[turn])
        if is_free(to, at):
            at[PIECE] = to
            search(turn + 1, score + POINTS[to])
            at[PIECE] = old
    """)
    report = check_text(tmp_path, "yut.py", text, "24, 28, 27", "24, 29, 27")
    assert (having(report, "failed"), having(report, "untested")) == (["points"], ["restoring", "answer"])


@needs("node")
def test_javascript_is_taken_apart_with_remarks_for_semicolons_and_a_product_of_its_own(tmp_path):
    text = (DATA / "searches/yut_written_out.js").read_text()
    text = text.replace(", turn));", ", turn)) // next").replace("= RED[to];", "= RED[to] // on")
    text += "const product = () => [];\nfor (const plan of product([0, 1, 2, 3], 10)) console.log(plan);\n"
    report = check_text(tmp_path, "yut.js", text, "15: 26", "15: 27")
    assert (having(report, "failed"), report.findings[-1]["kind"]) == (["track"], "repair")


def test_two_pieces_show_that_one_at_home_takes_a_die(tmp_path):
    right = "== 32:\n            return 0"
    report, _ = check_changed(tmp_path, "yut_opening_apart.py", right, right.replace("return 0", "continue"))
    assert (report.mistake, having(report, "failed")) == ("finished-piece-passes", ["finishing"])
    assert "with only two pieces" in report.findings[0]["text"]
    assert report.findings[-1]["kind"] == "repair"


def test_wrong_answers_that_blocking_cannot_cause_leave_it_untested(tmp_path):
    report, _ = check_changed(tmp_path, "yut_while.py", "best = max(best, score)", "best = score")
    assert (having(report, "held"), having(report, "failed")) == (LONE_PARTS, [])


def test_an_edit_that_only_dodges_the_games_of_two_pieces_is_not_shown(tmp_path):
    report, _ = check_changed(tmp_path, "yut_while.py", "to != 32 and at", "at")
    assert report.mistake == "goal-blocks"
    assert "part-mended" not in [finding["kind"] for finding in report.findings]


def test_a_cut_that_leaves_a_choice_accuses_no_lone_piece(tmp_path):
    """The last die has a choice of its own, which has no bound."""
    search = """def best(plan):
    if len(plan) == len(dice) - 1:
        return max(score([*plan, piece]) for piece in (0, 1, 2, 3))
    found, piece = 0, 0
    while piece < 4:
        if piece <= max(plan, default=-1) + 1:
            found = max(found, best([*plan, piece]))
        piece += 1
    return found
print(best([]))
"""
    text = LISTED_FIRST[: LISTED_FIRST.index("def best")] + search
    report = check_text(tmp_path, "yut.py", text, "to != 32 and to in at", "False")
    assert (report.mistake, report.parts) == ("nothing-blocks", [])


@needs("node")
def test_a_program_without_a_depth_bound_is_given_fewer_dice():
    report = malpan.check(
        "yut", ROOT / "corpus/wrong/yut_passed_squares_score_and_squares_known_by_points.js"
    )
    assert having(report, "failed") == ["points"]
    assert "gain = graph[node].point" in report.findings[1]["text"]


def test_a_program_that_notes_every_score_says_nothing_but_zero(tmp_path):
    """A score of nine moves is no sign that a play was dropped, or a blocked play that has it would pass."""
    text = (DATA / "searches/yut_written_out.py").read_text()
    (path := tmp_path / "my.py").write_text(
        text.replace("global best", "global best; best = max(best, score)")
    )
    with evaluator_of(path, depth=10) as evaluator:
        assert find_steering(evaluator, Planner(10, 4, Random(0)), ()).nothing == ("answered", "0")


def test_a_condition_that_steers_a_piece_is_not_taken_for_the_test_for_a_taken_square(tmp_path):
    """With line 5 forced, a piece that stands on the inner 30 is moved away, and no longer blocks."""
    text = """dice, RING = list(map(int, input().split())), [*range(0, 41, 2)]
TURNS = {5: [13, 16, 19], 10: [22, 24], 15: [28, 27, 26]}
ROUTES = {step: RING[: step + 1] + TURNS[step] + [25, 30, 35, 40] for step in TURNS}
def turned(route, step):
    if route is RING:
        return ROUTES.get(step, route), step
    return route, step
def search(turn, pieces):
    best, pieces = 0, [turned(*piece) for piece in pieces]
    for piece, (route, step) in enumerate(pieces if turn < 10 else ()):
        if step >= len(route) or (step == 0 and pieces.index((route, step)) < piece):
            continue
        step += dice[turn]
        points = route[step] if step < len(route) else 0
        if points == 30 and points in [way[at] for way, at in pieces if at < len(way)]:
            continue
        best = max(best, points + search(turn + 1, [*pieces[:piece], (route, step), *pieces[piece + 1 :]]))
    return best
print(search(0, [(RING, 0)] * 4))
"""
    (path := tmp_path / "my.py").write_text(text)
    findings = [one for one in malpan.check("yut", path).findings if "two squares worth 30" in one["text"]]
    assert [(one["lines"], one["also"]) for one in findings] == [([15, 15], [])]
