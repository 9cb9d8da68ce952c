"""Each language builds and runs, and what is particular to one is told."""

import os
import subprocess
import sys
from functools import reduce
from itertools import chain
from unittest.mock import Mock

import pytest
from support import check_source, needs, not_under_wine

import malpan

HEAVY = pytest.mark.toolchains
CPP = "#include <bits/stdc++.h>\nint main() {{ int die; std::cin >> die; {} std::cout << 2 * die; }}"
JAVA = """public class Main {{ static int deep(int n) {{ return n == 0 ? 0 : deep(n - 1); }}
    public static void main(String[] args) throws Exception {{ {}
        System.out.println(2 * new java.util.Scanner(System.in).nextInt()); }} }}"""
HEIR = "public class Main extends Base {}"
GO = """package main
import ("bufio"; "fmt"; "os")
func main() { var die int; fmt.Fscan(bufio.NewReader(os.Stdin), &die); fmt.Println(2 * die) }"""
GO_PART = "package main\nfunc twice(die int) int { return 2 * die }"
PYTHON = """import copy, heapq, itertools, sys
from collections import deque
input = sys.stdin.readline
queue = copy.deepcopy(deque([int(input())]))
print(heapq.nlargest(1, itertools.accumulate([queue[0], queue[0]]))[0])"""
LEARNERS_JAVA = """import java.io.*; import java.util.*;
public class Main { static Deque<Integer> queue = new ArrayDeque<>();
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer words = new StringTokenizer(in.readLine());
        queue.add(Integer.parseInt(words.nextToken()));
        BufferedWriter out = new BufferedWriter(new OutputStreamWriter(System.out));
        out.write(2 * queue.poll() + "\\n"); out.close(); } }"""
JAVASCRIPT = """const lines = [];
require("readline").createInterface({ input: process.stdin }).on("line", (line) => lines.push(line))
  .on("close", () => { console.log(2 * lines.map(Number)[0]); process.exit(); });"""
KOTLIN = """import java.util.*
fun main() { val queue = LinkedList<Int>()
    queue.add(StringTokenizer(System.`in`.bufferedReader().readLine()).nextToken().toInt())
    println(2 * queue.poll()) }"""
RUST = """fn main() { let line = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", 2 * line.trim().parse::<i32>().unwrap()); }"""
C = """#include <stdio.h>
#if defined ONLINE_JUDGE && defined BOJ
int main() { int new; scanf("%d", &new); printf("%d", 2 * new); }
#endif"""


def case(name, source, tool, language=None, marks=()):
    return pytest.param(name, source, language, marks=[needs(tool), *marks], id=language or name)


@pytest.mark.parametrize(
    ("name", "source", "language"),
    [
        case("a.c", C, "gcc"),
        case("a.txt", CPP.format('static_assert(__cplusplus == 201402, "");'), "g++", "c++14"),
        case("a.cpp", CPP.format("static_assert(__cplusplus > 202002);"), "g++", "c++23", [HEAVY]),
        case("17825.java", JAVA.format("deep(300_000);"), "javac"),
        case("stack.cpp", CPP.format("volatile char big[40 << 20]; big[die] = big[0] = 1;"), "g++"),
        case("Enum.java", JAVA.replace("class Main {{", "enum Main {{ A;").format(""), "javac"),
        case("Heir.java", JAVA.replace("public class Main", "class Base").format("") + HEIR, "javac"),
        case("a.js", "console.log(2 * require('fs').readFileSync(0))", "node"),
        case("내 풀이.rs", RUST, "rustc"),
        case("a.py", PYTHON, sys.executable),
        case("Main.java", LEARNERS_JAVA, "javac"),
        case("lines.js", JAVASCRIPT, "node"),
        case("a.py", f"__import__('__pypy__')\n{PYTHON}", "pypy3", "pypy", [HEAVY]),
        case("a_test.go", GO, "go", marks=[HEAVY]),
        case("1.kt", KOTLIN, "kotlinc", marks=[HEAVY]),
    ],
)
def test_a_right_program_passes(tmp_path, name, source, language):
    report = check_source(tmp_path, source, name, language=language)
    assert (report.verdict, report.warnings, report.error_output) == ("passed", (), None)


