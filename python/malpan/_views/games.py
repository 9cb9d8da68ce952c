"""A game of either puzzle as text, as SVG and as HTML."""

from rich.text import Text

from .._solve.games import Game, Game2048, GameYut, moves_of
from . import player
from .film import Film
from .tiles import picture as tiles_picture
from .tiles import text as tiles_text
from .yut import picture as yut_picture
from .yut import text as yut_text


def text(game: Game, width: int, has_colour: bool) -> Text:
    if isinstance(game, Game2048):
        return tiles_text.game(game.boards, game.moves, width, has_colour)
    assert isinstance(game, GameYut)
    return yut_text.game(len(game.dice), moves_of(game))


def film(game: Game) -> Film:
    if not game.moves:
        return position(game, 0)
    if isinstance(game, Game2048):
        return tiles_picture.film(game.boards, game.moves)
    assert isinstance(game, GameYut)
    return yut_picture.film(game.dice, game.pieces, moves_of(game))


def position(game: Game, step: int) -> Film:
    if isinstance(game, Game2048):
        return tiles_picture.position(game.boards[step], step)
    assert isinstance(game, GameYut)
    return yut_picture.position(game.pieces, moves_of(game)[:step])


def html(game: Game) -> str:
    return player.player(film(game))


def page(games: list[Game]) -> str:
    return player.page(map(film, games))
