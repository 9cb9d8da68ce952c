"""The public functions that solve and play. The work, and the checking of input, happen in Rust."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import length_hint

from .. import _native
from .._defaults import MOVES, PIECES
from .._progress import Bar
from .._values.types import ArrayLike, Board, BoardLike, Direction, Numbers
from .choices import Choices
from .games import DIRECTIONS, Game2048, GameYut
from .table import ScoreTable

# A small board takes a microsecond, so even these look-ups count.
_max_tile, _max_score, _new = _native.max_tile, _native.max_score, object.__new__


def max_tile(
    board: BoardLike,
    max_moves: int = MOVES,
    *,
    timeout: float | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> int:
    """The largest tile that at most `max_moves` moves can put on a 2048 board.

    >>> max_tile([[2, 2, 2], [4, 4, 4], [8, 8, 8]])
    16

    Args:
        board: 1 to 64 rows of 1 to 64 cells, each 0 or a power of two.
        max_moves: 0 to 100.
        timeout: Seconds until `SearchTimeout` is raised. `None` waits for the answer.
        threads: The most threads that a long search uses. `None` allows one for each core.
        progress: Whether a search of over a second shows a bar, in a terminal or a notebook.

    Raises:
        InputError: A value is not allowed.
        TypeError: A value is not an integer.
        SearchTimeout: Time ran out.
    """
    return _max_tile(board, max_moves, timeout, threads, Bar if progress else None)


def max_tile_by_move(
    board: BoardLike,
    max_moves: int = MOVES,
    *,
    after: Sequence[Direction | str] = (),
    timeout: float | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> dict[Direction, int]:
    """For each direction that changes the board, the largest tile of the plays that begin with it.

    That move, and those of `after` before it, count towards `max_moves`. The other arguments are those of
    `max_tile`. In a notebook, the result draws the position and each choice.

    >>> max_tile_by_move([[2, 2], [4, 8]], 2)
    {'left': 8, 'right': 8}
    """
    max_moves = _native.integer_in("max_moves", max_moves, 0, _native.MAX_MOVES)
    position = solve_2048(board, min(max_moves, length_hint(after)), after=after)
    moves_left, bar = max_moves - len(position.moves), Bar if progress else None
    answers = _native.max_tile_by_move(position.boards[-1], moves_left, timeout, threads, bar)
    return Choices(((DIRECTIONS[direction], tile) for direction, tile in answers), position)


def solve_2048(
    board: BoardLike,
    max_moves: int = MOVES,
    *,
    after: Sequence[Direction | str] = (),
    timeout: float | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Game2048:
    """A game that reaches `max_tile` in the fewest moves, or the best that begins with the moves of `after`.

    Those count towards `max_moves`. The other arguments are those of `max_tile`.

    >>> solve_2048([[8, 0], [0, 8]])
    <Game2048 max_tile=16 moves=['up', 'left']>
    >>> solve_2048([[8, 0], [0, 8]], after=["right"])
    <Game2048 max_tile=16 moves=['right', 'up']>
    """
    game = _new(Game2048)
    game._state = _native.solve_2048(board, max_moves, after, timeout, threads, Bar if progress else None)
    return game


def max_tile_batch(
    boards: Iterable[BoardLike] | ArrayLike,
    max_moves: int = MOVES,
    *,
    timeout: float | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> list[int]:
    """`max_tile` of each board, spread over the cores. `timeout` is for the whole call.

    >>> max_tile_batch([[[2, 2]], [[4], [4], [8]]])
    [4, 16]
    """
    return _native.max_tile_batch(boards, max_moves, timeout, threads, Bar if progress else None)


def play_2048(board: BoardLike, moves: Sequence[Direction | str] = ()) -> Game2048:
    """The game of your own moves: up to 1,000 of "up", "down", "left" and "right".

    >>> play_2048([[2, 2, 4]], ["right", "left"]).boards
    [[[2, 2, 4]], [[0, 4, 4]], [[8, 0, 0]]]
    """
    return Game2048(board, moves)._opened_at_end()


def slide(board: BoardLike, direction: Direction | str) -> Board:
    """A new board, after one move: "up", "down", "left" or "right".

    >>> slide([[2, 2, 2, 0]], "left")
    [[4, 2, 0, 0]]
    """
    return _native.slide(board, direction)


def max_score(dice: Numbers, *, pieces: int = PIECES) -> int:
    """The highest score in dice yut.

    >>> max_score([1, 2, 3, 4, 1, 2, 3, 4, 1, 2])
    190

    Args:
        dice: Up to 1,000 dice, each 1 to 5. Once all pieces are home, the rest go unplayed.
        pieces: 1 to 6.

    Raises:
        InputError: A value is not allowed.
        TypeError: A value is not an integer.
    """
    return _max_score(dice, pieces)


def max_score_by_move(dice: Numbers, *, pieces: int = PIECES, after: Numbers = ()) -> dict[int, int]:
    """For each piece that may take the next die, the best final score if it does.

    The arguments are those of `solve_yut`. In a notebook, the result draws the position and each choice.

    >>> max_score_by_move([5, 1, 4], after=[0])
    {0: 53, 1: 37, 2: 37, 3: 37}
    """
    dice = GameYut(dice, (), pieces).dice  # An iterator can be read only once.
    after = list(islice(after, _native.MAX_DICE + 1)) if isinstance(after, Iterator) else after
    return Choices(_native.max_score_by_move(dice, pieces, after), GameYut(dice, after, pieces))


def solve_yut(dice: Numbers, *, pieces: int = PIECES, after: Numbers = ()) -> GameYut:
    """The best game that begins with the moves of `after`. The other arguments are those of `max_score`.

    >>> solve_yut([5, 1, 4]).score
    53
    >>> solve_yut([5, 1, 4], after=[0, 1])
    <GameYut score=37 moves=[0, 1, 0]>
    """
    game = _new(GameYut)
    game._dice, game._pieces, game._steps = _native.solve_yut(dice, pieces, after)
    return game


def max_score_batch(
    dice_lists: Iterable[Numbers] | ArrayLike,
    *,
    pieces: int = PIECES,
    threads: int | None = None,
    progress: bool = True,
) -> list[int]:
    """`max_score` of each list of dice, spread over the cores. See `max_tile` for the options.

    >>> max_score_batch([[1] * 10, [5] * 10])
    [133, 130]
    """
    return _native.max_score_batch(dice_lists, pieces, threads, Bar if progress else None)


def play_yut(dice: Numbers, moves: Numbers = (), *, pieces: int = PIECES) -> GameYut:
    """The game of your own moves: the piece, from 0, that takes each die. It may stop early.

    >>> play_yut([5, 2, 1], [0, 0]).turns[-1]
    Turn(die=2, piece=0, origin='10', target="16'", points=16)

    Raises:
        InputError: A move is illegal. The message says why.
    """
    return GameYut(dice, moves, pieces)._opened_at_end()


def yut_table() -> array[int]:
    """The highest score of all 9,765,625 games of ten dice and four pieces, computed on the spot.

    A game's index has its dice less one as digits in base 5, the first die being the most significant.
    `numpy.asarray` wraps the result without a copy.

    >>> yut_table()[int("0123012301", 5)]
    190
    """
    table = ScoreTable("H")
    _native.fill_yut_table(table)
    return table
