"""Every example in the manual and the docstrings runs, and prints what it says."""

import doctest
import importlib
import os
import pkgutil
import re
import runpy
import shutil
import subprocess
import sysconfig

import pytest
from support import ROOT, known_mistakes, needs

import malpan

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, language)], ids=lambda p: p.name)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    # Wine's gap: it lacks the call by which Python would copy the files' times too.
    shutil.copytree(ROOT / "examples", tmp_path / "examples", copy_function=shutil.copy)
    monkeypatch.chdir(tmp_path)


def test_docstrings():
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner(optionflags=FLAGS)
    public = {name: getattr(malpan, name) for name in malpan.__all__}
    for found in pkgutil.walk_packages(malpan.__path__, "malpan."):
        for test in finder.find(importlib.import_module(found.name), extraglobs=public):
            runner.run(test)
    runner.run(finder.find(malpan)[0])
    assert runner.failures == 0 < runner.tries


@pages_with("python")
def test_python_examples(page, checkout):
    assert all(block.startswith(">>> ") for block in blocks(page, "python"))
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "python")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


@needs("bash")
@pages_with("console")
def test_shell_examples(page, checkout):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        done = subprocess.run(
            [shutil.which("bash"), "-c", f"exec 2>&1; {command}"],
            env=os.environ | {"PATH": path},
            stdout=subprocess.PIPE,
            text=True,
        )
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), done.stdout


@pages_with("rust")
def test_rust_examples_are_quoted_from_the_source(page):
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("src/**/*.rs"))
    assert [block for block in blocks(page, "rust") if block.strip() not in source] == []


def test_links_lead_somewhere():
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            text = (page.parent / (name or page.name)).read_text(encoding="utf-8")
            headings = [title.lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", text, re.M)]
            assert anchor in ["", *headings], page


def test_the_pictures_are_current():
    for name, game in runpy.run_path(ROOT / "tools/draw_pictures.py")["GAMES"].items():
        assert (ROOT / "docs/images" / name).read_text(encoding="utf-8").strip() == game.to_svg()


@pytest.mark.parametrize("puzzle", ["2048", "yut"])
def test_every_known_mistake_is_listed(puzzle):
    page = (ROOT / "docs/explaining.md").read_text(encoding="utf-8")
    assert [name for name in known_mistakes(puzzle) if f"`{name}`" not in page] == []
