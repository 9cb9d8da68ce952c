"""Running the user's program, and reporting what it did."""

import json
import sys
from functools import partial
from types import SimpleNamespace

import pytest
from support import DOUBLES, ROOT, check_source, needs, run_malpan

import malpan

RIGHT_2048 = "import malpan; print(malpan.max_tile(*malpan.parse_2048(open(0).read())))"


def test_a_right_function_passes_and_gets_its_own_copy():
    def solve(board):
        answer = malpan.max_tile(board)
        board[0].clear()
        return answer

    report = malpan.check(2048, solve, runs=150)
    assert str(report) == "Passed: no difference in 150 cases (seed 0)."
    assert (report.first_failure, report.input, report.game) == (None, None, None)


def test_the_seed_repeats_the_report():
    first, again = (malpan.check("yut", partial(malpan.max_score, pieces=3)) for _ in range(2))
    assert first == again
    tried = [[], [], []]
    for seed, given in zip((1, 1, 0), tried, strict=True):
        malpan.check(
            "yut", lambda dice, given=given: given.append(dice) or malpan.max_score(dice), runs=5, seed=seed
        )
    assert tried[0] == tried[1] != tried[2]


def test_the_cases_can_run_out():
    assert malpan.check("yut", malpan.max_score, dice_count=2).runs == 25


def test_a_check_that_runs_out_of_time_too_soon_is_inconclusive():
    report = malpan.check("yut", malpan.max_score, timeout=0)
    assert (report.verdict, report.runs, len(report.warnings)) == ("inconclusive", 1, 1)
    assert (
        malpan.check("yut", malpan.max_score, timeout=0, inputs=[[1] * 10, [2] * 10]).verdict
        == "inconclusive"
    )
    assert run_malpan("check", "2048", "--timeout", 0, "--", sys.executable, "-c", RIGHT_2048).returncode == 3


def test_a_check_that_runs_out_of_time_after_the_essential_cases_passes(monkeypatch):
    tried = []
    monkeypatch.setattr("malpan._check.session.time", SimpleNamespace(monotonic=lambda: len(tried)))
    report = malpan.check("yut", lambda dice: tried.append(dice) or malpan.max_score(dice), timeout=30)
    assert (report.verdict, report.runs, len(report.warnings)) == ("passed", 30, 1)


def test_an_interruption_keeps_the_failure_that_was_found():
    answers = [0]

    def solve(dice):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    with pytest.raises(KeyboardInterrupt, match=r"(?s)Wrong answer.*was stopped.*case 1"):
        malpan.check("yut", solve)


@pytest.mark.parametrize(("answer", "got"), [(None, "None"), (True, "True"), ("190", "'190'"), (1.5, "1.5")])
def test_a_function_must_return_an_integer(answer, got):
    assert malpan.check("yut", lambda dice: answer).got == got


def test_a_function_that_raises():
    report = malpan.check("2048", lambda board: malpan.max_tile(board) if len(board) < 3 else board[99])
    assert (report.verdict, report.got, report.input.split()[0]) == ("runtime-error", None, "3")
    assert report.error_output.endswith("IndexError: list index out of range")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_source_in_any_usual_encoding(tmp_path, encoding):
    report = check_source(tmp_path, f"# 주사위 윷놀이\r\n{DOUBLES}", "내 풀이 $(x).py", encoding)
    assert (report.verdict, report.warnings) == ("passed", ())


@pytest.mark.parametrize("start", ["# café", "# coding: latin-1\nassert ord('é') == 233", "# déjà vu "])
def test_a_source_in_latin_1(tmp_path, start):
    assert check_source(tmp_path, f"{start}\n{DOUBLES}", encoding="latin-1").verdict == "passed"


@pytest.mark.parametrize(
    ("source", "verdict", "told"),
    [
        ("print(", "compile-error", "SyntaxError"),
        ("print(1 // 0)", "runtime-error", "ZeroDivisionError"),
        (f"{DOUBLES}raise SystemExit(7)", "runtime-error", "exit status 7"),
        ("while True: pass", "time-limit", "stopped after 0.5 s"),
        ("while True: print('x' * 99999)", "output-limit", "past the output limit"),
        ("open(chr(47) + 'no-such-file')", "runtime-error", "looks for a file"),
        ("input(); input()", "runtime-error", "reads past the end"),
        ("print(190)", "wrong-answer", "Every answer was 190"),
        ("print(1, 190)", "wrong-answer", "got       1 190"),
        ("pass", "wrong-answer", "(no output)"),
        ("print('\\x1b[2J<b>')", "wrong-answer", "\\x1b[2J<b>"),
    ],
)
def test_failures_are_told_apart(tmp_path, source, verdict, told):
    report = check_source(tmp_path, source, time_limit=0.5 if verdict == "time-limit" else 60)
    assert report.verdict == verdict
    assert told in str(report)
    assert "<b>" not in report._repr_html_()


@needs("g++")
@pytest.mark.parametrize(("puzzle", "name"), [("2048", "tiles_rotating.cpp"), ("yut", "yut_table.cpp")])
def test_right_cpp_programs_pass(puzzle, name):
    report = malpan.check(puzzle, ROOT / "corpus/right" / name, runs=60, timeout=None)
    assert (report.verdict, report.runs, report.warnings) == ("passed", 60, ())


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"puzzle": "chess"}, malpan.InputError, "puzzle is 'chess'"),
        ({"solution": "missing.py"}, malpan.InputError, "missing.py: there is no such file"),
        ({"solution": ["no-such-command"]}, malpan.InputError, "no such command"),
        ({"solution": []}, malpan.InputError, "empty"),
        ({"solution": 7}, TypeError, "solution must be"),
        (
            {"language": "cobol", "solution": "\n"},
            malpan.InputError,
            "language is 'cobol', but must be one of c,",
        ),
        ({"inputs": [[1] * 10, [1]]}, malpan.InputError, r"inputs\[1\]: there are 1 dice"),
        ({"inputs": []}, malpan.InputError, "holds no case"),
        ({"max_moves": 7}, malpan.InputError, "max_moves is no option of yut"),
        ({"puzzle": 2048, "pieces": 3}, malpan.InputError, "pieces is no option of 2048"),
        ({"runs": 0}, malpan.InputError, "runs is 0"),
        ({"time_limit": -1}, malpan.InputError, "time_limit is -1"),
        ({"seed": 1.0}, TypeError, "seed must be an integer"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        malpan.check(**{"puzzle": "yut", "solution": malpan.max_score} | arguments)


def test_a_command_with_a_relative_path(tmp_path):
    (tmp_path / "my.py").write_text(DOUBLES)
    done = run_malpan(
        "check", "17825", "--dice-count", 1, "--json", "--", sys.executable, "-u", "my.py", cwd=tmp_path
    )
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (0, "passed")


def test_the_command_line_explains_a_failure(tmp_path):
    (tmp_path / "my.py").write_text("print(int(input()) * 0)")
    done = run_malpan("check", "2048", tmp_path / "my.py")
    assert done.returncode == 1
    assert done.stderr == ""
    assert "\n3\n16 2 0\n16 8 16\n8 4 16\n\nexpected  64\ngot       0\n" in done.stdout
