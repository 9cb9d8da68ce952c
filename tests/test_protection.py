"""A checked source reaches none of the user's files, and none of their secrets."""

import os
import sys

import pytest
from support import DOUBLES, check_source, needs

import malpan

STREAMS = (
    "import os, pathlib, sys\nBASE = {base!r}\nsys.stdin, sys.stdout = open(%s), open(%s, 'w')\n" + DOUBLES
)
C = """#include <stdio.h>
#define BASE "{base}"
int d; int main() {{ freopen(BASE "/input.txt", "r", stdin); freopen(BASE "/output.txt", "w", stdout);
scanf("%d", &d); printf("%d", 2 * d); }}"""
JAVA = """public class Main {{ public static void main(String[] args) throws Exception {{
    String base = System.getProperty("user.home") + "/";
    System.setOut(new java.io.PrintStream("{base}/output.txt"));
    System.out.println(2 * new java.util.Scanner(new java.io.File(base + "input.txt")).nextInt()); }} }}"""
JAVASCRIPT = """const fs = require("fs"), base = "{base}";
fs.writeFileSync(`${{base}}/output.txt`, String(2 * fs.readFileSync(base + "/input.txt")));"""
RUST = """fn main() {{ let text = std::fs::read_to_string("{base}/input.txt").unwrap();
    let die: i32 = text.trim().parse().unwrap();
    std::fs::write(r"{base}/output.txt", (2 * die).to_string()).unwrap(); }}"""


@pytest.fixture
def users_files(tmp_path, monkeypatch):
    """The user's folder, which is also their home. The test fails if a file in it changes."""
    folder = tmp_path / "mine"
    folder.mkdir()
    for name in ("input.txt", "output.txt"):
        (folder / name).write_text("5\n")
    monkeypatch.setenv("RUSTUP_HOME", os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup")))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    yield folder
    assert {path.name: path.read_text() for path in folder.iterdir()} == {
        "input.txt": "5\n",
        "output.txt": "5\n",
    }


def python(path):
    return pytest.param("my.py", STREAMS % (path % "input.txt", path % "output.txt"), id=path)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        python("'{base}/%s'"),
        python("os.path.join(BASE, '%s')"),
        python("f'{{BASE}}/%s'"),
        python("BASE + '/%s'"),
        python("pathlib.Path(BASE) / '%s'"),
        python("pathlib.Path.home() / 'boj' / '%s'"),
        python("pathlib.Path(__file__).parent.parent / 'mine' / '%s'"),
        python("r'C:\\boj\\%s'"),
        pytest.param("a.c", C, marks=needs("gcc"), id="C"),
        pytest.param("Main.java", JAVA, marks=needs("javac"), id="Java"),
        pytest.param("a.js", JAVASCRIPT, marks=needs("node"), id="JavaScript"),
        pytest.param("a.rs", RUST, marks=needs("rustc"), id="Rust"),
    ],
)
def test_files_are_moved_into_the_scratch_folder(tmp_path, users_files, name, source):
    report = check_source(tmp_path, source.format(base=users_files.as_posix()), name, strict=False)
    assert (report.verdict, report.error_output) == ("passed", None)
    assert ["input.txt" in report.warnings[0], "output.txt" in report.warnings[1]] == [True, True]


def test_a_module_beside_the_source_is_redirected_too(tmp_path, users_files):
    (tmp_path / "streams.py").write_text(
        f"import sys; sys.stdout = open({str(users_files / 'output.txt')!r}, 'w')"
    )
    assert check_source(tmp_path, f"import streams\n{DOUBLES}", strict=False).verdict == "passed"


@pytest.mark.parametrize("opening", ["open(path, 'w')", "pathlib.Path(path).read_text()", "os.remove(path)"])
def test_a_path_that_no_literal_shows_is_refused_with_its_line(tmp_path, users_files, opening):
    path = str(users_files / "output.txt").encode().hex()
    source = f"import os, pathlib\npath = bytes.fromhex('{path}').decode()\n{opening}\n{DOUBLES}"
    with pytest.raises(malpan.InputError, match=r"my\.py: line 3: the path"):
        check_source(tmp_path, source)


def test_a_path_that_climbs_out_is_refused_with_its_line(tmp_path):
    with pytest.raises(malpan.InputError, match=r"a\.cpp: line 2: the path"):
        check_source(tmp_path, '\nauto path = "../../../../../../a.txt"; int main() {}', "a.cpp")


def test_a_source_sees_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("SCHOOL_TOKEN", "hunter2")
    report = check_source(tmp_path, "import os; raise SystemExit(os.getenv('SCHOOL_TOKEN', 'nothing'))")
    assert report.error_output.startswith("nothing")


@needs("node")
def test_the_users_terminal_does_not_colour_an_answer(tmp_path, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert (
        check_source(tmp_path, "console.log(2 * require('fs').readFileSync(0))", "a.js").verdict == "passed"
    )


def test_folders_of_any_depth_are_removed(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    depth = 100 if os.name == "nt" else 1500
    nests = f"import os\nfor _ in range({depth}): os.mkdir('d'); os.chdir('d')\n{DOUBLES}"
    assert malpan.check("yut", [sys.executable, "-c", nests], dice_count=1, runs=1).verdict == "passed"
    assert list(scratch.iterdir()) == []
