"""A search of dice yut is taken apart however it chooses its piece."""

import pytest
from support import DATA, LISTED_FIRST, ROOT, check_text, having, needs

import malpan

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
    [("if c != 32 and ", "if ", "finishing"), ("(a, b, d))", "(a, b))", "blocking")],
)
def test_a_slip_in_one_copy_of_a_choice_is_placed_in_that_copy(tmp_path, right, wrong, part):
    report, line = check_changed(tmp_path, "yut_written_out.py", right, wrong)
    assert having(report, "failed") == [part]
    assert report.findings[0]["lines"] == [line, line + 1]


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
