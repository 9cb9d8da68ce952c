"""Draws a game of dice yut. A point on the page is a complex number here."""

import cmath
from collections.abc import Sequence
from itertools import pairwise

from rich.cells import cell_len

from ... import _native
from ..._messages import Message
from ..._values.figure import TurnFigure
from ..._values.types import YutMove
from ..film import INK, Film, Frame, svg_text

PIECE_COLOURS = ("#00775a", "#7b3fb0", "#a85400", "#b3246f", "#44505c", "#5f6b00")

_LETTER_WIDTH = 6.3
_WIDTH, _HEIGHT = 420, 500
_DICE_HEIGHT, _DIE_PITCH, _DICE_SHOWN = 28, 22, 15
_CENTRE, _RING, _SQUARE = 210 + 240j, 176, 15
_RED, _BLUE, _PATH = "#d0342c", "#1663d0", "#ffc933"
_ENDS = {"start": 84 + 472j, "goal": 210 + 472j}
_END_SIZE = 104 + 40j
_PIPS = ([0], [-1 - 1j, 1 + 1j], [-1 - 1j, 0, 1 + 1j], [-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j])

_TRACK = {label: (red, blue) for label, red, blue in _native.track()}


def _follow(label: str, until: set[str]) -> list[str]:
    """The squares along the red arrows, up to the first that is in `until`."""
    way = [label]
    while way[-1] not in until:
        way.append(_TRACK[way[-1]][0])
    return way


def _lay_out() -> dict[str, complex]:
    """Gives each square its place in the picture.

    The ring runs clockwise from the bottom. Each arm of the cross is a straight line.
    """
    ring = _follow("start", {"goal"})[1:-1]
    turn = cmath.exp(2j * cmath.pi / len(ring))
    places = {label: _CENTRE + _RING * 1j * turn**steps for steps, label in enumerate(ring, 1)}
    places |= {"25": _CENTRE}
    arms = [[label, *_follow(blue, {"25"})] for label, (_, blue) in _TRACK.items() if blue]
    for arm in [*arms, _follow("25", {"40"})]:
        first, last = places[arm[0]], places[arm[-1]]
        places |= {label: first + (last - first) * steps / (len(arm) - 1) for steps, label in enumerate(arm)}
    return places | _ENDS


_PLACES = _lay_out()


