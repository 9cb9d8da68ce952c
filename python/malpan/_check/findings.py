"""Puts a failure and its findings into a report. This is where they become sentences."""

from collections.abc import Iterator
from dataclasses import replace

from .._finding import Finding
from .._messages import Message
from .._puzzles.base import Case, Puzzle
from .._report import Report
from .._run.watch.trace import TOP_LEVEL
from .explain import Explanation


def _paragraphs(finding: Finding, is_placed_later: bool) -> Iterator[tuple[str, str, str]]:
    yield from ((str(message), diagram, picture) for message, diagram, picture in finding.scenes)
    if finding.place and not is_placed_later:
        (name, _, _), (first, last) = finding.place
        where = Message("line" if first == last else "lines", first=first, last=last)
        yield str(Message("look-at" if name == TOP_LEVEL else "look-in", lines=where, function=name)), "", ""


def _lines(finding: Finding) -> list[int] | None:
    return list(finding.place.lines) if finding.place and finding.place.function.is_in_source else None


def news(report: Report) -> str:
    """A failure that is not explained yet."""
    got = report.got or Message("no-output" if report.got == "" else f"ended-{report.verdict}")
    shown = "".join(character if character.isprintable() else "?" for character in str(got))
    return Message(
        "found", number=report.runs, input=report.input, expected=report.expected, got=shown
    ).text()


def failed(report: Report, puzzle: Puzzle[Case], explanation: Explanation[Case]) -> Report:
    failure, findings, is_partial = explanation
    told = [
        list(_paragraphs(finding, any(later.place == finding.place for later in findings[number:])))
        for number, finding in enumerate(findings, 1)
    ]
    if is_partial:
        told[-1].append((str(Message("may-be-more")), "", ""))
    texts = ["\n\n".join(part for paragraph in own for part in paragraph[:2] if part) for own in told]
    return replace(
        report,
        verdict=failure.verdict,
        first_failure=report.runs,
        input=puzzle.write(failure.case),
        expected=failure.expected,
        got=failure.run.answer,
        mistake=next((finding.mistake for finding in findings if finding.mistake), None),
        explanation="\n\n".join(texts) or None,
        error_output=failure.run.error_output,
        game=puzzle.solve(failure.case)[1],
        findings=[
            {"kind": finding.kind, "text": text, "lines": _lines(finding)}
            for finding, text in zip(findings, texts, strict=True)
        ],
        _paragraphs=tuple(paragraph for own in told for paragraph in own),
    )
