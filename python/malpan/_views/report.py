"""A report as text and as HTML.

Its body only ever grows while a check runs: the verdict, the input, the parts, each cause with its place, and
the edit. Its ending is known last.
"""

import re
from collections.abc import Iterator
from html import escape

from rich.cells import set_cell_size
from rich.text import Text

from .._explain.crash import CAUSES as CRASH_CAUSES
from .._messages import Message
from .._solve.games import Game2048, GameYut
from .._values.entries import FindingEntry
from .._values.figure import Diff, Divider, Figure, Paragraph, Quote, Verbatim
from .._values.place import Lines
from .._values.report import Report
from . import figures, games, pages
from .listing import listing
from .parts import part_names, parts_table
from .player import image
from .printable import printable
from .quotes import lines_message
from .terminal import wrapped

_WIDEST_PROSE = 100
"""Columns. Longer lines are hard to read, however wide the terminal is."""
_MOST_FAILURES_LISTED = 200
"""As many as a usual check has cases."""
_WITH_FLAGS: dict[str, Message | None] = {
    "next-debug": Message("next-follow"),
    "next-change": Message("next-mend"),
    "next-explain": None,
    "next-after-inconclusive": None,
}
"""The next steps that name a flag, and what a page says in their place."""
_SPACED = "margin:0 0 1em;white-space:pre-wrap"
# JupyterLab gives a `pre` the font of prose, in which no mark stands beneath what it marks.
_CODE = (
    "margin:0 0 1em;padding:.5em .8em;overflow-x:auto;background:#8881;border-radius:4px;line-height:1.35;"
    "font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace;white-space:pre"
)


def _body(report: Report) -> Iterator[Paragraph]:
    if report._has_right_answers:
        yield from _warnings(report)
    else:
        if report.input is not None:
            yield Paragraph(Message("failing-input"), Verbatim(report.input.rstrip()))
            yield Paragraph("", Verbatim(_answers(report)))
        if report.verdict == "compile-error" and report.input is None:
            yield from _warnings(report)
        yield Paragraph("", Verbatim((report.error_output or "").rstrip()))
    if report.parts:
        yield Paragraph(Message("parts-tested"), parts_table(report.parts))
    yield from report._paragraphs


def _ending(report: Report) -> Iterator[Paragraph]:
    if _run_verdict(report) == "wrong-answer" and report.findings and not _cause(report):
        yield Paragraph(Message("only-clues"))
    if report.cut_short:
        yield Paragraph(Message("cut-short"))
    if report.failures:
        yield Paragraph(
            Message("failing-cases", count=len(report.failures), runs=report.runs), _failures(report)
        )
    if not report._has_right_answers and (report.verdict != "compile-error" or report.input is not None):
        yield from _warnings(report)
    if game := _best_play(report):
        yield Paragraph(Message("best-play" if game.moves else "no-better-play"))


def _warnings(report: Report) -> Iterator[Paragraph]:
    for text in report.warnings:
        is_why_it_fails = report._has_right_answers and text not in report._doubts
        yield Paragraph(Message("to-change" if is_why_it_fails else "warning", text=text))
        for number in report._warned_lines.get(text, ()):
            line = report._source.split("\n")[number - 1 : number]
            yield Paragraph("", Quote(report.program or "", number, tuple(line)) if any(line) else None)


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
        f"{entry['position']:>{width}}  {verdict_name(entry['verdict'])}  {entry['file'] or ''}".rstrip()
        for entry in listed
    ]
    return Verbatim("\n".join(rows + ["..."] * (len(report.failures) > len(rows))))


def verdict_name(verdict: str) -> str:
    return Message(f"verdict-{verdict}").text()


def _cause(report: Report) -> FindingEntry | None:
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
    failed = Message(_run_verdict(report), runs=report.runs, seed=_seed(report))
    return str(failed if _run_verdict(report) == report.verdict else Message("refused-and", failed=failed))


def _seed(report: Report) -> Message | str:
    return "" if report._has_own_inputs else Message("with-seed", seed=report.seed)


def _last_words(report: Report, is_for_page: bool = False) -> list[Message]:
    """What to do next, and which case it was. A page is handed to someone who has no command line."""
    step = _next_step(report)
    if step and is_for_page and step.key in _WITH_FLAGS:
        step = _WITH_FLAGS[step.key]
    has_case = report.first_failure and not report._has_right_answers
    found = Message("found-at", number=report.first_failure, seed=_seed(report)) if has_case else None
    return list(filter(None, [step, found]))


def _run_verdict(report: Report) -> str:
    return report._run_verdict or report.verdict


