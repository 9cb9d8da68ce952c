"""Builds a copy of a source in a scratch folder."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.resources import files
from itertools import islice
from pathlib import Path

from .._messages import Message
from .._source.source import Edit, Source
from .._text.decode import OUTPUT, decode
from . import environment, process, toolchains
from .keeper.client import Keeper
from .languages import SUPPLIED, Language, Purpose
from .program import CompileError, Habit
from .scratch import HOME, check_room, files_in, remove, size_of, write_files
from .submission import clang, companions
from .submission.hints import hints, stored_table
from .submission.project import Project

_LIMITS = process.Limits(seconds=120, output=256 << 20)
_QUOTED_LINES = 20
"""Room for a compiler's first error with its notes."""
_JUDGES_JAVA = 15
_OF_OUR_FLAGS = re.compile(r"(?:unrecognized command.line|unknown warning) option .-W")
_MOST_SAID = 8 << 20
"""Bytes of a compiler's output: enough for an error in each of thousands of mutants."""
_FILE_TOO_LARGE = re.compile(r"(?i)file ?size limit exceeded|file too large|SIGXFSZ")
"""A compiler deletes the file that met the system's limit, so only its words tell of that."""


@dataclass(frozen=True)
class Copy:
    """How a copy differs from the program."""

    edits: Sequence[Edit] = ()
    purpose: Purpose = "judging"
    files: Mapping[str, str] = field(default_factory=dict)
    """Further files. The compiler is given those that are sources."""
    start: str = ""
    """A command in place of the language's own."""
    time_limit: float | None = None
    """In place of the program's."""


@dataclass(frozen=True)
class Launch:
    """What starts a program from a folder of its own."""

    command: list[str]
    environment: dict[str, str]
    files: dict[str, bytes] = field(default_factory=dict)
    """What each run needs in that folder."""
    compiler_output: str = ""


class BuildError(CompileError):
    def __init__(self, start: str, said: str) -> None:
        super().__init__(start, [Habit(hint, "compile-error") for hint in hints(start)])
        self.said = said
        """All of what the compiler said."""


def build_first(project: Project, others: Sequence[Language], keeper: Keeper) -> tuple[Project, Launch]:
    """Builds the project, or else the first variant of it that builds. If none does, its own error is
    raised."""
    try:
        return project, build(project, Copy(), keeper, threading.Event())
    except BuildError as error:
        for variant in _variants(project, others, error.said):
            try:
                return variant, build(variant, Copy(), keeper, threading.Event())
            except BuildError:
                continue
        error.habits = [
            *(habit for habit in project.habits if habit.verdict == "compile-error"),
            *error.habits,
        ]
        raise


def _variants(project: Project, others: Sequence[Language], said: str) -> Iterator[Project]:
    """Yields the other ways to build a project.

    It may need edits for this compiler, the files beside it, or another standard.
    """
    source = project.source
    if project.language.title.startswith("C++") and (edits := clang.edits_for(source, said)):
        yield (project := replace(project, edits=(*project.edits, *edits)))
    if source.grammar not in ("python", "javascript"):
        for sources in companions.candidates(source, project.language, project.folder):
            yield project.with_companions(sources, _line_naming(source, sources[0]))
    if source.grammar == "java" and (error := re.search(r"\.java:(\d+): error", said)):
        newer = Habit(Message("newer-java", version=_JUDGES_JAVA), "compile-error", int(error[1]))
        yield replace(project, needs_newer_java=True, habits=(*project.habits, newer))
    for language in others:
        told = Message("other-standard", default=project.language.title, used=language.title)
        yield replace(project, language=language, habits=(*project.habits, Habit(told, None)))


def _line_naming(source: Source, companion: Source) -> int | None:
    place = source.data.find(Path(companion.name).stem.encode())
    return source.line_at(place) if place >= 0 else None


