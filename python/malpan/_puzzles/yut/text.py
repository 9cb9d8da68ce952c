"""A game of dice yut as text."""

from rich.text import Text

from ..._types import Step
from .picture import PIECE_COLOURS


def game(dice_count: int, steps: list[Step]) -> Text:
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
