"""Draws a game of 2048."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from ... import _native
from ..._messages import Message
from ..._values.types import Board
from ..film import EMPTY, INK, Film, Frame, Grid, svg_text

_COLOURS = {
    1: "#f7f3ee",
    2: "#eee4da",
    4: "#ede0c8",
    8: "#f2b179",
    16: "#f59563",
    32: "#f67c5f",
    64: "#f65e3b",
    128: "#edcf72",
    256: "#edcc61",
    512: "#edc850",
    1024: "#edc53f",
    2048: "#edc22e",
}
_SIZE, _GAP = 40, 5
_PITCH = _SIZE + _GAP
_BORDER, _HEADER = 20, 26
_ANGLES = {"right": 0, "down": 90, "left": 180, "up": 270}
_MARK = "#0b57b0"
_MOST_CELLS = 101 * _native.MAX_SIDE**2
"""Of all the frames of a film: enough for any game that a search returns."""


class Cell(NamedTuple):
    value: int
    is_merged: bool
    """Whether the last move made it."""
    is_marked: bool
    """In a game, whether it ends up in the largest tile. In a finding, whether it differs."""


class View(NamedTuple):
    caption: str
    move: str
    """The one that led here, if it is to be shown."""
    cells: list[Cell]


def colours(value: int) -> tuple[str, str]:
    """A tile's colour and its number's. The game's own white numbers are too faint for a projector."""
    return (_COLOURS[value], "#2b2620") if value in _COLOURS else ("#5d5a72", "#ffffff")


def marked_boards(boards: list[Board], moves: Sequence[str], numbers: Iterable[int]) -> list[list[Cell]]:
    """The cells, row by row, of the boards after these numbers of moves."""
    last = list(chain(*boards[-1]))
    winners, wanted, marked = {last.index(max(last))}, set(numbers), []
    for number, board in reversed(list(enumerate(boards))):
        trail = _native.trace_slide(boards[number - 1], moves[number - 1]) if number else []
        if number in wanted:
            arrived, cell = Counter(target for _, target in trail), cache(Cell)
            marked.append(
                [
                    cell(value, arrived.get(index) == 2, index in winners)
                    for index, value in enumerate(chain(*board))
                ]
            )
        winners = {origin for origin, target in trail if target in winners}
    return marked[::-1]


def _sprite(cell: Cell) -> str:
    fill, ink = colours(cell.value) if cell.value else ("none", "none")
    outline = f" stroke='{_MARK}' stroke-width='4'" if cell.is_marked else ""
    parts = [f"<rect width='{_SIZE}' height='{_SIZE}' rx='4' fill='{fill}'{outline}/>"]
    digits = len(str(cell.value))
    if digits <= 6:
        parts.append(svg_text(20, 20, [21, 20, 18, 15, 12, 10.5][digits - 1], cell.value, ink))
    elif cell.value.bit_count() > 1 or cell.value < 0:  # Only a wrong program has such a tile.
        parts.append(svg_text(20, 20, 64 / digits, cell.value, ink))
    else:
        parts += [svg_text(12, 23, 20, 2, ink), svg_text(26, 14, 13, cell.value.bit_length() - 1, ink)]
    return "".join(parts) + (_plus(36, 4) if cell.is_merged else "")


def _plus(x: int, y: int) -> str:
    cross = f"<path d='M{x - 4} {y}h8M{x} {y - 4}v8' stroke='#fff' stroke-width='2'/>"
    return f"<circle cx='{x}' cy='{y}' r='6.5' fill='{INK}'/>{cross}"


def _outlined(meaning: Message) -> str:
    box = f"<rect x='2' y='-7' width='14' height='14' rx='2' fill='none' stroke='{_MARK}' stroke-width='3'/>"
    return box + svg_text(24, 0, 12, meaning, anchor="start")


def film(boards: list[Board], moves: Sequence[str]) -> Film:
    fitting = _MOST_CELLS // (len(boards[0]) * len(boards[0][0]))
    views, numbers = [], [*range(min(len(moves), fitting - 1)), len(moves)]
    for number, cells in zip(numbers, marked_boards(boards, moves, numbers), strict=True):
        move, merges = moves[number - 1] if number else "", sum(cell.is_merged for cell in cells)
        key = "merges-caption" if merges else "move-caption" if move else "first-board"
        views.append(View(Message(key, number=number, direction=move, count=merges).text(), move, cells))
    legend = (
        _outlined(Message("ends-up"))
        + _plus(196, 0)
        + svg_text(208, 0, 12, Message("just-merged"), anchor="start")
    )
    title = Message("tiles-title", tile=max(map(max, boards[-1])), count=len(moves)).text()
    return replace(_film(title, views, len(boards[0][0]), legend, 280), skipped=len(boards) - len(views))


def position(board: Board, step: int) -> Film:
    caption = Message("position-title" if step else "first-board", count=step).text()
    return _film(
        "",
        [View(caption, "", [Cell(value, False, False) for row in board for value in row])],
        len(board[0]),
        "",
        0,
    )


def compared(views: list[View], side: int) -> Film:
    has_marks = any(cell.is_marked for view in views for cell in view.cells)
    return _film("", views, side, _outlined(Message("differs")) if has_marks else "", 80)


def _film(title: str, views: list[View], columns: int, legend: str, legend_width: int) -> Film:
    rows = len(views[0].cells) // columns
    scale = round(min(1.25, max(0.7, 6 / max(rows, columns))), 2)
    across, down = (count * _PITCH + _GAP for count in (columns, rows))
    width, height = max(round(across * scale) + 2 * _BORDER, 170), round(down * scale) + 2 * _BORDER + _HEADER
    left, top = (width - across * scale) / 2, _BORDER + _HEADER
    transform = f"translate({left + _GAP * scale:g} {top + _GAP * scale:g}) scale({scale})"
    # One dashed line draws a whole row of empty cells.
    lanes = "".join(f"M0 {row * _PITCH + _SIZE // 2}h{across - _GAP}" for row in range(rows))
    background = (
        f"<g transform='{transform}'><rect x='-{_GAP}' y='-{_GAP}' width='{across}' height='{down}' rx='6' "
        f"fill='#bbada0'/><path d='{lanes}' stroke='#cdc1b4' stroke-width='{_SIZE}' "
        f"stroke-dasharray='{_SIZE} {_GAP}'/></g>"
    )

    def arrow(move: str) -> str:
        """An arrowhead outside the wall that the tiles went to."""
        reach = (across if move in ("left", "right") else down) * scale / 2 + 4
        turn = f"translate({width / 2:g} {top + down * scale / 2:g})rotate({_ANGLES[move]})"
        return f"<path transform='{turn}' d='M{reach:g}-18v36l13-18z' fill='{INK}'/>"

    keys: dict[Cell, str] = {}
    frames = []
    for caption, move, cells in views:
        names = "".join(keys.setdefault(cell, _key(len(keys))) if any(cell) else EMPTY for cell in cells)
        frames.append(Frame(caption, svg_text(width / 2, 15, 15, caption) + (move and arrow(move)), names))
    grid = Grid(columns, _PITCH, transform, {key: _sprite(cell) for cell, key in keys.items()})
    return Film(title, width, height, background, frames, legend, legend_width, grid)


def _key(number: int) -> str:
    """The letter that stands for a tile. Never a digit: the player counts empty cells with those."""
    return chr(ord("?") + number if number < 64 else 0x100 + number)