def mistake_name(report: Report) -> str | None:
    """A few words for the first cause."""
    cause = _cause(report)
    if cause and cause["kind"] == "known-mistake":
        return Message("mistake-name", title=f"title-{report.mistake}").text()
    if cause and cause["kind"] == "crash":
        told = (Message(key).text() for key in CRASH_CAUSES)
        if why := next((said for said in told if said in cause["text"]), None):
            return why.partition(".")[0]
    return Message(f"kind-{cause['kind']}").text() if cause else None


def summary(report: Report) -> str:
    """One line: the verdict, the wrong parts, and the first cause with its place."""
    said: list[object] = [_headline(report)]
    if failed := [part["part"] for part in report.parts if part["state"] == "failed"]:
        said.append(Message("wrong-in-short", parts=part_names(failed)))
    if name := mistake_name(report):
        lines = next((Lines(*found["lines"]) for found in report.findings if found["lines"]), None)
        said.append(Message("cause-in-short", cause=f"{name} ({lines_message(lines)})" if lines else name))
    return " ".join(map(str, [*said, *(prose for prose, _ in _warnings(report) if prose)]))


def _styled(figure: Figure | None) -> Text:
    styled = Text(printable(figures.diagram(figure)))
    if isinstance(figure, Quote):
        styled.highlight_regex(r"(?m)^ *(-->|\d* ?[|=])", "bold blue")
        styled.highlight_regex(r"(?m)\^+$", "bold red")
    elif isinstance(figure, Diff):
        styled.highlight_regex(r"(?m)^ *\d+ -.*", "red")
        styled.highlight_regex(r"(?m)^ +[+|].*", "green")
    return styled


def _prose(said: object, columns: int, style: str = "") -> Text:
    return Text("\n".join(wrapped(printable(str(said)), min(columns, _WIDEST_PROSE))), style)


def _blocks(paragraphs: Iterator[Paragraph], columns: int) -> list[Text]:
    blocks = (
        Text("\n").join(filter(None, (_prose(said, columns), _styled(figure)))) for said, figure in paragraphs
    )
    return list(filter(None, blocks))


def body_blocks(report: Report, columns: int) -> list[Text]:
    colour = {"passed": "green", "inconclusive": "yellow"}.get(report.verdict, "red")
    return [_prose(_headline(report), columns, f"bold {colour}"), *_blocks(_body(report), columns)]


def ending_blocks(report: Report, columns: int) -> list[Text]:
    blocks = _blocks(_ending(report), columns)
    if game := _best_play(report):
        blocks.append(games.game_text(game, columns, has_colour=True))
    if words := _last_words(report):
        blocks.append(Text("\n").join(_prose(said, columns) for said in words))
    return blocks


def report_text(report: Report, columns: int) -> Text:
    return Text("\n\n").join([*body_blocks(report, columns), *ending_blocks(report, columns)])


def _prose_html(said: object) -> str:
    return re.sub("`(.+?)`", r"<code>\1</code>", escape(printable(str(said))))


def _code_html(figure: Figure | None) -> str:
    lines = escape(printable(figures.diagram(figure))).split("\n")
    if isinstance(figure, Diff):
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


def _paragraph_html(paragraph: Paragraph) -> str:
    """The HTML of a paragraph. An edit is folded away, so that a learner may try without it first."""
    said, figure = paragraph
    prose = f'<p style="{_SPACED}">{_prose_html(said)}</p>' if said else ""
    diagram = figures.diagram(figure)
    if isinstance(figure, Diff):
        title = f'<summary style="cursor:pointer;margin-bottom:.5em">{Message("show-edit")}</summary>'
        return f'<details style="margin-bottom:1em">{title}{prose}{_code_html(figure)}</details>'
    if isinstance(figure, Divider):
        return "<hr>"
    if picture := figures.svg(figure):
        return f'{prose}<p style="{_SPACED}">{image(picture, diagram or str(said))}</p>'
    return prose + (_code_html(figure) if diagram else "")


def report_html(report: Report, is_growing: bool = False, is_for_page: bool = False) -> str:
    parts = [f'<p style="{_SPACED}"><strong>{escape(_headline(report))}</strong></p>']
    parts += map(_paragraph_html, _body(report))
    if not is_growing:
        parts += map(_paragraph_html, _ending(report))
        parts += map(games.game_html, filter(None, [_best_play(report)]))
        parts += (_paragraph_html(Paragraph(said)) for said in _last_words(report, is_for_page))
    return f"<div>{''.join(parts)}</div>"


def report_page(report: Report) -> str:
    heading = f"<h1>{escape(printable(report.program))}</h1>\n" if report.program else ""
    body = heading + report_html(report, is_for_page=True) + listing(report)
    return pages.document(report.program or "malpan", body)
