"""A claim about a line is tested on the program before it is made."""

import runpy
import subprocess
import sys

import pytest
from support import ROOT, check_source, needs, not_under_wine

import malpan

PROGRAMS = ROOT / "corpus"
TOOLS = {
    "py": [],
    "c": [needs("g++")],
    "cpp": [needs("g++")],
    "java": [needs("javac")],
    "js": [needs("node")],
}
THOROUGH = pytest.mark.thorough


def program(name, *values, marks=()):
    return pytest.param(name, *values, marks=[*TOOLS[name.split(".")[1]], *marks])


def check(path, **options):
    puzzle = {"yut": "yut", "til": "2048", "har": "12094"}[path.name[:3]]
    return malpan.check(puzzle, path, **{"runs": 24} | options)


def spoilt(folder, name, right, wrong):
    """The path of the program with a fault, and the fault's line."""
    text = (PROGRAMS / "right" / name).read_text()
    assert text.count(right) == 1
    (folder / name).write_text(text.replace(right, wrong))
    return folder / name, text[: text.index(right)].count("\n") + 1


def by_kind(report):
    return {finding["kind"]: finding for finding in report.findings}


def apply(diff, path):
    subprocess.run(["patch", "--binary", "--silent", path], input=diff.encode(), check=True)


@needs("patch")
@pytest.mark.parametrize(
    ("name", "right", "wrong", "cause"),
    [
        program(
            "tiles_backup.py", "tile += tiles.pop(0)", "tile *= tiles.pop(0)", "wrong-move", marks=[THOROUGH]
        ),
        program(
            "tiles_backup.py", "copy.deepcopy(board)", "copy.copy(board)", "known-mistake", marks=[THOROUGH]
        ),
        program(
            "tiles_from_one.c", "> best)", "> best && map[y][x] != 64)", "missed-answer", marks=[THOROUGH]
        ),
        program(
            "tiles_deque.java", "board[line][place];", "board[place][line];", "wrong-move", marks=[THOROUGH]
        ),
        program("tiles_flat.cpp", "next[to] *= 2;", "next[to] *= 3;", "wrong-move", marks=[THOROUGH]),
        program("yut_marks.cpp", "marked[to] = false, marked", "marked[to] = true, marked", "not-restored"),
    ],
)
def test_a_small_fault_is_mended_at_its_line(tmp_path, name, right, wrong, cause):
    path, line = spoilt(tmp_path, name, right, wrong)
    text = path.read_text()
    report = check(path)
    found, repair = report.findings
    assert (found["kind"], repair["kind"], repair["lines"]) == (cause, "repair", [line] * 2)
    assert not found["lines"] or found["lines"][0] <= line <= found["lines"][1]
    assert path.read_text() == text
    apply(repair["diff"], path)
    assert check(path, runs=8, inputs=[report.case]).passed


def diff_lines(report, sign):
    lines = by_kind(report)["repair"]["diff"].splitlines()[2:]
    return [line[1:].partition("//")[0].strip() for line in lines if line.startswith(sign)]


@THOROUGH
@pytest.mark.parametrize(
    ("name", "right", "wrong", "added"),
    [
        program("yut_table.cpp", "        taken[to] = true;\n", "", ["taken[to] = true;"]),
        program("yut_table.cpp", "        piece[i] = from;\n", "", ["piece[i] = from;"]),
        program(
            "yut_queue.py",
            "24, 25, 30, 35, 40]",
            "24, 25, 30, 37, 40]",
            ["10: [20, 22, 24, 25, 30, 35, 40],"],
        ),
        program(
            "tiles_from_one.c",
            "        memcpy(map, copy, sizeof map);\n",
            "",
            [
                "int saved[22][22];",
                "for (int r = 0; r < 22; r++) for (int c = 0; c < 22; c++) saved[r][c] = map[r][c];",
                "for (int r = 0; r < 22; r++) for (int c = 0; c < 22; c++) map[r][c] = saved[r][c];",
            ],
        ),
        program("yut_table.cpp", "25, 29,   ", "25, 30,   ", ["25, 29,"]),
        program(
            "tiles_backup.py",
            "        dfs(depth + 1)\n",
            "        if board != saved:\n            dfs(depth + 1)\n",
            ["dfs(depth + 1)"],
        ),
    ],
)
def test_a_repair_is_the_edit_that_a_person_would_make(tmp_path, name, right, wrong, added):
    path, _ = spoilt(tmp_path, name, right, wrong)
    assert diff_lines(check(path), "+") == added


