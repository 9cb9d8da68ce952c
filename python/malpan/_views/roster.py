"""The reports on several programs together: a class's totals and index, or which case fails which program."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import quote

from rich.cells import cell_len, set_cell_size

from .._messages import Message
from .._values.report import Report
from . import pages
from .printable import printable
from .report import mistake_name, report_page, summary, verdict_name

_COMMONEST = 5
"""Mistakes that are named for a class: as many as a lesson can take up."""
INDEX = "index.html"
_LONGEST_NAME = 60
"""Of a page. In Hangul that is 180 bytes, of the 255 that file systems allow."""
_MARKS = {"wrong-answer": "WA", "runtime-error": "RE", "time-limit": "TLE", "output-limit": "OLE"}


def totals(reports: Sequence[Report], skipped: int) -> list[str]:
    verdicts = Counter(report.verdict for report in reports).most_common()
    counts = tuple(
        Message("verdict-count", verdict=f"verdict-{name}", count=count) for name, count in verdicts
    )
    lines = [Message("totals", count=len(reports), counts=counts)]
    if skipped:
        lines.append(Message("skipped-total", count=skipped))
    failed = Counter(part["part"] for report in reports for part in report.parts if part["state"] == "failed")
    if failed:
        parts = (
            Message("part-count", part=f"part-{name}", count=count) for name, count in failed.most_common()
        )
        lines.append(Message("wrong-parts", parts=tuple(parts)))
    if mistakes := Counter(filter(None, map(mistake_name, reports))).most_common(_COMMONEST):
        found = (Message("mistake-count", name=name, count=count) for name, count in mistakes)
        lines.append(Message("commonest", mistakes=tuple(found)))
    return list(map(str, lines))


def failure_table(reports: Sequence[Report]) -> list[str]:
    """A row for each case that fails any program, and a column for each program, by its number."""
    rows: dict[tuple[int, str], dict[int, str]] = {}
    for number, report in enumerate(reports, 1):
        for failure in report.failures:
            rows.setdefault((failure["position"], failure["file"] or ""), {})[number] = _MARKS[
                failure["verdict"]
            ]
    if not rows:
        return []
    table = [["", *map(str, range(1, len(reports) + 1))]]
    for (position, file), marks in sorted(rows.items()):
        cells = (
            marks.get(number, "." if position <= checked.runs else "?")
            for number, checked in enumerate(reports, 1)
        )
        table.append([f"{position} {printable(file)}".rstrip(), *cells])
    width = max(cell_len(row[0]) for row in table)
    lines = [set_cell_size(row[0], width) + "".join(cell.rjust(5) for cell in row[1:]) for row in table]
    return [*lines, Message("table-key").text()]


def page_names(programs: Sequence[str]) -> dict[str, str]:
    """A name for each program's page that every system allows, and that differs from the others in more
    than case."""
    names, taken = {}, {INDEX}
    for program in programs:
        stem = re.sub(r"[^\w-]+", "_", program).strip("_")[-_LONGEST_NAME:]
        choices = (
            f"{stem}{f'-{number}' if number > 1 else ''}.html" for number in range(1, len(programs) + 2)
        )
        names[program] = next(name for name in choices if name.casefold() not in taken)
        taken.add(names[program].casefold())
    return names


def site(
    title: str, reports: Sequence[Report], skipped: Mapping[str, Message], names: Mapping[str, str]
) -> dict[str, str]:
    """The index, and for each program a page that leads to no other, so that it can be handed out."""
    rows = []
    for number, report in enumerate(reports, 1):
        program, mood = report.program or "", "passed" if report.passed else "failed"
        link = f'<a href="{quote(names[program])}">{_text(program)}</a>'
        verdict = f'<td class="{mood}">{verdict_name(report.verdict)}</td>'
        rows.append(f"<tr><td>{number}</td><td>{link}</td>{verdict}<td>{_text(summary(report))}</td></tr>")
    body = [f"<h1>{_text(title)}</h1>", *(f"<p>{_text(line)}</p>" for line in totals(reports, len(skipped)))]
    body += ["<table>", *rows, "</table>"]
    if table := failure_table(reports):
        body.append("<pre>" + _text("\n".join(table)) + "</pre>")
    if skipped:
        body += [f"<h2>{Message('skipped-heading')}</h2>", "<table>"]
        body += [
            *(f"<tr><td>{_text(name)}</td><td>{_text(why)}</td></tr>" for name, why in skipped.items()),
            "</table>",
        ]
    handouts = {names[report.program or ""]: report_page(report) for report in reports}
    return {INDEX: pages.document(title, "\n".join(body))} | handouts


def _text(content: object) -> str:
    return escape(printable(str(content)))
