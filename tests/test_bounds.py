"""A check stays within its bounds, and leaves nothing behind, whatever happens to malpan."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support import DOUBLES, ROOT, check_source, needs

import malpan
from malpan._run import build
from malpan._run.keeper.server import Server

RUNAWAY = ROOT / "tests/runaway"
BUDGET = 400 << 20
HOLDS = "import time; held = b'x' * ({} << 20); time.sleep({})\n"
HEARTBEAT = """import subprocess, sys
code = "import time\\nwhile True: open({beat!r}, 'a').write('.'); time.sleep(0.01)"
subprocess.Popen([sys.executable, "-c", code], start_new_session=True)
import os, time
os.makedirs("kept/in"); os.chmod("kept", 0o500)
while not os.path.exists({beat!r}): time.sleep(0.01)
"""
"""It runs as a command, since a source would be kept from writing to the test's folder."""


@pytest.fixture
def crowded(monkeypatch):
    """A machine of 16 cores, and a small budget."""
    monkeypatch.setattr("malpan._run.executable.count_cores", lambda: 16)
    monkeypatch.setattr("malpan._run.keeper.client.MEMORY_BUDGET", BUDGET)


def memory_of_descendants():
    held = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            held += process.memory_info().rss
    return held


def with_peak(work):
    peak = 0
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(work)
        while not result.done():
            peak = max(peak, memory_of_descendants())
            time.sleep(0.005)
    return result.result(), peak


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_stopped(beat):
    size = beat.stat().st_size
    time.sleep(0.3)
    return beat.stat().st_size == size


def test_a_program_cannot_fill_the_memory(tmp_path, crowded):
    report = check_source(tmp_path, HOLDS.format(450, 60), inputs=[[1]], keep_going=True)
    assert (report.verdict, report.error_output) == (
        "runtime-error",
        "[stopped for using over 375 MiB of memory]",
    )


def test_runs_share_one_budget_and_no_verdict_depends_on_the_others(tmp_path, crowded):
    source = HOLDS.format(250, 0.3) + DOUBLES
    report, peak = with_peak(lambda: check_source(tmp_path, source, runs=5))
    assert (report.verdict, report.runs) == ("passed", 5)
    assert peak < 3 * (250 << 20)  # Four at once would hold more.


def test_copies_that_crowd_one_another_out_find_the_same_repair(tmp_path, monkeypatch, crowded):
    monkeypatch.setattr("malpan._run.keeper.client.MEMORY_BUDGET", 60 << 20)
    report = check_source(tmp_path, "die = int(input())\nprint(3 * die)\n")
    assert "+print(2 * die)" in report.findings[-1]["diff"]


@pytest.mark.thorough
@needs("g++")
def test_a_queue_that_grows_gets_one_budget_on_sixteen_cores(monkeypatch):
    monkeypatch.setattr("malpan._run.executable.count_cores", lambda: 16)
    report, peak = with_peak(lambda: malpan.check(2048, RUNAWAY / "tiles_queue_grows.cpp"))
    assert "MiB of memory" in report.error_output
    assert peak < 2 << 30


@needs("g++")
def test_a_compiler_that_writes_on_is_stopped_once_and_the_cause_is_told(monkeypatch):
    compile_once, calls = build._compile, []
    monkeypatch.setattr(build, "_compile", lambda *arguments: calls.append(1) or compile_once(*arguments))
    report = malpan.check("yut", RUNAWAY / "yut_huge_table.cpp")
    assert (report.verdict, len(calls)) == ("compile-error", 1)
    assert "the compiler was stopped" in report.error_output
    assert report.warnings[0].startswith("Line 3: An array with an initial value")


def test_no_descendant_outlives_the_check(tmp_path):
    beat = tmp_path / "beat"
    (tmp_path / "my.py").write_text(HEARTBEAT.format(beat=beat.as_posix()) + DOUBLES, "utf-8")
    assert malpan.check("yut", [sys.executable, tmp_path / "my.py"], runs=1, dice_count=1).verdict == "passed"
    assert has_stopped(beat)


