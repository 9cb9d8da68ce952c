"""Turns a source file or a command into what starts the program from a scratch folder."""

import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from .._errors import InputError
from .._text.decode import MAX_SIZE, OUTPUT, SOURCE, decode
from . import process
from .languages import Language, by_suffix
from .sources import CompileError, Source
from .watch.trace import Lens, Site

_COMPILE_SECONDS = 60


@dataclass
class Launch:
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    """What each run needs in its own folder."""
    watched: Callable[[Lens, list[Site]], "Launch"] | None = None
    """Builds a copy that records its run, and adds the copy's sites to the list."""


def launch_file(path: Path, scratch: Path) -> Launch:
    if not path.is_file():
        hint = ". A command goes after --, or in a list" if " " in str(path) else ""
        raise InputError(f"{path} is a folder" if path.is_dir() else f"{path}: there is no such file{hint}")
    if language := by_suffix(path.suffix):
        return launch_source(read_source(path), language, path.absolute().parent, scratch)
    if not os.access(path, os.X_OK):
        raise InputError(
            f"{path} is no executable and no Python, C, C++ or Java source. Give the command that runs it"
        )
    return Launch([str(path.absolute())])


def launch_command(words: list[str]) -> Launch:
    """Words that name a file are made absolute, since the program will start somewhere else."""
    if not words:
        raise InputError("the command is empty")
    if not (program := shutil.which(words[0])):
        raise InputError(f"{words[0]}: there is no such command")
    arguments = [str(Path(word).absolute()) if os.path.lexists(word) else word for word in words[1:]]
    search_paths = _searched_first(dict.fromkeys(["PYTHONPATH", "CLASSPATH"], os.getcwd()))
    return Launch([str(Path(program).absolute()), *arguments], search_paths)


def _searched_first(folders: dict[str, str]) -> dict[str, str]:
    return {name: os.pathsep.join(filter(None, [first, os.getenv(name)])) for name, first in folders.items()}


def read_source(path: Path) -> Source:
    if path.stat().st_size > MAX_SIZE:
        raise InputError(f"{path} is larger than the limit of {MAX_SIZE >> 20} MiB")
    return Source(path.name, decode(path.read_bytes(), SOURCE))


def launch_source(source: Source, language: Language, beside: Path, scratch: Path) -> Launch:
    source = language.prepare(source)
    launch = _build([source], language, beside, scratch)
    if copy := language.watch:
        build = partial(
            _build, language=replace(language, **language.when_watched), beside=beside, scratch=scratch
        )
        launch.watched = lambda lens, sites: build(copy(source, lens, sites))
    return launch


def _build(sources: list[Source], language: Language, beside: Path, scratch: Path) -> Launch:
    """The first source is the program."""
    source, folder = sources[0], Path(tempfile.mkdtemp(dir=scratch))
    if not (tool := next(filter(None, map(shutil.which, language.tools)), None)):
        raise InputError(f"{source.name} needs {language.tools[0]}, which was not found. Install it")
    names = {
        "tool": Path(tool).absolute(),
        "file": source.name,
        "main": source.main,
        "built": folder,
        "beside": beside,
    }
    compile_, start = (
        [word.format_map(names) for word in line.split()] for line in (language.build, language.start)
    )
    environment = _searched_first(
        {name: path.format_map(names) for name, path in language.search_paths.items()}
    )
    files = {source.name: source.text.encode() for source in sources}
    if not compile_:
        return Launch(start, environment, files)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with (folder / "compiler.log").open("w+b") as log:
        streams = subprocess.DEVNULL, log, log
        ended = process.run(compile_, folder, streams, None, _COMPILE_SECONDS, threading.Event())
        log.seek(0)
        if ended != process.Ended("exited"):  # A compiler's first error is the one that matters.
            raise CompileError("\n".join(decode(log.read(), OUTPUT)[:4000].splitlines()[:20]) or ended.how)
    return Launch(start, environment)
