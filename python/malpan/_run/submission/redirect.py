"""Keeps a program away from the user's files: every absolute path in its source is moved into its run's
folder."""

import os
import re
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import PurePath
from typing import NamedTuple

from ..._errors import refusal
from ..._messages import Message
from ..._source.source import Edit, Source
from ..._source.syntax import StringLiteral, string_literals
from ..scratch import DEPTH, HOME

ROOT = "malpan-root"
"""The folder, within a run's own, that stands for the root of the machine."""
STDIN = "malpan-stdin"
"""A file that stands for /dev/stdin, which Windows lacks."""

_DRIVE = re.compile(r"([A-Za-z]):(?=[\\/])")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_STDIN = re.compile(r"(?:\./|/)?dev/stdin")
_ROOTED = re.compile(r"/+(?!dev/|proc/)(?P<top>[\w.~][^/]*)")
_NESTED = re.compile(r"/+[\w.~-]{2,}/|\\{1,2}\w{2,}\\\w")
_BUILDS_PATHS = re.compile(r"(?i)path|join|file|chdir|get|of|resolve")
_OPENS = re.compile(r"(?i)open|stream|file|reader|writer|path")
_FILE_NAME = re.compile(r"(?i)[^{}%*?<>|\n]*\w\.(?:txt|text|in|inp|out|dat|ans)")
_REOPENS_STDIN = re.compile(rb'[^"\n]*"\s*,\s*"r\w?"\s*,\s*stdin\b')
_LIKELY_INPUT = re.compile(r"(?i)\bin\b|input|sample|test|data|case")
_MISSING = (
    r"No such file or directory: '(.+)'",
    r"FileNotFoundException: (.+) \(",
    r"NoSuchFileException: (.+)",
    r"ENOENT: .*, open '(.+)'",
    r"open (.+): no such file",
)


class NamedFile(NamedTuple):
    name: str
    """As the copy has it."""
    line: int
    replaces_stdin: bool = False
    """Whether the source opens it in place of standard input."""


class Redirection(NamedTuple):
    edits: list[Edit]
    files: list[NamedFile]
    """Those that the program may open, the likeliest input first."""
    reads_stdin_by_name: bool = False


def redirect(source: Source) -> Redirection:
    """The edits that move a source's paths, and the files that it then names.

    Raises:
        InputError: A path cannot be kept within the run's folder.
    """
    edits, files, folders = [], [], [HOME]
    reads_stdin_by_name = False
    for literal in (literal for literal in string_literals(source) if not literal.is_printed):
        line = source.line_at(literal.start)
        if literal.value.startswith("file:/") or re.split(r"[\\/]", literal.value).count("..") > DEPTH:
            raise refusal(
                "in-file", name=Message("place", name=source.name, line=line), cause=escapes(literal.value)
            )
        if _STDIN.fullmatch(literal.value):
            edits.append(Edit(literal.start, literal.start + len(literal.value), STDIN))
            reads_stdin_by_name = True
            continue
        name = literal.value
        if edit := _moved(literal):
            edits.append(edit)
            name = edit.text + name[edit.end - edit.start :]
        is_file = _FILE_NAME.fullmatch(name) or _OPENS.search(literal.callee)
        if (edit or is_file) and source.grammar == "cpp" and sys.platform == "win32":
            # There `fopen` reads a name in the code page, and the copy is UTF-8.
            edits += _ascii_edits(literal)
            name = _NOT_ASCII.sub(_spelt, name)
        name = re.sub(r"^(?:%s|\$?\{[^}]*\}|\$\w+)", "", name)
        if _FILE_NAME.fullmatch(name) or (_OPENS.search(literal.callee) and not edit):
            files.append(NamedFile(name, line, _REOPENS_STDIN.match(source.data, literal.start) is not None))
        elif edit:
            files.append(NamedFile(name, line))
            folders.append(name)
    return Redirection(edits, list(_candidates(files, folders)), reads_stdin_by_name)


def _spelt(character: re.Match[str]) -> str:
    return f"~{ord(character[0]):05x}"


def _ascii_edits(literal: StringLiteral) -> Iterator[Edit]:
    for character in _NOT_ASCII.finditer(literal.written):
        start = literal.start + len(literal.written[: character.start()].encode())
        yield Edit(start, start + len(character[0].encode()), _spelt(character))


def escapes(path: str) -> Message:
    return Message("path-escapes", path=repr(path))


def _moved(literal: StringLiteral) -> Edit | None:
    """The edit that puts the literal under `ROOT`, if it is an absolute path or the start of one."""
    value = literal.value
    if drive := _DRIVE.match(value):
        return Edit(literal.start, literal.start + drive.end(), f"{ROOT}/{drive[1]}")
    if literal.is_appended:
        # It is most likely the end of a path. But what stands before it could be empty.
        top, *rest = value.strip("/").split("/")
        is_whole = value.startswith("/") and top and rest and os.path.isdir(f"/{top}")
        return Edit.at(literal.start, f"/{ROOT}") if is_whole else None
    return Edit.at(literal.start, ROOT) if _is_absolute_path(literal) else None


def _is_absolute_path(literal: StringLiteral) -> bool:
    """Whether it leads somewhere on this machine, or plainly did on its author's. "/n" is a typo."""
    value = literal.value
    if value == "/":
        return literal.is_extended or _BUILDS_PATHS.fullmatch(literal.callee) is not None
    if not (rooted := _ROOTED.match(value)):
        return value.startswith("\\") and _NESTED.match(value) is not None
    is_plain = _NESTED.match(value) or _FILE_NAME.fullmatch(value) or _OPENS.search(literal.callee)
    return bool(is_plain) or os.path.lexists(f"/{rooted['top']}")


def _candidates(files: list[NamedFile], folders: list[str]) -> Iterator[NamedFile]:
    """Each file as it is written, and within each folder, since a path may be put together from both."""
    files = sorted(files, key=lambda file: not _LIKELY_INPUT.search(PurePath(file.name).name))
    joined = [
        file._replace(name=f"{folder.rstrip('/')}/{file.name.lstrip('/')}")
        for file, folder in product(files, folders[::-1])
        if file.name not in folders and not file.name.startswith(ROOT)
    ]
    plain = [file._replace(name=file.name.lstrip("/")) for file in files if file.name not in folders]
    rest = [file for file in files if file.name in folders]
    return (file for file in dict.fromkeys([*plain, *joined, *rest]) if is_local(file.name))


def is_local(name: str) -> bool:
    """Whether a file of this name lies within a run's own folder."""
    path = PurePath(name)
    is_within = not path.anchor and path.parts.count("..") <= DEPTH
    return is_within and path.name not in ("", "..") and "\0" not in name


def as_written(name: str) -> str:
    """What the user would call a file of a run's folder."""
    name = re.sub("~(0[0-9a-f]{4}|1f[0-9a-f]{3})", lambda spelt: chr(int(spelt[1], 16)), name)
    name = re.sub(rf"^{ROOT}/([A-Za-z])(?=[\\/])", r"\1:", name)
    return re.sub(rf"^{HOME}(?=[\\/])", "~", name.removeprefix(ROOT))


def missing_files(errors: str) -> list[str]:
    """The files that a crash is about. This finds those whose names are put together as the program runs."""
    found = (name.replace("\\\\", "\\") for pattern in _MISSING for name in re.findall(pattern, errors))
    return list(filter(is_local, found))
