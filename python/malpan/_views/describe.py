"""Puts an outcome into words, as a report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from .._cases.puzzle import Puzzle
from .._check.outcome import Outcome
from .._messages import Message
from .._run.program import Habit, last_lines
from .._values.figure import Paragraph, Verbatim
from .._values.finding import Finding
from .._values.place import Lines
from .._values.report import Report


def describe(outcome: Outcome, puzzle: Puzzle[Any], seed: int, program: str | None) -> Report:
    report = Report(
        verdict=outcome.verdict,
        runs=outcome.runs,
        seed=seed,
        program=program,
        seconds=outcome.seconds,
        warnings=tuple(map(_warning, outcome.habits)),
        error_output=outcome.compiler_output,
    )
    failure = outcome.failure
    if failure is None:
        return report
    if outcome.has_right_answers:
        report = replace(report, error_output=f"[{Message('strict')}]", _has_right_answers=True)
        if outcome.verdict == "compile-error":
            return report
    report = replace(
        report,
        first_failure=outcome.first_failure,
        input=puzzle.write(failure.case),
        expected=failure.expected,
    )
    if outcome.has_right_answers:
        got = last_lines(failure.run.output) if outcome.verdict == "wrong-answer" else None
        return _with_findings(replace(report, got=got), outcome.findings, is_partial=False)
    game = puzzle.solve(failure.case)[1]
    report = replace(report, got=failure.run.answer, error_output=failure.run.error_output, game=game)
    return _with_findings(report, outcome.findings, outcome.is_partial)


def news(report: Report) -> str:
    """A failure that is not explained yet."""
    got = report.got or Message("no-output" if report.got == "" else f"ended-{report.verdict}")
    shown = "".join(character if character.isprintable() else "?" for character in str(got))
    return Message(
        "found", number=report.runs, input=report.input, expected=report.expected, got=shown
    ).text()


def lines_message(lines: Lines) -> Message:
    return Message("line" if lines.length == 1 else "lines", first=lines.first, last=lines.last)


def _warning(habit: Habit) -> str:
    return str(Message("habit-at", line=habit.line, habit=habit.message) if habit.line else habit.message)


def _with_findings(report: Report, findings: Sequence[Finding], is_partial: bool) -> Report:
    told = []
    for number, finding in enumerate(findings, 1):
        is_placed_later = any(later.places == finding.places for later in findings[number:])
        told.append(list(_paragraphs(finding, is_placed_later)))
    if is_partial and told:
        told[-1].append(Paragraph(Message("may-be-more").text()))
    texts = list(map(_text, told))
    return replace(
        report,
        mistake=next((finding.mistake for finding in findings if finding.mistake), None),
        explanation="\n\n".join(texts) or None,
        findings=[_entry(finding, text) for finding, text in zip(findings, texts, strict=True)],
        _paragraphs=tuple(paragraph for own in told for paragraph in own),
    )


def _paragraphs(finding: Finding, is_placed_later: bool) -> Iterator[Paragraph]:
    yield from (Paragraph(str(prose), figure) for prose, figure in finding.paragraphs)
    for place in () if is_placed_later else finding.places[:1]:
        key = "look-in" if place.function else "look-at"
        yield Paragraph(Message(key, lines=lines_message(place.lines), function=place.function).text())
    if finding.diff:
        yield Paragraph("", Verbatim(finding.diff))


def _text(paragraphs: list[Paragraph]) -> str:
    from .figures import diagram

    parts = (part for prose, figure in paragraphs for part in (str(prose), diagram(figure)))
    return "\n\n".join(filter(None, parts))


def _entry(finding: Finding, text: str) -> dict[str, Any]:
    spans = [list(place.lines) for place in finding.places if place.is_in_source]
    return {
        "kind": finding.kind,
        "text": text,
        "lines": next(iter(spans), None),
        "also": spans[1:],
        "diff": finding.diff,
    }
