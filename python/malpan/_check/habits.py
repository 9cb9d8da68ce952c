"""Finds the line of a habit that shows only in a run: a print too many, or the reading of a count."""

import re
import threading
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tree_sitter import Node

from .._run.build import Copy
from .._run.executable import SourceProgram
from .._run.program import CompileError, Habit
from .._source.code import FUNCTIONS
from .._source.source import Edit, Source
from .._source.syntax import CALLS_AND_NEW, PRINTS, ancestors, lines_of, string_literals, text_of, walk
from .._trials.trials import Trial, Trials

_MOST_PRINTS = 6
_READS = re.compile(r"\b(?:input|readline|readLine|nextInt|scanf|cin)\b")


def with_line(habit: Habit, trials: Trials[Any], trial: Trial[Any]) -> Habit:
    program = trials.program
    if habit.line or not isinstance(program, SourceProgram) or not program.project.source.grammar:
        return habit
    if habit.message.key in ("prints-more", "prints-after"):
        return habit._replace(
            line=trials.runner.alone(lambda cancelled: _extra_print(program, trial, cancelled))
        )
    if habit.message.key == "reads-count":
        return habit._replace(line=_first_read(program.project.source))
    return habit


def _statements(source: Source) -> Iterator[Node]:
    return (node for node in walk(source.tree) if node.type.endswith(("expression_statement", "declaration")))


def _extra_print(program: SourceProgram, trial: Trial[Any], cancelled: threading.Event) -> int | None:
    """The line of a string that was printed, or of a print without which the same answer comes sooner."""
    source, printed = program.project.source, trial.run.output
    for literal in string_literals(source):
        words = re.split(r"%\w+|\$?\{[^}]*\}|[\n\r\t]", literal.value)
        is_shown = any(
            word.strip() and not word.strip().isdigit() and word.strip() in printed for word in words
        )
        line = source.line_at(literal.start)
        if is_shown and re.search(r"print|input|puts|log|write|cout", source.text.split("\n")[line - 1]):
            return line
    prints = (node for node in _statements(source) if PRINTS.match(text_of(node)))
    for node in islice(prints, _MOST_PRINTS):
        nothing = "pass" if source.grammar == "python" else ";"
        try:
            run = program.edited(Copy([Edit.replacing(node, nothing)]), cancelled).run(trial.case, cancelled)
        except CompileError:
            continue
        if run.output != printed and re.search(rf"\b{trial.expected}\b", run.output):
            return lines_of(node).first
    return None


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
