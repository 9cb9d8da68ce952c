"""Learns, from easy cases, how a program takes its input and where its answer stands."""

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..program import CaseFormat, Run
from . import output
from .redirect import NamedFile, missing_files

_MOST_MISSING_FILES = 3
"""Each costs a run, and programs open an input and an output at most."""
_MOST_GUESSES = 10
"""Each name of an input file that is tried costs a run."""


class Conventions(NamedTuple):
    """How a program takes its input and gives its answer. The defaults are the judge's."""

    file: str | None = None
    """It reads this, and not its standard input."""
    folders: tuple[str, ...] = ()
    """It expects to find these."""
    reads_count: bool = False
    """It expects the number of cases first."""
    pick: output.Picker = output.last_line


class Attempt(NamedTuple):
    run: Run
    has_read_stdin: bool

    @property
    def result(self) -> tuple[str | None, str | None]:
        return self.run.failure, self.run.answer

    @property
    def missing(self) -> list[str]:
        return missing_files(self.run.error_output or "")


Try: TypeAlias = Callable[[tuple[Any, ...], Conventions], Attempt]
"""Runs the program on some cases at once. It remembers what it has run."""


def learn(
    puzzle: CaseFormat, attempt: Try, named_files: Sequence[NamedFile], folders: tuple[str, ...]
) -> Conventions:
    """Finds a program's conventions by running it on the samples.

    A program with the judge's conventions costs one run, whether it is right or wrong.
    """
    samples = puzzle.samples()
    conventions = _with_missing_files(samples[:1], attempt, Conventions(folders=folders))
    if not conventions.file:
        conventions = conventions._replace(file=_guess_file(puzzle, attempt, conventions, named_files))
    run = attempt(samples[:1], conventions).run
    if run.failure in ("time-limit", "output-limit") or (
        not run.failure and run.output == run.answer and run.output.isdigit()
    ):
        return conventions
    if run.answer != str(puzzle.answer(samples[0])):
        conventions = conventions._replace(reads_count=_reads_count(samples, attempt, conventions))
    if attempt(samples[:1], conventions).run.failure:
        return conventions
    return conventions._replace(pick=_picker(puzzle, attempt, conventions))


def _with_missing_files(sample: tuple[Any, ...], attempt: Try, conventions: Conventions) -> Conventions:
    """Gives the program what it crashes for: a folder to write in, or else a file to read."""
    for _ in range(_MOST_MISSING_FILES):
        missing = attempt(sample, conventions).missing
        if not missing:
            break
        with_folder = conventions._replace(folders=(*conventions.folders, os.path.dirname(missing[0])))
        if missing[0] not in attempt(sample, with_folder).missing:
            conventions = with_folder
        elif conventions.file or missing[0] in attempt(sample, with_folder._replace(file=missing[0])).missing:
            break
        else:
            conventions = with_folder._replace(file=missing[0])
    return conventions


def _guess_file(
    puzzle: CaseFormat, attempt: Try, conventions: Conventions, named: Sequence[NamedFile]
) -> str | None:
    """The file from which a program takes its case, if it never reads its standard input."""
    samples = puzzle.samples()
    if attempt(samples[:1], conventions).has_read_stdin:
        return None
    names = list(dict.fromkeys([*(file.name for file in named[: _MOST_GUESSES - 1]), "input.txt"]))
    for case in samples:
        right = None, str(puzzle.answer(case))
        if (without := attempt((case,), conventions).result) == right:
            continue
        for name in names:
            if (result := attempt((case,), conventions._replace(file=name)).result) != without:
                # A program whose answers waver would seem to need any file.
                control = attempt((case,), conventions._replace(file=f"{name}.not")).result
                return name if (control == without or result == right) and control != result else None
    # A wrong program may answer the samples as it answers nothing.
    return next((file.name for file in named if file.replaces_stdin), None)


def _reads_count(samples: tuple[Any, ...], attempt: Try, conventions: Conventions) -> bool:
    """Whether a program first reads a count of cases.

    Only a program that loops over the cases gets to the second, and prints what it prints for each.
    """
    counting = conventions._replace(reads_count=True)
    answers = []
    for cases in (samples[:1], samples[1:], samples):
        run = attempt(cases, counting).run
        if run.failure:
            return False
        printed = {output.answer_in(line, output.last_line) for line in run.output.split("\n")}
        answers.append(set(filter(str.isdigit, printed)))
    first, second, both = answers
    return bool(both & (first - second)) and bool(both & (second - first))


def _picker(puzzle: CaseFormat, attempt: Try, conventions: Conventions) -> output.Picker:
    """The first way to pick the answer from the output that gives the right one for both samples."""
    printed = {case: attempt((case,), conventions).run.output for case in puzzle.samples()}

    def hits(pick: output.Picker) -> list[bool]:
        return [output.answer_in(text, pick) == str(puzzle.answer(case)) for case, text in printed.items()]

    if any(hits(output.last_line)):
        return output.last_line
    return next((pick for pick in output.other_pickers() if all(hits(pick))), output.last_number)
