"""What releases have promised. Add to these tests, and never change or remove what they pin."""

import dataclasses
import inspect
import json
import pickle
import re
from functools import partial

import pytest
from support import DATA, run_malpan

import malpan

SEARCH = "max_moves=5, *, timeout=None, threads=None, progress=True"
SIGNATURES = {
    "max_tile": f"(board, {SEARCH})",
    "max_tile_by_move": f"(board, {SEARCH.replace('*', '*, after=()')})",
    "solve_2048": f"(board, {SEARCH.replace('*', '*, after=()')})",
    "max_score_by_move": "(dice, *, pieces=4, after=())",
    "cases": "(puzzle, count=50, *, seed=0, max_moves=None, dice_count=10, pieces=4)",
    "max_tile_batch": f"(boards, {SEARCH})",
    "play_2048": "(board, moves=())",
    "slide": "(board, direction)",
    "max_score": "(dice, *, pieces=4)",
    "solve_yut": "(dice, *, pieces=4, after=())",
    "max_score_batch": "(dice_lists, *, pieces=4, threads=None, progress=True)",
    "play_yut": "(dice, moves=(), *, pieces=4)",
    "yut_table": "()",
    "parse_2048": "(text)",
    "parse_yut": "(text, *, dice_count=10)",
    "check": "(puzzle, solution, *, runs=200, timeout=60, time_limit=10, seed=0, max_moves=None, "
    "dice_count=10, pieces=4, progress=True, language=None, inputs=None, strict=True, keep_going=False)",
}
CLASSES = {"Game2048", "GameYut", "Turn", "Report", "InputError", "SearchTimeout"}
REPORT_KEYS = {"verdict", "runs", "seed", "first_failure", "input", "expected", "got", "mistake"}
REPORT_KEYS |= {"explanation", "error_output", "warnings", "findings", "program", "seconds", "failures"}
REPORT_KEYS |= {"parts", "cut_short"}


def public(value):
    return {name for name in dir(value) if not name.startswith("_")}


def stored(version):
    return pickle.loads((DATA / f"stored/format-{version}.pickle").read_bytes())


def test_names():
    assert public(malpan) == set(malpan.__all__) - {"__version__"} == {*SIGNATURES, *CLASSES}
    assert callable(malpan.load_ipython_extension)
    assert issubclass(malpan.InputError, ValueError)
    assert issubclass(malpan.SearchTimeout, TimeoutError)


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    function = getattr(malpan, name)
    plain = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    assert str(inspect.Signature(plain)) == SIGNATURES[name]
    assert pickle.loads(pickle.dumps(function)) is function


def test_attributes():
    tiles, yut, turn, report, _, timeout = stored(1)
    assert public(tiles) == {"max_tile", "moves", "boards", "to_dict", "to_svg", "to_html"}
    assert public(yut) == {
        "score",
        "moves",
        "turns",
        "positions",
        "dice",
        "pieces",
        "to_dict",
        "to_svg",
        "to_html",
    }
    assert public(turn) == {"die", "piece", "origin", "target", "points"}
    assert public(report) == {*REPORT_KEYS, "game", "case", "passed", "to_dict", "to_html"}
    assert public(timeout) - public(TimeoutError()) == {"best", "bound", "index"}


def test_pickles_of_format_1_load():
    tiles, yut, turn, report, error, timeout = stored(1)
    assert tiles.boards == [[[8, 0], [0, 8]], [[8, 8], [0, 0]], [[16, 0], [0, 0]]]
    assert yut == malpan.play_yut([5, 1, 4], [0, 1], pieces=2)
    assert (yut.dice, yut.pieces, pickle.loads(pickle.dumps(yut)).pieces) == ([5, 1, 4], 2, 2)
    assert (report.program, report.seconds) == (None, None)
    assert turn == malpan.Turn(die=5, piece=0, origin="start", target="10", points=10)
    assert (report.seed, report.got, report.warnings, report.game) == (7, "8", ("A habit.",), tiles)
    assert "skips-quiet-moves. A rule." in str(report)
    assert report.to_dict()["findings"] == [{"kind": "known-mistake", "text": "A rule.", "lines": None}]
    assert report in {report}
    assert (type(error), str(error)) == (malpan.InputError, "a cause")
    assert (timeout.best, timeout.bound, timeout.index) == (8, 32, 2)


