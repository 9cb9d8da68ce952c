"""Makes a program of whatever the user has given as the solution."""

import contextlib
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .._errors import refusal
from .._messages import Message
from .._source.source import Source
from .._text.decode import MAX_SIZE
from . import environment
from .build import Launch, build_first
from .executable import Executable, SourceProgram, Workspace
from .function import Function
from .keeper.client import open_keeper
from .languages import LANGUAGES, Language, by_name, by_suffix, by_tool
from .program import CaseFormat, Program
from .submission.project import prepare


def is_source_text(solution: object) -> bool:
    return isinstance(solution, str) and ("\n" in solution or "\r" in solution)


def _is_command(solution: Any) -> bool:
    is_list = isinstance(solution, Sequence) and not isinstance(solution, str | bytes)
    return is_list and all(isinstance(word, str | os.PathLike) for word in solution)


@contextlib.contextmanager
def open_program(
    solution: Any, language: str | None, puzzle: CaseFormat, time_limit: float
) -> Iterator[Program]:
    """Builds the program if it needs that. Its processes and its scratch folder go when the block ends."""
    if callable(solution):
        yield Function(solution, language, puzzle)
        return
    if not (isinstance(solution, str | os.PathLike) or _is_command(solution)):
        raise TypeError(Message("bad-solution", kind=type(solution).__name__).text())

    named = None if language is None else by_name(language)
    with open_keeper() as keeper:
        program = _executable(solution, named, Workspace(puzzle, keeper, time_limit, set()))
        program.learn_conventions()
        yield program


def _executable(solution: Any, named: Language | None, workspace: Workspace) -> Executable:

    if is_source_text(solution):
        if len(solution) > MAX_SIZE:
            raise refusal("too-large", limit=MAX_SIZE >> 20)
        chosen = named or LANGUAGES["python"]
        source = Source("main", solution.removeprefix("\ufeff"), chosen.grammar)
        return _source_program(source, [chosen], Path.cwd(), workspace)
    if _is_command(solution):
        return _command(list(map(os.fspath, solution)), named, workspace)
    if not os.path.isfile(path := Path(solution)):
        key = "is-folder" if os.path.isdir(path) else "not-a-path" if " " in str(path) else "no-such-file"
        raise refusal(key, path=path)
    if language := named or by_suffix(path.suffix):
        others = () if named else map(by_name, language.fallbacks)
        source = Source.read(path, language.grammar)
        return _source_program(source, [language, *others], path.resolve().parent, workspace)
    if not _is_executable(path):
        raise refusal("no-known-source", path=path)
    return _command([str(path.absolute())], None, workspace)


def _is_executable(path: Path) -> bool:
    """Whether a file is a built program. On Windows, any file has the right to run."""
    if os.name == "nt":
        return path.suffix.lower() in (".exe", ".com", ".bat", ".cmd")
    return os.access(path, os.X_OK)


def _source_program(
    source: Source, languages: list[Language], folder: Path, workspace: Workspace
) -> Executable:

    project, launch = build_first(prepare(source, languages[0], folder), languages[1:], workspace.keeper)
    return SourceProgram(project, launch, workspace)


def _command(words: list[str], language: Language | None, workspace: Workspace) -> Executable:
    """Makes a command ready to run.

    Words that name a file are made absolute, since the program will start somewhere else.
    """

    if not words:
        raise refusal("empty-command")
    if not (program := shutil.which(words[0])):
        raise refusal("no-such-command", name=words[0])
    arguments = [str(Path(word).absolute()) if os.path.lexists(word) else word for word in words[1:]]
    launch = Launch([str(Path(program).absolute()), *arguments], environment.for_command(workspace.scratch))
    return Executable(launch, workspace, (language or by_tool(Path(program).stem)).allowance)
