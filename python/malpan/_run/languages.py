"""The languages that a source may be in, one entry each."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field

from . import sources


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


def _gcc(suffixes: str, tools: str, flags: str) -> Language:
    build = f"{{tool}} -O2 -w -DONLINE_JUDGE -DBOJ -iquote {{beside}} -o program.exe {flags} ./{{file}} -lm"
    return Language(tuple(suffixes.split()), tuple(tools.split()), "{built}/program.exe", build)


LANGUAGES = {
    "python": Language(
        (".py",),
        (sys.executable,),
        start="{tool} -- {file}",
        prepare=sources.python,
        search_paths={"PYTHONPATH": "{beside}"},
    ),
    "c": _gcc(".c", "gcc clang cc", "-std=gnu11 -x c"),
    "c++17": _gcc(".cpp .cc .cxx .c++ .C", "g++ clang++ c++", "-std=gnu++17 -x c++"),
    "java": Language(
        (".java",),
        ("javac",),
        build="{tool} -encoding UTF-8 -nowarn -cp . -d . {file}",
        start="java -Xss64m -XX:-UsePerfData -DONLINE_JUDGE=1 -cp {built} {main}",
        prepare=sources.java,
    ),
}


def by_suffix(suffix: str) -> Language | None:
    known = {known: language for language in LANGUAGES.values() for known in language.suffixes}
    return known.get(suffix) or known.get(suffix.lower())
