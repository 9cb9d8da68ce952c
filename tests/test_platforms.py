"""What differs on Windows and macOS: with the real tool where Linux has it, and else with a stand-in."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest
from support import DOUBLES, ROOT, check_source, needs, not_under_wine

import malpan
from malpan import _messages
from malpan._cli import arguments
from malpan._run.keeper import family
from malpan._run.keeper.census import Census

HEAVY = pytest.mark.toolchains
JAVA = """public class Main { public static void main(String[] args) {
    System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }"""
MAIN = "int main() {{ int die; std::cin >> die; {} std::cout << 2 * die; }}"

AT_HOME = MAIN.replace("int die;", 'int die;\n#{}\nfreopen("input.txt", "r", stdin);\n#endif\n').replace(
    " {} std", " std"
)
PAST_THE_END = """#include <stdio.h>
int points[4], die; int main() { scanf("%d", &die);
printf("%d", points[die + 4]); }"""


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """Puts shell scripts first on the PATH."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)

    def put(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return put


@needs("node")
def test_javascript_that_asks_for_its_platform_runs_as_at_the_judge(tmp_path):
    """The stand-in is a platform that is not Linux, on which /dev/stdin is missing."""
    source = """Object.defineProperty(process, "platform", { value: "win32" });
    const path = process.platform === "linux" ? "/dev/stdin" : "./input.txt";
    console.log(path.startsWith("/") ? "no such file" : 2 * require("fs").readFileSync(path));"""
    report = check_source(tmp_path, source, "a.js")
    assert (report.verdict, report.warnings) == ("passed", ())


@pytest.mark.parametrize(("platform", "is_late"), [("linux", False), ("darwin", True)])
def test_waiting_for_a_core_counts_only_where_it_looks_like_sleep(monkeypatch, platform, is_late):
    monkeypatch.setattr(family, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda _: (0, 0))
    monkeypatch.setattr(psutil.Process, "oneshot", lambda _: contextlib.nullcontext())
    waiting = family.Family(os.getpid(), time_limit=0.02)
    time.sleep(0.05)
    waiting.measure()
    assert waiting.is_late == is_late


def test_an_unreadable_environment_is_passed_over(tmp_path, monkeypatch):
    def environ(_):
        raise SystemError

    pids = iter([[]])
    monkeypatch.setattr(psutil, "pids", lambda: next(pids, [os.getpid()]))
    monkeypatch.setattr(psutil.Process, "environ", environ)
    assert list(Census(tmp_path).strays()) == []


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("my.py", f"import os, sys\nif os.name == 'nt': sys.stdin = open('input.txt')\n{DOUBLES}"),
        pytest.param("a.cpp", AT_HOME.format("ifdef _WIN32"), marks=needs("g++")),
        pytest.param(
            "a.cpp", AT_HOME.format("if defined(__APPLE__) || !defined(__linux__)"), marks=needs("g++")
        ),
    ],
)
def test_a_program_that_reads_a_file_only_at_home_runs_as_at_the_judge(tmp_path, name, source):
    """The stand-in is a line that has the system call itself something else."""
    pretence = (
        "import os; setattr(os, 'name', 'nt')\n"
        if name == "my.py"
        else "#undef __linux__\n#define _WIN32 1\n"
    )
    source = pretence + source if name == "my.py" else "#include <iostream>\n" + pretence + source
    report = check_source(tmp_path, source, name)
    assert (report.verdict, report.warnings) == ("passed", ())


@needs("gcc")
def test_c_opens_a_file_with_hangul_in_its_name(tmp_path):
    source = '#include <stdio.h>\nint d; int main() { freopen("입력.txt", "r", stdin);'
    report = check_source(tmp_path, source + 'scanf("%d", &d); printf("%d", 2 * d); }', "a.c", strict=False)
    assert (report.verdict, "reads 입력.txt" in report.warnings[0]) == ("passed", True)


def test_a_file_that_is_no_program_is_told_so(tmp_path):
    with pytest.raises(malpan.InputError, match="its suffix names no language"):
        check_source(tmp_path, DOUBLES, "풀이.txt")


