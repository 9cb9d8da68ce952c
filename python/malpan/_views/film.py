"""A game as a sequence of SVG frames, and those frames side by side as one image."""

import hashlib
from dataclasses import dataclass, field
from html import escape
from itertools import accumulate

from rich.cells import cell_len

from .._messages import Message

INK = "#3b3630"
PAPER = "#faf8ef"
FONT = "font-family='Helvetica,Arial,sans-serif' font-weight='700' text-anchor='middle'"
EMPTY = "."

_STRIP_WIDTH = 1320
_MARGIN = 10
_TITLE_HEIGHT = 40
_LEGEND_HEIGHT = 28


def svg_text(
    x: float, y: float, size: float, content: object, fill: str = INK, anchor: str | None = None
) -> str:
    """Text whose middle is at height `y`."""
    aligned = f" text-anchor='{anchor}'" if anchor else ""
    place = f"x='{x:.0f}' y='{y + 0.35 * size:.0f}' font-size='{size:g}'"
    return f"<text {place} fill='{fill}'{aligned}>{escape(str(content))}</text>"


@dataclass(frozen=True)
class Frame:
    caption: str
    """What happens, in words, for a screen reader."""
    drawing: str
    cells: str = ""
    """A character for each cell of the film's grid: the key of a sprite, or `EMPTY`."""


@dataclass(frozen=True)
class Grid:
    """Where the sprites go. A large board would take far more room as plain SVG."""

    columns: int = 1
    pitch: int = 0
    transform: str = ""
    sprites: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Film:
    title: str
    width: int
    height: int
    background: str
    frames: list[Frame]
    legend: str
    """A drawing around the origin, as wide as `legend_width`."""
    legend_width: int
    grid: Grid = field(default_factory=Grid)
    skipped: int = 0
    """How many moves before the last have no frame."""
    opens_at_end: bool = False

    def strip(self, most_frames: int = 101, most_tiles: int = 20_000) -> str:
        """The frames in rows. Past the limits, those before the last are left out, and the image says so."""
        shown = self._within(most_frames, most_tiles)
        # Two different images on one page must not share an id.
        key = "m" + hashlib.sha256(repr((self.background, self.grid)).encode()).hexdigest()[:6]
        most_columns = max(2, _STRIP_WIDTH // self.width)
        rows = -(-len(shown) // most_columns)
        columns = -(-len(shown) // rows)
        width = max(columns * self.width, self.legend_width, 10 * cell_len(self.title)) + 2 * _MARGIN
        top = _TITLE_HEIGHT if self.title else _MARGIN
        height = top + rows * self.height + (_LEGEND_HEIGHT if self.legend else 0) + _MARGIN
        parts = [
            f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
            f"viewBox='0 0 {width} {height}' role='img' {FONT}>",
            f"<title>{escape(self.title or self.frames[0].caption)}</title>",
            f"<defs><g id='{key}'>{self.background}</g>",
            *(f"<g id='{key}{ord(name)}'>{sprite}</g>" for name, sprite in self.grid.sprites.items()),
            f"</defs><rect width='{width}' height='{height}' rx='10' fill='{PAPER}'/>",
            self.title and svg_text(width / 2, 24, 18, self.title),
        ]
        for place, frame in enumerate(shown):
            x = (width - columns * self.width) // 2 + place % columns * self.width
            y = top + place // columns * self.height
            if frame is None:
                gap = Message("left-out", count=len(self.frames) + self.skipped - len(shown) + 1)
                drawing = svg_text(self.width / 2, self.height / 2, 15, gap)
            else:
                drawing = f"<use href='#{key}'/>{self._sprites(frame, key)}{frame.drawing}"
            parts.append(f"<g transform='translate({x} {y})'>{drawing}</g>")
        legend_at = f"{(width - self.legend_width) // 2} {height - _MARGIN - _LEGEND_HEIGHT // 2}"
        return "".join([*parts, f"<g transform='translate({legend_at})'>{self.legend}</g></svg>"])

    def _within(self, most_frames: int, most_tiles: int) -> list[Frame | None]:
        totals = accumulate(len(frame.cells) - frame.cells.count(EMPTY) for frame in self.frames)
        fitting = min(most_frames, max(3, sum(total <= most_tiles for total in totals)))
        if fitting >= len(self.frames):
            return list(self.frames)
        return [*self.frames[: fitting - 2], None, self.frames[-1]]

    def _sprites(self, frame: Frame, key: str) -> str:
        columns, pitch = self.grid.columns, self.grid.pitch
        uses = "".join(
            f"<use href='#{key}{ord(name)}' x='{index % columns * pitch}' y='{index // columns * pitch}'/>"
            for index, name in enumerate(frame.cells)
            if name != EMPTY
        )
        return uses and f"<g transform='{self.grid.transform}'>{uses}</g>"
