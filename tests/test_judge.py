"""Standing in for the judge: a program's habits, the limits, and the ways to call for a check."""

import json
import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from support import DOUBLES, check_source, run_malpan

import malpan
from malpan._run import process
from malpan._run.languages import LANGUAGES


@pytest.mark.parametrize(
    ("source", "warning", "verdict"),
    [
        (f"import sys; sys.stdin = open('input.txt')\n{DOUBLES}", "reads input.txt", "runtime-error"),
        (f"import sys; sys.stdin = open('../in/17825')\n{DOUBLES}", "reads ../in/17825", "runtime-error"),
        (f"import sys; sys.stdin = open(__file__[:-3] + '.dat')\n{DOUBLES}", "reads my.dat", "runtime-error"),
        (f"import sys; sys.stdout = open('out/a.txt', 'w')\n{DOUBLES}", "writes out/a.txt", "wrong-answer"),
        (f"print('주사위 입력: ', end='')\n{DOUBLES}", "prints more than the answer", "wrong-answer"),
        (f"for step in range(50_000): print('디버그', step)\n{DOUBLES}", "prints more than", "wrong-answer"),
        (f"{DOUBLES}\nprint('time', 12345)", "after its answer", "wrong-answer"),
        (f"print(1)\n{DOUBLES}\nprint(12345)", "after its answer", "wrong-answer"),
        (f"for _ in range(int(input())): {DOUBLES}", "number of cases first", "wrong-answer"),
        (f"import pluggy\n{DOUBLES}", "needs the module pluggy", "runtime-error"),
    ],
)
def test_a_habit_gets_a_warning_and_fails_only_when_strict(tmp_path, source, warning, verdict):
    report = check_source(tmp_path, source)
    assert report.verdict == "passed"
    assert [warning in text for text in report.warnings] == [True]
    strict = check_source(tmp_path, source, strict=True)
    assert (strict.verdict, strict.warnings) == (verdict, report.warnings)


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


def test_the_users_own_files_are_never_touched(tmp_path):
    paths = [tmp_path / "input.txt", tmp_path / "output.txt"]
    for path in paths:
        path.write_text("5\n")
    opening = "import sys; sys.stdin, sys.stdout = open({!r}), open({!r}, 'w')".format(*map(str, paths))
    report = check_source(tmp_path, f"{opening}\n{DOUBLES}")
    assert (report.verdict, [path.read_text() for path in paths]) == ("passed", ["5\n"] * 2)
    assert [str(path) in warning for path, warning in zip(paths, report.warnings, strict=True)] == [True] * 2


def test_an_answer_that_wavers_is_told_first(tmp_path):
    report = check_source(tmp_path, "import time; input(); print(time.time_ns())")
    assert report.findings[0]["text"].startswith("The same input gave")
    assert report.warnings == ()


BUSY = "import time\nwhile time.process_time() < 0.3: pass\n"


def test_time_and_memory_are_those_of_the_whole_tree(tmp_path, monkeypatch):
    monkeypatch.setattr("malpan._check.judge._MEMORY", 100 << 20)
    monkeypatch.setitem(vars(LANGUAGES["python"]), "allowance", (0, 0.25))
    child = f"held = b'x' * (120 << 20)\n{BUSY}time.sleep(0.2)"
    source = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}]); print(133)"
    report = check_source(tmp_path, source, dice_count=10, inputs=[[1] * 10])
    assert report.verdict == "passed"
    assert report.seconds >= 0.3
    assert "allows this language 0.25 s" in report.warnings[0]
    assert "allows 100 MB" in report.warnings[1]
    assert (
        check_source(tmp_path, source, dice_count=10, inputs=[[1] * 10], strict=True).verdict == "time-limit"
    )


@pytest.mark.parametrize(("is_runnable", "how"), [(True, "exited"), (False, "time-limit")])
def test_waiting_for_a_core_does_not_count_but_sleeping_does(is_runnable, how):
    class Idle:
        usage, looks = process.Usage(0.01), 0

        def measure(self):
            self.looks += 1
            return is_runnable

        def status(self):
            return 0 if self.looks > 8 else None

    assert process._wait(Idle(), 0.1, threading.Event(), int) == how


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
    for name, text in {"my.py": DOUBLES, "set/1.in": "1", "set/1.out": "x", "two.txt": "2\n\n3"}.items():
        (tmp_path / name).write_text(text)
    flags = ["--input", "set", "--input", "two.txt", "--input", "-", "--dice-count", 1, "--json"]
    report = json.loads(run_malpan("check", "yut", "my.py", *flags, cwd=tmp_path, stdin="4").stdout)
    assert (report["verdict"], report["runs"], report["program"]) == ("passed", 4, "my.py")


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
    assert (done.returncode, verdicts) == (1, ["time-limit", "compile-error", "passed", "compile-error"])
    done = run_malpan(*arguments[:2], "b.py", "c", *arguments[3:], cwd=tmp_path)
    assert [line.split(None, 1)[1][:11] for line in done.stdout.splitlines()] == [
        "The program",
        "Passed: no ",
    ]


if os.name == "posix":

    def test_an_interruption_during_explaining_still_prints_json(tmp_path):
        count = tmp_path / "count"
        source = "import os, time\nlog = os.environ['COUNT']; open(log, 'a').write('.'); input(); print(7)\n"
        (tmp_path / "my.py").write_text(f"{source}if os.path.getsize(log) > 12: time.sleep(60)")
        command = [sys.executable, "-m", "malpan", "check", "yut", tmp_path / "my.py", "--json"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, env=os.environ | {"COUNT": str(count)}
        ) as checker:
            while checker.poll() is None and not (count.exists() and count.stat().st_size > 12):
                time.sleep(0.001)
            checker.send_signal(signal.SIGINT)
            report = json.loads(checker.stdout.read())
        assert (checker.returncode, report["verdict"], report["got"]) == (130, "wrong-answer", "7")
