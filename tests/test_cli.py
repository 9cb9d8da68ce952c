"""`malpan solve` and `malpan tests`, as a shell sees them."""

import contextlib
import json
import os
import subprocess
import sys

import pytest
import reference
from support import full_board, run_malpan

import malpan

LADDER = "3\n2 2 4\n32 16 8\n64 128 256\n"
DICE = "5 1 2 3 4 5 5 3 2 4\n"


@pytest.mark.parametrize(
    ("arguments", "text", "printed"),
    [
        (["12100"], LADDER, "256\n"),
        (["12094"], LADDER, "512\n"),
        (["2048", "--max-moves", "8"], LADDER, "512\n"),
        (["17825"], DICE * 2, "214\n214\n"),
        (["--pieces", "1", "yut", "--dice-count", "2", "-"], "5 1", "23\n"),
    ],
)
def test_solve_prints_only_the_answers(arguments, text, printed):
    done = run_malpan("solve", *arguments, stdin=text)
    assert (done.returncode, done.stdout, done.stderr) == (0, printed, "")


def test_files_are_read_in_order_and_a_bad_one_stops_all(tmp_path):
    for name, text in {"a": "1 2", "b": "1 4", "나쁜": "2\n2 2\n2 3"}.items():
        (tmp_path / name).write_text(text, encoding="utf-16")
    assert run_malpan("solve", "2048", "b", "--timeout", "9", "a", cwd=tmp_path).stdout == "4\n2\n"
    done = run_malpan("solve", "2048", "a", "나쁜", cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "malpan: \\ub098\\uc05c: line 3: 3 is no tile: it is not a power of two\n"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ([], "examples:"),
        (["solve", "chess"], "invalid choice"),
        (["solve", "yut", "missing.txt"], "missing.txt: No such file"),
        (["solve", "yut"], "standard input: the text holds no dice"),
        (["solve", "2048", "--max-moves", "101"], "from 0 to 100"),
        (["solve", "2048", "--timeout", "nan"], "number of seconds"),
        (["solve", "yut", "--html", "no/such/page.html"], "there is no such folder"),
        (["solve", "2048", "--pieces", "2"], "--pieces is no option of 2048"),
        (["solve", "yut", "\x1b[2J.txt"], "\\x1b[2J.txt: "),
        (["check", "yut"], "give a PROGRAM"),
    ],
)
def test_bad_usage(arguments, told):
    done = run_malpan(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert told in done.stderr


def test_a_timeout_keeps_earlier_answers():
    done = run_malpan(
        "solve", "2048", "--max-moves", 30, "--timeout", 1.5, stdin=f"[[2, 2]]\n{full_board(20)}"
    )
    assert (done.returncode, done.stdout) == (3, "4\n")
    assert "line 2: ran out of time: the answer is at least" in done.stderr


def test_a_timeout_also_ends_a_run_of_quick_cases():
    done = run_malpan("solve", "yut", "--timeout", 0, stdin="1 1 1 1 1 1 1 1 1 1\n" * 3)
    assert (done.returncode, done.stdout in ("", "133\n")) == (3, True)
    assert "ran out of time" in done.stderr


@pytest.mark.parametrize(
    ("flags", "text"),
    [([], "a title\n" * 2_000_000), (["--dice-count", 1000, "--pieces", 6], "1 2 " * 500)],
    ids=["reading", "a long game"],
)
def test_a_timeout_covers_the_whole_command(flags, text):
    done = run_malpan("solve", "yut", "--timeout", 0, *flags, stdin=text)
    assert (done.returncode, done.stdout) == (3, "")
    assert "ran out of time" in done.stderr


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("2\n2 2\n0 4\n", ""),
        ("2\n2 2\n0 4", "line 3: the last line has no line feed"),
        ("2\r\n2 2\r\n0 4\r\n", "line 1: the line ends in a carriage return"),
        ("2\n2 2 \n0 4\n", "line 2: the numbers must have one space"),
        ("\ufeff1\n2\n", "line 1: a byte is not ASCII"),
        ("2\n2 2\n0 4\n\n", "line 4: the case has ended"),
        ("2 2\n0 4\n", "line 1: in the judge's format this line is '2'"),
        ("1\n2\n1\n4\n", "line 3: a second case"),
        ("2\n2 2\n0 2048\n", "line 3: 2048 is outside the judge's limits"),
        ("1\n0\n", "line 2: the board is empty"),
        ("21\n" + ("2 " * 20 + "2\n") * 21, "line 1: the size is 21"),
    ],
)
def test_strict_validates_a_setters_file(text, told):
    done = run_malpan("solve", "2048", "--strict", stdin=text)
    assert (done.returncode, done.stdout) == ((2, "") if told else (0, "8\n"))
    assert told in done.stderr


def test_json():
    line = run_malpan("solve", "2048", "--json", stdin="2\n8 0\n0 8").stdout
    assert json.loads(line) == {"input": [[8, 0], [0, 8]], "answer": 16, "moves": ["up", "left"]}


