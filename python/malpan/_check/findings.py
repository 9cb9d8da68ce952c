"""Puts a failure and its findings into a report. This is where they become sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .._finding import Finding
from .._messages import Message
from .._puzzles.base import Case, Puzzle
from .._report import Report
from .trials import Trial


def _paragraphs(finding: Finding) -> Iterator[tuple[str, str]]:
    yield (
        str(
            Message(
                "like-mistake" if finding.mistake else "like-slip", name=finding.mistake, rule=finding.message
            )
        ),
        "",
    )
    if finding.scene:
        yield str(finding.scene.message), finding.scene.diagram


def failed(report: Report, puzzle: Puzzle[Case], failure: Trial[Case], findings: Sequence[Finding]) -> Report:
    told = [list(_paragraphs(finding)) for finding in findings]
    texts = ["\n\n".join(part for paragraph in own for part in paragraph if part) for own in told]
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
            {"kind": finding.kind, "text": text, "lines": None}
            for finding, text in zip(findings, texts, strict=True)
        ],
        _paragraphs=tuple(paragraph for own in told for paragraph in own),
    )
