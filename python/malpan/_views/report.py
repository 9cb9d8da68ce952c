"""A report as text and as HTML."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from rich.text import Text

from .._games import Game2048, GameYut
from .._messages import Message, width, wrapped
from .._report import Report
from .player import image


class _Paragraph(NamedTuple):
    """Any part may be empty."""

    prose: str = ""
    """It may be wrapped."""
    diagram: str = ""
    picture: str = ""
    """SVG, which takes the place of the diagram on a page."""


def _paragraphs(report: Report) -> Iterator[_Paragraph]:
    if report.input is not None:
        yield _Paragraph(str(Message("simplest-input")), report.input.rstrip())
        answers = {
            "expected": report.expected,
            "got": Message("no-output") if report.got == "" else report.got,
        }
        rows = (
            _padded(Message(key).text(), 10) + str(value)
            for key, value in answers.items()
            if value is not None
        )
        yield _Paragraph(diagram="\n".join(rows))
    yield _Paragraph(diagram=(report.error_output or "").rstrip())
    if report.verdict == "wrong-answer" and report.findings and not _is_explained(report):
        yield _Paragraph(str(Message("only-clues")))
    yield from map(_Paragraph._make, report._paragraphs)
    yield from (_Paragraph(str(Message("warning", text=warning))) for warning in report.warnings)
    if game := _best_play(report):
        yield _Paragraph(str(Message("best-play" if game.moves else "no-better-play")))


def _padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def _is_explained(report: Report) -> bool:
    return any(finding["kind"] != "clue" or finding["lines"] for finding in report.findings)


def _best_play(report: Report) -> Game2048 | GameYut | None:
    return report.game if report.verdict == "wrong-answer" else None


def _headline(report: Report) -> str:
    return str(Message(report.verdict, runs=report.first_failure or report.runs, seed=report.seed))


def summary(report: Report) -> str:
    """One line: the verdict, and the first cause with its place."""
    parts = [_headline(report)]
    if cause := next((found for found in report.findings if found["kind"] != "clue" or found["lines"]), None):
        first, last = next((found["lines"] for found in report.findings if found["lines"]), (0, 0))
        where = f" ({Message('line' if first == last else 'lines', first=first, last=last)})" * bool(first)
        parts.append(f"{report.mistake or Message('kind-' + cause['kind'])}{where}.")
    return " ".join([*parts, *report.warnings])


def printable(text: str) -> str:
    """What a program printed, and its name, must not steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else repr(c)[1:-1] for c in text)


def text(report: Report, columns: int) -> Text:
    parts = [Text(_headline(report), "bold green" if report.verdict == "passed" else "bold red")]
    for prose, diagram, _ in _paragraphs(report):
        lines = ("\n".join(wrapped(printable(line), min(columns, 100))) for line in prose.split("\n"))
        for part in filter(None, ("\n".join(lines), diagram)):
            parts.append(Text(printable(part)))
    play = [game._text(columns)] if (game := _best_play(report)) else []
    return Text("\n\n").join(parts + play)


def html(report: Report) -> str:
    spaced = 'style="margin:0 0 1em;white-space:pre-wrap"'
    parts = [f"<p {spaced}><strong>{escape(_headline(report))}</strong></p>"]
    for prose, diagram, picture in _paragraphs(report):
        marked = re.sub("`(.+?)`", r'<code style="white-space:nowrap">\1</code>', escape(prose))
        parts += [
            marked and f"<p {spaced}>{marked}</p>",
            f"<p {spaced}>{image(picture, diagram or prose)}</p>"
            if picture
            else diagram and f"<pre {spaced}>{escape(diagram)}</pre>",
        ]
    play = game._repr_html_() if (game := _best_play(report)) else ""
    return f"<div>{''.join(parts)}{play}</div>"
