"""Watching a program shows its wrong move and the lines that make it. The faults here are in no model."""

import runpy

import pytest
from support import ROOT, needs

import malpan

PROGRAMS = ROOT / "tests/programs"
TOOLS = {"py": [], "c": [needs("g++")], "cpp": [needs("g++")], "java": [needs("javac")]}


def fault(name, right, wrong, kind):
    return pytest.param(name, right, wrong, kind, marks=TOOLS[name.split(".")[1]], id=f"{name}-{kind}")


def spoilt(folder, name, right, wrong):
    """The path of the program with a fault, and the fault's line."""
    text = (PROGRAMS / name).read_text()
    assert text.count(right) == 1
    (folder / name).write_text(text.replace(right, wrong))
    return folder / name, text[: text.index(right)].count("\n") + 1


@pytest.mark.parametrize(
    ("name", "right", "wrong", "kind"),
    [
        fault("tiles_backup.py", "tile += tiles.pop(0)", "tile *= tiles.pop(0)", "wrong-move"),
        fault("tiles_backup.py", "copy.deepcopy(board)", "copy.copy(board)", "not-restored"),
        fault("tiles_from_one.c", "> best)", "> best && map[y][x] != 64)", "missed-answer"),
        fault("tiles_deque.java", "way < 4 &&", "way < (left == 3 ? 2 : 4) &&", "missed-play"),
        fault("yut_marks.cpp", "score + worth[to]", "score + worth[to] + h / 2", "wrong-move"),
        fault("yut_marks.cpp", "h < 4; h++", "h < (turn % 3 == 2 ? 1 : 4); h++", "missed-play"),
    ],
)
def test_the_fault_is_seen_at_its_lines(tmp_path, name, right, wrong, kind):
    path, line = spoilt(tmp_path, name, right, wrong)
    report = malpan.check("yut" if name.startswith("yut") else "2048", path)
    (finding,) = (finding for finding in report.findings if finding["kind"] == kind)
    first, last = finding["lines"]
    assert first <= line <= last < first + 24
    assert finding["text"] in report.explanation
    assert report._repr_html_().count("data:image/svg+xml") >= 2


@needs("g++")
def test_a_board_that_counts_from_one_is_not_taken_for_its_own_mirror_image(tmp_path):
    path, line = spoilt(
        tmp_path, "tiles_from_one.c", "else if (map[y][end] == tile)", "else if (map[end][y] == tile)"
    )
    report = malpan.check("2048", path, inputs=[[[8, 4, 0], [2, 8, 0], [0, 0, 0]]])
    assert report.findings[0]["lines"][0] <= line <= report.findings[0]["lines"][1]


@needs("g++")
def test_the_best_score_so_far_is_not_taken_for_the_score(tmp_path):
    path, _ = spoilt(tmp_path, "yut_marks.cpp", "to != 32 && marked", "to != 32 && to != 30 && marked")
    assert "seen to score 30 here. Only a blocked move would" in malpan.check("yut", path).explanation


def test_a_function_is_watched_in_its_own_file(tmp_path):
    path, line = spoilt(tmp_path, "tiles_backup.py", "tile += tiles.pop(0)", "tile *= tiles.pop(0)")
    body = path.read_text().replace("int(input())\n", "0\n").replace("dfs(0)\nprint(answer)\n", "")
    solve = "def solve(given):\n    global n, board, answer\n    n, board, answer = len(given), given, 0\n"
    path.write_text(f"{body}{solve}    dfs(0)\n    return answer\n")
    (finding,) = malpan.check("2048", runpy.run_path(str(path))["solve"]).findings
    assert finding["kind"] == "wrong-move"
    assert finding["lines"][0] <= line <= finding["lines"][1]
    assert "in `push`" in finding["text"]


def test_a_watched_run_that_gives_another_answer_counts_for_nothing(tmp_path):
    path, _ = spoilt(tmp_path, "tiles_backup.py", "tile += tiles.pop(0)", "tile *= tiles.pop(0)")
    path.write_text(path.read_text().replace("(answer)", "(answer + bool(__import__('sys').gettrace()))"))
    assert {finding["kind"] for finding in malpan.check("2048", path).findings} == {"clue"}


@pytest.mark.parametrize(
    "name", [pytest.param(p.name, marks=TOOLS[p.suffix[1:]]) for p in sorted(PROGRAMS.glob("*.*"))]
)
def test_the_programs_are_right_without_their_faults(name):
    report = malpan.check("yut" if name.startswith("yut") else "2048", PROGRAMS / name, runs=8)
    assert (report.verdict, report.findings, report.warnings) == ("passed", [], ())
