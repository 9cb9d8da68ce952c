"""A fault is placed where a run has shown it, and no more narrowly."""

import pytest
from support import LISTED_FIRST, check_text, having

import malpan
from malpan._mutation.safety import plumbing
from malpan._source.code import Code
from malpan._source.source import Source

IN_PLACE = """n = int(input())
start = [list(map(int, input().split())) for _ in range(n)]
merged = [[False] * n for _ in range(n)]
def slide(grid, down, right):
    order = range(n - 1, -1, -1) if down + right > 0 else range(n)
    for row, column in [(row, column) for row in order for column in order]:
        while grid[row][column] and 0 <= row + down < n and 0 <= column + right < n:
            y, x = row + down, column + right
            if grid[y][x] == grid[row][column] and not merged[y][x]:
                grid[y][x] *= 2
                grid[row][column] = 0
                merged[y][x] = True
            elif grid[y][x] == 0:
                grid[y][x] = grid[row][column]
                grid[row][column] = 0
                row, column = y, x
            else:
                break
    return grid
def search(grid, moves):
    global merged
    best = max(map(max, grid))
    if moves == 5:
        return best
    for way in [(0, -1), (0, 1), (-1, 0), (1, 0)]:
        merged = [[False] * n for _ in range(n)]
        best = max(best, search(slide([row[:] for row in grid], *way), moves + 1))
    return best
print(search(start, 0))
"""
REMARKS = "        # A remark.\n" * 20


def check_tiles(folder, right, wrong, text=IN_PLACE):
    return check_text(folder, "tiles.py", text, right, wrong)


def test_the_line_that_writes_the_wrong_tile_is_named_within_its_block(tmp_path):
    finding = check_tiles(tmp_path, " and not merged[y][x]", "").findings[0]
    assert "Line 10 is the one that writes the wrong 8" in finding["text"]
    assert finding["lines"] == [4, 19]


def test_a_long_block_is_narrowed_to_the_branch_around_that_write(tmp_path):
    text = IN_PLACE.replace("            y, x = row", f"{REMARKS}            y, x = row")
    assert check_tiles(tmp_path, " and not merged[y][x]", "", text).findings[0]["lines"] == [28, 38]


def test_no_write_is_blamed_for_a_merge_that_is_missing(tmp_path):
    report = check_tiles(tmp_path, "row, column = y, x", "row, column, merged[y][x] = y, x, True")
    assert len(having(report, "failed")) == 4
    assert "writes the wrong" not in str(report)


def test_a_long_block_ends_where_the_example_stops_running_it(tmp_path):
    text = SLIDE.replace("    return grid\n", "")
    text = text.replace("            y, x =", f"{REMARKS}            y, x =")
    report = check_tiles(
        tmp_path, "while grid[row][column]", "while grid[row][column] > 2", text + WRITTEN_OUT
    )
    assert report.findings[0]["lines"] == [4, 7]


def test_a_board_that_a_move_hands_back_changed_is_placed_in_the_search(tmp_path):
    finding = check_tiles(tmp_path, "[row[:] for row in grid]", "grid").findings[0]
    assert finding["lines"] == [20, 28]


LISTED_PLAYS = """def play(plan):
    global merged
    grid = [row[:] for row in start]
    for way in plan:
        merged = [[False] * n for _ in range(n)]
        slide(grid, *way)
    return max(map(max, grid))
def search(plan):
    if len(plan) == 5:
        return play(plan)
    return max(search([*plan, way]) for way in [(0, -1), (0, 1), (-1, 0), (1, 0)])
print(search([]))
"""
WRITTEN_OUT = (
    """boards = [start]
for _ in range(5):
    found = []
    for grid in boards:
"""
    + "".join(
        f"""        merged = [[False] * n for _ in range(n)]
        after = [row[:] for row in grid]
        slide(after, {way})
        found.append(after)
"""
        for way in ("0, -1", "0, 1", "-1, 0", "1, 0")
    )
    + """    boards = found
print(max(max(map(max, grid)) for grid in boards))
"""
)
SLIDE = IN_PLACE.partition("def search")[0]


def test_a_board_that_one_play_leaves_to_the_next_is_placed_where_a_play_is_made(tmp_path):
    report = check_tiles(tmp_path, "[row[:] for row in start]", "start", SLIDE + LISTED_PLAYS)
    assert (having(report, "failed"), report.findings[0]["lines"]) == (["restoring"], [20, 26])


def test_moves_that_a_queue_writes_out_are_seen_and_their_flags_cleared_in_each(tmp_path):
    head, _, body = SLIDE.partition("def slide(grid, down, right):\n")
    moves = "".join(f"def {name}(grid, down, right):\n{body}" for name in ("across", "along"))
    search = WRITTEN_OUT.replace("        merged = [[False] * n for _ in range(n)]\n", "")
    search = search.replace("slide(after, 0", "along(after, 0").replace("slide(", "across(")
    clearing = "in boards:\n        merged = [[False] * n for _ in range(n)]\n"
    report = check_tiles(tmp_path, "in boards:\n", clearing, head + moves + search)
    assert having(report, "failed") == ["restoring"]
    assert report.findings[-1]["diff"].count("+    merged[:] =") == 2


def test_a_move_that_mirrors_its_opposite_does_not_hide_the_others(tmp_path):
    mirrored = "slide(after, 0, -1)\n        after = [row[::-1] for row in after]"
    text = (SLIDE + WRITTEN_OUT).replace("slide(after, 0, 1)", mirrored)
    assert len(having(check_tiles(tmp_path, " and not merged[y][x]", "", text), "failed")) == 4


