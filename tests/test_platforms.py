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
from support import ROOT, check_source, needs

import malpan
from malpan import _messages
from malpan._run.keeper import family
from malpan._run.keeper.census import Census

HEAVY = pytest.mark.toolchains
JAVA = """public class Main { public static void main(String[] args) {
    System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }"""
MAIN = "int main() {{ int die; std::cin >> die; {} std::cout << 2 * die; }}"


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
    def test_clang_watches_c_that_allocates(tmp_path, clang):
        source = (ROOT / "tests/programs/tiles_from_one.c").read_text()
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
