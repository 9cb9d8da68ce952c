"""What several test files need."""

import os
import random
import shutil
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from hypothesis import strategies as st

import malpan
from malpan._cases import puzzle_named
from malpan._cases.space import space_of
from malpan._instrument.evaluator import Evaluator
from malpan._instrument.subject import Subject
from malpan._run.opening import open_program
from malpan._trials.runner import Runner

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"

DOUBLES = "print(2 * int(input()))\n"
"""A right program for a game of one die."""

dice_lists = st.lists(st.integers(1, 5), max_size=16)


@st.composite
def boards(draw, longest=6):
    """Boards with few kinds of tile, so that much merges."""
    height, width = draw(st.integers(1, longest)), draw(st.integers(1, longest))
    unit = 2 ** draw(st.sampled_from([0, 1, 1, 1, 7, 14, 30, 50]))
    cell = st.sampled_from([0, unit, unit * 2, unit * 4, unit * 8])
    row = st.lists(cell, min_size=width, max_size=width)
    return draw(st.lists(row, min_size=height, max_size=height))


def grid(text):
    """A board written as "2 0 / 0 2"."""
    return [[int(cell) for cell in row.split()] for row in text.split("/")]


def full_board(side, seed=0):
    """At side 20, a search of 30 moves on this never ends."""
    rng = random.Random(seed)
    return [[2 ** rng.randint(1, 10) for _ in range(side)] for _ in range(side)]


def known_mistakes(puzzle):
    """The variants of each."""
    known = {}
    for model in space_of(puzzle_named(puzzle)).models.catalogue():
        if model.name:
            known.setdefault(model.name, []).append(model)
    return known


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def not_under_wine(reason):
    return pytest.mark.skipif("MALPAN_UNDER_WINE" in os.environ, reason=f"under Wine, {reason}")


def check_source(folder, source, name="my.py", encoding="utf-8", **options):
    """Checks a program for a game of one die, and that its folder is left as it was."""
    (folder / name).write_bytes(source.encode(encoding))
    before = sorted(folder.iterdir())
    report = malpan.check("yut", folder / name, **{"runs": 3, "dice_count": 1} | options)
    assert sorted(folder.iterdir()) == before
    return report


def run_malpan(*arguments, stdin=b"", env=None, cwd=None, joined=False):
    """Runs the command line. Its output comes back as text, with both streams in `stdout` if `joined`."""
    done = subprocess.run(
        [sys.executable, "-m", "malpan", *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT if joined else subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        cwd=cwd,
        timeout=120,
    )
    done.stdout, done.stderr = (
        out.decode().replace("\r\n", "\n") for out in (done.stdout, done.stderr or b"")
    )
    return done


@contextmanager
def evaluator_of(path, depth):
    """That of a program for dice yut with so many dice."""
    with (
        open_program(path, None, puzzle_named("yut", dice_count=depth), 10) as program,
        closing(Evaluator(Subject(program), Runner(1), "")) as evaluator,
    ):
        assert evaluator.build(threading.Event(), depth)
        yield evaluator


def having(report, state):
    return [part["part"] for part in report.parts if part["state"] == state]


def check_text(folder, name, text, right, wrong):
    """Checks a program with one thing changed."""
    assert text.count(right) == 1
    (folder / name).write_text(text.replace(right, wrong))
    return malpan.check("yut" if name.startswith("yut") else "2048", folder / name)


LISTED_FIRST = """dice = list(map(int, input().split()))
RED = [*range(1, 21), 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32]
BLUE = {5: 21, 10: 24, 15: 26}
POINTS = [*range(0, 41, 2), 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0]
def score(plan):
    at, total = [0] * 4, 0
    for piece, die in zip(plan, dice):
        if at[piece] == 32:
            return 0
        to = BLUE.get(at[piece], RED[at[piece]])
        for _ in range(die - 1):
            to = RED[to]
        if to != 32 and to in at:
            return 0
        at[piece] = to
        total += POINTS[to]
    return total
def best(plan):
    if len(plan) == 10:
        return score(plan)
    found = 0
    for piece in range(min(4, max(plan, default=-1) + 2)):
        found = max(found, best([*plan, piece]))
    return found
print(best([]))
"""
