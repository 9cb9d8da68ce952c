"""The small helps for a learner, a teacher and a setter."""

import pickle

import pytest
from support import DOUBLES, check_source, needs, run_malpan

import malpan


@pytest.mark.parametrize(("name", "usual"), [("2048-game", "2048"), ("woodstick-fraud", "yut")])
def test_codetrees_names_are_accepted(name, usual):
    assert malpan.cases(name, 2) == malpan.cases(usual, 2)


def test_every_debugging_print_is_quoted(tmp_path):
    source = f"from pprint import pprint\nprint('start')\npprint([1])\n{DOUBLES}"
    shown = str(check_source(tmp_path, source))
    assert "2 | print('start')" in shown
    assert "3 | pprint([1])" in shown
    assert "4 | " not in shown


@needs("g++")
@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("int main() { std::vector<int> dice; }\n", "#include <vector>"),
        ("#include <map>\nusing namespace std;\nint map[9];\nint main() { return map[0]; }\n", "map"),
    ],
)
def test_a_common_compile_error_gets_help_above_the_compilers_text(tmp_path, source, told):
    report = check_source(tmp_path, source, "my.cpp")
    assert told in report.warnings[0]
    assert str(report).index(report.warnings[0][:30]) < str(report).index("error: ")


def test_a_program_for_another_problem_is_told_what_is_expected(tmp_path):
    report = check_source(tmp_path, "a, b = map(int, input().split())\nprint(a + b)\n", dice_count=10)
    assert "Is it for another problem?" in report.explanation


def test_a_students_page_has_the_whole_source_and_no_flag(tmp_path):
    page = check_source(tmp_path, "# far from the fault\n\n\n\nprint(77)\n").to_html()
    assert "# far from the fault" in page
    assert "--show" not in page


def test_choices_draw_themselves_and_are_stored_as_a_dict():
    board = [[2, 0], [0, 2]]
    choices = malpan.max_tile_by_move(board, 2, after=["left"])
    assert choices == {"up": 4, "down": 4, "right": 2}
    assert "data:image/svg+xml" in choices._repr_html_()
    assert "data:image/svg+xml" in malpan.max_score_by_move([5, 1, 2], after=[0])._repr_html_()
    assert type(pickle.loads(pickle.dumps(choices))) is dict


def test_a_game_needs_no_moves():
    assert malpan.play_2048([[2, 2]]).boards == [[[2, 2]]]
    assert malpan.play_yut([5, 1]).score == 0


def test_a_whole_list_of_parsed_cases_is_told_from_one_case():
    with pytest.raises(TypeError, match="give a list of boards"):
        malpan.max_tile(malpan.parse_2048("1\n2\n"))


def test_a_set_remembers_its_rules(tmp_path):
    run_malpan("tests", "yut", tmp_path / "set", "--dice-count", 1, "--count", 3)
    (tmp_path / "my.py").write_text(DOUBLES)
    assert run_malpan("solve", "yut", "--strict", tmp_path / "set").returncode == 0
    assert run_malpan("check", "yut", tmp_path / "my.py", "--input", tmp_path / "set").returncode == 0


def test_a_class_is_told_why_a_program_crashed(tmp_path):
    (tmp_path / "a.py").write_text("print([][int(input())])\n")
    (tmp_path / "b.py").write_text(DOUBLES)
    printed = run_malpan("check", "yut", tmp_path, "--dice-count", 1).stdout
    assert "An index is outside its list or array (line 1)" in printed