def test_wildcards_are_expanded_on_windows(tmp_path, monkeypatch):
    for name in ("[1] 입력.txt", "[1] 입력2.txt"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(arguments, "os", SimpleNamespace(name="nt"))
    assert arguments.parse(["solve", "yut", "[1] 입력*.txt"])[1].files == ["[1] 입력.txt", "[1] 입력2.txt"]
    with pytest.raises(malpan.InputError, match="no such file"):
        arguments.parse(["check", "yut", "two*.py"])


def test_a_pipe_whose_code_page_has_no_hangul_gets_utf_8():
    script = "import sys, malpan._cli as cli; sys.stderr.reconfigure(encoding='cp1252'); cli.main()"
    done = subprocess.run([sys.executable, "-c", script, "solve", "yut", "없음.txt"], capture_output=True)
    assert "없음.txt" in done.stderr.decode()


@needs("g++")
def test_a_global_with_a_constructor_does_not_keep_a_source_from_being_mended(tmp_path):
    head = "#include <iostream>\nstruct Cell { int tile; Cell() { tile = 0; } void clear() { tile = 0; } };\n"
    head += "Cell made() { Cell cell; cell.clear(); return cell; }\nCell spare = made();\n"
    report = check_source(tmp_path, head + MAIN.format("die += 1;"), "a.cpp")
    assert report.findings[-1]["kind"] == "repair"


@needs("javac")
def test_a_java_class_that_depends_on_the_input_does_not_keep_it_from_being_mended(tmp_path):
    source = """public class Main { static int die;
        static class Spare { static int[] squares = new int[die + 1]; }
        public static void main(String[] args) { die = new java.util.Scanner(System.in).nextInt();
            Spare.squares[die] = 3 * die;
            System.out.println(Spare.squares[die]); } }"""
    assert check_source(tmp_path, source, "Main.java").findings[-1]["lines"] == [4, 4]


@needs("gcc")
def test_an_index_out_of_bounds_gets_its_line_with_or_without_the_sanitizers(tmp_path):
    assert [3, 3] in [finding["lines"] for finding in check_source(tmp_path, PAST_THE_END, "a.c").findings]


@needs("gcc")
@not_under_wine("a program whose stack overflows exits with 0")
def test_endless_recursion_is_a_crash(tmp_path):
    source = "int deeper(volatile int *n) { volatile int next = *n + 1; return deeper(&next) + *n; }\n"
    report = check_source(
        tmp_path, source + "int main() { int n = 0; deeper(&n); }", "a.c", keep_going=True, runs=1
    )
    assert report.verdict == "runtime-error"


def test_an_editors_language_does_not_override_korean_windows(monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0412)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(_messages, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("os.environ", {"LANG": "en_US.UTF-8"})
    assert _messages.language() == "ko"


@pytest.mark.parametrize(("platform", "advice"), [("win32", "winget install"), ("darwin", "xcode-select")])
def test_the_advice_for_a_missing_compiler_fits_the_system(tmp_path, monkeypatch, platform, advice):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("malpan._run.toolchains.sys", SimpleNamespace(platform=platform))
    with pytest.raises(malpan.InputError, match=advice):
        check_source(tmp_path, "int main() {}", "a.cpp")


if os.name == "posix":

    def test_a_stub_for_javac_is_no_compiler(tmp_path, tools):
        tools("javac", "echo 'Unable to locate a Java Runtime.' >&2; exit 1")
        with pytest.raises(malpan.InputError, match="needs javac"):
            check_source(tmp_path, JAVA, "Main.java")

    @needs("javac")
    def test_an_older_java_on_the_path_is_passed_over(tmp_path, tools):
        tools("java", "echo UnsupportedClassVersionError >&2; exit 1")
        assert check_source(tmp_path, JAVA, "Main.java").verdict == "passed"

    @needs("javac")
    def test_a_tool_may_answer_in_the_code_page(tmp_path, tools, monkeypatch):
        monkeypatch.setattr(os, "fsdecode", lambda name: name if isinstance(name, str) else name.decode())
        folder = "".join(f"\\{byte:o}" for byte in "바탕 화면".encode("cp949"))
        tools("javac", f"printf 'user.dir = {folder}\\n' >&2; exec {shutil.which('javac')} \"$@\"")
        assert check_source(tmp_path, JAVA, "Main.java", runs=1).verdict == "passed"

    def test_a_clang_that_links_as_visual_studio_does_is_passed_over(tmp_path, tools, monkeypatch):
        tools("clang++", "echo Target: x86_64-pc-windows-msvc")
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
        with pytest.raises(malpan.InputError, match=r"needs g\+\+"):
            check_source(tmp_path, "int main() {}", "a.cpp")

    @needs("gcc")
    @pytest.mark.parametrize(
        "stand_in",
        [
            "*fsanitize=address*) printf '#!/bin/sh\\nwhile :; do :; done' > program.exe; "
            "chmod +x program.exe",
            "*fsanitize=address*|*fsanitize=undefined*) exit 1",
        ],
        ids=["the address sanitizer spins, as on macOS", "there are no sanitizers, as in MinGW"],
    )
    def test_the_best_sanitizer_that_works_is_used(tmp_path, tools, stand_in):
        tools("gcc", f'case "$*" in {stand_in};; *) exec {shutil.which("gcc")} "$@";; esac')
        findings = check_source(tmp_path, PAST_THE_END, "a.c").findings
        assert [finding["lines"] for finding in findings if finding["kind"] == "undefined-behaviour"] == [
            [3, 3]
        ]

    @pytest.fixture
    def clang(tools):
        """As on a Mac, where gcc and g++ are clang, whose library is libc++ and whose C++ is of 1998."""
        tools("g++", f'exec {shutil.which("clang++")} -stdlib=libc++ -std=c++98 "$@"')
        tools("gcc", f'exec {shutil.which("clang")} -Werror=implicit-function-declaration "$@"')

    @HEAVY
    @needs("clang++")
    @pytest.mark.parametrize(
        ("name", "source"),
        [
            ("a.cpp", "#include <bits/stdc++.h>\n" + MAIN.format("static_assert(_LIBCPP_VERSION);")),
            ("a.cpp", "#include <iostream>\n" + MAIN.format("long wide = die; int narrow[] = {wide};")),
            ("a.cpp", "#include <iostream>\n" + MAIN.format("int a[die][die] = {0}; die += a[0][0];")),
            (
                "a.cpp",
                "#include <iostream>\nusing namespace std; int array[9];\n" + MAIN.format("array[0] = 1;"),
            ),
            (
                "a.c",
                "#include <stdio.h>\n"
                'int d; int main() { memset(&d, 0, 4); scanf("%d", &d); printf("%d", 2 * d); }',
            ),
        ],
        ids=["header", "narrowing", "variable size", "array", "undeclared"],
    )
    def test_clang_builds_what_the_judge_builds(tmp_path, clang, name, source):
        report = check_source(tmp_path, source, name)
        assert (report.verdict, report.error_output) == ("passed", None)

    @HEAVY
    @needs("clang++")
    def test_clangs_words_get_a_hint_too(tmp_path, clang):
        assert "__int64" in check_source(tmp_path, "__int64 sum; int main() {}", "a.cpp").warnings[0]

    @HEAVY
    @needs("clang++")
    def test_clang_mends_c_that_falls_off_the_end_of_a_function(tmp_path, clang):
        source = '#include <stdio.h>\nint die; int read_die() { scanf("%d", &die); }\n'
        report = check_source(tmp_path, source + 'int main() { read_die(); printf("%d", 3 * die); }', "a.c")
        assert report.findings[-1]["kind"] == "repair"

    @HEAVY
    @needs("clang++")
    def test_clang_watches_c_that_allocates(tmp_path, clang):
        source = (ROOT / "corpus/right/tiles_from_one.c").read_text()
        source = source.replace("> best)", "> best && map[y][x] != 64)")
        source += "\n#include <stdlib.h>\nint *spare(void) { int *cells = malloc(4); return cells; }\n"
        (tmp_path / "a.c").write_text(source)
        assert "missed-answer" in {
            finding["kind"] for finding in malpan.check(2048, tmp_path / "a.c").findings
        }


if sys.platform == "linux":

    def test_a_batch_that_outgrows_the_memory_raises():
        script = """import itertools, resource, malpan, psutil
room = psutil.Process().memory_info().vms + (200 << 20)
resource.setrlimit(resource.RLIMIT_AS, (room, room))
print(len(malpan.max_tile_batch([[[2]]] * 3_000_000, threads=1)))
for solve, case in (malpan.max_tile_batch, [[2] * 64] * 64), (malpan.max_score_batch, [1] * 1000):
    try: solve([case] * 1_000_000)
    except MemoryError: print("raised")
"""
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        assert done.stdout.split() == ["3000000", "raised", "raised"], done.stderr
