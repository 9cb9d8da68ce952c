"""HTML in which the reader steps through a film.

It starts as a plain image, since that is all that an untrusted notebook keeps. Where scripts run,
player.js replaces the image. It uses no ids and no style sheet, so outputs cannot disturb each other.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files

from rich.cells import cell_len

from .._messages import Message
from .film import EMPTY, FONT, PAPER, Film
from .pages import document

_STILL_FRAMES = 12
_STILL_TILES = 1600
"""With the frames, this bounds the still picture that every page carries beside its player."""


def image(svg: str, description: str) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width:100%">'


def player(film: Film) -> str:
    if len(film.frames) == 1:
        return f"<div>{image(film.strip(), film.frames[0].caption)}</div>"
    # Long games repeat their boards, and large boards have long gaps.
    boards = {cells: index for index, cells in enumerate(dict.fromkeys(frame.cells for frame in film.frames))}
    data = {
        "title": film.title,
        "size": [
            film.width,
            film.height,
            max(film.legend_width, 9 * cell_len(film.title)),
            film.legend_width,
        ],
        "labels": Message("player-buttons").text().split("|"),
        "skipped": film.skipped,
        "opening": len(film.frames) - 1 if film.opens_at_end else 0,
        "font": FONT,
        "paper": PAPER,
        "background": film.background,
        "legend": film.legend,
        "grid": vars(film.grid),
        "boards": [re.sub(f"[{EMPTY}]+", lambda gap: str(len(gap[0])), cells) for cells in boards],
        "frames": [[frame.caption, frame.drawing, boards[frame.cells]] for frame in film.frames],
    }
    literal = json.dumps(data, separators=(",", ":")).replace("</", "<\\/")
    name = "malpan-" + hashlib.sha256(literal.encode()).hexdigest()[:12]
    still = image(film.strip(_STILL_FRAMES, _STILL_TILES), film.title)
    script = files(__package__).joinpath("player.js").read_text(encoding="utf-8")
    return f'<div class="{name}">{still}<script>{{\n{script}play("{name}", {literal});\n}}</script></div>'


def player_page(films: Iterable[Film]) -> str:
    players = "\n".join(map(player, films))
    return document("malpan", f'<div class="games">\n{players}\n</div>')