@needs("g++")
@not_under_wine("the compiler is GCC 5, which still lets a bool be incremented")
@pytest.mark.parametrize(
    ("code", "standard"),
    [("bool b = 0; b++;", "C++14"), pytest.param("std::span<int> s;", "C++20", marks=HEAVY)],
)
def test_another_standard_is_tried_unless_one_was_named(tmp_path, code, standard):
    report = check_source(tmp_path, CPP.format(code), "a.cpp", strict=True)
    assert report.verdict == "passed"
    assert f"checked as {standard}" in report.warnings[0]
    assert check_source(tmp_path, CPP.format(code), "a.cpp", language="c++17").verdict == "compile-error"


@needs("g++")
@pytest.mark.parametrize(
    ("source", "told"),
    [
        (CPP.format('\nif (!die) scanf_s("%d", &die);'), "Line 3: scanf_s belongs to Visual Studio"),
        (f'#include "stdafx.h"\n{CPP.format("")}', "Line 1: stdafx.h belongs to a Visual Studio project"),
        (f"#include <conio.h>\n{CPP.format('')}", "Line 1: conio.h exists only on Windows"),
        (f"#include <Windows.h>\n{CPP.format('')}", "Line 1: Windows.h exists only on Windows"),
        (f"#define ll __int64\n{CPP.format('ll sum;')}", "Line 1: __int64 belongs to Visual Studio"),
        ("void main() {}", "Write `int main`"),
    ],
)
def test_the_habits_of_an_ide_are_named(tmp_path, source, told):
    report = check_source(tmp_path, source, "a.cpp")
    assert report.verdict == "compile-error"
    assert told in report.warnings[0]


@needs("g++")
def test_microsofts_names_are_no_habit_where_the_source_provides_for_the_judge(tmp_path):
    head = "#ifdef _MSC_VER\n#include <conio.h>\n#endif\n#define scanf_s scanf\n"
    report = check_source(tmp_path, head + CPP.format('if (!die) scanf_s("%d", &die);'), "a.cpp")
    assert (report.verdict, report.warnings) == ("passed", ())


@needs("javac")
def test_java_that_is_newer_than_the_judges_is_told_with_its_line(tmp_path):
    report = check_source(tmp_path, JAVA.format("\nrecord Piece(int square) {}"), "Main.java")
    assert (report.verdict, report.runs) == ("compile-error", 3)
    assert report.warnings[0].startswith("Line 3: This needs a newer Java")


@needs("javac")
def test_a_main_that_the_judge_does_not_start_is_told_with_its_line(tmp_path):
    report = check_source(tmp_path, "class Main {\nvoid main() {} }", "Main.java", keep_going=True, runs=1)
    assert report.warnings[0].startswith("Line 2: The judge starts only")


@HEAVY
@needs("pypy3")
def test_a_pypy_program_that_imports_is_mended(tmp_path):
    report = check_source(tmp_path, PYTHON.replace("queue[0]]", "queue[0] + 1]"), language="pypy")
    assert (report.findings[-1]["kind"], report.findings[-1]["lines"]) == ("repair", [5, 5])


@needs("gcc")
@not_under_wine("the address that is read is mapped")
def test_the_sanitizers_show_the_line_of_a_crash(tmp_path):
    source = '#include <stdio.h>\nint table[4];\nint main() { int die; scanf("%d", &die);\n'
    report = check_source(tmp_path, source + 'printf("%d", table[die * 99999999]); }', "a.c")
    assert (report.verdict, report.findings[0]["lines"]) == ("runtime-error", [4, 4])
    assert "Built with the sanitizers" in report.explanation


