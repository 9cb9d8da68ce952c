"""Runs a Java program on many cases in one virtual machine, since starting one takes most of a run.

That is not how the judge runs it. So only a quick, right answer counts, and any other case is run by itself.
"""

import threading
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, TypeGuard

from .build import Copy
from .executable import SourceProgram
from .program import Program, Run
from .scratch import temporary_folder

_OPTIONS = "-Xmx400m -XX:TieredStopAtLevel=1"
"""A program that needs more memory may be over the judge's limit, which only a run by itself can tell."""


def has_persistent_mode(program: Program) -> TypeGuard[SourceProgram]:
    """Whether a program can run many cases in one process.

    A program that reads a file would find the first case there every time.
    """
    return (
        isinstance(program, SourceProgram)
        and program.project.language.grammar == "java"
        and not program.input_files()
    )


class PersistentMode:
    def __init__(self, program: SourceProgram, cancelled: threading.Event) -> None:
        driver = {
            "malpan/PersistentMode.java": files(__package__)
            .joinpath("PersistentMode.java")
            .read_text("utf-8")
        }
        start = program.project.language.start.replace("-cp", f"{_OPTIONS} -cp")
        start = start.replace("{main}", "malpan.PersistentMode {built} {main}")
        self._copy = program.edited(Copy(program.edits, "judging", driver, start), cancelled)

    def run(self, cases: Sequence[Any], cancelled: threading.Event) -> list[Run]:
        """The runs of the first cases, up to one that did not go smoothly."""
        with temporary_folder(self._copy.workspace.scratch) as folder:
            path, results = folder / "cases", folder / "cases.results"
            path.write_bytes("\0".join(self._copy.input_of((case,)) for case in cases).encode())
            self._copy.run(cases[0], cancelled, {"MALPAN_CASES": str(path)})
            lines = results.read_text("ascii").split("\n")[:-1] if results.exists() else []
        return [
            Run(answer=answer, output=answer, seconds=int(time) / 1000)
            for time, answer in map(str.split, lines)
        ]
