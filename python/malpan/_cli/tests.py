"""`malpan tests`."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import _native
from .._cases.puzzle import Puzzle
from .._cases.space import space_of
from .._cases.stream import case_stream
from .._errors import refusal
from .._messages import Message
from .._views.test_set import readme
from .files import refuse_to_overwrite, write_all
from .sets import README

_MOST_VARIANTS = 6
"""Of one mistake. Each is solved on every case, and the first are the usual ones."""


def _table(puzzle: Puzzle[Any], chosen: dict[str, Any], options: Namespace) -> str:
    models = space_of(puzzle).models
    known: dict[str, list[_native.Change]] = {}
    for model in models.catalogue():
        if model.name:
            known.setdefault(model.name, []).append(model)
    flags = puzzle.options | {"count": options.count, "seed": options.seed}
    command = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in flags.items())
    traps = space_of(puzzle).trap_tests()
    exposing = {
        str(trap): [name for name, case in chosen.items() if is_set(case)] for trap, is_set in traps.items()
    }
    for mistake, variants in known.items():
        names = [name for name, case in chosen.items() if models.expose(case, variants[:_MOST_VARIANTS])]
        exposing[Message(f"title-{mistake}").text()] = names
    answers = {name: puzzle.answer(case) for name, case in chosen.items()}
    return readme(puzzle, f"malpan tests {options.puzzle} DIR {command}", answers, exposing)


def run_command(puzzle: Puzzle[Any], options: Namespace) -> tuple[int, Callable[[], None]]:
    folder = Path(options.folder)
    names = [str(number).zfill(max(2, len(str(options.count)))) for number in range(1, options.count + 1)]
    if folder.exists() and not folder.is_dir():
        raise refusal("not-a-folder", path=folder)
    taken = [*(name + suffix for name in names for suffix in (".in", ".out")), README]
    refuse_to_overwrite([str(folder / name) for name in taken])
    chosen = dict(zip(names, case_stream(space_of(puzzle), options.seed), strict=False))
    files = {README: _table(puzzle, chosen, options)}
    for name, case in chosen.items():
        files |= {f"{name}.in": puzzle.write(case), f"{name}.out": f"{puzzle.answer(case)}\n"}
    write_all({str(folder / name): text for name, text in files.items()}, options.folder)
    return 0, lambda: print(Message("wrote", count=len(chosen), table=folder / README))
