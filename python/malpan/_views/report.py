"""A report as text and as HTML: the verdict, the input, the lines, the cause, the edit, and what to do
next."""

import re
from collections.abc import Iterator
from html import escape

from rich.cells import set_cell_size
from rich.text import Text

from .._messages import Message
from .._solve.games import Game2048, GameYut
from .._values.figure import Edits, Figure, Paragraph, Quote, Verbatim
from .._values.place import Lines
from .._values.report import Report
from . import figures, games, pages
from .player import image
from .printable import printable
from .quotes import lines_message
from .terminal import wrapped

_WIDEST_PROSE = 100
_MOST_FAILURES_LISTED = 200
_SPACED = "margin:0 0 1em;white-space:pre-wrap"
# JupyterLab gives a `pre` the font of prose, in which no mark stands beneath what it marks.
_CODE = (
    "margin:0 0 1em;padding:.5em .8em;overflow-x:auto;background:#8881;border-radius:4px;line-height:1.35;"
    "font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace;white-space:pre"
)


def _paragraphs(report: Report) -> Iterator[Paragraph]:
    if report._has_right_answers:
        yield from map(Paragraph, _warnings(report))
        yield from report._paragraphs
        return
    if report.input is not None:
        yield Paragraph("", Verbatim(report.input.rstrip()))
        yield Paragraph("", Verbatim(_answers(report)))
    yield Paragraph("", Verbatim((report.error_output or "").rstrip()))
    if _run_verdict(report) == "wrong-answer" and report.findings and not _cause(report):
        yield Paragraph(Message("only-clues"))
    yield from report._paragraphs
    if report.failures:
        yield Paragraph(
            Message("failing-cases", count=len(report.failures), runs=report.runs), _failures(report)
        )
    yield from map(Paragraph, _warnings(report))
    if game := _best_play(report):
        yield Paragraph(Message("best-play" if game.moves else "no-better-play"))


def _warnings(report: Report) -> Iterator[Message]:
    for text in report.warnings:
        is_why_it_fails = report._has_right_answers and text not in report._doubts
        yield Message("to-change" if is_why_it_fails else "warning", text=text)


def _answers(report: Report) -> str:
    answers = {"expected": report.expected, "got": Message("no-output") if report.got == "" else report.got}
    rows = (
        f"{set_cell_size(Message(key).text(), 10)}{value}"
        for key, value in answers.items()
        if value is not None
    )
    return "\n".join(rows)


def _failures(report: Report) -> Verbatim:
    width = len(str(report.runs))
    listed = report.failures[:_MOST_FAILURES_LISTED]
    rows = [
        f"{own['position']:>{width}}  {verdict_name(own['verdict'])}  {own['file'] or ''}".rstrip()
        for own in listed
    ]
    return Verbatim("\n".join(rows + ["..."] * (len(report.failures) > len(rows))))


def verdict_name(verdict: str) -> str:
    return Message(f"verdict-{verdict}").text()


def _cause(report: Report) -> dict[str, object] | None:
    return next(
        (finding for finding in report.findings if finding["kind"] != "clue" or finding["lines"]), None
    )


def _best_play(report: Report) -> Game2048 | GameYut | None:
    """Where no cause was found for an answer that is too low, it at least shows what was missed."""
    is_too_low = (
        report.got is not None and report.got.isdecimal() and int(report.got) < (report.expected or 0)
    )
    shows_fault = (
        is_too_low and bool(report.findings) and not _cause(report) and report.game and report.game.moves
    )
    return report.game if report._shows_game or shows_fault else None


def _next_step(report: Report) -> Message | None:
    kinds = {finding["kind"] for finding in report.findings}
    if report.verdict == "passed":
        return Message("next-whole-check") if report._has_own_inputs else None
    if report._has_right_answers:
        return Message("next-change")
    if _run_verdict(report) in ("inconclusive", "compile-error"):
        return Message(f"next-after-{report.verdict}")
    if report.failures:
        return Message("next-explain")
    if _cause(report):
        return Message("next-edit" if "repair" in kinds else "next-mend")
    return Message("next-compare" if _best_play(report) else "next-debug")


def _headline(report: Report) -> str:
    if report._has_right_answers:
        return Message("rejected", runs=report.runs, verdict=f"as-{report.verdict}").text()
    seed = "" if report._has_own_inputs else Message("with-seed", seed=report.seed)
    failed = Message(_run_verdict(report), runs=report.first_failure or report.runs, seed=seed)
    return str(failed if _run_verdict(report) == report.verdict else Message("refused-and", failed=failed))


