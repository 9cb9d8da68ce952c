"""Each operator on a few lines of each grammar that it serves. No program is run."""

import textwrap

import pytest

from malpan._mutation.layout import final_edits
from malpan._mutation.operators import OPERATORS, mutants
from malpan._puzzles.tiles.siblings import borrowed
from malpan._puzzles.yut import squares, tables
from malpan._source.code import BRANCHES, Code
from malpan._source.source import Source

FRAMES = {
    "cpp": "int a[9][9], t[9], p[9], n, best;\nvoid go(int d) {{\n{}\n}}\n",
    "java": "class Main {{\nstatic int[][] a = new int[9][9];\nstatic int[] t = new int[9];\n"
    "static int[] p = new int[9];\nstatic int n, best;\nstatic void go(int d) {{\n{}\n}}\n}}\n",
    "javascript": "let a = [[0]], t = Array(9).fill(0), p = [0], n = 0, best = 0;\n"
    "function go(d) {{\n{}\n}}\n",
    "python": "a = [[0] * 9 for _ in range(9)]\nt = [0] * 9\np = [0] * 9\nn = best = 0\ndef go(d):\n{}\n",
}
BRACES, PYTHON = ("cpp", "java", "javascript"), ("python",)
FOR, FOR_IN = "for (int i = 0; i < 4; i++)", "for i in range(4):"
MARKING = f"{FOR} {{\nif (t[i] == 0) t[i] = 1;\n}}"


def both(name, braces, python):
    """Each of the two is a source, and what one of its mutants must hold."""
    return [(name, BRACES, *braces), (name, PYTHON, *python)]


TABLE = [
    *both(
        "delete-statement",
        ("n++; go(d); best++;", "n++; best++;"),
        ("n += 1\ngo(d)\nbest += 1", "n += 1 best += 1"),
    ),
    *both(
        "remove-guard",
        ("n++; if (d < n) go(d);", "n++; go(d);"),
        ("n += 1\nif d < n:\n    go(d)", "n += 1 go(d)"),
    ),
    *both("change-number", ("if (d == 4) return;", "d == 5"), ("if d == 4: return", "d == 5")),
    *both("change-sign", ("if (d < n) return;", "d <= n"), ("if d < n: return", "d <= n")),
    ("change-sign", ("cpp", "java", "javascript"), "t[n++] = d;", "t[n--]"),
    *both("change-index", ("best = a[d][n];", "a[n][d]"), ("best = a[d][n]", "a[n][d]")),
    *both("shift-by-one", ("n = t[d];", "t[d + 1]"), ("n = t[d]", "t[d + 1]")),
    *both(
        "change-name",
        ("int to = d + 1;\ngo(d);", "go(to)"),
        ("to = d + 1\ngo(d)", "go(to)"),
    ),
    *both(
        "change-value",
        (f"{FOR} {{\nt[i] = p[d];\nt[d] = best;\n}}", "t[d] = p[d]"),
        (f"{FOR_IN}\n    t[i] = p[d]\n    t[d] = best", "t[d] = p[d]"),
    ),
    *both(
        "change-jump",
        (f"{FOR} if (t[i] > 0) return;", "continue;"),
        (f"{FOR_IN}\n    if t[i]: return", "continue"),
    ),
    *both("move-statement", ("n++;\nbest = n;", "best = n; n++;"), ("n += 1\nbest = n", "best = n n += 1")),
    *both(
        "use-variable",
        ("int to = t[d];\np[d] = n + d;", "p[d] = to"),
        ("to = t[d]\np[d] = n + d", "p[d] = to"),
    ),
    *both(
        "exempt-goal",
        (
            f"{FOR} {{\nif (p[i] == 32) continue;\nint to = p[i] + d;\nif (t[to] > 0) continue;\ngo(to);\n}}",
            "to != 32",
        ),
        (
            f"{FOR_IN}\n    if p[i] == 32: continue\n    to = p[i] + d\n    if t[to]: continue\n    go(to)",
            "to != 32",
        ),
    ),
    *both(
        "skip-finished",
        (f"{FOR} {{\nint at = p[i];\nif (at + d == 32) n++;\ngo(at);\n}}", "== 32) continue;"),
        (f"{FOR_IN}\n    at = p[i]\n    if at + d == 32: n += 1\n    go(at)", "== 32: continue"),
    ),
    *both(
        "refuse-otherwise",
        (f"{FOR} {{\nif (t[i] == 0) {{\nn += p[i];\n}}\n}}", "if (!(t[i] == 0)) return;"),
        (f"{FOR_IN}\n    if t[i] == 0:\n        n += p[i]", "if not (t[i] == 0): return"),
    ),
    *both(
        "reverse-loop",
        ("for (int i = 0; i < n; i++) t[i] = d;", "i = n - 1; i >= 0; i--"),
        ("for i in range(n):\n    t[i] = d", "reversed(range(n))"),
    ),
    *both(
        "reset-variable",
        (f"int k = 0;\n{FOR} {{\nk += t[i];\np[i] = k;\n}}", "{ k = 0;"),
        (f"k = 0\n{FOR_IN}\n    k += t[i]\n    p[i] = k", "(4): k = 0"),
    ),
    ("clear-array", ("cpp",), MARKING, "t[r] = 0;"),
    ("clear-array", ("java",), MARKING, "Arrays.fill(t, 0);"),
    ("clear-array", ("javascript",), MARKING, "t.fill(0);"),
    ("clear-array", PYTHON, f"{FOR_IN}\n    if not t[i]:\n        t[i] = 1", "t[:] = [0] * len(t)"),
    ("skip-finished", PYTHON, f"{FOR_IN}\n    at = p[i]\n    at.home = True", "if p[i].home: continue"),
    *both(
        "undo",
        (f"{FOR} {{\np[i] += d;\ngo(d + 1);\n}}", "p[i] -= d;"),
        (f"{FOR_IN}\n    p[i] += d\n    go(d + 1)", "p[i] -= d"),
    ),
    *both(
        "put-back",
        (f"{FOR} {{\np[i] = d;\ngo(d + 1);\n}}", "p[i] = saved;"),
        (f"{FOR_IN}\n    p[i] = d\n    go(d + 1)", "p[i] = saved"),
    ),
    *both(
        "restore-board",
        (f"{FOR} {{\na[i][d] = 0;\ngo(d + 1);\n}}", "saved"),
        (f"{FOR_IN}\n    a[i][d] = 0\n    go(d + 1)", "saved"),
    ),
    ("copy", PYTHON, "b = a[:]\nb[0][0] = 1", "for row in a]"),
    ("copy", PYTHON, "b = [0]\nb[0] = a[d]\na[0][0] = 1", "b[0] = a[d][:]"),
    ("copy", ("java",), "a[n] = a[d];\na[0][0] = 1;", "a[d].clone()"),
    ("copy", ("javascript",), "a[n] = a[d];\na[0][0] = 1;", "a[d].slice()"),
    *both(
        "put-back",
        (f"{FOR} {{\nint from = p[i];\np[i] = d;\ngo(d + 1);\n}}", "go(d + 1); p[i] = from;"),
        (f"{FOR_IN}\n    at = p[i]\n    p[i] = d\n    go(d + 1)", "go(d + 1) p[i] = at"),
    ),
    ("correct-table", PYTHON, "t = [30, 32, 34, 36, 38, 0]", "38, 40, 0]"),
    ("copy", ("java",), "int[][] b = a;\nb[0][0] = 1;", "int[]::clone"),
    ("make-local", ("cpp",), "a[0][0] = d;\ngo(d + 1);\nn = a[0][0];", "{ int a[9][9];"),
    ("idiom", PYTHON, "return max(max(a))", "max(map(max, a))"),
    *both(
        "borrow-from-sibling",
        ("if (d == 0) {\na[n][d] = 0;\nn++;\n}\nif (d == 1) {\na[n][d] = 2;\nn++;\n}", "1) { a[d][n] = 0;"),
        ("if d == 0:\n    a[n][d] = 0\nif d == 1:\n    a[n][d] = 2", "1: a[d][n] = 0"),
    ),
    ("correct-table", ("cpp",), "int r[] = {30, 26, 27, 28, 25};", "30, 28, 27, 26, 25"),
    ("correct-table", ("java",), "int[] r = {30, 26, 27, 28, 25};", "30, 28, 27, 26, 25"),
    ("correct-table", ("python", "javascript"), "t = [20, 22, 24, 25, 30, 35];", "35, 40]"),
    *both(
        "same-square",
        (f"{FOR} if (t[i] == d && p[i] == n) return;", "square(t[i], p[i]) == square(d, n)"),
        (f"{FOR_IN}\n    if t[i] == d and p[i] == n:\n        return", "square(t[i], p[i]) == square(d, n)"),
    ),
    *both("same-square", ("if (a[d][n] > 0) return;", "[1][4] ||"), ("if a[d][n]: return", "[1][4] or")),
]


