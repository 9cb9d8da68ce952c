"""malpan in a real Jupyter kernel."""

import re

import nbformat
from nbclient import NotebookClient
from support import ROOT


def outputs_of(notebook):
    NotebookClient(notebook, timeout=100).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_lesson_runs_and_draws():
    outputs = outputs_of(nbformat.read(ROOT / "examples/lesson.ipynb", as_version=4))
    pages = [output.data["text/html"] for output in outputs if "text/html" in output.get("data", {})]
    assert sum("data:image/svg+xml" in page for page in pages) == 12
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
    assert "never-repeats-direction" in pages[-2]
    assert "Cell In[" in pages[-1]
    assert re.search(r"(?s)<details.*tiles\.pop\(0\)", pages[-1])
    assert any("image/svg+xml" in output.get("data", {}) for output in outputs)
    assert "highest: 284" in "".join(output.get("text", "") for output in outputs)


def test_a_long_search_shows_a_bar_and_takes_it_away():
    source = """
import contextlib, malpan, numpy as np
with contextlib.suppress(malpan.SearchTimeout):
    malpan.max_tile(2 ** np.random.default_rng(0).integers(1, 11, size=(20, 20)), 30, timeout=2)
"""
    notebook, shown = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), []

    class Watching(NotebookClient):
        def process_message(self, message, cell, index):
            if message["msg_type"] == "update_display_data":
                shown.append(message["content"]["data"])
            return super().process_message(message, cell, index)

    Watching(notebook, timeout=100).execute()
    assert shown[0]["text/html"].startswith("<progress")
    assert shown[-1] == {"text/plain": ""}


def test_a_cell_with_blank_lines_above_its_magic_keeps_its_line_numbers():
    cells = ["%load_ext malpan", "\n\n%%malpan yut --dice-count 1 --json\ninput()\nprint(1 // 0)"]
    outputs = outputs_of(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))))
    assert "line 5" in "".join(output.get("text", "") for output in outputs)


def test_a_cell_that_is_no_whole_program_is_told_what_to_do():
    cells = [
        "%load_ext malpan\ndef double(die): return 2 * die",
        "%%malpan yut --dice-count 1\ndef answer(dice): return 2 * dice[0]",
        "%%malpan yut --dice-count 1\nprint(double(int(input())))",
        "%%malpan yut --dice-count 1\nprint(3 * int(input()))",
        "import malpan\nmalpan.check('yut', lambda dice: double(dice[0]) + 1, dice_count=1)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=100, allow_errors=True).execute()
    _, functions, borrowing, wrong, function = (str(cell.outputs) for cell in notebook.cells)
    assert 'malpan.check("yut", answer)' in functions
    assert "needs double from an earlier cell" in borrowing
    assert "Cell In[4]:2" in wrong
    assert "Cell In[4]:2" in notebook.cells[3].outputs[-1].data["text/plain"]
    assert "Cell In[5]:2" in function
