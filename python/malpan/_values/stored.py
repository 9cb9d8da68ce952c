"""How a report is pickled, and how those of earlier formats are brought up to date.

The state holds only Python's own types and malpan's public classes, so private ones are free to change.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from .._messages import Message
from .figure import BoardsFigure, Diff, Divider, Figure, Panel, Paragraph, Quote, Table, TurnFigure, Verbatim

State: TypeAlias = dict[str, Any]
FORMAT = 4
_FLAT_FIGURES: dict[str, type[Figure]] = {
    "turn": TurnFigure,
    "verbatim": Verbatim,
    "quote": Quote,
    "edits": Diff,
    "table": Table,
    "divider": Divider,
}


def to_state(fields: State) -> State:
    paragraphs = [
        (str(prose), None if figure is None else _stored_figure(figure))
        for prose, figure in fields["_paragraphs"]
    ]
    return fields | {"format": FORMAT, "_paragraphs": paragraphs}


def to_fields(state: State) -> State:
    """Brings a state of any format up to date.

    Formats 1 and 2 carry no number. Only the second has `findings`.
    """
    state = dict(state)
    for number in range(state.pop("format", 2 if "findings" in state else 1), FORMAT):
        state = _MIGRATIONS[number](state)
    paragraphs = (Paragraph(prose, figure and _figure(*figure)) for prose, figure in state["_paragraphs"])
    return state | {"_paragraphs": tuple(paragraphs)}


def _stored_figure(figure: Figure) -> tuple[str, Any]:
    if isinstance(figure, BoardsFigure):
        return "boards", [panel._replace(heading=str(panel.heading))._asdict() for panel in figure.panels]
    if isinstance(figure, Table):
        figure = Table(tuple(tuple(map(str, row)) for row in figure.rows))
    return next(kind for kind in _FLAT_FIGURES if isinstance(figure, _FLAT_FIGURES[kind])), figure._asdict()


def _figure(kind: str, content: Any) -> Figure:
    if kind == "boards":
        return BoardsFigure(tuple(Panel(**panel) for panel in content))
    return _FLAT_FIGURES[kind](**content)


def _from_format_1(state: State) -> State:
    """Makes a finding of the one explanation that format 1 had, as text."""
    text, name = state.get("explanation"), state.get("mistake")
    if not text:
        return state | {"findings": [], "_paragraphs": []}
    finding = {"kind": "known-mistake" if name else "changed-rule", "text": text, "lines": None}
    lead = Message("like-mistake", title=f"title-{name}") if name else Message("like-changed")
    return state | {"findings": [finding], "_paragraphs": [(f"{lead} {text}", "", "")]}


def _from_format_2(state: State) -> State:
    """Keeps the diagrams and pictures of format 2, which were drawn already, as they stand."""
    paragraphs = [
        (prose, ("verbatim", {"text": diagram, "svg": picture}) if diagram or picture else None)
        for prose, diagram, picture in state.get("_paragraphs", ())
    ]
    return state | {"_paragraphs": paragraphs, "failures": []}


def _from_format_3(state: State) -> State:
    """Adds empty parts, since format 3 took no program apart."""
    return state | {"parts": [], "cut_short": False, "_warned_lines": {}}


_MIGRATIONS: dict[int, Callable[[State], State]] = {1: _from_format_1, 2: _from_format_2, 3: _from_format_3}
