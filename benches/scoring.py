"""Holds a report against the truth about its program. docs/architecture.md defines the terms."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

MOST_PLACED = 20
MOST_PINPOINTED = 5


class Truth(NamedTuple):
    path: Path
    puzzle: str
    rules: dict[str, int]
    """Those that differ from the judge's."""
    lines: frozenset[int]
    """Those of every fault. A right program has none."""
    parts: frozenset[str]
    causes: frozenset[str] | None
    """The known mistakes that it makes, if they were listed."""


class Marks(NamedTuple):
    explained: bool
    part_named: bool
    placed: bool
    pinpointed: bool
    mended: bool
    misleading: bool


def read_truths(folder: Path) -> Iterator[Truth]:
    """Those of the folder's truth.toml, which has a table for each program, under its path."""
    tables = tomllib.loads((folder / "truth.toml").read_text(encoding="utf-8"))
    for name, table in tables.items():
        lines = frozenset(line for span in table.get("lines", ()) for line in _lines(span))
        causes = frozenset(table["causes"]) if "causes" in table else None
        parts = frozenset(table.get("parts", ()))
        yield Truth(folder / name, table["puzzle"], table.get("rules", {}), lines, parts, causes)


def _lines(span: str) -> range:
    first, _, last = span.partition("-")
    return range(int(first), int(last or first) + 1)


def mark(truth: Truth, report: dict[str, Any], is_mended: bool) -> Marks:
    """A finding that only says where a run crashed misleads nobody, and nor does a right repair elsewhere."""
    causes = [finding for finding in report["findings"] if finding["kind"] != "clue"]
    spans = [(finding["kind"], *finding["lines"]) for finding in causes if finding["lines"]]
    true_spans = [span for span in spans if truth.lines.intersection(range(span[1], span[2] + 1))]
    shortest = min((last - first + 1 for _, first, last in true_spans), default=MOST_PLACED + 1)
    failed = {part["part"] for part in report.get("parts", ()) if part["state"] == "failed"}
    names_false_cause = truth.causes is not None and report["mistake"] not in (None, *truth.causes)
    harmless = {"crash", "undefined-behaviour", *(["repair"] if is_mended else [])}
    return Marks(
        explained=bool(causes) and not names_false_cause,
        part_named=bool(failed) and failed <= truth.parts,
        placed=shortest <= MOST_PLACED,
        pinpointed=shortest <= MOST_PINPOINTED,
        mended=is_mended,
        misleading=any(span not in true_spans and span[0] not in harmless for span in spans),
    )
