"""`malpan solve`."""

import time
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from .._cases.puzzle import Puzzle
from .._messages import Message
from .._solve.games import Game
from . import tell
from .alarm import alarm
from .files import input_files, read_cases, require_new_page, write_all

_GRACE = 0.25
"""Seconds in which a search of 2048 can stop by itself, and say what it knows."""


def _print_game(answer: int, game: Game, options: Namespace) -> None:
    if options.json:
        import json

        print(json.dumps(game.to_dict()))
    elif options.show:
        from .._views import games
        from .._views.terminal import show

        show(partial(games.game_text, game))
    else:
        print(answer)


def _solve_all(puzzle: Puzzle[Any], options: Namespace) -> None:
    began, played = time.monotonic(), list[Game]()
    for index, (place, value) in enumerate(read_cases(puzzle, input_files(options.files), options.strict)):
        timeout = None if options.timeout is None else max(0, options.timeout - (time.monotonic() - began))
        try:
            # A quick case never looks at the clock, but there may be very many.
            if timeout == 0 and index > 0:
                raise TimeoutError(Message("out-of-time").text())
            if not (options.show or options.json or options.html):
                print(puzzle.answer(value, timeout))
                continue
            answer, game = puzzle.solve(value, timeout)
        except TimeoutError as error:
            error.add_note(place.text())
            raise
        if options.show and index > 0:
            print()
        _print_game(answer, game, options)
        if options.html:
            played.append(game)
    if options.html:
        from .._views.games import game_page

        write_all({options.html: game_page(played)})
    if options.strict:
        from .sets import remarks

        print(end="", flush=True)  # On a terminal, the answers come before these.
        for remark in remarks(input_files(options.files)):
            tell(remark)


def run_command(puzzle: Puzzle[Any], options: Namespace) -> tuple[int, Callable[[], None]]:
    require_new_page(options.html)

    def solve() -> None:
        with alarm(None if options.timeout is None else options.timeout + _GRACE):
            _solve_all(puzzle, options)

    return 0, solve
