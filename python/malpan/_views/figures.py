"""The figure of a finding, as text and as SVG."""

from itertools import chain

from .._messages import Message
from .._values.figure import BoardsFigure, Diff, Divider, Figure, Panel, Quote, Table, TurnFigure, Verbatim
from . import quotes
from .terminal import aligned
from .tiles import picture as tiles_picture
from .tiles import text as tiles_text
from .yut import picture as yut_picture


def diagram(figure: Figure | None) -> str:
    """Draws a figure as text. It is empty where the words have said it all."""
    if isinstance(figure, BoardsFigure):
        return tiles_text.compared(list(map(_view, figure.panels)), len(figure.panels[0].board[0])).plain
    if isinstance(figure, Quote):
        return quotes.quoted(figure)
    if isinstance(figure, Diff):
        return quotes.edited(figure)
    if isinstance(figure, Table):
        return aligned([list(map(str, row)) for row in figure.rows])
    if isinstance(figure, Divider):
        return "-" * 24
    return figure.text if isinstance(figure, Verbatim) else ""


def svg(figure: Figure | None) -> str:
    """Draws a figure as a picture. It is empty where the diagram serves on a page too."""
    if isinstance(figure, BoardsFigure):
        return tiles_picture.compared(list(map(_view, figure.panels)), len(figure.panels[0].board[0])).strip()
    if isinstance(figure, TurnFigure):
        return yut_picture.turn(Message("turn-caption", number=figure.number).text(), figure).strip()
    return figure.svg if isinstance(figure, Verbatim) else ""


def _view(panel: Panel) -> tiles_picture.View:
    pairs = zip(chain(*panel.board), chain(*(panel.unlike or panel.board)), strict=True)
    cells = [tiles_picture.Cell(value, is_merged=False, is_marked=value != other) for value, other in pairs]
    return tiles_picture.View(str(panel.heading), panel.direction, cells)
