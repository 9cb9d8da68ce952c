"""Turns a source or a command into what starts the program from a scratch folder."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from .._errors import refusal
from .._messages import Message
from .._text.decode import MAX_SIZE, OUTPUT, SOURCE, decode
from . import process
from .datafiles import localised
from .family import MARK
from .languages import LANGUAGES, Language, by_name, by_suffix, by_tool
from .program import CompileError, Habit, is_source_text
from .sources import Source
from .watch.trace import Lens, Site

_COMPILE_SECONDS = 120
_PYTHON = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}


@dataclass
class Launch:
    command: list[str]
    environment: dict[str, str]
    allowance: tuple[int, int]
    name: str = ""
    """Of the source's copy."""
    files: dict[str, bytes] = field(default_factory=dict)
    """What each run needs in its own folder."""
    compiler_output: str = ""
    habits: tuple[Habit, ...] = ()
    data_files: dict[str, str] = field(default_factory=dict)
    """The files that the source names: as its copy has them, and as they were written."""
    watched: Callable[[Lens, list[Site], threading.Event], "Launch"] | None = None
    """Builds a copy that records its run, and adds the copy's sites to the list."""
    checking: tuple[Callable[[threading.Event], "Launch"], ...] = ()


def launch(solution: Any, language_name: str | None, scratch: Path) -> Launch:
    named = None if language_name is None else by_name(language_name)
    if is_source_text(solution):
        if len(solution) > MAX_SIZE:
            raise refusal("too-large", limit=MAX_SIZE >> 20)
        source = Source("main", solution.removeprefix("\ufeff"))
        return _launch_source(source, [named or LANGUAGES["python"]], Path.cwd(), scratch)
    if not isinstance(solution, str | os.PathLike):
        return _launch_command(list(map(os.fspath, solution)), named, scratch)
    if not os.path.isfile(path := Path(solution)):
        key = "is-folder" if os.path.isdir(path) else "not-a-path" if " " in str(path) else "no-such-file"
        raise refusal(key, path=path)
    if language := named or by_suffix(path.suffix):
        others = () if named else language.fallbacks
        return _launch_source(_read(path), [language, *map(by_name, others)], path.absolute().parent, scratch)
    if not os.access(path, os.X_OK):
        raise refusal("no-known-source", path=path)
    return _launch_command([str(path.absolute())], None, scratch)


def _launch_command(words: list[str], language: Language | None, scratch: Path) -> Launch:
    """Words that name a file are made absolute, since the program will start somewhere else."""
    if not words:
        raise refusal("empty-command")
    if not (program := shutil.which(words[0])):
        raise refusal("no-such-command", name=words[0])
    arguments = [str(Path(word).absolute()) if os.path.lexists(word) else word for word in words[1:]]
    environment = _environment(dict.fromkeys(["PYTHONPATH", "CLASSPATH"], os.getcwd()), scratch)
    allowance = (language or by_tool(Path(program).stem)).allowance
    return Launch([str(Path(program).absolute()), *arguments], environment, allowance)


def _environment(searched_first: dict[str, str], scratch: Path) -> dict[str, str]:
    paths = {
        name: os.pathsep.join(filter(None, [first, os.getenv(name)]))
        for name, first in searched_first.items()
    }
    return os.environ | _PYTHON | paths | dict.fromkeys([MARK, "TMPDIR", "TEMP", "TMP"], str(scratch))


def _read(path: Path) -> Source:
    if path.stat().st_size > MAX_SIZE:
        raise refusal("in-file", name=path, cause=Message("too-large", limit=MAX_SIZE >> 20))
    return Source(path.name, decode(path.read_bytes(), SOURCE))


def _launch_source(source: Source, languages: list[Language], beside: Path, scratch: Path) -> Launch:
    """The first language under which the source builds is used."""
    text, data_files = localised(source.text)
    suffixes = languages[0].suffixes
    name = source.name if source.name.endswith(suffixes) else source.name + suffixes[0]
    source = languages[0].prepare(Source(name, text))
    launched, language = _build_first(source, languages, beside, scratch)
    launched.data_files, launched.habits = data_files, source.habits
    if language is not languages[0]:
        told = Message("other-standard", default=languages[0].title, used=language.title)
        launched.habits += (Habit(told, None),)
    if copy := language.watch:
        launched.watched = lambda lens, sites, cancelled: _build(
            copy(source, lens, sites), replace(language, **language.when_watched), beside, scratch, cancelled
        )
    launched.checking = tuple(
        partial(_build, [source], replace(language, build=build), beside, scratch)
        for build in language.checking_builds
    )
    return launched


def _build_first(
    source: Source, languages: list[Language], beside: Path, scratch: Path
) -> tuple[Launch, Language]:
    try:
        return _build([source], languages[0], beside, scratch, threading.Event()), languages[0]
    except CompileError:
        for language in languages[1:]:
            with contextlib.suppress(CompileError):
                return _build([source], language, beside, scratch, threading.Event()), language
        raise


def _build(
    sources: list[Source], language: Language, beside: Path, scratch: Path, cancelled: threading.Event
) -> Launch:
    """The first source is the program."""
    source, folder = sources[0], Path(tempfile.mkdtemp(dir=scratch))
    if not (tool := next(filter(None, map(shutil.which, language.tools)), None)):
        raise refusal(
            "no-tool", name=source.name, tool=language.tools[0], package=language.package, site=language.site
        )
    names = {"tool": Path(tool).absolute(), "file": source.name, "main": source.main, "built": folder}
    names |= {"beside": beside, "headers": Path(__file__).with_name("headers")}
    compile_, start = (
        [word.format_map(names) for word in line.split()] for line in (language.build, language.start)
    )
    environment = _environment(dict.fromkeys(language.search_paths, str(beside)), scratch)
    files = {source.name: source.text.encode(errors="replace") for source in sources}
    launched = Launch(
        start, environment, language.allowance, source.name, files if "{file}" in language.start else {}
    )
    if compile_:
        for name, content in files.items():
            (folder / name).write_bytes(content)
        with (folder / "compiler.log").open("w+b") as log:
            streams, in_english = (subprocess.DEVNULL, log, log), environment | {"LANGUAGE": "en"}
            ended = process.run(compile_, folder, streams, in_english, _COMPILE_SECONDS, cancelled)
            log.seek(0)
            launched.compiler_output = decode(log.read(), OUTPUT).replace(f"{folder}{os.sep}", "")
        if not ended.is_clean:  # A compiler's first error is the one that matters.
            start_of_it = "\n".join(launched.compiler_output[:4000].splitlines()[:20])
            raise CompileError(start_of_it or process.describe(ended, _COMPILE_SECONDS).text())
    return launched
