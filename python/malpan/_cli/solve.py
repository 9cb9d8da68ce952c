"""`malpan solve`."""

import os
import time
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from .._errors import InputError
from .._games import Game2048, GameYut
from .._puzzles.base import Puzzle
from .files import read_cases


def _print_game(value: object, answer: int, game: Game2048 | GameYut, options: Namespace) -> None:
    if options.json:
        import json

        print(json.dumps({"input": value, "answer": answer, "moves": game.moves}))
    elif options.show:
        from .._views.terminal import show

        show(game._text)
    else:
        print(answer)


def _solve_all(puzzle: Puzzle[Any], cases: list[tuple[str, Any]], options: Namespace) -> None:
    began, games = time.monotonic(), []
    for index, (place, value) in enumerate(cases):
        timeout = None if options.timeout is None else max(0, options.timeout - (time.monotonic() - began))
        try:
            # A quick case never looks at the clock, but there may be very many.
            if timeout == 0 and index > 0:
                raise TimeoutError("ran out of time")
            if not (options.show or options.json or options.html):
                print(puzzle.answer(value, timeout))
                continue
            answer, game = puzzle.solve(value, timeout)
        except TimeoutError as error:
            error.add_note(place)
            raise
        if options.show and index > 0:
            print()
        _print_game(value, answer, game, options)
        if options.html:
            games.append(game)
    if options.html:
        from .._views.player import page

        text = page(game._film() for game in games)
        with open(options.html, "x", encoding="utf-8") as file:
            file.write(text)


def run(puzzle: Puzzle[Any], options: Namespace) -> tuple[int, Callable[[], None]]:
    if options.html and os.path.lexists(options.html):
        raise InputError(f"{options.html} exists already, and malpan never overwrites a file")
    if options.html and not os.path.isdir(os.path.dirname(options.html) or "."):
        raise InputError(f"{options.html}: there is no such folder")
    cases = read_cases(puzzle, options.files)
    return 0, lambda: _solve_all(puzzle, cases, options)
