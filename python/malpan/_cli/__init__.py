"""The command line. Each command imports what it needs only when it runs, so that `solve` starts fast."""

import atexit
import contextlib
import errno
import gc
import io
import os
import sys
from argparse import Namespace
from importlib import import_module
from typing import Any

from .._cases import puzzle_named
from .._cases.puzzle import Puzzle
from .._errors import InputError, refusal
from .._messages import Message, language
from .._views.printable import printable
from . import arguments

FAILED = 1
BAD_INPUT = 2
OUT_OF_TIME = 3
INTERRUPTED = 130
_OBJECTS_A_COLLECTION = 100_000
"""Some megabytes. Python's default is a few hundred or thousand."""


def tell(message: object) -> None:
    with contextlib.suppress(OSError):  # Nobody is reading, which must not change the status.
        print(printable(f"malpan: {message}"), file=sys.stderr or io.StringIO(), flush=True)


def print_json(value: object) -> None:
    """Prints a value as one line of JSON.

    A file or a pipe gets UTF-8, whatever the system's encoding, and a terminal nothing that steers it.
    """
    import json

    line = json.dumps(value, ensure_ascii=False)
    if not line.isascii() or not line.isprintable():
        line = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in line)
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8")
    print(line, flush=True)


def is_closed_pipe(error: OSError) -> bool:
    """Whether an error means that the reader has closed the pipe.

    Windows reports one as an invalid argument.
    """
    return error.errno == errno.EPIPE or (
        os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    )


def discard_output() -> None:
    """Discards all further output, once the reader has seen enough.

    Without this, Python would try to flush again as it exits.
    """
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def puzzle_of(options: Namespace) -> Puzzle[Any]:
    given = {name: value for name in arguments.RULE_OPTIONS if (value := getattr(options, name)) is not None}
    puzzle = puzzle_named(options.puzzle, **given)
    for name in given.keys() - puzzle.options.keys():
        raise refusal("other-puzzles-option", option="--" + name.replace("_", "-"), puzzle=options.puzzle)
    # Only a set that is being validated, or judged by, has a say in the rules.
    names = vars(options).get("input") or (
        vars(options).get("files", []) if vars(options).get("strict") else []
    )
    if not names:
        return puzzle
    from .files import input_files
    from .sets import remembered_rules

    return puzzle_named(options.puzzle, **remembered_rules(input_files(names), list(puzzle.options)) | given)


def main() -> int:
    # A check keeps nearly all that it makes, so a look for cycles, also that at the exit, is mostly wasted.
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe has the system's code page, which may have no Hangul.
            is_unfit = not "가".encode(stream.encoding, "ignore") and not stream.isatty()
            encoding = "utf-8" if is_unfit and "PYTHONIOENCODING" not in os.environ else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    status = 0
    try:
        command, options = arguments.parse(sys.argv[1:])
        status, print_result = import_module(f".{command}", __name__).run_command(puzzle_of(options), options)
        print_result()
        print(end="", flush=True)
    except InputError as error:
        tell(error)
        return BAD_INPUT
    except TimeoutError as error:
        tell(": ".join([*getattr(error, "__notes__", []), str(error)]))
        return OUT_OF_TIME
    except OSError as error:
        if not is_closed_pipe(error):
            is_missing = error.errno == errno.ENOENT and language() == "ko"
            cause = (
                Message("no-such-file", path=error.filename)
                if is_missing
                else f"{error.filename}: {error.strerror}"
            )
            tell(cause if error.filename else error)
            return BAD_INPUT
        discard_output()
    except KeyboardInterrupt:
        return INTERRUPTED
    return status
