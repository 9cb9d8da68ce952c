"""Each part of a program is tested alone, and the report grows while that goes on."""

import json
import logging
import pickle
import runpy
import subprocess
import sys

import pytest
from support import ROOT, check_source, needs, run_malpan

import malpan
from malpan._explain import plan
from malpan._run import executable

CORPUS = ROOT / "corpus"


def check(name, **options):
    return malpan.check("yut" if name.startswith("yut") else "2048", CORPUS / "wrong" / name, **options)


def having(report, state):
    return [part["part"] for part in report.parts if part["state"] == state]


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
