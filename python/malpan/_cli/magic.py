"""`%%malpan`, for IPython and Jupyter."""

import io
import shlex
import sys
from contextlib import redirect_stderr
from typing import Any

from .._checking import check_puzzle
from .._errors import InputError
from .._values.report import Report
from . import arguments, cells, print_json, puzzle_of
from .check import files_of, settings_of
from .files import require_new_page, write_all

_running = {"cell": "", "number": ""}
"""The cell as it was typed, and its number. IPython strips its leading blank lines before a magic sees it."""


def malpan(line: str, cell: str) -> Report | None:
    """%%malpan PUZZLE [FLAGS] checks the rest of the cell as a whole program. See `malpan check --help`."""
    usage_error = sys.modules["IPython.core.error"].UsageError
    try:
        with redirect_stderr(complaint := io.StringIO()):
            words = shlex.split(line.replace("\\", "\\\\"))
            _, options = arguments.parse(["check", *words, *(["--", "cell"] if words else [])])
        # Blank lines stand for those up to this command's own, so that lines have the editor's numbers.
        above = _running["cell"].partition("%%malpan")[0].count("\n")
        source = "\n" * (above + 1) + cell
        puzzle, shell = puzzle_of(options), sys.modules["IPython"].get_ipython()
        is_python = options.language in (None, "python", "pypy")
        if is_python and (
            why := cells.objection(cell, options.puzzle, shell.user_ns.keys() - shell.user_ns_hidden.keys())
        ):
            raise InputError(why.text())
        require_new_page(options.html)
        require_new_page(options.save)
        report = check_puzzle(
            puzzle, source, settings_of(puzzle, options), name=f"Cell In[{_running['number']}]"
        )
        write_all(files_of(report, options))
    except SystemExit as end:
        if end.code:
            raise usage_error(complaint.getvalue().splitlines()[-1].split(": ", 2)[-1]) from None
        return None
    except (InputError, ValueError, OSError) as error:
        raise usage_error(str(error)) from None
    if options.json:
        print_json(report.to_dict())
        return None
    return report


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(malpan, "cell")

    def note_cell(info: Any) -> None:
        _running.update(cell=info.raw_cell, number=str(len(shell.history_manager.input_hist_raw)))

    shell.events.register("pre_run_cell", note_cell)
