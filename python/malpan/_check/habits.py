"""Finds the lines of a habit that shows only in a run: prints too many, or the reading of a count."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from tree_sitter import Node

from .._instrument.evaluator import Evaluator
from .._instrument.job import Job
from .._instrument.subject import Subject
from .._messages import Message
from .._mutation.mutant import Mutant, Patch, patches_of
from .._puzzles.examiner import WHOLE_RUN
from .._run.executable import SourceProgram
from .._run.program import Habit
from .._source.code import FUNCTIONS
from .._source.source import Source
from .._source.syntax import CALLS_AND_NEW, PRINTS, ancestors, lines_of, string_literals, text_of, walk
from .._trials.trials import Trial, Trials

_READS = re.compile(r"\b(?:input|readline|readLine|nextInt|scanf|cin)\b")


def with_lines(habit: Habit, trials: Trials[Any], trial: Trial[Any]) -> list[Habit]:
    """Gives a habit the lines at which it stands.

    A prompt is told apart from the other prints, since a beginner sees no print in it.
    """
    program = trials.program
    if habit.line or not isinstance(program, SourceProgram) or not program.project.source.grammar:
        return [habit]
    if habit.message.key == "reads-count":
        return [habit._replace(line=_first_read(program.project.source))]
    if habit.message.key not in ("prints-more", "prints-after"):
        return [habit]
    shown = _printed_literals(program.project.source, trial.run.output)
    prompts = {line for line, callee in shown if callee in ("input", "question")}
    prints = {*(line for line, _ in shown), *_needless_prints(program, trials, trial)} - prompts
    found = [(Message("prints-prompt"), sorted(prompts)), (habit.message, sorted(prints))]
    return [Habit(said, habit.verdict, lines[0], tuple(lines[1:])) for said, lines in found if lines] or [
        habit
    ]


def _statements(source: Source) -> Iterator[Node]:
    return (node for node in walk(source.tree) if node.type.endswith(("expression_statement", "declaration")))


def _printed_literals(source: Source, printed: str) -> list[tuple[int, str]]:
    """The line of each string whose words were printed, and the function that it is given to."""
    found = []
    for literal in string_literals(source):
        words = (word.strip() for word in re.split(r"%\w+|\$?\{[^}]*\}|[\n\r\t]", literal.value))
        is_output = literal.is_printed or literal.callee in ("input", "question")
        if is_output and any(word and not word.isdigit() and word in printed for word in words):
            found.append((source.line_at(literal.start), literal.callee))
    return found


def _needless_prints(program: SourceProgram, trials: Trials[Any], trial: Trial[Any]) -> list[int]:
    """The lines of the prints that run, but for the one that gives the answer if it is the only one left."""
    runner = trials.runner.with_workers(program.workers)
    with closing(Evaluator(Subject(program), runner, "")) as evaluator:
        if not runner.alone(evaluator.build):
            return []
        job, code = Job(trial.case, WHOLE_RUN * evaluator.short_run), evaluator.code
        prints = (
            node
            for node in code.block_of
            if node.type == "expression_statement" and PRINTS.match(text_of(node))
        )
        # The print that runs least often, and of those the last, is the likeliest to give the answer.
        often = evaluator.entered(evaluator.run_one(job))
        ordered = sorted(prints, key=lambda node: (-often.get(code.block_of[node], 1), node.start_byte))
        deletions = evaluator.load([Mutant(0, (Patch("statement", node, ()),)) for node in ordered], ())
        for kept in reversed(deletions):
            others = [mutant for mutant in deletions if mutant != kept]
            if (seen := evaluator.run_one(job.patched(patches_of(others)))).answer == trial.run.answer:
                entered = evaluator.entered(seen)
                hosts = (patch.host for patch in patches_of(others))
                ran = (
                    node for node in hosts if (block := code.block_of[node]) in entered or not block.parent
                )
                return [lines_of(node).first for node in ran]
    return []


def _first_read(source: Source) -> int | None:
    """The line of the first statement that reads, in `main` or at the top level."""
    for node in _statements(source):
        functions = [outer for outer in ancestors(node) if outer.type in FUNCTIONS]
        is_in_main = not functions or re.search(r"\bmain\s*\(", text_of(functions[0]).partition("{")[0])
        calls = (part for part in walk(node) if part.type in CALLS_AND_NEW)
        reads = "cin" in text_of(node).split(">>")[0] or any(_READS.search(text_of(call)) for call in calls)
        if is_in_main and reads and "class" not in node.type and "method" not in node.type:
            return lines_of(node).first
    return None
