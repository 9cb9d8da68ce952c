"""Rewrites the pictures of the README."""

from pathlib import Path

import malpan

FOLDER = Path(__file__).parent.parent / "docs/images"
GAMES: dict[str, malpan.Game2048 | malpan.GameYut] = {
    "2048.svg": malpan.solve_2048([[2, 0, 2], [4, 8, 0], [0, 0, 16]]),
    "yut.svg": malpan.solve_yut([5, 4]),
}

if __name__ == "__main__":
    for name, game in GAMES.items():
        (FOLDER / name).write_text(game.to_svg() + "\n", encoding="utf-8", newline="\n")