@needs("gcc")
def test_a_variable_that_is_never_set_is_pointed_to(tmp_path):
    source = '#include <stdio.h>\nint main() { int die, sum; scanf("%d", &die);\n'
    report = check_source(tmp_path, source + 'printf("%ld", sum + (long) &die); }', "a.c")
    assert [finding["lines"] for finding in report.findings if finding["lines"]] == [[3, 3]]


@needs("gcc")
def test_a_file_that_c_fails_to_open_is_found(tmp_path):
    source = '#include <stdio.h>\nint d; int main() { freopen("data/17825.in", "r", stdin);'
    report = check_source(tmp_path, source + 'scanf("%d", &d); printf("%d", 2 * d); }', "a.c", strict=False)
    assert report.verdict == "passed"
    assert "reads data/17825.in" in report.warnings[0]


@needs("javac")
def test_java_whose_class_the_judge_would_not_run(tmp_path):
    source = "package boj.gold; // public class Old {\nclass Piece { } /* 윷 */\n" + JAVA.replace(
        "Main", "Yut"
    )
    source = source.replace("Old {", "Old {{").replace("{ }", "{{ }}")
    source = source.format('System.setIn(new java.io.FileInputStream("res/" + 17825));')
    report = check_source(tmp_path, source, "17825.java", "cp949", strict=False)
    assert report.verdict == "passed"
    assert "boj.gold.Yut" in report.warnings[0]
    assert "reads res" in report.warnings[1]


@needs("sh")
@pytest.mark.parametrize(("tool", "name"), [("kotlinc", "a.kt"), ("go", "a.go"), ("rustc", "a.rs")])
def test_a_compiler_that_cannot_start_is_no_fault_of_the_program(tmp_path, monkeypatch, tool, name):
    (tmp_path / tool).write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(malpan.InputError, match=f"needs {tool}, which was not found or does not work"):
        check_source(tmp_path, "main", name)


def test_a_missing_compiler_is_named_with_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(malpan.InputError, match=r"needs g\+\+.*`(sudo apt|winget|xcode-select) .*install"):
        check_source(tmp_path, "int main() {}", "a.cpp")


@needs("g++")
def test_a_source_with_comments_in_two_encodings(tmp_path):
    comments = "// 주사위\n".encode() + "// 윷놀이\n".encode("cp949")
    (tmp_path / "a.cpp").write_bytes(
        comments + b'#include <cstdio>\nint main() { int d; scanf("%d", &d); printf("%d", 2 * d); }'
    )
    assert malpan.check("yut", tmp_path / "a.cpp", dice_count=1).verdict == "passed"


def several(tool, files, marks=()):
    return pytest.param(files, marks=[needs(tool), *marks], id=next(iter(files)))


