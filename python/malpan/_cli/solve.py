"""`malpan solve`."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from .._errors import InputError
from .._games import Game2048, GameYut
from .._puzzles.base import Puzzle
from .._text.decode import MAX_SIZE
from . import tell


def _read_bytes(name: str) -> bytes:
    """One byte past the limit is enough to refuse it, and an endless stream never fills the memory."""
    if name != "-":
        with open(name, "rb") as file:
            return file.read(MAX_SIZE + 1)
    if sys.stdin is None:
        raise InputError("it is closed")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        tell(f"waiting for input: type or paste it, then press {end} on a new line")
    return sys.stdin.buffer.read(MAX_SIZE + 1)


def _read_cases(puzzle: Puzzle[Any], names: list[str]) -> list[tuple[str, Any]]:
    """Every case, after the place where it stands."""
    cases = []
    for name in names:
        source = "standard input" if name == "-" else name
        try:
            found = puzzle.read(_read_bytes(name))
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
        for case in found:
            cases.append((f"{source}: line {case.line}", case.value))
            if case.doubt:
                tell(f"{cases[-1][0]}: {case.doubt}")
    return cases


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
    cases = _read_cases(puzzle, options.files)
    return 0, lambda: _solve_all(puzzle, cases, options)
