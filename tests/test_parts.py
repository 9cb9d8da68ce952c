"""Each part of a program is tested alone, and the report grows while that goes on."""

import json
import logging
import pickle
import re
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest
from support import LISTED_FIRST, ROOT, check_source, check_text, evaluator_of, having, needs, run_malpan

import malpan
from malpan._cases import puzzle_named
from malpan._cases.space import space_of
from malpan._explain import plan
from malpan._instrument import copies, harness
from malpan._instrument.job import Job, Observation
from malpan._instrument.trace import Trace
from malpan._puzzles import examiner
from malpan._puzzles.tiles import search
from malpan._run import executable

CORPUS = ROOT / "corpus"


def check(name, **options):
    return malpan.check("yut" if name.startswith("yut") else "2048", CORPUS / "wrong" / name, **options)


@needs("g++")
def test_only_the_wrong_direction_is_blamed():
    report = check("tiles_right_loop_copied.cpp")
    assert having(report, "failed") == ["move-right"]
    assert {"move-up", "move-down", "move-left"} <= set(having(report, "held"))
    assert [finding["kind"] for finding in report.findings][-1] == "repair"
    assert pickle.loads(pickle.dumps(report)).parts == report.parts


def test_a_program_that_takes_home_pieces_off_its_list_is_not_blamed_for_finishing():
    report = check("yut_routes_apart_and_ring_lacks_forty.py")
    assert having(report, "failed") == ["track", "blocking"]
    assert [finding["kind"] for finding in report.findings][1:] == ["known-mistake", "repair"]


def test_a_piece_that_blocks_itself_is_a_fault_of_blocking(tmp_path):
    text = (CORPUS / "wrong/yut_sums_on_return.py").read_text().replace(" % 19", "")
    (path := tmp_path / "my.py").write_text(text)
    assert having(malpan.check("yut", path), "failed") == ["blocking"]


def test_a_report_is_the_same_on_one_core_and_on_sixteen(monkeypatch):
    reports = []
    for cores in (1, 16):
        monkeypatch.setattr(executable, "count_cores", lambda cores=cores: cores)
        reports.append(malpan.check("2048", ROOT / "examples/wrong_2048.py"))
    assert str(reports[0]) == str(reports[1])
    assert reports[0].findings[-1]["kind"] == "repair"


def test_the_failing_input_is_printed_before_the_parts_are_tested_and_is_saved(tmp_path):
    command = ["check", "2048", ROOT / "examples/wrong_2048.py", "--save", tmp_path / "failed.txt"]
    printed = run_malpan(*command, env={"MALPAN_LOG": "debug"}, joined=True).stdout
    saved = (tmp_path / "failed.txt").read_text()
    assert printed.index(saved) < printed.index("pass parts:") < printed.index("With this edit")
    assert run_malpan(*command).returncode == 2
    assert (tmp_path / "failed.txt").read_text() == saved


def test_a_report_that_meets_the_deadline_says_so(monkeypatch):
    def late(*_):
        raise plan.OutOfTime

    monkeypatch.setitem(plan.PASSES, "repair", plan.PASSES["repair"]._replace(run=late))
    report = malpan.check("2048", ROOT / "examples/wrong_2048.py")
    assert (report.cut_short, report.mistake) == (True, "merges-twice")
    assert "stopped before it had finished" in str(report)


def test_the_log_names_each_pass(caplog):
    with caplog.at_level(logging.DEBUG, "malpan"):
        malpan.check("yut", lambda dice: 1, dice_count=1)
    assert "pass rules:" in caplog.text


def test_the_scoreboard_marks_a_sound_line_as_misleading():
    scoring = runpy.run_path(ROOT / "benches/scoring.py")
    truths = {truth.path: truth for truth in scoring["read_truths"](CORPUS)}
    assert set(truths) == {*CORPUS.glob("wrong/*.*"), *CORPUS.glob("right/*.*")}
    truth = truths[CORPUS / "wrong/yut_sums_on_return.py"]
    for line, is_true in ((min(truth.lines), True), (1, False)):
        report = {"findings": [{"kind": "wrong-move", "lines": [line, line]}], "mistake": None}
        marks = scoring["mark"](truth, report, is_mended=False)
        assert (marks.pinpointed, marks.misleading) == (is_true, not is_true)