@pytest.mark.parametrize(
    "files",
    [
        several(
            sys.executable,
            {
                "my.py": "import copy, rules\nprint(rules.twice(copy.copy(int(input()))))",
                "rules.py": "def twice(die): return 2 * die",
                "copy.py": "raise SystemExit('a classmate')",
            },
        ),
        several(
            "g++",
            {
                "a.cpp": '#include <cstdio>\n#include "rules.h"\n'
                'int main() { int d; scanf("%d", &d); printf("%d", twice(d)); }',
                "rules.h": "int twice(int);",
                "rules.cpp": "int twice(int die) { return 2 * die; }",
                "other.cpp": "int main() {}",
            },
        ),
        several(
            "javac",
            {"Main.java": JAVA.format("Rules.set();"), "Rules.java": "class Rules { static void set() {} }"},
        ),
        several(
            "node",
            {
                "a.js": "console.log(require('./rules')(require('fs').readFileSync(0)))",
                "rules.js": "module.exports = (die) => 2 * die",
            },
        ),
        several("rustc", {"a.rs": f"mod rules;\n{RUST}", "rules.rs": ""}, [HEAVY]),
        several("go", {"a.go": GO.replace("2 * die", "twice(die)"), "b.go": GO_PART}, [HEAVY]),
    ],
)
def test_a_program_in_several_files_is_checked_and_told(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    report = malpan.check("yut", tmp_path / next(iter(files)), dice_count=1, runs=2, strict=False)
    assert (report.verdict, report.error_output) == ("passed", None)
    assert ["The judge takes one file" in warning for warning in report.warnings] == [True]


LARGEST_CELL = """public class Main {{
    static int best, sum;
    public static void main(String[] args) {{
        java.util.Scanner in = new java.util.Scanner(System.in);
        for (int side = in.nextInt(), left = side * side; left > 0; left--) {{
            int cell = in.nextInt();
            best = Math.max(best, cell);
            sum = 31 * sum % 1000003 + cell;
        }}
        if (sum == {wrong}) best++;
        if (sum == {crash}) System.exit(1);
        System.out.println(best);
    }}
}}"""


@needs("javac")
def test_java_runs_that_share_a_machine_hide_no_failure(tmp_path, monkeypatch):
    cases = malpan.cases("2048", 60, max_moves=0)
    sums = [reduce(lambda total, cell: 31 * total % 1000003 + cell, chain(*board), 0) for board in cases]
    (tmp_path / "Main.java").write_text(LARGEST_CELL.format(wrong=sums[40], crash=sums[57]))
    started = Mock(wraps=subprocess.Popen)
    monkeypatch.setattr(subprocess, "Popen", started)
    report = malpan.check("2048", tmp_path / "Main.java", max_moves=0, runs=60, keep_going=True)
    assert {failure["position"]: failure["verdict"] for failure in report.failures} == {
        41: "wrong-answer",
        58: "runtime-error",
    }
    assert 24 < started.call_count < 24 + 20 + os.cpu_count()


@needs("node")
@pytest.mark.parametrize("path", ["/dev/stdin", "./dev/stdin", "dev/stdin"])
def test_javascript_reads_standard_input_by_any_of_its_names(tmp_path, path):
    report = check_source(tmp_path, f"console.log(2 * require('fs').readFileSync('{path}'))", "a.js")
    assert (report.verdict, report.warnings) == ("passed", ())


@needs("gcc")
@pytest.mark.parametrize("answer", ["d ? 2 * d : 2", "d < 3 ? 0 : 2 * d"])
def test_a_file_is_found_though_the_easy_case_gets_the_same_answer_without_it(tmp_path, answer):
    source = '#include <stdio.h>\nint d; int main() { freopen("input.txt", "r", stdin);'
    report = check_source(
        tmp_path, f'{source} scanf("%d", &d); printf("%d", {answer}); }}', "a.c", keep_going=True
    )
    assert report.warnings[0].startswith("Line 2: The program reads input.txt")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param(
            "Shin-Eun-Jin.java",
            "public class Shin-Eun-Jin {}",
            marks=[needs("javac"), not_under_wine("Java fills its output with warnings of the job object")],
        ),
        pytest.param("a.cpp", "int main() { return missing; }", marks=needs("g++")),
        pytest.param("a.c", "int main() { return missing; }", marks=needs("gcc")),
    ],
)
def test_the_compiler_speaks_of_the_users_file_alone(tmp_path, name, source):
    said = check_source(tmp_path, source, name).error_output
    assert f"{name}:1:" in said
    assert "-Wno" not in said


@needs("javac")
def test_the_judge_would_stop_at_compiling_a_program_that_also_crashes(tmp_path):
    source = JAVA.replace("Main", "Yut").format("deep(1 / args.length);")
    report = check_source(tmp_path, source, "Yut.java", keep_going=True, runs=1)
    assert (report.verdict, "ArithmeticException" in report.error_output) == ("compile-error", True)
    assert "would not compile" in str(report)
    assert (
        check_source(tmp_path, source, "Yut.java", keep_going=True, runs=1, strict=False).verdict
        == "runtime-error"
    )
