"""Text on a terminal. Games need no symbol that a console could lack, and read without colours."""

import errno
from collections.abc import Callable, Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

_BETWEEN_BOARDS = "   "


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Passes the error on. rich would end the process with a status of its own."""
        raise BrokenPipeError(errno.EPIPE, "")


def show(compose: Callable[[int, bool], Text]) -> None:
    """Prints in colour on a terminal, unless NO_COLOR is set. `compose` is told the width, and whether so."""
    console = _Console(soft_wrap=True)
    has_colour = console.is_terminal and not console.no_color
    text = compose(console.width, has_colour)
    if has_colour:
        console.print(text)
    else:
        print("\n".join(line.rstrip() for line in text.plain.split("\n")), flush=True)


def wrapped(text: str, columns: int) -> list[str]:
    """Counts the columns that a character takes, which for Hangul are two."""
    return [line.plain.rstrip() for line in Text(text).wrap(Console(), columns)]


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)


def side_by_side(panels: list[list[Text]], width: int) -> list[Text]:
    """Panels of lines, in as many columns as fit, with a blank line after each row of them."""
    panel_width = max(line.cell_len for panel in panels for line in panel)
    columns = max(1, (width + len(_BETWEEN_BOARDS)) // (panel_width + len(_BETWEEN_BOARDS)))
    lines = []
    for start in range(0, len(panels), columns):
        for *parts, last in zip_longest(*panels[start : start + columns], fillvalue=Text()):
            padded = [Text.assemble(part, " " * (panel_width - part.cell_len)) for part in parts]
            lines.append(Text(_BETWEEN_BOARDS).join([*padded, last]))
        lines.append(Text())
    return lines
