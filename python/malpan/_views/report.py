"""A report as text and as HTML."""

import re
import textwrap
from collections.abc import Iterator
from html import escape

from rich.text import Text

from .._messages import Message
from .._report import Report


def _paragraphs(report: Report) -> Iterator[tuple[str, str]]:
    """Prose, which may be wrapped, and what stands below it as it is. Either may be empty."""
    if report.input is not None:
        yield str(Message("simplest-input")), report.input.rstrip()
        answers = {
            "expected": report.expected,
            "got": Message("no-output") if report.got == "" else report.got,
        }
        yield (
            "",
            "\n".join(f"{Message(key)!s:10}{value}" for key, value in answers.items() if value is not None),
        )
    yield "", (report.error_output or "").rstrip()
    yield from report._paragraphs
    if report.verdict == "wrong-answer" and not report.findings:
        yield str(Message("unrecognised")), ""
    yield from ((str(Message("warning", text=warning)), "") for warning in report.warnings)
    if report.verdict == "wrong-answer" and report.game:
        yield str(Message("best-play" if report.game.moves else "no-better-play")), ""


def _headline(report: Report) -> str:
    return str(Message(report.verdict, runs=report.first_failure or report.runs, seed=report.seed))


def text(report: Report, width: int) -> Text:
    parts = [Text(_headline(report), "bold green" if report.verdict == "passed" else "bold red")]
    for prose, diagram in _paragraphs(report):
        lines = (textwrap.fill(line, min(width, 100), break_on_hyphens=False) for line in prose.split("\n"))
        for part in filter(None, ("\n".join(lines), diagram)):
            # What a program printed must not steer the terminal.
            parts.append(Text("".join(c if c.isprintable() or c in "\n\t" else repr(c)[1:-1] for c in part)))
    play = [report.game._text(width)] if report.verdict == "wrong-answer" and report.game else []
    return Text("\n\n").join(parts + play)


def html(report: Report) -> str:
    spaced = 'style="margin:0 0 1em;white-space:pre-wrap"'
    parts = [f"<p {spaced}><strong>{escape(_headline(report))}</strong></p>"]
    for prose, diagram in _paragraphs(report):
        marked = re.sub("`(.+?)`", r'<code style="white-space:nowrap">\1</code>', escape(prose))
        parts += [
            marked and f"<p {spaced}>{marked}</p>",
            diagram and f"<pre {spaced}>{escape(diagram)}</pre>",
        ]
    play = report.game._repr_html_() if report.verdict == "wrong-answer" and report.game else ""
    return f"<div>{''.join(parts)}{play}</div>"