def test_a_method_of_a_container_is_no_call_of_the_function_of_that_name():
    code = Code(
        Source("my.cpp", "void push(int d) { q.push(d); }\nstruct A { void go() { next.go(); } };", "cpp")
    )
    assert [code.recurses(function.children[-1]) for function in code.functions] == [False, True]


def test_a_declaration_that_the_grammar_misreads_gets_no_mutants():
    code = Code(Source("my.cpp", "void f() { int (*rows)[20]; rows[0][0] = 1; }", "cpp"))
    assert [code.source.text[start:end] for start, end in plumbing(code)] == ["int (*rows)[20];"]


def test_single_steps_are_tested_on_a_cut_game_where_whole_plays_go_wrong(tmp_path):
    text = LISTED_FIRST.replace(
        "            to = RED[to]\n", "            total += PASSED\n            to = RED[to]\n"
    )
    report = check_text(tmp_path, "yut.py", text, "PASSED", "POINTS[to]")
    assert having(report, "failed") == ["points", "finishing"]


def test_a_blocked_move_that_a_long_turn_only_leaves_out_is_placed_at_its_test(tmp_path):
    text = LISTED_FIRST.replace("        for _ in", f"{REMARKS}        for _ in")
    refusal = "if to != 32 and to in at:\n            return 0\n        at[piece] = to\n        total"
    leaving_out = "if to == 32 or to not in at:\n            at[piece] = to\n            total"
    assert check_text(tmp_path, "yut.py", text, refusal, leaving_out).findings[0]["lines"] == [33, 35]


BY_ROUTES = """dice = list(map(int, input().split()))
ROUTES = [[*range(0, 41, 2)], [10, 13, 16, 19, 25, 30, 35, 40], [20, 22, 24, 25, 30, 35, 40]]
ROUTES += [[30, 28, 27, 26, 25, 30, 35, 40]]
def meet(r, s, route, step):
    points = sum(ROUTES[r][s : s + 1])
    if points and ROUTES[r][s] == ROUTES[route][step] == 30:
        return (s == 0) == (step == 0)
    return points == ROUTES[route][step] and (r == route or points in (25, 35, 40))
def best(pieces, turn):
    if turn == 10:
        return 0
    found = 0
    for piece in range(4):
        route, step = pieces[piece]
        if step >= len(ROUTES[route]) or pieces.index((route, step)) < piece:
            continue
        step += dice[turn]
        if route == 0 and step in (5, 10, 15):
            route, step = step // 5, 0
        if step < len(ROUTES[route]):
            if any(meet(*other, route, step) for other in pieces):
                continue
        points = sum(ROUTES[route][step : step + 1])
        found = max(found, points + best([*pieces[:piece], (route, step), *pieces[piece + 1 :]], turn + 1))
    return found
print(best([(0, 0)] * 4, 0))
"""


@pytest.fixture(scope="module")
def special_case_report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("routes")
    return check_text(folder, "yut.py", BY_ROUTES, "(s == 0) == (step == 0)", "s + r == step + route")


def test_a_test_for_the_goal_that_only_leads_to_the_blocking_test_is_not_blamed(special_case_report):
    first, last = special_case_report.findings[0]["lines"]
    assert (first, last) == (4, 8)


def test_a_special_case_for_one_shared_square_is_mended_from_the_names_of_squares(special_case_report):
    assert "square(r, s) == square(route, step)" in special_case_report.findings[-1]["diff"]


def test_a_search_of_five_moves_for_the_game_of_ten_is_placed_at_its_bound(tmp_path):
    deeper = "search(slide([row[:] for row in grid], *way), moves + 1)"
    text = IN_PLACE.replace(deeper, "search(after, moves + 1) if after != grid else 0")
    moving = "        after = slide([row[:] for row in grid], *way)\n"
    text = text.replace("        best = m", f"{moving}        best = m")
    (path := tmp_path / "my.py").write_text(text)
    assert malpan.check("12094", path, time_limit=1).findings[0]["lines"] == [23, 23]


def test_a_repair_does_not_make_two_unlike_squares_one(tmp_path):
    """The ring's 40 could take the number that the shortcuts give it, but the 13 has that too."""
    names = f"""NAMES = [{list(range(21))},
    [5, 21, 22, 23, 29, 30, 31, LAST], [10, 24, 25, 29, 30, 31, 21], [15, 26, 27, 28, 29, 30, 31, 21]]
def name(route, step):
    return NAMES[route][step]
def meet(r, s, route, step):
    return s < len(NAMES[r]) and name(r, s) == name(route, step)
"""
    text = BY_ROUTES.partition("def meet")[0] + names + "def best" + BY_ROUTES.partition("def best")[2]
    diffs = "".join(one["diff"] or "" for one in check_text(tmp_path, "yut.py", text, "LAST", "21").findings)
    assert "19, 21]" in diffs
    assert "[5, 20, 22" in diffs


def test_a_helper_is_indented_as_the_code_is_and_not_as_a_docstring(tmp_path):
    text = f'"""\n{" " * 22}A title.\n"""\n{BY_ROUTES}'
    report = check_text(tmp_path, "yut.py", text, "(s == 0) == (step == 0)", "s + r == step + route")
    assert "\n+    return route * 100 + step" in report.findings[-1]["diff"]