def test_show_is_coloured_only_on_a_terminal_that_wants_it():
    def shown(**env):
        return run_malpan(
            "solve", "yut", "--show", stdin=DICE, env={"TERM": "xterm", "NO_COLOR": ""} | env
        ).stdout

    plain = f"{malpan.solve_yut(malpan.parse_yut(DICE)[0])}\n"
    assert shown() == shown(FORCE_COLOR="1", NO_COLOR="1") == plain
    assert plain.isascii()
    assert os.name == "nt" or "\x1b[" in shown(FORCE_COLOR="1")


def test_html_never_overwrites(tmp_path):
    page = tmp_path / "games.html"
    assert run_malpan("solve", "yut", "--html", page, stdin=DICE * 2).stdout == "214\n214\n"
    written = page.read_text(encoding="utf-8")
    assert written.count("<img") == 2
    assert run_malpan("solve", "2048", "--html", page, stdin="1 2").returncode == 2
    assert page.read_text(encoding="utf-8") == written


def test_a_closed_pipe_is_no_error():
    command = [sys.executable, "-m", "malpan", "solve", "yut", "--show"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        process.stdin.write(DICE.encode() * 500)
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_solving_imports_nothing_slow():
    imported = run_malpan("solve", "2048", stdin="1\n2", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert "malpan._native" in imported
    of_argparse = {"dataclasses"} if "_colorize" in imported else set()  # From Python 3.14 on.
    assert not {"rich", "dataclasses", "subprocess", "numpy", "malpan._check"} - of_argparse & set(imported)


if os.name == "posix":

    @pytest.mark.parametrize(
        "arguments", [["tests", "yut", "new/set"], ["solve", "yut", "--html", "page.html"]]
    )
    def test_a_write_that_fails_leaves_nothing(tmp_path, arguments):
        command = [
            "sh",
            "-c",
            'ulimit -f 1; exec "$@"',
            "sh",
            sys.executable,
            "-B",
            "-m",
            "malpan",
            *arguments,
        ]
        done = subprocess.run(command, input=DICE, capture_output=True, text=True, cwd=tmp_path)
        assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
        assert "File too large" in done.stderr

    def test_it_says_when_it_waits_on_a_terminal():
        keyboard, terminal = os.openpty()
        os.write(keyboard, b"1 2\n\x04")
        with contextlib.closing(os.fdopen(keyboard)), os.fdopen(terminal) as stdin:
            command = [sys.executable, "-m", "malpan", "solve", "2048"]
            done = subprocess.run(command, stdin=stdin, capture_output=True, text=True, timeout=60)
        assert done.stdout == "2\n"
        assert "waiting for input" in done.stderr


def contents(folder):
    return {path.name: path.read_bytes().decode() for path in folder.iterdir()}


def test_a_test_set_honours_the_rules_and_the_seed(tmp_path):
    for name, seed in {"one": 4, "again": 4, "other": 5}.items():
        flags = "--pieces", 3, "--dice-count", 8, "--seed", seed, "--count", 5
        assert run_malpan("tests", "yut", tmp_path / name, *flags).returncode == 0
    files, other = contents(tmp_path / "one"), contents(tmp_path / "other")
    assert files == contents(tmp_path / "again")
    assert any(other[name] != files[name] for name in files if name.endswith(".in"))
    assert len(files) == 2 * 5 + 1
    for name in (f"{number:02}" for number in range(1, 6)):
        (dice,) = malpan.parse_yut(files[f"{name}.in"], dice_count=8)
        assert files[f"{name}.out"] == f"{reference.max_score(dice, 3)}\n"
    assert "thirties-block" in files["README"].split("No case")[0]
    # `oj test` takes every name with a dot for a part of a case.
    assert {name.partition(".")[2] for name in files} == {"in", "out", ""}


def test_a_test_set_never_overwrites(tmp_path):
    (tmp_path / "07.out").write_text("mine")
    done = run_malpan("tests", "2048", tmp_path)
    assert (done.returncode, contents(tmp_path)) == (2, {"07.out": "mine"})
    assert run_malpan("tests", "2048", tmp_path, "--count", 3, "--max-moves", 2).returncode == 0
    (board,) = malpan.parse_2048((tmp_path / "01.in").read_bytes())
    assert int((tmp_path / "01.out").read_text()) == reference.max_tile(board, 2)


def test_strict_names_every_answer_file_that_is_wrong(tmp_path):
    for name, answer in {"a": "4\n", "b": "2\n", "c": "8\n", "d": None}.items():
        (tmp_path / f"{name}.in").write_bytes(b"1\n2\n")
        if answer:
            (tmp_path / f"{name}.out").write_text(answer)
    done = run_malpan("solve", "2048", "--strict", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert [f"{name}.out" in done.stderr for name in "abcd"] == [True, False, True, False]