def borrowed_by_last_branch(code):
    *sound, wrong = (node for node in code.nodes if node.type in BRANCHES)
    return borrowed(code, wrong, sound)


def joining_two_names(code):
    shared, names = {"25": [(1, 4), (2, 3)]}, [(1, 4), (2, 3), (2, 5)]
    comparisons = (found for found in squares.comparisons(code) if len(found.sides[0]) == 2)
    return [mutant for found in comparisons for mutant in squares.joining(code, found, shared, names)]


OF_PUZZLES = {
    "borrow-from-sibling": borrowed_by_last_branch,
    "correct-table": tables.corrected_rows,
    "same-square": joining_two_names,
}
"""Where one needs what runs have shown, it is given that."""


def in_frame(grammar, body):
    body = body.replace("int ", "let ") if grammar == "javascript" else body
    return FRAMES[grammar].format(textwrap.indent(body, "    "))


@pytest.mark.parametrize(
    ("name", "grammar", "body", "expected"),
    [
        pytest.param(name, grammar, body, expected, id=f"{name}-{grammar}")
        for name, grammars, body, expected in TABLE
        for grammar in grammars
    ],
)
def test_an_operator_makes_its_mutant_and_no_broken_one(name, grammar, body, expected):
    source = Source("main", in_frame(grammar, body), grammar)
    code = Code(source)
    made = list(OF_PUZZLES[name](code) if name in OF_PUZZLES else mutants(code, [name]))
    assert {mutant.operator for mutant in made} == {name}
    edited = [source.edited(final_edits(code, mutant.patches)) for mutant in made]
    texts = [" ".join(version.text.split()).replace("!==", "!=").replace("===", "==") for version in edited]
    assert expected not in " ".join(source.text.split())
    assert any(expected in text for text in texts), texts
    assert not any(version.tree.has_error for version in edited)


def test_every_operator_has_a_row():
    assert {name for name, *_ in TABLE} == {*OPERATORS, *OF_PUZZLES}
