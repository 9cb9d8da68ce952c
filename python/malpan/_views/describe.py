"""Puts an outcome into words, as a report."""

from dataclasses import replace
from typing import Any

from .._cases.puzzle import Puzzle
from .._check.outcome import Outcome
from .._check.settings import Settings
from .._messages import Message
from .._run.program import Habit, last_lines
from .._values.entries import FindingEntry, PartEntry
from .._values.figure import Divider, Paragraph, Quote
from .._values.finding import Finding
from .._values.place import Place
from .._values.report import Report
from .quotes import lines_message

_EDITS = ("repair", "part-mended")
"""These findings show their lines themselves."""


def describe(
    outcome: Outcome, puzzle: Puzzle[Any], settings: Settings, program: str | None, name: str | None
) -> Report:
    """`name` is what the source is called where its lines are quoted."""
    files = settings.input_files
    report = Report(
        verdict=outcome.verdict,
        runs=outcome.runs,
        seed=settings.seed,
        program=program,
        seconds=outcome.seconds,
        warnings=tuple(map(_warning, outcome.habits)),
        _doubts=tuple(_warning(habit) for habit in outcome.habits if not habit.verdict),
        error_output=outcome.compiler_output,
        failures=[
            {"position": position, "file": files[position - 1] if files else None, "verdict": verdict}
            for position, verdict in outcome.failures
        ],
        _source=outcome.source,
        _warned_lines={_warning(habit): habit.lines for habit in outcome.habits if habit.lines},
        _has_own_inputs=bool(settings.inputs),
        _shows_game=settings.shows_game,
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
        return _with_findings(replace(report, got=got), outcome, name)
    game = puzzle.solve(failure.case)[1]
    report = replace(
        report,
        got=failure.run.answer,
        error_output=failure.run.error_output,
        game=game,
        _run_verdict=failure.verdict,
    )
    return _with_findings(report, outcome, name)


def _warning(habit: Habit) -> str:
    key = "habit-at" if len(habit.lines) == 1 else "habit-at-several"
    return str(Message(key, lines=habit.lines, habit=habit.message) if habit.lines else habit.message)


def _with_findings(report: Report, outcome: Outcome, name: str | None) -> Report:
    """Adds the findings to a report.

    A later finding, or a later place, only adds to the end of the paragraphs.
    """
    findings, paragraphs = outcome.findings, list[Paragraph]()
    for number, finding in enumerate(findings):
        is_edit, earlier = finding.kind in _EDITS, findings[:number]
        follows_its_fault = is_edit and sum(not other.is_sequel for other in earlier) == 1
        if earlier and not finding.is_sequel and not follows_its_fault:
            paragraphs.append(Paragraph("", Divider()))
        # A page folds the edit away, so its line is quoted unless a place has been shown.
        if is_edit and finding.places and not any(other.places for other in earlier):
            paragraphs.append(Paragraph("", _quote(finding.places, name)))
        paragraphs += _paragraphs(finding)
        if finding.places and not is_edit:
            paragraphs.append(Paragraph("", _quote(finding.places, name)))
    texts = list(map(_text, findings))
    return replace(
        report,
        mistake=next((finding.mistake for finding in findings if finding.mistake), None),
        explanation="\n\n".join(texts) or None,
        findings=[_entry(finding, text) for finding, text in zip(findings, texts, strict=True)],
        parts=[PartEntry(part=part, state=state, tests=tests) for part, state, tests in outcome.parts],
        cut_short=outcome.is_cut_short,
        _paragraphs=tuple(paragraphs),
    )


def _quote(places: tuple[Place, ...], name: str | None) -> Quote:
    first, *others = places
    also = tuple(
        sorted({other.lines.first for other in others if other.file == first.file} - {first.lines.first})
    )
    return Quote(name or first.file, first.lines.first, first.quote, first.function, also)


def _paragraphs(finding: Finding) -> list[Paragraph]:
    return [Paragraph(str(prose), figure) for prose, figure in finding.paragraphs]


def _text(finding: Finding) -> str:
    """The text of a finding. It stands by itself, so it names the lines that a report would quote."""
    from .figures import diagram

    parts = [part for prose, figure in _paragraphs(finding) for part in (str(prose), diagram(figure))]
    for place in finding.places[:1] if finding.kind not in _EDITS else ():
        key = "look-in" if place.function else "look-at"
        parts.append(Message(key, lines=lines_message(place.lines), function=place.function).text())
    return "\n\n".join(filter(None, parts))


def _entry(finding: Finding, text: str) -> FindingEntry:
    spans = [list(place.lines) for place in finding.places if place.is_in_source]
    return {
        "kind": finding.kind,
        "text": text,
        "lines": next(iter(spans), None),
        "also": spans[1:],
        "diff": finding.diff,
    }