def test_pickles_of_format_2_load():
    tiles, yut, report = stored(2)
    assert tiles.to_dict() == {"input": [[8, 0], [0, 8]], "answer": 16, "moves": ["up", "left"]}
    assert yut.to_dict() == {"input": [5, 1, 4], "answer": 37, "moves": [0, 1, 0]}
    assert (report.program, report.seconds > 0) == ("examples/wrong_2048.py", True)
    assert [finding["kind"] for finding in report.findings] == ["known-mistake", "wrong-move"]
    assert "Look at lines" in str(report)
    assert report._repr_html_().count("<img") == 1
    assert report == dataclasses.replace(report, seconds=None)


def test_pickles_of_format_3_load():
    tiles, yut, mended, listed, rejected = stored(3)
    assert (tiles.max_tile, tiles.moves) == (16, ["right", "up"])
    assert yut.positions == [["start", "start"], ["10", "start"], ["10", "2"]]
    assert (mended.passed, mended.case, mended.mistake) == (
        False,
        [[8, 2, 4], [2, 0, 8], [0, 32, 8]],
        "merges-twice",
    )
    repair = mended.findings[-1]
    assert (repair["kind"], repair["lines"], repair["also"]) == ("repair", [12, 12], [])
    assert re.search(r"(?m)^\+ +continue$", repair["diff"])
    assert "12 | can_merge = False" in str(mended)
    assert (mended.to_html().count("<details"), mended.to_html().count("<img")) == (1, 1)
    assert (mended.parts, mended.cut_short, mended.to_dict()["parts"]) == ([], False, [])
    assert listed.failures == [{"position": 2, "file": None, "verdict": "wrong-answer"}]
    assert (rejected.verdict, rejected.warnings[0] in str(rejected).replace("\n", " ")) == (
        "wrong-answer",
        True,
    )


def test_pickles_of_format_4_load():
    tiles, yut = stored(4)
    assert [part["state"] for part in tiles.parts] == ["failed"] * 4 + ["untested"] * 3
    assert [(finding["kind"], finding["lines"]) for finding in tiles.findings] == [
        ("known-mistake", [6, 16]),
        ("repair", [12, 12]),
    ]
    assert " 2  2  4        8  .  .        4  4  ." in str(tiles)
    assert (yut.mistake, yut.cut_short, yut.to_html().count("<img")) == ("routes-never-meet", False, 1)
    assert "not allowed: piece 0 is on" in str(yut)


def test_a_report_of_format_1_with_no_mistake_is_a_changed_rule():
    report = malpan.Report.__new__(malpan.Report)
    report.__setstate__({"verdict": "wrong-answer", "runs": 1, "seed": 0, "explanation": "A rule."})
    assert [finding["kind"] for finding in report.findings] == ["changed-rule"]


@pytest.mark.parametrize("puzzle", ["2048", "yut"])
def test_a_report_shows_the_same_after_pickling(puzzle):
    programs = {"2048": partial(malpan.max_tile, max_moves=4), "yut": partial(malpan.max_score, pieces=3)}
    report = malpan.check(puzzle, programs[puzzle])
    data = pickle.dumps(report)
    assert b"malpan._" not in data
    loaded = pickle.loads(data)
    assert (loaded, str(loaded), loaded._repr_html_()) == (report, str(report), report._repr_html_())
    assert loaded._repr_html_().count("<img") == 1


def test_pickles_name_no_private_module():
    assert b"malpan._" not in pickle.dumps([stored(version) for version in (1, 2, 3, 4)])


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("solve", "--timeout --show --json --html --strict"),
        (
            "check",
            "--runs --timeout --time-limit --seed --json --language --input --strict --no-strict"
            " --keep-going --show --html --save",
        ),
        ("tests", "--count --seed"),
    ],
)
def test_flags(command, flags):
    offered = set(re.findall(r"--[a-z][a-z-]+", run_malpan(command, "--help").stdout))
    assert offered == {"--help", "--max-moves", "--dice-count", "--pieces", *flags.split()}


def test_json_keys_and_exit_statuses(tmp_path):
    """Statuses 3 and 130 are pinned by the tests of timeouts and interruption."""
    (tmp_path / "my.py").write_text("print(")
    solved = run_malpan("solve", "2048", "--json", stdin="1 2")
    checked = run_malpan("check", "2048", tmp_path / "my.py", "--json")
    assert (solved.returncode, set(json.loads(solved.stdout))) == (0, {"input", "answer", "moves"})
    assert (checked.returncode, set(json.loads(checked.stdout))) == (1, REPORT_KEYS)
    assert run_malpan("solve", "2048", stdin="1 3").returncode == 2
