"""Writes games as text. It is all ASCII, which every console can print, and reads without its colours."""

from collections.abc import Callable
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from .._types import Board, Step
from .tiles import Cell, colours, marked_boards
from .yut import PIECE_COLOURS

_BETWEEN_BOARDS = "   "


def show(text_for_width: Callable[[int], Text]) -> None:
    """Prints in colour on a terminal, unless NO_COLOR is set."""
    console = Console(soft_wrap=True)
    text = text_for_width(console.width)
    if console.is_terminal and not console.no_color:
        console.print(text)
    else:
        print("\n".join(line.rstrip() for line in text.plain.split("\n")))


def _cell(cell: Cell, digits: int) -> Text:
    if not cell.value:
        return Text(f"{'.':>{digits + 1}} ", "dim")
    fill, ink = colours(cell.value)
    number = f"{'+' * cell.is_merged}{cell.value}"
    return Text(f"{number:>{digits + 1}}{'*' if cell.is_winning else ' '}", f"{ink} on {fill}")


def side_by_side(panels: list[list[Text]], width: int) -> list[Text]:
    """Panels of lines, in as many columns as fit, with a blank line after each row of them."""
    panel_width = max(len(line) for panel in panels for line in panel)
    columns = max(1, (width + len(_BETWEEN_BOARDS)) // (panel_width + len(_BETWEEN_BOARDS)))
    lines = []
    for start in range(0, len(panels), columns):
        for *parts, last in zip_longest(*panels[start : start + columns], fillvalue=Text()):
            padded = [Text.assemble(part, " " * (panel_width - len(part))) for part in parts]
            lines.append(Text(_BETWEEN_BOARDS).join([*padded, last]))
        lines.append(Text())
    return lines


def _panel(heading: str, cells: list[Cell], columns: int, digits: int) -> list[Text]:
    rows = (cells[start : start + columns] for start in range(0, len(cells), columns))
    return [Text(heading, "bold"), *(Text().join(_cell(cell, digits) for cell in row) for row in rows)]


def boards_text(boards: dict[str, Board], width: int) -> Text:
    """Unmarked boards under their headings."""
    digits = max(len(str(value)) for board in boards.values() for row in board for value in row)
    panels = [
        _panel(heading, [Cell(value, False, False) for row in board for value in row], len(board[0]), digits)
        for heading, board in boards.items()
    ]
    return Text("\n").join(side_by_side(panels, width)[:-1])


def tiles_text(boards: list[Board], moves: list[str], width: int) -> Text:
    largest = max(map(max, boards[-1]))
    headings = ["start", *(f"{number}. {move}" for number, move in enumerate(moves, 1))]
    panels = [
        _panel(heading, cells, len(boards[0][0]), len(str(largest)))
        for heading, cells in zip(headings, marked_boards(boards, moves), strict=True)
    ]
    key = Text(f"largest tile {largest}" + (" (* ends up in it, + just merged)" if moves else ""))
    return Text("\n").join([*side_by_side(panels, width), key])


def yut_text(dice_count: int, steps: list[Step]) -> Text:
    lines, score = [Text("move  die  piece  points  score  path", "bold")], 0
    for number, (die, piece, points, path) in enumerate(steps, 1):
        score += points
        lines.append(
            Text.assemble(
                f"{number:>4}  {die:>3}   ",
                (f" {piece} ", f"white on {PIECE_COLOURS[piece]}"),
                f"   {points:>6}  {score:>5}  {path[0]}",
                ("".join(f" > {label}" for label in path[1:-1]), "dim"),
                (f" > {path[-1]}", "bold"),
            )
        )
    unplayed = f"; {dice_count - len(steps)} of the dice not played" if len(steps) < dice_count else ""
    inner = (
        " (' marks the inner one of two squares)" if any("'" in "".join(step[3]) for step in steps) else ""
    )
    return Text("\n").join([*lines, Text(), Text(f"score {score}{unplayed}{inner}")])
