"""Standing in for the judge: a program's habits, the limits, and the ways to call for a check."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from itertools import islice
from types import SimpleNamespace

import pytest
from support import DOUBLES, check_source, run_malpan

import malpan
from malpan._cases import puzzle_named
from malpan._cases.space import space_of
from malpan._cases.stream import case_stream
from malpan._run.languages import LANGUAGES, Allowance


@pytest.mark.parametrize(
    ("source", "warning", "line", "verdict"),
    [
        (f"import sys\nsys.stdin = open('input.txt')\n{DOUBLES}", "reads input.txt", 2, "runtime-error"),
        (f"import sys; sys.stdin = open('../in/17825')\n{DOUBLES}", "reads ../in/17825", 1, "runtime-error"),
        (
            f"import sys; sys.stdin = open(__file__[:-3] + '.d')\n{DOUBLES}",
            "reads my.d",
            None,
            "runtime-error",
        ),
        (
            f"import sys; sys.stdout = open('out/a.txt', 'w')\n{DOUBLES}",
            "writes out/a.txt",
            1,
            "wrong-answer",
        ),
        (f"print('주사위 입력: ', end='')\n{DOUBLES}", "prints more", 1, "wrong-answer"),
        ("die = input('> ')\nprint(2 * int(die))", "is printed too", 1, "wrong-answer"),
        ("die = int(input())\nprint(f'정답은 {2 * die}입니다.')", "prints more", 2, "wrong-answer"),
        ("die = int(input())\nprint(2 * die, 'is the best of 77 plays.')", "prints more", 2, "wrong-answer"),
        (f"for step in range(50_000):\n    print(step)\n{DOUBLES}", "prints more", 2, "wrong-answer"),
        (f"{DOUBLES}print('time', 12345)", "after its answer", 2, "wrong-answer"),
        (f"print(1)\n{DOUBLES}print(12345)", "after its answer", "1, 3", "wrong-answer"),
        (f"\ncount = int(input())\nfor _ in range(count): {DOUBLES}", "number of cases", 2, "wrong-answer"),
        (f"import os\nimport pluggy\n{DOUBLES}", "needs the module pluggy", 2, "runtime-error"),
    ],
)
def test_a_habit_fails_with_its_line_unless_the_check_is_lenient(tmp_path, source, warning, line, verdict):
    report = check_source(tmp_path, source)
    assert (report.verdict, report.runs) == (verdict, 3)
    assert [warning in text for text in report.warnings] == [True]
    assert re.match(f"Lines? {line}: " if line else "The", report.warnings[0])
    lenient = check_source(tmp_path, source, strict=False)
    assert (lenient.verdict, lenient.warnings) == ("passed", report.warnings)


def test_a_wrong_answer_comes_before_a_habit(tmp_path):
    report = check_source(tmp_path, "print('die?'); print(min(8, 2 * int(input())))", runs=5)
    assert (report.verdict, report.expected, report.got, len(report.warnings)) == ("wrong-answer", 10, "8", 1)


def test_a_program_that_falls_back_on_standard_input_has_no_habit(tmp_path):
    source = f"import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')\n{DOUBLES}"
    assert check_source(tmp_path, source, strict=True).warnings == ()


def test_a_program_may_make_its_own_folders(tmp_path):
    assert (
        check_source(tmp_path, f"import os; os.mkdir('log'); open('log/a.txt', 'w')\n{DOUBLES}").verdict
        == "passed"
    )


def test_a_wrong_program_is_not_said_to_read_a_count():
    report = malpan.check("2048", "n = int(input())\nprint(input().split()[0] if n == 1 else 1 // 0)\n")
    assert (report.verdict, report.warnings) == ("runtime-error", ())


def test_an_answer_that_wavers_is_told_first(tmp_path):
    report = check_source(tmp_path, "import time; input(); print(time.time_ns())")
    assert report.findings[0]["text"].startswith("The same input gave")
    assert report.warnings == ()


BUSY = "import time\nwhile time.process_time() < 0.6: pass\n"
ONE_GAME = {"dice_count": 10, "inputs": [[1] * 10]}


def allow(monkeypatch, **allowance):
    monkeypatch.setitem(vars(LANGUAGES["python"]), "allowance", Allowance(**allowance))


@pytest.mark.parametrize(("seconds", "verdict"), [(0.2, "time-limit"), (0.7, "passed")])
def test_only_a_time_that_is_clearly_over_fails(tmp_path, monkeypatch, seconds, verdict):
    allow(monkeypatch, time_factor=0, extra_seconds=seconds)
    source = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {BUSY!r}]); print(133)"
    report = check_source(tmp_path, source, **ONE_GAME)
    assert (report.verdict, len(report.warnings)) == (verdict, 1)
    assert report.seconds >= 0.6


HOLDS = "import os, time\nheld = b'x' * (120 << 20)\n{}\ntime.sleep(0.3)\nprint(133)"


@pytest.mark.parametrize(("megabytes", "verdict"), [(100, "runtime-error"), (200, "passed")])
def test_memory_is_held_to_the_languages_allowance(tmp_path, monkeypatch, megabytes, verdict):
    allow(monkeypatch, memory_factor=0, extra_megabytes=megabytes)
    assert check_source(tmp_path, HOLDS.format(""), **ONE_GAME).verdict == verdict


if sys.platform == "linux":

    def test_memory_that_forked_workers_share_counts_once(tmp_path, monkeypatch):
        allow(monkeypatch, memory_factor=0, extra_megabytes=600)
        forks = "for _ in range(3):\n    if not os.fork(): time.sleep(0.25); os._exit(0)"
        assert (
            check_source(tmp_path, HOLDS.format(forks).replace("120", "250"), **ONE_GAME).verdict == "passed"
        )


def test_a_function_with_other_parameters_is_a_usage_error():
    with pytest.raises(TypeError, match=r"one argument.*\(n, board\)"):
        malpan.check("2048", lambda n, board: 0)


def test_source_text_and_own_inputs():
    report = malpan.check(
        "2048", "input()\nprint(max(map(int, input().split())))", inputs=[[[8]], [[2, 0], [64, 0]]]
    )
    assert (report.runs, report.input, report.program) == (2, "2\n2 0\n64 0\n", None)
    odd = malpan.check("2048", lambda board: 0, inputs=[[[2**40]]])
    assert "outside the judge's limits" in odd.warnings[0]


def test_input_from_files_folders_and_standard_input(tmp_path):
    (tmp_path / "set").mkdir()
    for name, text in {"my.py": DOUBLES, "set/1.in": "1", "set/1.out": "2\r\n", "two.txt": "2\n\n3"}.items():
        (tmp_path / name).write_text(text)
    flags = ["--input", "set", "--input", "two.txt", "--input", "-", "--dice-count", 1, "--json"]
    report = json.loads(run_malpan("check", "yut", "my.py", *flags, cwd=tmp_path, stdin="4").stdout)
    assert (report["verdict"], report["runs"], report["program"]) == ("passed", 4, "my.py")


def test_a_test_set_for_other_rules_is_an_error(tmp_path):
    for name, text in {"my.py": DOUBLES, "1.in": "3", "1.out": "7"}.items():
        (tmp_path / name).write_text(text)
    done = run_malpan("check", "yut", "my.py", "--input", ".", "--dice-count", 1, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "1.out holds '7'" in done.stderr


@pytest.mark.parametrize("seed", range(6))
def test_the_cases_of_a_variant_begin_with_its_traps(seed):
    def first_cases(*rules):
        return list(islice(case_stream(space_of(puzzle_named(*rules)), seed), 6))

    games = first_cases("yut", None, 12, 3)
    assert any(len(malpan.solve_yut(dice, pieces=3).moves) < 12 for dice in games)
    assert any(malpan.max_score(dice) != malpan.max_score(dice, pieces=3) for dice in games)
    assert any(malpan.max_score(dice[:10], pieces=3) != malpan.max_score(dice, pieces=3) for dice in games)
    if seed < 2:
        assert any(malpan.max_tile(board, 5) != malpan.max_tile(board, 7) for board in first_cases(2048, 7))


@pytest.mark.parametrize("programs", [["bad.py"], ["good.py", "bad.py"]])
def test_a_closed_pipe_does_not_hide_a_failure(tmp_path, programs):
    (tmp_path / "good.py").write_text(DOUBLES)
    (tmp_path / "bad.py").write_text("print(")
    command = [sys.executable, "-m", "malpan", "check", "yut", "--dice-count", "1", *programs]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path) as checker:
        checker.stdout.close()
    assert checker.returncode == 1


def test_a_full_disk_is_no_fault_of_the_program(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(OSError, match="No space left"):
        check_source(tmp_path, DOUBLES)


def test_a_folder_of_submissions_gets_a_line_each(tmp_path):
    sources = {
        "a.py": "while True: pass",
        "b.py": "print(",
        "c/d.py": DOUBLES,
        "e.go": "",
        ".f.py": "",
        "g.md": "",
    }
    (tmp_path / "c").mkdir()
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    arguments = ["check", "yut", ".", "--dice-count", 1, "--time-limit", 0.5]
    done = run_malpan(*arguments, "--json", cwd=tmp_path, env={"PATH": ""})
    verdicts = [json.loads(line)["verdict"] for line in done.stdout.splitlines()]
    assert (done.returncode, verdicts) == (2, ["time-limit", "compile-error", "passed"])
    assert "e.go needs go" in done.stderr
    done = run_malpan(*arguments[:2], "b.py", "c", *arguments[3:], cwd=tmp_path)
    assert [line.split(None, 1)[1][:11] for line in done.stdout.splitlines()[:2]] == [
        "The program",
        "Passed: no ",
    ]


if os.name == "posix":

    def test_an_interruption_during_explaining_still_prints_json(tmp_path):
        count = tmp_path / "count"
        source = "import os, time\nlog = os.environ['COUNT']; open(log, 'a').write('.'); input(); print(7)\n"
        (tmp_path / "my.py").write_text(f"{source}if os.path.getsize(log) > 12: time.sleep(60)")
        command = [
            sys.executable,
            "-m",
            "malpan",
            "check",
            "yut",
            "--json",
            "--",
            sys.executable,
            tmp_path / "my.py",
        ]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, env=os.environ | {"COUNT": str(count)}
        ) as checker:
            while checker.poll() is None and not (count.exists() and count.stat().st_size > 12):
                time.sleep(0.001)
            checker.send_signal(signal.SIGINT)
            report = json.loads(checker.stdout.read())
        assert (checker.returncode, report["verdict"], report["got"]) == (130, "wrong-answer", "7")


def test_the_timeout_is_not_listed_among_the_things_to_change(tmp_path):
    report = check_source(tmp_path, 'print("score:", 2 * int(input()))\n', timeout=0, runs=5)
    assert report.verdict == "wrong-answer"
    assert "To change: Line 1:" in str(report)
    assert "Warning: The check ran out" in str(report)


@pytest.mark.parametrize(
    "printing", ["end = '/n'; print(7, end=end)", "print('N:\\n7/n')", "print('/' + '7/n')"]
)
def test_a_literal_that_is_no_path_stays_as_it_is(tmp_path, printing):
    report = check_source(tmp_path, f"label = 'N:\\n'; assert len(label) == 3\n{printing}", keep_going=True)
    assert report.verdict == "wrong-answer"
    assert "malpan-root" not in str(report)


@pytest.mark.parametrize(("written", "told"), [("%d\\0", "00"), ("\\xef\\xbb\\xbf%d", "EF BB BF")])
def test_what_cannot_be_seen_beside_the_answer_fails(tmp_path, written, told):
    report = check_source(tmp_path, f"import os; os.write(1, b'{written}' % (2 * int(input())))")
    assert (report.verdict, f"(bytes {told})" in report.warnings[0]) == ("wrong-answer", True)


@pytest.mark.parametrize(
    ("file", "told"),
    [("sys.stderr", "standard error"), ("open('log', 'w')", "files"), ("None", "standard output")],
)
def test_too_much_output_is_told_with_where_it_went(tmp_path, file, told):
    source = f"import sys; print('x' * 40_000_000, file={file})\n{DOUBLES}"
    report = check_source(tmp_path, source, inputs=[[1]], keep_going=True)
    assert (report.verdict, report.error_output) == (
        "output-limit",
        f"[stopped after writing 32 MiB to {told}]",
    )


@pytest.mark.parametrize(("limit", "told"), [(0.5, "on this machine is over"), (0.72, "is near")])
def test_a_time_over_the_limit_is_not_called_near_it(tmp_path, monkeypatch, limit, told):
    allow(monkeypatch, time_factor=0, extra_seconds=limit)
    report = check_source(tmp_path, f"{BUSY}print(133)", **ONE_GAME)
    assert (report.verdict, told in report.warnings[0]) == ("passed", True)


def test_a_crash_names_the_users_file_and_not_the_copy(tmp_path):
    assert (
        'File "random.py", line 1'
        in check_source(tmp_path, "1 // 0", "random.py", keep_going=True).error_output
    )
