"""Boards as text."""

from rich.text import Text

from ..._types import Board
from ..._views.terminal import side_by_side
from .picture import Cell, colours, marked_boards


def _cell(cell: Cell, digits: int) -> Text:
    if not cell.value:
        return Text(f"{'.':>{digits + 1}} ", "dim")
    fill, ink = colours(cell.value)
    number = f"{'+' * cell.is_merged}{cell.value}"
    return Text(f"{number:>{digits + 1}}{'*' if cell.is_winning else ' '}", f"{ink} on {fill}")


def _panel(heading: str, cells: list[Cell], columns: int, digits: int) -> list[Text]:
    rows = (cells[start : start + columns] for start in range(0, len(cells), columns))
    return [Text(heading, "bold"), *(Text().join(_cell(cell, digits) for cell in row) for row in rows)]


def labelled(boards: dict[str, Board], width: int) -> Text:
    """Unmarked boards under their headings."""
    digits = max(len(str(value)) for board in boards.values() for row in board for value in row)
    panels = [
        _panel(heading, [Cell(value, False, False) for row in board for value in row], len(board[0]), digits)
        for heading, board in boards.items()
    ]
    return Text("\n").join(side_by_side(panels, width)[:-1])


def game(boards: list[Board], moves: list[str], width: int) -> Text:
    largest = max(map(max, boards[-1]))
    headings = ["start", *(f"{number}. {move}" for number, move in enumerate(moves, 1))]
    panels = [
        _panel(heading, cells, len(boards[0][0]), len(str(largest)))
        for heading, cells in zip(headings, marked_boards(boards, moves), strict=True)
    ]
    key = Text(f"largest tile {largest}" + (" (* ends up in it, + just merged)" if moves else ""))
    return Text("\n").join([*side_by_side(panels, width), key])