def test_a_check_ends_if_its_keeper_does(tmp_path):
    source = "import os, psutil, time\n"
    source += f"for other in psutil.Process({os.getpid()}).children(recursive=True):\n"
    source += "    if os.environ['MALPAN_SCRATCH'] in other.cmdline(): other.kill()\ntime.sleep(600)"
    with pytest.raises(OSError, match="holds a check within its limits has ended"):
        malpan.check("yut", [sys.executable, "-c", source])


@contextlib.contextmanager
def beating_check(tmp_path, rest="time.sleep(600)", **options):
    """A check whose program has begun, with the file that shows it alive, and the temporary folder."""
    beat, scratch = tmp_path / "beat", tmp_path / "scratch"
    scratch.mkdir()
    (tmp_path / "my.py").write_text(HEARTBEAT.format(beat=beat.as_posix()) + rest, "utf-8")
    command = ["check", "yut", "--dice-count", "1", "--runs", "1", "--", sys.executable, tmp_path / "my.py"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen([sys.executable, "-m", "malpan", *command], env=environment, **options) as checker:
        try:
            until(beat.exists)
            yield checker, beat, scratch
        finally:
            checker.kill()


def test_no_process_or_file_outlives_a_caller_that_is_killed(tmp_path):
    with beating_check(tmp_path) as (checker, beat, scratch):
        checker.kill()
        until(lambda: not list(scratch.iterdir()))
        assert has_stopped(beat)


if os.name == "posix":

    @pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGQUIT])
    def test_no_process_or_file_outlives_an_interrupted_check(tmp_path, number):
        def hear():  # A shell starts its background jobs with these ignored.
            signal.signal(number, signal.SIG_DFL)

        with beating_check(tmp_path, preexec_fn=hear) as (checker, beat, scratch):
            checker.send_signal(number)
            assert (checker.wait(), list(scratch.iterdir())) == (130, [])
            assert has_stopped(beat)

    def test_a_signal_ends_work_that_swallows_every_exception():
        script = """import os, signal, threading, time
from malpan._cli.interruption import interruptible
def work():
    os.kill(os.getpid(), signal.SIGTERM)
    while True:
        try: time.sleep(1)
        except BaseException: pass
interruptible(work, threading.Event(), lambda: print("so far"))"""
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
        assert (done.returncode, done.stdout) == (130, "so far\n")

    def test_nothing_runs_while_the_caller_is_stopped_and_the_verdict_is_the_same(tmp_path):
        go = tmp_path / "go"
        rest = f"while not os.path.exists({str(go)!r}): time.sleep(0.01)\n{DOUBLES}"
        with beating_check(tmp_path, rest) as (checker, beat, _):
            checker.send_signal(signal.SIGSTOP)
            until(lambda: has_stopped(beat))
            go.touch()
            checker.send_signal(signal.SIGCONT)
            assert checker.wait() == 0

    def test_suspending_ends_a_child_that_was_born_since_the_last_look(tmp_path):
        keeper, beat = Server(tmp_path, psutil.Process(), 1 << 30), tmp_path / "beat"
        source = HEARTBEAT.format(beat=beat.as_posix()) + "time.sleep(600)"
        with subprocess.Popen([sys.executable, "-c", source], cwd=tmp_path, start_new_session=True) as run:
            try:
                keeper.watch(run.pid, 60)
                until(beat.exists)
                keeper._suspend()
                until(lambda: has_stopped(beat))
            finally:
                keeper.end()

    def test_the_system_holds_a_sources_files_to_the_limit(tmp_path):
        source = "import resource; exit(str(resource.getrlimit(resource.RLIMIT_FSIZE)[0] >> 25))"
        assert check_source(tmp_path, source, inputs=[[1]], keep_going=True).error_output[0] in "12"