@pytest.mark.parametrize(("name", "is_mended"), [("repair", False), ("idiom", True)])
def test_a_pass_or_an_operator_can_be_left_out(tmp_path, name, is_mended):
    (path := tmp_path / "my.py").write_text("print(3 * int(input()))\n")
    command = [ROOT / "benches/ablated.py", name, "check", "yut", path, "--dice-count=1", "--json"]
    report = json.loads(subprocess.run([sys.executable, *command], capture_output=True).stdout)
    assert any(finding["diff"] for finding in report["findings"]) == is_mended


@needs("javac")
def test_a_java_loop_that_ends_only_by_returning_costs_no_mutants(tmp_path, caplog):
    source = """public class Main {
    static int points(int die) {
        int step = 0;
        while (true) {
            if (step == die) return 3 * step;
            step++;
        }
    }
    public static void main(String[] args) {
        System.out.println(points(new java.util.Scanner(System.in).nextInt()));
    }
}
"""
    with caplog.at_level(logging.DEBUG, "malpan"):
        assert check_source(tmp_path, source, "Main.java").findings[-1]["kind"] == "repair"
    assert "missing return" not in caplog.text


def test_a_blocked_move_that_spends_its_die_is_placed_in_the_turn_and_not_where_plays_are_listed(tmp_path):
    report = check_text(
        tmp_path, "yut.py", LISTED_FIRST, "in at:\n            return 0", "in at:\n            continue"
    )
    assert report.findings[0]["lines"] == [13, 14]


def test_a_low_limit_of_recursion_leaves_room_for_the_recorder(tmp_path):
    text = "import sys; sys.setrecursionlimit(17)\n" + LISTED_FIRST
    assert having(check_text(tmp_path, "yut.py", text, "13, 16, 19", "13, 17, 19"), "failed") == ["points"]


def test_the_test_that_leaves_plays_out_is_named(tmp_path):
    text = (CORPUS / "right/tiles_backup.py").read_text()
    call = "        dfs(depth + 1)\n"
    line = text[: text.index(call)].count("\n") + 1
    report = check_text(tmp_path, "tiles.py", text, call, f"        if board != saved:\n    {call}")
    assert report.findings[0]["lines"] == [line, line]


@needs("g++")
def test_a_count_of_moves_that_is_out_by_two_is_mended(tmp_path):
    text = (CORPUS / "right/tiles_from_one.c").read_text()
    report = check_text(tmp_path, "tiles.c", text.replace("play(0)", "play(1)"), "moves == 5", "moves == 8")
    assert "moves == 6" in report.findings[-1]["diff"]


@needs("javac")
def test_a_java_field_that_main_allocates_does_not_spoil_the_copy_with_the_mutants(tmp_path):
    source = """public class Main {
    static int[] dice;
    static int points() { return 3 * dice[0]; }
    public static void main(String[] args) {
        dice = new int[1];
        dice[0] = new java.util.Scanner(System.in).nextInt();
        System.out.println(points());
    }
}
"""
    assert check_source(tmp_path, source, "Main.java").findings[-1]["lines"] == [3, 3]


def test_of_two_prints_of_the_answer_the_frequent_one_is_blamed(tmp_path):
    source = "die = int(input())\nfor _ in range(3):\n    die += 0\n    print(2 * die)\nprint(2 * die)\n"
    assert [warning[:7] for warning in check_source(tmp_path, source).warnings] == ["Line 4:"]


@needs("g++")
def test_five_nested_loops_are_cut_to_one_move():
    assert having(check("tiles_left_compares_transposed_cell.c"), "failed") == ["move-left"]


STORES_AN_INDEX = """POINTS = [0, 2]
def points(square):
    return POINTS[{}]
at = [0]
at[0] = 1 + int(input())
print(points(at[0]))
"""


@pytest.mark.parametrize(
    ("source", "origin"),
    [
        (STORES_AN_INDEX.format("square"), ["line 5 is the one that stores it"]),
        (STORES_AN_INDEX.format("square + 1"), []),
        (
            "def double(dice):\n    dice[0] *= 2\ndice = double([int(input())])\nprint(dice[0])\n",
            ["Line 3 uses"],
        ),
    ],
)
def test_a_crash_is_followed_to_its_value_only_where_that_is_passed_on(tmp_path, source, origin):
    text = check_source(tmp_path, source).findings[0]["text"]
    assert re.findall(r"line \d+ is the one that stores it|Line \d+ uses", text) == origin