def build(project: Project, copy: Copy, keeper: Keeper, cancelled: threading.Event) -> Launch:
    language, scratch = project.language, keeper.scratch
    tool, command = language.builds[copy.purpose]
    found = toolchains.find(tool, project.source.name)
    folder = Path(tempfile.mkdtemp(dir=scratch))
    main = replace(project.source.edited([*project.edits, *copy.edits]), name=project.file_name)
    others = [*project.companions, *(Source(name, text) for name, text in copy.files.items())]
    contents = {source.name: _encoded(source) for source in [*others, main]}
    names = {"tool": found.path, "real_tool": found.real_path, "file": main.name, "built": str(folder)}
    names |= {"main": project.main, "home": HOME, "python": sys.executable}
    is_held_back = found.java_version > _JUDGES_JAVA and not project.needs_newer_java
    names["release"] = f"--release={_JUDGES_JAVA}" if is_held_back else ""
    start = copy.start or language.start
    if "{java}" in start:
        virtual_machine = found if tool is toolchains.JAVAC else toolchains.find(toolchains.JAVA, main.name)
        names["java"] = toolchains.java_of(virtual_machine)
    said = ""
    write_files(folder, contents | _support(language))
    if command:
        compiled = [
            f"./{source.name}"
            for source in others
            if source.name.endswith((*language.suffixes, ".cpp"))
            and companions.is_compiled(source, [main, *others])
        ]
        once = partial(_compile, _words(command, names, compiled), folder, project, keeper, cancelled)
        said = keeper.undisturbed(once, cancelled)
    if language.grammar == "python":
        write_files(
            scratch,
            {"site/sitecustomize.py": files(__package__).joinpath("submission", "guard.py").read_bytes()},
        )
    run_files = {
        name: data for name, data in contents.items() if "{file}" in start and name not in copy.files
    }
    return Launch(_words(start, names, []), environment.for_source(scratch), run_files, said)


def _encoded(source: Source) -> bytes:
    """The bytes of a source for its compiler.

    GCC gets the very bytes of a source that is in no one encoding.
    """
    keeps_bytes = source.grammar == "cpp" and source.encoding == "latin_1"
    return source.text.encode("latin_1" if keeps_bytes else "utf_8", errors="replace")


def _support(language: Language) -> dict[str, bytes]:
    if language.grammar != "cpp":
        return {}
    headers = files(__package__).joinpath("headers")
    supplied = {name: headers.joinpath(name).read_bytes() for name in ("bits/stdc++.h", "bounds.c")}
    return {f"{SUPPLIED}/{name}": data for name, data in (supplied | {"libubsan.a": b"!<arch>\n"}).items()}


def _words(command: str, names: Mapping[str, str], others: list[str]) -> list[str]:
    words = ([word.format_map(names)] if word != "{others}" else others for word in command.split())
    return [word for group in words for word in group if word]


def _compile(
    command: list[str], folder: Path, project: Project, keeper: Keeper, cancelled: threading.Event
) -> str:
    """Returns what the compiler said."""
    variables = environment.for_build(keeper.scratch)
    if project.language.grammar == "cpp":
        # Its files count towards the limit here. And some builds of MinGW fail on a path with Hangul.
        variables |= dict.fromkeys(["TEMP", "TMP", "TMPDIR"], ".")
        variables["CCC_OVERRIDE_OPTIONS"] = "#+-ferror-limit=0"  # Only clang reads it, and else stops at 20.
    with (folder / "compiler.log").open("w+b") as log:
        streams = process.Streams(subprocess.DEVNULL, log, log)
        invocation = process.Invocation(command, folder, variables, streams, partial(_largest_file, folder))
        ended = process.run(invocation, _LIMITS, keeper, cancelled)
        log.seek(0)
        said = decode(log.read(_MOST_SAID), OUTPUT).replace(f"{folder}{os.sep}", "")
    if ended.is_clean:
        return said
    check_room(keeper.scratch, said)
    if ended.how != "exited" or _FILE_TOO_LARGE.search(said):
        remove(folder)
        raise _stopped(ended.how if ended.how != "exited" else "output-limit", project.source)
    # A compiler's first error is the one that matters.
    lines = (line for line in project.as_users(said[:4000]).splitlines() if not _OF_OUR_FLAGS.search(line))
    start = "\n".join(islice(lines, _QUOTED_LINES))
    raise BuildError(start or process.how_it_ended(ended, _LIMITS).text(), said)


def _largest_file(folder: Path) -> int:
    return max(map(size_of, files_in(folder)), default=0)


def _stopped(how: process.How, source: Source) -> CompileError:
    """The error for a compiler that has met a limit.

    It is no `BuildError`, since no variant would fare better.
    """
    limit = process.how_it_ended(process.Ended(how), _LIMITS)
    told = Message("compiler-late", seconds=_LIMITS.seconds) if how == "time-limit" else limit
    line = stored_table(source) if source.grammar == "cpp" else None
    habits = [Habit(Message("stored-table"), "compile-error", line)] if line else []
    return CompileError(f"[{Message('compiler-stopped', limit=told)}]", habits)
