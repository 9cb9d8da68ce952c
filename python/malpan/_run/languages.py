"""The languages that a source may be in, one entry each."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from .._errors import refusal
from . import sources
from .function import INTERPRETED
from .watch import copies
from .watch.trace import Lens, Site


@dataclass(frozen=True)
class Language:
    """In a command, {tool} is the first of `tools` that is installed, {file} the copy of the source, {built}
    its folder, {beside} the folder of the original, {headers} malpan's own, and {main} what `prepare` says
    is to be run. If {file} is what starts, each run gets its own copy."""

    title: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]
    package: str
    """Debian's, with the tool."""
    site: str
    start: str
    build: str = ""
    allowance: tuple[int, int] = (1, 0)
    """The judge multiplies its time limit by the first, and adds the second."""
    prepare: Callable[[sources.Source], sources.Source] = lambda source: source
    search_paths: tuple[str, ...] = ()
    """The variables through which it finds the files beside the original."""
    fallbacks: tuple[str, ...] = ()
    """The languages to try if it does not build, unless the user has named this one."""
    checking_builds: tuple[str, ...] = ()
    """Builds whose compiler or whose run may point at undefined behaviour."""
    watch: Callable[[sources.Source, Lens, list[Site]], list[sources.Source]] | None = None
    """Makes the files of a copy that records its run."""
    when_watched: dict[str, Any] = field(default_factory=dict)
    """The fields that are different for that copy."""


_GPP = ("g++", "clang++", "c++")
_ON_THE_JVM = (2, 1)
_JAVA = "java -Xss64m -XX:-UsePerfData -XX:+UseSerialGC -DONLINE_JUDGE=1"


def _gcc(title: str, suffixes: str, tools: tuple[str, ...], standard: str) -> Language:
    build = "{{tool}} -DONLINE_JUDGE -DBOJ -iquote {{beside}} -idirafter {{headers}} {} ./{{file}} -lm"
    build += " -o program.exe"
    flags = f"-std={standard} -x {'c++' if tools == _GPP else 'c'}"
    as_cpp = flags if tools == _GPP else "-x c++"
    return Language(
        title,
        tuple(suffixes.split()),
        tools,
        package=tools[0],
        site="https://gcc.gnu.org/install/binaries.html",
        start="{built}/program.exe",
        build=build.format(f"-w -O2 {flags}"),
        # The sanitizers miss a variable that is never set, and keep the compiler from seeing it too.
        checking_builds=tuple(
            build.format(f"{own} {flags}") for own in ("-w -O1 -g -fsanitize=address,undefined", "-Wall -O2")
        ),
        watch=copies.cpp,
        when_watched={
            "tools": _GPP,
            "build": build.format(f"-w -O1 -fpermissive {as_cpp} malpan-recorder.cpp"),
        },
    )


def _cpp(year: int, standard: str) -> Language:
    return _gcc(f"C++{year}", ".cpp .cc .cxx .c++ .C", _GPP, standard)


_PYTHON = Language(
    "Python",
    (".py",),
    (sys.executable,),
    package="python3",
    site="https://www.python.org",
    start="{tool} -- {file}",
    allowance=INTERPRETED,
    prepare=sources.python,
    search_paths=("PYTHONPATH",),
    watch=copies.python,
    when_watched={"start": "{tool} malpan-tracer.py {file} malpan-plan.json"},
)

LANGUAGES = {
    "python": _PYTHON,
    "pypy": replace(_PYTHON, title="PyPy", tools=("pypy3", "pypy"), package="pypy3", site="https://pypy.org"),
    "c": _gcc("C", ".c", ("gcc", "clang", "cc"), "gnu11"),
    "c++17": replace(_cpp(17, "gnu++17"), fallbacks=("c++14", "c++20", "c++23")),
    "c++14": _cpp(14, "gnu++14"),
    # Older compilers know these standards only by their working names.
    "c++20": _cpp(20, "gnu++2a"),
    "c++23": _cpp(23, "gnu++2b"),
    "java": Language(
        "Java",
        (".java",),
        ("javac",),
        package="default-jdk",
        site="https://adoptium.net",
        build="{tool} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Duser.language=en "
        "-proc:none -encoding UTF-8 -nowarn -cp . -d . {file}",
        start=f"{_JAVA} -cp {{built}} {{main}}",
        allowance=_ON_THE_JVM,
        prepare=sources.java,
        watch=copies.java,
    ),
    "javascript": Language(
        "JavaScript",
        (".js", ".cjs", ".mjs"),
        ("node", "nodejs"),
        package="nodejs",
        site="https://nodejs.org",
        build="{tool} --check ./{file}",
        start="{tool} ./{file}",
        allowance=INTERPRETED,
    ),
    "kotlin": Language(
        "Kotlin",
        (".kt",),
        ("kotlinc",),
        package="kotlin",
        site="https://kotlinlang.org/docs/command-line.html",
        build="{tool} -nowarn -include-runtime -d program.jar {file}",
        start=f"{_JAVA} -jar {{built}}/program.jar",
        allowance=_ON_THE_JVM,
        prepare=lambda source: source._replace(name="Main.kt"),
    ),
    "go": Language(
        "Go",
        (".go",),
        ("go",),
        package="golang-go",
        site="https://go.dev/dl",
        build="{tool} build -o program.exe {file}",
        start="{built}/program.exe",
        # Go gives meanings to names such as a_test.go and _a.go.
        prepare=lambda source: source._replace(name="main.go"),
    ),
    "rust": Language(
        "Rust",
        (".rs",),
        ("rustc",),
        package="rustc",
        site="https://rustup.rs",
        build="{tool} -O --edition 2021 -A warnings --crate-name program -o program.exe ./{file}",
        start="{built}/program.exe",
    ),
}


def by_name(name: str) -> Language:
    if not isinstance(name, str) or name not in LANGUAGES:
        raise refusal("not-one-of", name="language", value=repr(name), choices=tuple(sorted(LANGUAGES)))
    return LANGUAGES[name]


def by_suffix(suffix: str) -> Language | None:
    """Where languages share a suffix, the first has it."""
    known = {known: language for language in reversed(LANGUAGES.values()) for known in language.suffixes}
    return known.get(suffix) or known.get(suffix.lower())


def by_tool(name: str) -> Language:
    """The language of a command that begins with this word. Any other program counts as compiled."""
    starters = {"py(thon|py)?[0-9.]*": "python", "java|kotlin": "java", "node(js)?": "javascript"}
    return LANGUAGES[next((starters[words] for words in starters if re.fullmatch(words, name)), "c")]