def _run_verdict(report: Report) -> str:
    return report._run_verdict or report.verdict


def mistake_name(report: Report) -> str | None:
    """A few words for the first cause."""
    cause = _cause(report)
    if report.mistake:
        return Message("mistake-name", title=f"title-{report.mistake}").text()
    return Message(f"kind-{cause['kind']}").text() if cause else None


def summary(report: Report) -> str:
    """One line: the verdict, and the first cause with its place."""
    parts = [_headline(report)]
    if name := mistake_name(report):
        lines = next((Lines(*found["lines"]) for found in report.findings if found["lines"]), None)
        parts.append(
            Message("cause-in-short", cause=f"{name} ({lines_message(lines)})" if lines else name).text()
        )
    return " ".join([*parts, *(warning.text() for warning in _warnings(report))])


def _styled(figure: Figure | None) -> Text:
    styled = Text(printable(figures.diagram(figure)))
    if isinstance(figure, Quote):
        styled.highlight_regex(r"(?m)^ *(-->|\d* ?[|=])", "bold blue")
        styled.highlight_regex(r"(?m)\^+$", "bold red")
    elif isinstance(figure, Edits):
        styled.highlight_regex(r"(?m)^ *\d+ -.*", "red")
        styled.highlight_regex(r"(?m)^ +[+|].*", "green")
    return styled


def text(report: Report, columns: int) -> Text:
    colour = {"passed": "green", "inconclusive": "yellow"}.get(report.verdict, "red")
    width = min(columns, _WIDEST_PROSE)

    def prose(said: object, style: str = "") -> Text:
        return Text("\n".join(wrapped(printable(str(said)), width)), style)

    parts = [prose(_headline(report), f"bold {colour}")]
    for said, figure in _paragraphs(report):
        parts.append(Text("\n").join(part for part in (prose(said), _styled(figure)) if part))
    if game := _best_play(report):
        parts.append(games.text(game, columns, has_colour=True))
    parts.append(prose(_next_step(report) or ""))
    return Text("\n\n").join(part for part in parts if part)


def _prose_html(said: object) -> str:
    return re.sub("`(.+?)`", r"<code>\1</code>", escape(printable(str(said))))


def _code_html(figure: Figure | None) -> str:
    lines = escape(printable(figures.diagram(figure))).split("\n")
    if isinstance(figure, Edits):
        tints = (
            "#e334" if re.match(r" *\d+ -", line) else "#2a44" if re.match(r" +\+", line) else ""
            for line in lines
        )
        lines = [
            f'<span style="background:{tint}">{line}</span>' if tint else line
            for tint, line in zip(tints, lines, strict=True)
        ]
    elif isinstance(figure, Quote):
        lines = [re.sub(r"(?<=\| )\^+$", r'<span style="color:#e44">\g<0></span>', line) for line in lines]
    return f'<pre style="{_CODE}">' + "\n".join(lines) + "</pre>"


def html(report: Report) -> str:
    """The edit is folded away, so that a learner may try without it first."""
    parts = [f'<p style="{_SPACED}"><strong>{escape(_headline(report))}</strong></p>']
    for said, figure in _paragraphs(report):
        paragraph = f'<p style="{_SPACED}">{_prose_html(said)}</p>' if said else ""
        diagram, picture = figures.diagram(figure), figures.svg(figure)
        if isinstance(figure, Edits):
            summary_line = (
                f'<summary style="cursor:pointer;margin-bottom:.5em">{Message("show-edit")}</summary>'
            )
            parts.append(
                f'<details style="margin-bottom:1em">{summary_line}{paragraph}{_code_html(figure)}</details>'
            )
        elif picture:
            parts.append(f'{paragraph}<p style="{_SPACED}">{image(picture, diagram or str(said))}</p>')
        else:
            parts.append(paragraph + (_code_html(figure) if diagram else ""))
    if game := _best_play(report):
        parts.append(games.html(game))
    if step := _next_step(report):
        parts.append(f'<p style="{_SPACED}">{_prose_html(step)}</p>')
    return f"<div>{''.join(parts)}</div>"


def page(report: Report) -> str:
    heading = f"<h1>{escape(printable(report.program))}</h1>\n" if report.program else ""
    return pages.document(report.program or "malpan", heading + html(report))
