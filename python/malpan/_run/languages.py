"""The languages that a source may be in, one entry each."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import sources
from .watch import copies
from .watch.trace import Lens, Site


@dataclass(frozen=True)
class Language:
    """In a command, {tool} is the first of `tools` that is installed, {file} the copy of the source, {built}
    its folder, {beside} the folder of the original, and {main} what `prepare` says is to be run."""

    suffixes: tuple[str, ...]
    tools: tuple[str, ...]
    start: str
    build: str = ""
    """Without one, each run gets its own copy of the source."""
    prepare: Callable[[sources.Source], sources.Source] = lambda source: source
    search_paths: dict[str, str] = field(default_factory=dict)
    watch: Callable[[sources.Source, Lens, list[Site]], list[sources.Source]] | None = None
    """Makes the files of a copy that records its run."""
    when_watched: dict[str, Any] = field(default_factory=dict)
    """The fields that are different for that copy."""


_GPP = ("g++", "clang++", "c++")


def _gcc(suffixes: str, tools: tuple[str, ...], flags: str) -> Language:
    build = "{{tool}} -w -DONLINE_JUDGE -DBOJ -iquote {{beside}} -o program.exe {} ./{{file}} -lm".format
    as_cpp = flags if tools == _GPP else "-x c++"
    return Language(
        tuple(suffixes.split()),
        tools,
        start="{built}/program.exe",
        build=build(f"-O2 {flags}"),
        watch=copies.cpp,
        when_watched={"tools": _GPP, "build": build(f"-O1 -fpermissive {as_cpp} malpan-recorder.cpp")},
    )


LANGUAGES = {
    "python": Language(
        (".py",),
        (sys.executable,),
        start="{tool} -- {file}",
        prepare=sources.python,
        search_paths={"PYTHONPATH": "{beside}"},
        watch=copies.python,
        when_watched={"start": "{tool} malpan-tracer.py {file} malpan-plan.json"},
    ),
    "c": _gcc(".c", ("gcc", "clang", "cc"), "-std=gnu11 -x c"),
    "c++17": _gcc(".cpp .cc .cxx .c++ .C", _GPP, "-std=gnu++17 -x c++"),
    "java": Language(
        (".java",),
        ("javac",),
        build="{tool} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -proc:none "
        "-encoding UTF-8 -nowarn -cp . -d . {file}",
        start="java -Xss64m -XX:-UsePerfData -XX:+UseSerialGC -DONLINE_JUDGE=1 -cp {built} {main}",
        prepare=sources.java,
        watch=copies.java,
    ),
}


def by_suffix(suffix: str) -> Language | None:
    known = {known: language for language in LANGUAGES.values() for known in language.suffixes}
    return known.get(suffix) or known.get(suffix.lower())