def _at(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _circle(centre: complex, radius: float, style: str) -> str:
    return f"<circle cx='{centre.real:.0f}' cy='{centre.imag:.0f}' r='{radius:g}' {style}/>"


def _label(centre: complex, size: float, content: object, fill: str = INK) -> str:
    return svg_text(centre.real, centre.imag, size, content, fill)


def _rim(label: str, towards: complex, margin: float = 1) -> complex:
    """Where a line from a square to a point leaves the square."""
    way = towards - _PLACES[label]
    reach = _END_SIZE.imag / 2 / abs(way.imag) if label in _ENDS else _SQUARE / abs(way)
    return _PLACES[label] + way * (reach + margin / abs(way))


def _arrow(tail: complex, tip: complex, is_blue: bool) -> str:
    """Draws the arrow between two squares.

    A blue arrow is also the fatter one, for readers who cannot tell the colours apart.
    """
    way = (tip - tail) / abs(tip - tail)
    colour, stroke, half = (_BLUE, 5, 7) if is_blue else (_RED, 1.5, 3.5)
    neck = tip - 7 * way
    head = f"M{_at(tip)}L{_at(neck + half * 1j * way)}L{_at(neck - half * 1j * way)}z"
    shaft = f"<path d='M{_at(tail)}L{_at(neck + way)}' stroke='{colour}' stroke-width='{stroke}'/>"
    return f"{shaft}<path d='{head}' fill='{colour}'/>"


def _background() -> str:
    parts = []
    for label, (red, blue) in _TRACK.items():
        place = _PLACES[label]
        for target in filter(None, (red, blue)) if label != "goal" else ():
            tail, tip = _rim(label, _PLACES[target]), _rim(target, place)
            parts.append(_arrow(tail, tip, is_blue=target == blue))
        if label in _ENDS:
            corner = place - _END_SIZE / 2
            size = f"width='{_END_SIZE.real:g}' height='{_END_SIZE.imag:g}'"
            box = f"x='{corner.real:g}' y='{corner.imag:g}' {size}"
            parts.append(
                f"<rect {box} rx='8' fill='#fff' stroke='#8c8478'/>{_label(place - 10j, 12, sign(label))}"
            )
        else:
            style = (
                f"fill='#dbe9ff' stroke='{_BLUE}' stroke-width='3'"
                if blue
                else "fill='#fff' stroke='#8c8478'"
            )
            parts.append(_circle(place, _SQUARE, style) + _label(place, 15, label))
    return "".join(parts)


def _badge(centre: complex, piece: int) -> str:
    disc = _circle(centre, 8, f"fill='#fff' stroke='{PIECE_COLOURS[piece]}' stroke-width='2'")
    return disc + _label(centre, 12, piece, PIECE_COLOURS[piece])


def _pieces(squares: list[str]) -> str:
    parts = []
    for piece, label in enumerate(squares):
        place = _PLACES[label]
        if label in _ENDS:
            parts.append(
                _badge(place + 8j + min(20, 96 / len(squares)) * (piece - (len(squares) - 1) / 2), piece)
            )
        else:
            disc = _circle(place, _SQUARE + 1, f"fill='{PIECE_COLOURS[piece]}'")
            parts.append(disc + _label(place, 15, label, "#fff") + _badge(place + 14 - 15j, piece))
    return "".join(parts)


def _trail(path: list[str]) -> str:
    """A band between the squares of a move, and a ring around each."""
    hops = "".join(
        f"M{_at(_rim(one, _PLACES[other]))}L{_at(_rim(other, _PLACES[one]))}" for one, other in pairwise(path)
    )
    rings = "".join(_circle(_PLACES[label], _SQUARE + 3, "") for label in path[1:] if label not in _ENDS)
    origin = "" if path[0] in _ENDS else _circle(_PLACES[path[0]], _SQUARE + 4, _ORIGIN_STYLE)
    band = f"<path d='{hops}' stroke-width='16' opacity='.45'/>"
    return f"<g fill='none' stroke='{_PATH}' stroke-width='5'>{band}{rings}</g>{origin}"


_ORIGIN_STYLE = f"fill='none' stroke='{INK}' stroke-width='2.5' stroke-dasharray='4 3'"


def _die(face: int) -> str:
    pips = _PIPS[face - 1] if face <= len(_PIPS) else [*_PIPS[-1], 0]
    cube = f"<rect x='20' y='44' width='40' height='40' rx='7' fill='#fff' stroke='{INK}' stroke-width='2'/>"
    return cube + "".join(_circle(40 + 64j + 10 * pip, 4, f"fill='{INK}'") for pip in pips)


def _dice_row(dice: Sequence[int], played: int) -> str:
    """The dice around the next one, which is boxed. Those that have been played are pale."""
    first = max(0, min(played - _DICE_SHOWN // 2, len(dice) - _DICE_SHOWN))
    shown = list(enumerate(dice))[first : first + _DICE_SHOWN]
    left, middle = _WIDTH / 2 + 34 - _DIE_PITCH * len(shown) / 2, _HEIGHT + _DICE_HEIGHT / 2
    parts = [svg_text(left - 18, middle, 12, Message("dice-label"), anchor="end")] if dice else []
    for column, (number, face) in enumerate(shown):
        x = left + _DIE_PITCH * column
        if number == played:
            parts.append(
                f"<rect x='{x - 10:g}' y='{middle - 11:g}' width='20' height='22' rx='4' "
                f"fill='#fff' stroke='{INK}' stroke-width='2'/>"
            )
        parts.append(svg_text(x, middle, 15, face, "#a59d90" if number < played else INK))
    return "".join(parts)


def _frame(caption: Message, drawing: str, squares: list[str], score: int) -> Frame:
    tally = _label(376 + 48j, 12, Message("score")) + _label(376 + 70j, 26, score)
    drawing += _pieces(squares) + _label(210 + 20j, 17, caption) + tally
    return Frame(Message("with-score", caption=caption, score=score).text(), drawing)


def film(dice: Sequence[int], pieces: int, steps: list[YutMove]) -> Film:
    squares, score = ["start"] * pieces, 0
    faces = " ".join(map(str, dice[:16])) + (" ..." if len(dice) > 16 else "")
    frames = [
        _frame(
            Message("dice-caption" if dice else "no-dice", faces=faces), _dice_row(dice, 0), squares, score
        )
    ]
    for number, (die, piece, points, path) in enumerate(steps, 1):
        squares[piece], score = path[-1], score + points
        caption = Message(
            "piece-caption",
            number=number,
            piece=piece,
            first=sign(path[0]),
            last=sign(path[-1]),
            points=points,
        )
        frames.append(_frame(caption, _trail(path) + _die(die) + _dice_row(dice, number), squares, score))
    legend, legend_width = _legend()
    title = Message("yut-title", score=score, count=len(steps)).text()
    return Film(title, _WIDTH, _HEIGHT + _DICE_HEIGHT, _background(), frames, legend, legend_width)


def _legend() -> tuple[str, int]:
    """The drawing and its width, which depends on the language."""
    blue, origin, piece = (Message(f"{name}-legend").text() for name in ("blue", "origin", "piece"))
    second = 44 + round(_LETTER_WIDTH * cell_len(blue))
    third = second + 38 + round(_LETTER_WIDTH * cell_len(origin))
    drawing = (
        f"{_arrow(0, 22, is_blue=True)}{svg_text(28, 0, 12, blue, anchor='start')}"
        f"{_circle(second, 8, _ORIGIN_STYLE)}{svg_text(second + 14, 0, 12, origin, anchor='start')}"
        f"{_badge(third, 0)}{svg_text(third + 14, 0, 12, piece, anchor='start')}"
    )
    return drawing, third + 14 + round(_LETTER_WIDTH * cell_len(piece))


def position(dice: Sequence[int], pieces: int, steps: list[YutMove]) -> Film:
    moved = {move.piece: move.target for move in steps}
    caption = Message("position-title" if steps else "first-board", count=len(steps))
    squares, score = (
        [moved.get(piece, "start") for piece in range(pieces)],
        sum(move.points for move in steps),
    )
    frame = _frame(caption, _dice_row(dice, len(steps)), squares, score)
    return Film("", _WIDTH, _HEIGHT + _DICE_HEIGHT, _background(), [frame], "", 0)


def sign(label: str) -> str:
    """What is written on a square."""
    return Message(f"label-{label}").text() if label in _ENDS else label


def turn(caption: str, figure: TurnFigure) -> Film:
    """A position with a move that is about to be made, or is crossed out."""
    path = list(figure.path)
    drawing = _trail(path) if path else ""
    drawing += _die(figure.die) + _pieces(list(figure.squares)) + _label(210 + 20j, 17, caption)
    if figure.is_refused and path:
        end = _PLACES[path[-1]] - 15 - 15j
        cross = f"M{_at(end - 6 - 6j)}l12 12m0-12l-12 12"
        drawing += _circle(end, 11, f"fill='{_RED}'") + f"<path d='{cross}' stroke='#fff' stroke-width='3'/>"
    return Film("", _WIDTH, _HEIGHT, _background(), [Frame(caption, drawing)], "", 0)