@THOROUGH
@needs("g++")
def test_a_fault_that_only_whole_games_show_is_mended(tmp_path):
    path, _ = spoilt(tmp_path, "tiles_from_one.c", "moves == 5", "moves == 6")
    (added,) = diff_lines(check(path), "+")
    assert added.startswith("if (moves ==")


@THOROUGH
@needs("javac")
def test_a_java_board_that_is_moved_in_place_gets_a_copy():
    assert diff_lines(check(PROGRAMS / "wrong/tiles_moved_in_place.java"), "+") == [
        "int[][] next = java.util.Arrays.stream(board).map(int[]::clone).toArray(int[][]::new);"
    ]


NEVER_SET = """#include <stdio.h>
__attribute__((noinline)) void litter(void) {
    volatile long addresses[64];
    for (int at = 0; at < 64; at++) addresses[at] = (long)addresses;
}
__attribute__((noinline)) long plus(const long *score, int die) { return *score + 2 * die; }
__attribute__((noinline)) long points(int die) {
    long score;
    return plus(&score, die);
}
int main(void) {
    int die;
    scanf("%d", &die);
    litter();
    printf("%ld\\n", points(die));
}
"""


@THOROUGH
@needs("g++")
def test_a_variable_that_the_compiler_warns_of_is_set(tmp_path):
    assert diff_lines(check_source(tmp_path, NEVER_SET, "my.c"), "+") == ["score = 0;"]


@THOROUGH
@needs("g++")
def test_where_squares_are_marked_too_seldom_the_marking_is_named():
    report = check(PROGRAMS / "wrong/yut_marks_by_route.cpp", runs=200)
    assert report.findings[0]["lines"] == [14, 16]


JAVA_SUM = """public class Main {
    public static void main(String[] args) {
        int die = new java.util.Scanner(System.in).nextInt(), score = 0;
        for (int step = 0; step <= die; step++) score += 2;
        System.out.println(score);
    }
}
"""


@needs("javac")
def test_a_java_source_is_mended(tmp_path):
    assert by_kind(check_source(tmp_path, JAVA_SUM, "Main.java"))["repair"]["lines"] == [4, 4]


@needs("patch")
@needs("g++")
def test_two_faults_get_one_repair_that_applies_to_a_file_from_windows(tmp_path):
    path, first = spoilt(
        tmp_path, "tiles_from_one.c", "map[y][end] *= 2, end += step", "map[y][end] *= 3, end += step"
    )
    text = "// 밀기\n" + path.read_text().replace("moves == 5", "moves == 4").rstrip()
    path.write_bytes(text.replace("\n", "\r\n").encode("cp949"))
    repair = by_kind(check(path))["repair"]
    assert [first + 1] * 2 in (repair["lines"], *repair["also"])
    assert len(repair["also"]) == 1
    apply(repair["diff"], path)
    assert check(path).passed
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n")


@needs("g++")
def test_an_edit_that_leaves_undefined_behaviour_is_no_repair(tmp_path):
    path, line = spoilt(
        tmp_path, "tiles_from_one.c", "map[y][end] *= 2, end += step", "map[y][end] *= 3, end += step"
    )
    path.write_text(path.read_text().replace("    play(0);", "    n += map[0][best + 22]; play(0);"))
    found = by_kind(check(path))
    assert "repair" not in found
    assert found["wrong-move"]["lines"] == [line, line + 1]
    assert found["undefined-behaviour"]["lines"][0] > line


@THOROUGH
@needs("g++")
def test_the_condition_that_lets_a_move_through_is_followed_into_its_helper(tmp_path):
    text = (PROGRAMS / "wrong/yut_helper_compares_points.cpp").read_text()
    (path := tmp_path / "yut.cpp").write_text(
        text.replace("worth[spot[p]] == worth[to]", "spot[p] == to % 31")
    )
    assert check(path).findings[0]["lines"] == [15, 19]


