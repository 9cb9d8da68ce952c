"""What a learner, a teacher and a setter are shown."""

import json
from functools import partial
from html.parser import HTMLParser

import pytest
from rich.cells import cell_len
from support import DOUBLES, check_source, run_malpan

import malpan

ONE_DIE = ["--dice-count", 1]
TRIPLES = "die = int(input())\nprint(die * 3)  # <script>\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def tags(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def test_a_report_quotes_the_line_then_the_edit_and_folds_that_on_a_page(tmp_path):
    report = check_source(tmp_path, TRIPLES)
    lines = str(report).splitlines()
    start = lines.index(f" --> {tmp_path / 'my.py'}:2")
    assert lines[start + 1 : start + 3] == ["2 | print(die * 3)  # <script>", "  | " + "^" * 26]
    assert lines[-5:-3] == ["2 - print(die * 3)  # <script>", "  + print(die * 2)  # <script>"]
    assert lines[-2].startswith("Next:")
    names = [tag for tag, _ in tags(report.to_html())]
    assert (names.count("details"), names.count("script")) == (1, 0)
    assert (report.passed, bool(report), report.case) == (False, True, [1])


def test_what_an_edit_changes_in_a_long_line_is_marked(tmp_path):
    line = "print({'점수': [0, 2, 4, 5, 8, 10]}['점수'][int(input())])"
    report = check_source(tmp_path, line + "\n")
    # Each of the two syllables before the number takes two columns.
    assert str(report).splitlines()[-5:-3] == [
        "  + " + line.replace("5", "6"),
        "  | " + " " * (line.index("5") + 2) + "^",
    ]


def test_the_best_play_is_shown_if_it_is_asked_for(tmp_path):
    write(tmp_path, {"my.py": TRIPLES})
    assert "start > 2" in run_malpan("check", "yut", "my.py", "--show", *ONE_DIE, cwd=tmp_path).stdout


def test_a_program_that_plays_four_moves_misses_the_fifth():
    assert "misses move 5" in malpan.check("2048", partial(malpan.max_tile, max_moves=4)).explanation


def test_a_pass_on_own_inputs_asks_for_a_whole_check(tmp_path):
    assert "whole check" in str(check_source(tmp_path, DOUBLES, inputs=[[3]]))
    assert "Next" not in str(check_source(tmp_path, DOUBLES))


CLASS = {
    "class/김민수.py": DOUBLES,
    "class/lee/main.py": "from helper import double\nprint(double(int(input())))\n",
    "class/lee/helper.py": "def double(die): return 2 * die\n",
    "class/index.py": "print(",
    "class/park.ipynb": "{}",
    "class/choi.txt": DOUBLES,
    "class/a&b'.py": TRIPLES,
    "class/.git/config": "",
}


def test_nobody_in_a_class_vanishes_and_no_page_tells_of_another(tmp_path):
    write(tmp_path, CLASS)
    done = run_malpan("check", "yut", "class", *ONE_DIE, "--no-strict", "--html", "pages", cwd=tmp_path)
    *rows, _, totals, skipped, commonest = done.stdout.replace("\\", "/").splitlines()
    said = dict(row.split(None, 1) for row in rows)
    assert set(said) == set(CLASS) - {"class/.git/config"}
    assert [name for name in said if said[name].startswith("Skipped")] == [
        "class/choi.txt",
        "class/lee/helper.py",
        "class/park.ipynb",
    ]
    assert len({cell_len(row) - cell_len(row.split(None, 1)[1]) for row in rows}) == 1
    assert (done.returncode, skipped) == (1, "3 files skipped.")
    assert "passed 2" in totals
    assert "(1)" in commonest
    pages = {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "pages").iterdir()}
    index = pages.pop("index.html")
    assert (len(pages), len([tag for tag, _ in tags(index) if tag == "a"]), "park.ipynb" in index) == (
        4,
        4,
        True,
    )
    assert [name for name, page in pages.items() if "김민수" in page] == ["class_김민수_py.html"]
    assert "SyntaxError" in pages["class_index_py.html"]
    assert {tag for page in pages.values() for tag, _ in tags(page)}.isdisjoint({"a", "script"})
    assert run_malpan("check", "yut", "class", *ONE_DIE, "--html", "pages", cwd=tmp_path).returncode == 2


def test_json_keeps_hangul_and_is_utf_8_on_any_system(tmp_path):
    write(tmp_path, {"김민수.py": DOUBLES})
    done = run_malpan(
        "check", "yut", "김민수.py", *ONE_DIE, "--json", cwd=tmp_path, env={"PYTHONIOENCODING": "cp949"}
    )
    assert '"program": "김민수.py"' in done.stdout


def test_keep_going_shows_which_case_fails_which_program(tmp_path):
    sources = {
        "a.py": "print(min(4, 2 * int(input())))",
        "b.py": "die = int(input()); print(2 * die // (die > 1))",
    }
    write(tmp_path, sources | {"set/1.in": "1", "set/2.in": "2", "set/3.in": "3", "set/4.in": "3"})
    arguments = ["check", "yut", *sources, "--input", "set", "--keep-going", *ONE_DIE]
    rows = [
        line.replace("\\", "/").split() for line in run_malpan(*arguments, cwd=tmp_path).stdout.splitlines()
    ]
    assert rows[4:7] == [
        ["1", "set/1.in", ".", "RE"],
        ["3", "set/3.in", "WA", "."],
        ["4", "set/4.in", "WA", "."],
    ]
    first = json.loads(run_malpan(*arguments, "--json", cwd=tmp_path).stdout.splitlines()[0])
    assert (first["runs"], first["first_failure"], first["findings"]) == (4, 3, [])
    report = malpan.check("yut", lambda dice: 4, dice_count=1, keep_going=True, inputs=[[2], [5]])
    assert report.failures == [{"position": 2, "file": None, "verdict": "wrong-answer"}]


@pytest.mark.parametrize(
    ("locale", "rules", "remark"), [("en", "at most 5 moves", "only one"), ("ko", "최대 5회", "하나에서만")]
)
def test_a_test_sets_readme_gives_its_rules_and_its_thin_spots(tmp_path, locale, rules, remark):
    run_malpan("tests", "2048", tmp_path, "--count", 2, env={"MALPAN_LOCALE": locale})
    text = (tmp_path / "README").read_text(encoding="utf-8")
    assert rules in text
    assert text.count("|---|---|---|") == 1
    assert remark in text.splitlines()[-1]
    assert text.splitlines()[-1].count(",") == 1


def test_validating_a_folder_names_every_bad_file(tmp_path):
    write(tmp_path, {"1.in": "1\n2\n", "2.in": "1\n3\n", "3.in": "1\n 2\n", "3.out": "x"})
    done = run_malpan("solve", "2048", "--strict", tmp_path)
    assert (done.returncode, done.stdout, [f"{n}.in" in done.stderr for n in (1, 2, 3)]) == (
        2,
        "",
        [False, True, True],
    )
