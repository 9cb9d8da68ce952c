"""A game of either puzzle as text, as SVG and as HTML."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any

from rich.text import Text

from .._messages import Message
from .._solve.games import Game, Game2048, GameYut, moves_of
from . import player
from .film import Film
from .tiles import picture as tiles_picture
from .tiles import text as tiles_text
from .yut import picture as yut_picture
from .yut import text as yut_text

_CELL = 'style="padding:2px 10px;text-align:left"'


def game_text(game: Game, width: int, has_colour: bool) -> Text:
    if isinstance(game, Game2048):
        return tiles_text.game(game.boards, game.moves, width, has_colour)
    assert isinstance(game, GameYut)
    return yut_text.game(len(game.dice), moves_of(game))


def film(game: Game) -> Film:
    if not game.moves:
        return position(game, 0)
    if isinstance(game, Game2048):
        drawn = tiles_picture.film(game.boards, game.moves)
    else:
        assert isinstance(game, GameYut)
        drawn = yut_picture.film(game.dice, game.pieces, moves_of(game))
    return replace(drawn, opens_at_end=getattr(game, "_opens_at_end", False))


def position(game: Game, step: int) -> Film:
    if isinstance(game, Game2048):
        return tiles_picture.position(game.boards[step], step)
    assert isinstance(game, GameYut)
    return yut_picture.position(game.dice, game.pieces, moves_of(game)[:step])


def game_html(game: Game) -> str:
    return player.player(film(game))


def choices(game: Game, values: Mapping[Any, int]) -> str:
    """The position, and beside it each move with its value. The best are in bold."""
    best, drawn = max(values.values(), default=0), position(game, len(game.moves))
    heads = (
        Message("choice-columns-2048" if isinstance(game, Game2048) else "choice-columns-yut")
        .text()
        .split("|")
    )
    rows = ["".join(f"<th {_CELL}>{head}</th>" for head in heads)]
    for move, value in values.items():
        cells = (escape(str(cell)) for cell in (_choice(game, move), value))
        rows.append(
            "".join(f"<td {_CELL}>{f'<b>{cell}</b>' if value == best else cell}</td>" for cell in cells)
        )
    table = "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
    picture = player.image(drawn.strip(), drawn.frames[0].caption)
    return f'<div style="display:flex;flex-wrap:wrap;gap:16px;align-items:center">{picture}{table}</div>'


def _choice(game: Game, move: Any) -> Message:
    if not isinstance(game, GameYut):
        return Message(move)
    turn = GameYut(game.dice, [*game.moves, move], game.pieces).turns[-1]
    return Message(
        "choice-of-piece", piece=move, first=yut_picture.sign(turn.origin), last=yut_picture.sign(turn.target)
    )


def game_page(games: list[Game]) -> str:
    return player.player_page(map(film, games))
