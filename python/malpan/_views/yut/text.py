"""A game of dice yut as text."""

from rich.cells import cell_len
from rich.text import Text

from ..._messages import Message
from ..._values.types import YutMove
from .picture import PIECE_COLOURS, sign


def game(dice_count: int, steps: list[YutMove]) -> Text:
    titles = [title + " " * (3 - cell_len(title)) for title in Message("yut-columns").text().split("|")]
    lines, score, columns = [Text("  ".join(titles), "bold")], 0, list(map(cell_len, titles))
    for number, (die, piece, points, path) in enumerate(steps, 1):
        score, margin = score + points, " " * ((columns[2] - 3) // 2)
        lines.append(
            Text.assemble(
                f"{number:>{columns[0]}}  {die:>{columns[1]}}  {margin}",
                (f" {piece} ", f"white on {PIECE_COLOURS[piece]}"),
                f"{margin}  {points:>{columns[3]}}  {score:>{columns[4]}}  {sign(path[0])}",
                ("".join(f" > {label}" for label in path[1:-1]), "dim"),
                (f" > {sign(path[-1])}", "bold"),
            )
        )
    key = [Message("yut-key", score=score)]
    if len(steps) < dice_count:
        key.append(Message("yut-unplayed", count=dice_count - len(steps)))
    if any("'" in square for move in steps for square in move.path):
        key.append(Message("yut-inner"))
    return Text("\n").join([*lines, Text(), Text("".join(map(str, key)))])
