"""Reads the user's files, and writes new ones."""

import contextlib
import os
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

from .._cases.puzzle import Puzzle
from .._errors import InputError, refusal
from .._messages import Message
from .._text import read
from .._text.decode import MAX_SIZE, OUTPUT, at, cited, decode
from . import tell


def read_bytes(name: str) -> bytes:
    """Reads a stream, up to the limit on a text.

    One byte past the limit is enough to refuse it, and an endless stream never fills the memory.
    """
    if name != "-":
        with open(name, "rb") as file:
            return file.read(MAX_SIZE + 1)
    if sys.stdin is None:
        raise refusal("closed")
    if sys.stdin.isatty():
        tell(Message("waiting", keys="Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"))
    return sys.stdin.buffer.read(MAX_SIZE + 1)


def input_files(names: list[str]) -> list[str]:
    """Lists the files that the arguments name.

    A folder stands for the `*.in` files in it and below it, hidden ones excepted.
    """
    found = []
    for name in names:
        if not os.path.isdir(name):
            found.append(name)
            continue
        from pathlib import Path

        paths = (path.relative_to(name) for path in sorted(Path(name).rglob("*.in")) if path.is_file())
        if not (
            cases := [
                os.path.join(name, path) for path in paths if not any(part[0] == "." for part in path.parts)
            ]
        ):
            raise refusal("no-in-files", path=name)
        found += cases
    return found


def read_cases(puzzle: Puzzle[Any], names: list[str], strict: bool = False) -> Iterator[tuple[Message, Any]]:
    """Every case, after the place where it stands. All are checked first, then read again one by one."""
    texts, faults = [], []
    for name in names:
        source = Message("standard-input") if name == "-" else name
        try:
            texts.append((source, text := read_bytes(name)))
            if strict:
                require_right_answers(puzzle, name, [_validated(puzzle, text)])
            deque(read(text, puzzle.grammar), maxlen=0)
        except InputError as error:
            faults.append(Message("in-file", name=source, cause=error))
            if not strict:
                break
    if faults:  # A setter wants to hear of every bad file at once.
        raise refusal("bad-files", faults=tuple(faults))
    return (
        (Message("place", name=source, line=line), value)
        for source, text in texts
        for value, line in read(text, puzzle.grammar)
    )


def require_right_answers(puzzle: Puzzle[Any], name: str, cases: Sequence[Any]) -> None:
    """Refuses an `.in` file if the `.out` file beside it does not hold the answers to its cases."""
    answer_file = f"{name.removesuffix('.in')}.out"
    if name.endswith(".in") and os.path.isfile(answer_file):
        found = " ".join(decode(read_bytes(answer_file), OUTPUT).split())
        expected = " ".join(str(puzzle.answer(case)) for case in cases)
        if found != expected:
            raise refusal("other-answer", path=answer_file, found=cited(found), expected=cited(expected))


def _validated(puzzle: Puzzle[Any], text: bytes) -> Any:
    (value, line), *others = islice(read(text, puzzle.grammar), 2)
    if others:
        raise at(others[0][1], "second-case")
    try:
        case = puzzle.as_case(value)
    except InputError as error:
        raise refusal("at-line", line=line, cause=error) from None
    lines = text.splitlines(keepends=True), puzzle.write(case).encode().splitlines(keepends=True)
    for line, (given, right) in enumerate(zip_longest(*lines, fillvalue=b""), 1):
        if given != right:
            causes = {
                "line-too-many": not right,
                "not-ascii": not given.isascii(),
                "carriage-return": b"\r" in given,
                "no-line-end": given + b"\n" == right,
                "extra-space": given.split() == right.split(),
            }
            key = next((key for key, holds in causes.items() if holds), "should-be")
            raise at(line, key, right=cited(right.decode().rstrip()))
    if excess := puzzle.excess(case):
        raise refusal("at-line", line=excess[0], cause=excess[1])
    return case


def refuse_to_overwrite(paths: list[str]) -> None:
    if taken := next(filter(os.path.lexists, paths), None):
        raise refusal("exists", path=taken)


def require_new_page(path: str | None) -> None:
    refuse_to_overwrite([path or ""])
    if path and not os.path.isdir(os.path.dirname(path) or "."):
        raise refusal("no-such-folder", path=path)


def write_all(files: dict[str, str], folder: str = "") -> None:
    """Writes every file or none, and makes the `folder` if need be."""
    with contextlib.ExitStack() as undo:
        missing, parent = [], os.path.abspath(folder)
        while not os.path.lexists(parent):
            missing.append(parent)
            parent = os.path.dirname(parent)
        for path in reversed(missing):
            os.mkdir(path)
            undo.callback(os.rmdir, path)
        for path, text in files.items():
            try:
                with open(path, "x", encoding="utf-8", newline="\n") as file:
                    undo.callback(os.remove, path)
                    file.write(text)
            except OSError as error:
                raise OSError(error.errno, error.strerror, path) from None
        undo.pop_all()
