"""Learns, from easy cases, how a program takes its input and where its answer stands."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from .._puzzles.base import Puzzle
from . import output
from .datafiles import missing_files
from .program import Run


class Manners(NamedTuple):
    """The judge's, by default."""

    file: str | None = None
    """It reads this, and not its standard input."""
    reads_count: bool = False
    """It expects the number of cases first."""
    pick: output.Picker = output.last_line


Attempt: TypeAlias = Callable[[tuple[Any, ...], Manners], tuple[Run, bool]]
"""Runs the program on some cases at once, and says whether it read its standard input. It remembers."""

_MOST_FILES = 6


def learn(puzzle: Puzzle[Any], attempt: Attempt, named_files: Sequence[str]) -> Manners:
    """A program with the judge's manners costs one run, whether it is right or wrong."""
    samples = puzzle.samples()
    manners = Manners(_file(puzzle, attempt, named_files))
    run, _ = attempt(samples[:1], manners)
    if run.failure in ("time-limit", "output-limit") or (not run.failure and run.output == run.answer):
        return manners
    if run.answer != str(puzzle.answer(samples[0])):
        manners = manners._replace(reads_count=_reads_count(samples, attempt, manners))
    if attempt(samples[:1], manners)[0].failure or "\n" not in attempt(samples[:1], manners)[0].output:
        return manners
    printed = {case: attempt((case,), manners)[0].output for case in samples}

    def hits(pick: output.Picker) -> list[bool]:
        return [output.answer_in(printed[case], pick) == str(puzzle.answer(case)) for case in samples]

    if any(hits(manners.pick)):
        return manners
    return manners._replace(
        pick=next((pick for pick in output.other_pickers() if all(hits(pick))), output.last_number)
    )


def _file(puzzle: Puzzle[Any], attempt: Attempt, named_files: Sequence[str]) -> str | None:
    """A program that opens /dev/stdin seems not to read it, so a file must also make a difference."""
    sample = puzzle.samples()[:1]
    without, has_read = attempt(sample, Manners())
    missing = missing_files(without.error_output or "")
    if (has_read and not missing) or without.answer == str(puzzle.answer(sample[0])):
        return None
    for name in list(dict.fromkeys([*missing, *named_files, "input.txt"]))[:_MOST_FILES]:
        run, _ = attempt(sample, Manners(name))
        is_found = name in missing and name not in missing_files(run.error_output or "")
        if is_found or (run.failure, run.answer) != (without.failure, without.answer):
            # A program whose answers waver would seem to need any file.
            again, _ = attempt(sample, Manners(f"{name}.not"))
            return name if is_found or (again.failure, again.answer) != (run.failure, run.answer) else None
    return None


def _reads_count(samples: tuple[Any, ...], attempt: Attempt, manners: Manners) -> bool:
    """Only a program that loops over the cases gets to the second, and prints what it prints for each."""
    counting = manners._replace(reads_count=True)
    answers = []
    for cases in (samples[:1], samples[1:], samples):
        if (run := attempt(cases, counting)[0]).failure:
            return False
        answers.append([output.answer_in(line, output.last_line) for line in run.output.split("\n")])
    first, second, both = ({answer for answer in own if answer.isdigit()} for own in answers)
    return bool(both & (first - second)) and bool(both & (second - first))
