"""What several test files need."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

import malpan
from malpan._cases import puzzle_named
from malpan._cases.space import space_of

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