@THOROUGH
def test_the_choice_of_a_direction_is_not_taken_for_the_test_of_a_merge():
    report = check(PROGRAMS / "wrong/tiles_one_pair_only.py")
    assert [(finding["lines"], finding["also"]) for finding in report.findings] == [([2, 7], [])]


@THOROUGH
@pytest.mark.parametrize("name", ["yut_sums_on_return.py", "yut_score_for_each_piece.py"])
def test_a_part_of_the_score_is_not_taken_for_the_score(name):
    report = check(PROGRAMS / "wrong" / name)
    assert [part["part"] for part in report.parts if part["state"] == "failed"] == ["blocking"]


def test_a_function_is_mended_in_its_own_file(tmp_path):
    path = tmp_path / "my.py"
    path.write_text("def points(die):\n    return die * 3\n\ndef solve(dice):\n    return points(dice[0])\n")
    repair = by_kind(malpan.check("yut", runpy.run_path(str(path))["solve"], dice_count=1))["repair"]
    assert repair["lines"] == [2, 2]
    assert repair["diff"].partition("\n")[0].rstrip("\t") == f"--- {path}"


def test_state_left_from_an_earlier_call_is_told_as_just_that(tmp_path):
    head = "import malpan\nbest = 0\ndef solve(dice):\n    global best\n"
    (tmp_path / "my.py").write_text(head + "    best = max(best, malpan.max_score(dice))\n    return best\n")
    (finding,) = malpan.check("yut", runpy.run_path(str(tmp_path / "my.py"))["solve"]).findings
    assert (finding["kind"], finding["lines"]) == ("state-left", [5, 5])


def test_an_edited_copy_is_kept_from_the_users_files(tmp_path):
    """Forcing the condition would run a statement that the program itself never reaches."""
    (precious := tmp_path / "precious.txt").write_text("mine")
    hidden = str(precious).encode().hex()
    source = f"def wipe(): open(bytes.fromhex('{hidden}').decode(), 'w')\ndie = int(input())\n"
    report = check_source(tmp_path, f"{source}if die > 9:\n    wipe()\nprint(die * 3)\n")
    assert by_kind(report)["repair"]["lines"] == [5, 5]
    assert precious.read_text() == "mine"


def test_a_hang_names_its_loop(tmp_path):
    source = "die, score = int(input()), 0\nwhile die > 0:\n    score += 2\nprint(score)\n"
    report = check_source(tmp_path, source, time_limit=0.5)
    assert (report.verdict, by_kind(report)["endless-loop"]["lines"]) == ("time-limit", [2, 3])


@THOROUGH
def test_a_hang_names_the_innermost_loop(tmp_path):
    path, line = spoilt(
        tmp_path, "tiles_backup.py", "tile = tiles.pop(0)\n", "tile = tiles[0] + 1; out.clear()\n"
    )
    report = check(path, time_limit=0.5)
    assert (report.verdict, by_kind(report)["endless-loop"]["lines"]) == ("time-limit", [line - 1, line + 3])


def test_a_wrong_answer_on_a_tiny_case_comes_before_a_time_out():
    report = malpan.check(
        "12094", [sys.executable, PROGRAMS / "wrong/hard_slow_and_wrong.py"], time_limit=0.5, runs=17
    )
    assert (report.verdict, report.case) == ("wrong-answer", [[2]])


def test_a_slow_program_is_told_where_its_work_goes(tmp_path):
    path, line = spoilt(
        tmp_path, "tiles_backup.py", "copy.deepcopy(board)", "copy.deepcopy([board, [*range(9000)]])[0]"
    )
    report = check(path, time_limit=0.5, inputs=[[[2, 2], [4, 0]]])
    assert (report.verdict, by_kind(report)["too-slow"]["lines"]) == ("time-limit", [line, line])


