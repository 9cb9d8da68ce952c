"""Builds a copy of a source in a scratch folder."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path

from .._messages import Message
from .._text.decode import OUTPUT, decode
from . import clang, companions, environment, process, toolchains
from .languages import Language, Purpose
from .program import CompileError, Habit
from .project import Project
from .scratch import HOME, check_room, write_files
from .source import Edit, Source

_COMPILE_SECONDS = 120
_QUOTED_LINES = 20


@dataclass(frozen=True)
class Copy:
    """How a copy differs from the program."""

    edits: Sequence[Edit] = ()
    purpose: Purpose = "judging"
    files: Mapping[str, str] = field(default_factory=dict)
    """Further files. The compiler is given those that are sources."""
    start: str = ""
    """A command in place of the language's own."""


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
        super().__init__(start)
        self.said = said
        """All of what the compiler said."""


def build_first(project: Project, others: Sequence[Language], scratch: Path) -> tuple[Project, Launch]:
    """Builds the project, or else the first variant of it that builds. If none does, its own error is
    raised."""
    try:
        return project, build(project, Copy(), scratch, threading.Event())
    except BuildError as error:
        for variant in _variants(project, others, error.said):
            try:
                return variant, build(variant, Copy(), scratch, threading.Event())
            except BuildError:
                continue
        raise


def _variants(project: Project, others: Sequence[Language], said: str) -> Iterator[Project]:
    """It may need edits for this compiler, the files beside it, or another standard."""
    source = project.source
    if project.language.title.startswith("C++") and (edits := clang.edits_for(source, said)):
        yield (project := replace(project, edits=(*project.edits, *edits)))
    if source.grammar not in ("python", "javascript"):
        for sources in companions.candidates(source, project.language, project.folder):
            yield project.with_companions(sources, _line_naming(source, sources[0]))
    for language in others:
        told = Message("other-standard", default=project.language.title, used=language.title)
        yield replace(project, language=language, habits=(*project.habits, Habit(told, None)))


def _line_naming(source: Source, companion: Source) -> int | None:
    place = source.data.find(Path(companion.name).stem.encode())
    return source.line_at(place) if place >= 0 else None


def build(project: Project, copy: Copy, scratch: Path, cancelled: threading.Event) -> Launch:
    language = project.language
    tool, command = language.builds[copy.purpose]
    found = toolchains.find(tool, project.source.name)
    folder = Path(tempfile.mkdtemp(dir=scratch))
    main = replace(project.source.edited([*project.edits, *copy.edits]), name=project.file_name)
    others = [*project.companions, *(Source(name, text) for name, text in copy.files.items())]
    contents = {source.name: _encoded(source) for source in [*others, main]}
    names = {"tool": found.path, "real_tool": found.real_path, "file": main.name, "built": str(folder)}
    names |= {"main": project.main, "home": HOME, "python": sys.executable}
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
        said = _compile(_words(command, names, compiled), folder, scratch, language, cancelled)
    if language.grammar == "python":
        write_files(scratch, {"site/sitecustomize.py": files(__package__).joinpath("guard.py").read_bytes()})
    own_files = {
        name: data for name, data in contents.items() if "{file}" in start and name not in copy.files
    }
    return Launch(_words(start, names, []), environment.for_source(scratch), own_files, said)


def _encoded(source: Source) -> bytes:
    """GCC gets the very bytes of a source that is in no one encoding."""
    keeps_bytes = source.grammar == "cpp" and source.encoding == "latin_1"
    return source.text.encode("latin_1" if keeps_bytes else "utf_8", errors="replace")


def _support(language: Language) -> dict[str, bytes]:
    if language.grammar != "cpp":
        return {}
    return {"malpan-headers/bits/stdc++.h": files(__package__).joinpath("headers/bits/stdc++.h").read_bytes()}


def _words(command: str, names: Mapping[str, str], others: list[str]) -> list[str]:
    words = ([word.format_map(names)] if word != "{others}" else others for word in command.split())
    return [word for own in words for word in own]


def _compile(
    command: list[str], folder: Path, scratch: Path, language: Language, cancelled: threading.Event
) -> str:
    """Returns what the compiler said."""
    variables = environment.for_build(scratch)
    if language.grammar == "cpp":
        variables |= dict.fromkeys(["TEMP", "TMP"], ".")  # Some builds of MinGW fail on a path with Hangul.
        variables["CCC_OVERRIDE_OPTIONS"] = "#+-ferror-limit=0"  # Only clang reads it, and else stops at 20.
    with (folder / "compiler.log").open("w+b") as log:
        streams = process.Streams(subprocess.DEVNULL, log, log)
        ended = process.run(command, folder, streams, variables, _COMPILE_SECONDS, cancelled)
        log.seek(0)
        said = decode(log.read(), OUTPUT).replace(f"{folder}{os.sep}", "")
    if not ended.is_clean:
        check_room(scratch, said)
        # A compiler's first error is the one that matters.
        start = "\n".join(said[:4000].splitlines()[:_QUOTED_LINES])
        raise BuildError(start or process.describe(ended, _COMPILE_SECONDS).text(), said)
    return said
