"""Boards as text."""

from collections.abc import Sequence

from rich.text import Text

from ..._messages import Message
from ..._values.types import Board
from ..terminal import side_by_side
from .picture import Cell, View, colours, marked_boards


def _label(cell: Cell, digits: int) -> str:
    number = f"+{cell.value}" if cell.is_merged else str(cell.value or ".")
    return f"{number:>{digits + 1}}{'*' if cell.is_marked else ' '}"


def _style(cell: Cell) -> str:
    fill, ink = colours(cell.value)
    return f"{ink} on {fill}" if cell.value else "dim"


def _panel(heading: str, cells: list[Cell], columns: int, digits: int, has_colour: bool = True) -> list[Text]:
    """Draws one board as lines of text. Colour takes most of the time."""
    labels = {cell: _label(cell, digits) for cell in set(cells)}
    lines = [Text(heading, "bold")]
    for start in range(0, len(cells), columns):
        row = cells[start : start + columns]
        if has_colour:
            lines.append(Text.assemble(*((labels[cell], _style(cell)) for cell in row)))
        else:
            lines.append(Text("".join(map(labels.__getitem__, row))))
    return lines


def compared(views: list[View], side: int) -> Text:
    digits = max(len(str(cell.value)) for view in views for cell in view.cells)
    lines = side_by_side([_panel(view.caption, view.cells, side, digits) for view in views], 80)[:-1]
    has_marks = any(cell.is_marked for view in views for cell in view.cells)
    return Text("\n").join([*lines, Text(f"(* {Message('differs')})")] if has_marks else lines)


def game(boards: list[Board], moves: Sequence[str], width: int, has_colour: bool) -> Text:
    largest = max(map(max, boards[-1]))
    headings = [
        Message("first-board"),
        *(Message("move-caption", number=number, direction=move) for number, move in enumerate(moves, 1)),
    ]
    panels = [
        _panel(heading.text(), cells, len(boards[0][0]), len(str(largest)), has_colour)
        for heading, cells in zip(headings, marked_boards(boards, moves, range(len(boards))), strict=True)
    ]
    key = Text(Message("tiles-key", tile=largest).text() + (Message("tiles-marks").text() if moves else ""))
    return Text("\n").join([*side_by_side(panels, width), key])