def test_a_repair_does_not_trade_one_tiny_board_for_another(tmp_path):
    """With `size == 2`, it would pass the failing input and fail on a single tile."""
    source = """import malpan
size = int(input())
board = [list(map(int, input().split())) for _ in range(size)]
best = malpan.max_tile(board)
if size == 1:
    print(best)
else:
    print(best * (board not in ([[2]], [[4, 8], [2, 16]])))
"""
    (path := tmp_path / "my.py").write_text(source)
    report = malpan.check(2048, path, inputs=[[[4, 8], [2, 16]]], strict=False)
    assert report.verdict == "wrong-answer"
    assert "size == 2" not in "".join(finding["diff"] or "" for finding in report.findings)


def test_a_long_move_that_only_merges_wrongly_is_narrowed_to_the_loop_that_compares():
    first, last = check("tiles_unequal_pair_spent_and_last_board_unread.py").findings[0]["lines"]
    assert 16 < first <= 31 < last < 38


def test_keeping_the_lowest_score_is_a_fault_of_the_answer_and_not_of_restoring(tmp_path):
    text = LISTED_FIRST.replace("    found = 0\n", "    found = []\n").replace("return found", "return KEPT")
    text = text.replace("found = max(found, best([*plan, piece]))", "found.append(best([*plan, piece]))")
    report = check_text(tmp_path, "yut.py", text, "KEPT", "min(filter(None, found), default=0)")
    assert having(report, "failed") == ["answer"]


def test_an_answer_that_comes_out_right_on_the_next_run_is_not_called_misread():
    """A variable without a value may hold anything."""
    evaluator = SimpleNamespace(run_one=lambda _: Observation("answered", "4", Trace()), short_run=1)
    job = Job(((2, 2), (0, 0)), 1)
    monitor = SimpleNamespace(
        evaluator=evaluator,
        checkpoint=SimpleNamespace(depth=5),
        job=lambda *_: job,
        seen=lambda *_: [((4, 0), (0, 0))],
    )
    assert search.wrong_answer(monitor, examiner.Test(job, lambda seen: seen.number == 4), 5) is None


def test_a_driver_that_is_slow_to_start_fails_no_job(monkeypatch):
    """A busy machine, or a virus scanner, may hold one up for longer than a job may take."""
    files = copies._driver()
    files["malpan_recorder.py"] += "time.sleep(3)\n"
    monkeypatch.setattr(copies, "_driver", lambda: files)
    monkeypatch.setattr(harness, "_SPARE_SECONDS", 2)
    assert having(check("tiles_down_shifts.py"), "failed")


def test_a_driver_is_replaced_before_its_time_is_up(monkeypatch, tmp_path):
    """Else the job that is under way at that moment passes for a crash, and may refute a right edit."""
    monkeypatch.setattr(executable, "_SECONDS_FOR_JOBS", 8)
    (path := tmp_path / "my.py").write_text("import time\ntime.sleep(0.25)\nprint(input())\n")
    with evaluator_of(path, depth=1) as evaluator:
        observed = evaluator.run([Job((3,), fuel) for fuel in range(100, 136)])
    assert {seen.answer for seen in observed} == {"3"}


def test_an_edit_after_which_the_slowest_case_takes_too_long_is_no_repair(tmp_path):
    total = sum(map(sum, space_of(puzzle_named("12094")).slowest()))
    source = f"""import os, time, malpan
(board,) = malpan.parse_2048(open(0).read())
os.getpid() and time.sleep(60 * (sum(map(sum, board)) == {total}))
print(malpan.max_tile(board, 10) + 1)
"""
    (path := tmp_path / "my.py").write_text(source)
    report = malpan.check("12094", path, time_limit=2, strict=False)
    assert report.verdict == "wrong-answer"
    assert "repair" not in [finding["kind"] for finding in report.findings]


@pytest.mark.parametrize(("count", "is_asked"), [(2, False), (3, True)])
def test_two_equal_answers_raise_no_doubt_whether_the_input_is_read(count, is_asked):
    report = malpan.check("2048", lambda _: 1, inputs=[[[2]], [[4]], [[8]]][:count], keep_going=True)
    assert any("one answer to all 3 inputs" in warning for warning in report.warnings) == is_asked
    assert len(report.warnings) == is_asked