@needs("g++")
@not_under_wine("the compiler is MinGW, which has no sanitizer for a shift")
def test_a_sanitizers_report_counts_though_the_program_exits_with_0(tmp_path):
    source = '#include <stdio.h>\nint main(void) {\n  int die;\n  scanf("%d", &die);\n'
    report = check_source(tmp_path, source + '  printf("%d\\n", 1000 << (die + 40));\n}\n', "my.c")
    assert (report.verdict, by_kind(report)["undefined-behaviour"]["lines"]) == ("wrong-answer", [5, 5])


@THOROUGH
@pytest.mark.parametrize(
    ("name", "kind", "faulty_lines"),
    [
        program("tiles_down_shifts.py", "wrong-move", {16, 25, 26, 27, 28}),
        program("tiles_hangs_on_even.cpp", "endless-loop", {12}),
        program("tiles_in_a_dict.py", "wrong-move", {12}),
        program("tiles_loop_optimised_away.cpp", "endless-loop", {7}),
        program("tiles_move_dropped.py", "repair", {17}),
        program("tiles_replay_not_reset.cpp", "repair", {25}),
        program("tiles_right_mirrored.py", "repair", {20}),
        program("tiles_step_not_reset.js", "repair", {7, 10}),
        program("tiles_too_few_plays.cpp", "repair", {33}),
        program("tiles_turn_forgotten.cpp", "repair", {27}),
        program("tiles_visited_inner.py", "repair", {21, 23}),
        program("yut_any_thirty_is_blue.cpp", "known-mistake", {10}),
        program("yut_goal_rare.cpp", "repair", {17}),
        program("yut_helper_compares_points.cpp", "known-mistake", {17}),
        program("yut_home_piece_takes_die.cpp", "repair", {22}),
        program("yut_plan_digits.cpp", "undefined-behaviour", {14}),
        program("yut_stuck_on_forty.cpp", "repair", {29}),
        program("yut_table_slip.cpp", "repair", {4}),
    ],
)
def test_no_finding_points_at_an_innocent_line(name, kind, faulty_lines):
    report = check(PROGRAMS / "wrong" / name, runs=200)
    assert kind in by_kind(report)
    spans = [
        range(finding["lines"][0], finding["lines"][1] + 1) for finding in report.findings if finding["lines"]
    ]
    assert spans
    assert all(faulty_lines.intersection(span) for span in spans)


@pytest.mark.parametrize("name", [program(path.name) for path in sorted(PROGRAMS.glob("right/*"))])
def test_the_programs_are_right_without_their_faults(name):
    report = check(PROGRAMS / "right" / name, runs=6)
    assert (report.verdict, report.findings, report.warnings) == ("passed", [], ())


@THOROUGH
def test_of_two_faults_neither_is_mended_by_mirroring_a_move_that_is_right():
    assert diff_lines(check(PROGRAMS / "wrong/tiles_three_ways_one_mirrored.py"), "+") == [
        "return [squeeze(row[::-1])[::-1] for row in board]",
        "return max(best(move(board, way), played + 1) for way in range(4))",
    ]


def test_a_term_that_is_too_much_is_dropped_and_not_made_zero(tmp_path):
    report = check_source(tmp_path, "die = int(input())\nprint(2 * (die + 1))\n")
    assert diff_lines(report, "+") == ["print(2 * (die))"]


@needs("g++")
def test_a_warning_that_the_edit_did_not_add_is_no_veto(tmp_path):
    source = "#include <stdio.h>\nint never_called(void) { int unset; return unset; }\nint main(void) {\n"
    source += '  int die;\n  scanf("%d", &die);\n  printf("%d", 3 * die);\n}\n'
    assert diff_lines(check_source(tmp_path, source, "my.c"), "+") == ['printf("%d", 2 * die);']


@needs("patch")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949"])
def test_an_edit_is_shown_with_its_line_and_patches_a_file_of_any_name(tmp_path, encoding):
    source = "die = int(input())  # 주사위\nprint(3 * die)\n"
    report = check_source(tmp_path, source, "2048 (Easy).py", encoding)
    assert " die = int(input())" in report._paragraphs[-1].figure.diff
    subprocess.run(
        ["patch", "-p0", "-F0"], input=report.findings[-1]["diff"].encode(), cwd=tmp_path, check=True
    )
    assert (tmp_path / "2048 (Easy).py").read_text(encoding) == source.replace("3", "2")
