"""The pass that mends one part after another, so that no fault hides the fix for the next."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Any

from ..._messages import Message
from ..._mutation.mutant import Mutant
from ..._puzzles.examiner import Examination, Examiner
from ..._values.figure import Paragraph
from .. import parts
from ..context import Context
from ..events import Event, Repair, Summary
from .search import MutantSearch
from .validation import validate
from .wording import Fix, part_finding, patches_in, repair_finding

_log = logging.getLogger("malpan")
_MOST_ROUNDS = 8
"""Each mends a fault, drops an edit or validates. Four faults and two refused repairs fit into them."""
_FOR_ANSWERS, _FOR_ONE_FAULT, _FOR_ALL = 1_500, 3_000, 8_000
"""The allowances, in short runs of about two milliseconds."""
_JUDGED_BY_ANSWERS = {"search", "answer"}


def mend(context: Context[Any], known: Summary) -> Iterator[Event]:
    examiner = context.examiner(known.failure)
    if (
        examiner is None
        or known.has("repair")
        or (known.has("too-slow") and known.failure.verdict == "time-limit")
    ):
        return
    failures, end = list(context.failures(known.failure)), examiner.evaluator.spent + _FOR_ALL
    fixes, refused, still_fails, was_slow = list[Fix](), set[Mutant](), False, False
    for _ in range(_MOST_ROUNDS):
        examination = examiner.examine(failures, patches_in(fixes))
        if fixes and _spoils(examiner.examine(failures, patches_in(fixes[:-1])), fixes[-1], examination):
            _log.debug("an edit was refused: it spoils a part that held")
            refused.update(fixes.pop().mutants)
        elif examination.faults:
            still_fails = True
            if not (fix := _next_fix(examiner, examination, refused, end)):
                break
            fixes.append(fix)
        elif not fixes:
            return
        elif fewer := next(_without_needless(examiner, failures, fixes), None):
            fixes = fewer
        elif (result := validate(context, patches_in(fixes), failures)).passed:
            yield Repair(
                repair_finding(examiner.evaluator.subject, fixes, result.passed, len(examination.passing))
            )
            return
        elif result.failure is None or result.failure.case in failures:
            # Only an edit of the search can be what makes a program slow.
            was_slow = result.is_too_slow and all(fix.parts and "search" not in fix.parts for fix in fixes)
            still_fails = result.failure is not None or was_slow
            break
        else:
            failures.insert(0, result.failure.case)
            # Few answers are easy to get right by accident, so that edit is sought again with one more.
            fixes = fixes[:-1] if _JUDGED_BY_ANSWERS.issuperset(fixes[-1].parts) else fixes
    if still_fails:
        yield from _mended_parts(context, examiner, known, fixes, failures, was_slow)


def _spoils(before: Examination, fix: Fix, after: Examination) -> bool:
    """Whether a move that had held no longer does. Other parts may only now be put to a real test."""
    held = {part.part for part in before.parts if part.state == "held" and part.part.startswith("move-")}
    # To put back too much passes the tests of restoring too, and loses plays.
    misses_plays = any(fault.finding and fault.finding.kind == "missed-play" for fault in after.faults)
    if held and fix.parts == ("restoring",) and misses_plays:
        return True
    return any(part.part in held and part.state != "held" for part in after.parts)


def _without_needless(
    examiner: Examiner[Any], failures: Sequence[Any], fixes: list[Fix]
) -> Iterator[list[Fix]]:
    """Leaves out an edit whose fault the next has mended too, and gives that one the credit."""
    for number, (fix, following) in enumerate(pairwise(fixes)):
        others = [*fixes[:number], following._replace(parts=fix.parts), *fixes[number + 2 :]]
        if not examiner.examine(failures, patches_in(others)).faults:
            yield others


def _next_fix(
    examiner: Examiner[Any], examination: Examination, refused: set[Mutant], end: float
) -> Fix | None:
    for fault in examination.faults:
        allowance = min(_FOR_ONE_FAULT if fault.parts else _FOR_ANSWERS, end - examiner.evaluator.spent)
        if fault.failing and allowance > 0:
            if mutants := MutantSearch(
                examiner.evaluator,
                fault,
                examination.passing if fault.passing is None else fault.passing,
                allowance,
            ).edits(refused):
                return Fix(fault.parts, mutants, fault.is_by_answers)
            _log.debug("no edit passes the tests of %s", ", ".join(fault.parts) or "the answers")
    return None


def _mended_parts(
    context: Context[Any],
    examiner: Examiner[Any],
    known: Summary,
    fixes: list[Fix],
    failures: Sequence[Any],
    is_slow: bool,
) -> Iterator[Event]:
    """Shows the edits up to the last that mends a whole part, and then any fault that they have uncovered."""
    told = {part.part for part in known.parts if part.state == "failed"}
    fixes = list(takewhile(lambda fix: not fix.is_by_answers, fixes))
    while fixes:
        examination = examiner.examine(failures, patches_in(fixes))
        mended = {part for fix in fixes for part in fix.parts}
        held = [part for part in examination.parts if part.part in mended and part.state == "held"]
        if fixes[-1].parts and {part.part for part in held}.issuperset(fixes[-1].parts):
            yield Repair(
                part_finding(examiner.evaluator.subject, fixes, held, is_slow and not examination.faults)
            )
            for fault in examination.faults:
                if fault.finding and told.isdisjoint(fault.parts):
                    paragraphs = Paragraph(Message("uncovered")), *fault.finding.paragraphs
                    yield from parts.told(
                        context, replace(fault, finding=fault.finding._replace(paragraphs=paragraphs))
                    )
            return
        fixes = fixes[:-1]
