"""The whole source on a page, with the places of the findings marked."""

from html import escape

from .._messages import Message
from .._values.report import Report
from .printable import printable

_LONGEST = 2000
"""Lines. No solution is longer, and a page must stay quick to open."""


def listing(report: Report) -> str:
    """The lines of an edit are not marked, since that is folded away."""
    lines = report._source.replace("\r\n", "\n").rstrip().split("\n")
    if not report._source or len(lines) > _LONGEST:
        return ""
    causes = [
        found
        for found in report.findings
        if found["lines"] and found["kind"] not in ("repair", "part-mended")
    ]
    spans = [span for found in causes for span in (found["lines"], *found["also"]) if span]
    rows = []
    for number, line in enumerate(lines, 1):
        is_marked = any(first <= number <= last for first, last in spans)
        row = f"{'>' if is_marked else ' '} {number:>{len(str(len(lines)))}}  {line.expandtabs(4)}"
        rows.append(f"<mark>{escape(printable(row))}</mark>" if is_marked else escape(printable(row)))
    heading = Message("whole-source-marked" if spans else "whole-source")
    return f'\n<h2>{heading}</h2>\n<pre class="source">' + "\n".join(rows) + "</pre>"
