"""The pass that tells of undefined behaviour in C and C++, which may be behind any unmended fault."""

from collections.abc import Iterator
from typing import Any

from .._instrument.subject import Subject
from .._mutation.mutant import Mutant, Patch
from .._puzzles.examiner import sentences
from .._run.program import CompileError
from .._source.code import PLAIN_TYPES, declared_by, function_of
from .._source.syntax import lines_of
from .._values.figure import Paragraph
from .._values.finding import Finding, Kind
from .._values.place import Lines
from . import sanitizers
from .context import Context
from .crash import plain_cause
from .events import Cause, Event, Repair, Summary
from .repair import validation
from .repair.wording import Fix, repair_finding


def undefined_behaviour(context: Context[Any], known: Summary) -> Iterator[Event]:
    subject = context.subject
    if subject is None or known.has("repair") or not sanitizers.has_sanitizers(subject.program):
        return
    try:
        _, report, warnings = sanitizers.checked_copy(subject.program, context.trials.runner, known.failure)
    except CompileError:
        return
    if not (diagnostic := report or next(iter(warnings), None)):
        return
    # The compiler only suspects. The sanitizers have seen it happen.
    kind: Kind = "undefined-behaviour" if report else "clue"
    said = sentences(plain_cause(str(diagnostic.said.facts["said"])) if report else None, diagnostic.said)
    places = tuple(filter(None, [subject.place(Lines(diagnostic.line, diagnostic.line))]))
    yield Cause(Finding(kind, (Paragraph(said),), places))
    # The instrumented copy may happen to find a zero there, so this edit cannot be tested on that.
    if not report and (mutant := _initialisation(subject, diagnostic)):
        result = validation.validate(context, mutant.patches, context.failures(known.failure))
        if result.passed:
            yield Repair(repair_finding(subject, [Fix((), (mutant,))], result.passed))


def _initialisation(subject: Subject, warning: sanitizers.Diagnostic) -> Mutant | None:
    """Adds `best = 0;` after `int best;`, for the variable that the compiler warns of."""
    for statement in subject.code.block_of:
        kind, function = statement.child_by_field_name("type"), function_of(statement)
        if statement.type != "declaration" or not kind or kind.type not in PLAIN_TYPES:
            continue
        declarator = declared_by(statement).get(warning.variable)
        is_unset = declarator is not None and declarator.type == "identifier"
        if is_unset and function and lines_of(function).holds(warning.line):
            return Mutant(1, (Patch("after", statement, (f"{warning.variable} = 0;",)),), "initialise")
    return None
