"""Boards as text."""

from rich.text import Text

from ..._messages import Message
from ..._values.types import Board
from ..terminal import side_by_side
from .picture import Cell, View, colours, marked_boards


def _cell(cell: Cell, digits: int) -> Text:
    if not cell.value:
        return Text(f"{'.':>{digits + 1}}{'*' if cell.is_marked else ' '}", "dim")
    fill, ink = colours(cell.value)
    number = f"+{cell.value}" if cell.is_merged else str(cell.value)
    return Text(f"{number:>{digits + 1}}{'*' if cell.is_marked else ' '}", f"{ink} on {fill}")


def _panel(heading: str, cells: list[Cell], columns: int, digits: int) -> list[Text]:
    rows = (cells[start : start + columns] for start in range(0, len(cells), columns))
    return [Text(heading, "bold"), *(Text().join(_cell(cell, digits) for cell in row) for row in rows)]


def compared(views: list[View], side: int) -> Text:
    digits = max(len(str(cell.value)) for view in views for cell in view.cells)
    lines = side_by_side([_panel(view.caption, view.cells, side, digits) for view in views], 80)[:-1]
    has_marks = any(cell.is_marked for view in views for cell in view.cells)
    return Text("\n").join([*lines, Text(f"(* {Message('differs')})")] if has_marks else lines)


def game(boards: list[Board], moves: list[str], width: int) -> Text:
    largest = max(map(max, boards[-1]))
    headings = [
        Message("first-board"),
        *(Message("move-caption", number=number, direction=move) for number, move in enumerate(moves, 1)),
    ]
    panels = [
        _panel(heading.text(), cells, len(boards[0][0]), len(str(largest)))
        for heading, cells in zip(headings, marked_boards(boards, moves, range(len(boards))), strict=True)
    ]
    key = Text(Message("tiles-key", tile=largest).text() + (Message("tiles-marks").text() if moves else ""))
    return Text("\n").join([*side_by_side(panels, width), key])
