"""A report as text and as HTML."""

import re
from collections.abc import Iterator
from html import escape

from rich.cells import set_cell_size
from rich.text import Text

from .._messages import Message
from .._solve.games import Game2048, GameYut
from .._values.figure import Paragraph, Verbatim
from .._values.place import Lines
from .._values.report import Report
from . import figures, games
from .describe import lines_message
from .player import image
from .printable import printable
from .terminal import wrapped

_WIDEST_PROSE = 100


def _paragraphs(report: Report) -> Iterator[Paragraph]:
    if report._has_right_answers:
        yield from (Paragraph(Message("to-change", text=warning)) for warning in report.warnings)
        yield Paragraph(Message("or-not-strict"))
        return
    if report.input is not None:
        yield Paragraph(Message("simplest-input"), Verbatim(report.input.rstrip()))
        yield Paragraph("", Verbatim(_answers(report)))
    yield Paragraph("", Verbatim((report.error_output or "").rstrip()))
    if report.verdict == "wrong-answer" and report.findings and not _is_explained(report):
        yield Paragraph(Message("only-clues"))
    yield from report._paragraphs
    yield from (Paragraph(Message("warning", text=warning)) for warning in report.warnings)
    if game := _best_play(report):
        yield Paragraph(Message("best-play" if game.moves else "no-better-play"))


def _answers(report: Report) -> str:
    answers = {"expected": report.expected, "got": Message("no-output") if report.got == "" else report.got}
    rows = (
        f"{set_cell_size(Message(key).text(), 10)}{value}"
        for key, value in answers.items()
        if value is not None
    )
    return "\n".join(rows)


def _is_explained(report: Report) -> bool:
    return any(finding["kind"] != "clue" or finding["lines"] for finding in report.findings)


def _best_play(report: Report) -> Game2048 | GameYut | None:
    return report.game if report.verdict == "wrong-answer" else None


def _headline(report: Report) -> str:
    if report._has_right_answers:
        return Message("rejected", runs=report.runs, verdict=f"as-{report.verdict}").text()
    return str(Message(report.verdict, runs=report.first_failure or report.runs, seed=report.seed))


def summary(report: Report) -> str:
    """One line: the verdict, and the first cause with its place."""
    parts = [_headline(report)]
    if cause := next((found for found in report.findings if found["kind"] != "clue" or found["lines"]), None):
        lines = next((Lines(*found["lines"]) for found in report.findings if found["lines"]), None)
        name = report.mistake or Message(f"kind-{cause['kind']}")
        parts.append(f"{name} ({lines_message(lines)})." if lines else f"{name}.")
    return " ".join([*parts, *report.warnings])


def text(report: Report, columns: int) -> Text:
    colour = {"passed": "green", "inconclusive": "yellow"}.get(report.verdict, "red")
    width = min(columns, _WIDEST_PROSE)
    parts = [Text("\n".join(wrapped(_headline(report), width)), f"bold {colour}")]
    for prose, figure in _paragraphs(report):
        lines = "\n".join(wrapped(printable(str(prose)), width))
        parts += (Text(printable(part)) for part in (lines, figures.diagram(figure)) if part)
    if game := _best_play(report):
        parts.append(games.text(game, columns))
    return Text("\n\n").join(parts)


def html(report: Report) -> str:
    spaced = 'style="margin:0 0 1em;white-space:pre-wrap"'
    parts = [f"<p {spaced}><strong>{escape(_headline(report))}</strong></p>"]
    for prose, figure in _paragraphs(report):
        if prose:
            marked = re.sub("`(.+?)`", r'<code style="white-space:nowrap">\1</code>', escape(str(prose)))
            parts.append(f"<p {spaced}>{marked}</p>")
        diagram, picture = figures.diagram(figure), figures.svg(figure)
        if picture:
            parts.append(f"<p {spaced}>{image(picture, diagram or str(prose))}</p>")
        elif diagram:
            parts.append(f"<pre {spaced}>{escape(diagram)}</pre>")
    if game := _best_play(report):
        parts.append(games.html(game))
    return f"<div>{''.join(parts)}</div>"
