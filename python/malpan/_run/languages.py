"""The languages that a source may be in, one entry each."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from .._errors import refusal
from . import toolchains
from .toolchains import Tool

Purpose: TypeAlias = Literal["judging", "tracing", "warning", "sanitizing", "sanitizing-lightly", "bounding"]
"""What a build is for."""


class Allowance(NamedTuple):
    """What the judge adds to a problem's limits for a language."""

    time_factor: float = 1
    extra_seconds: float = 0
    memory_factor: int = 1
    extra_megabytes: int = 0


# Only Python's memory has a source. The other languages that have a runtime get the same.
INTERPRETED = Allowance(time_factor=3, extra_seconds=2, memory_factor=2, extra_megabytes=32)
_ON_THE_JVM = INTERPRETED._replace(time_factor=2, extra_seconds=1)


class Build(NamedTuple):
    tool: Tool
    command: str = ""


@dataclass(frozen=True)
class Language:
    """How a language is built and started.

    In a command, {tool} is the build's tool and {real_tool} the file behind it, {java} the virtual machine,
    {file} the copy of the source, {others} its companions, {built} its folder, {main} the class to run, and
    {release} the flag that holds Java to the judge's version. If {file} is what starts, each run gets its own
    copy.
    """

    title: str
    suffixes: tuple[str, ...]
    builds: Mapping[Purpose, Build]
    start: str
    grammar: str = ""
    allowance: Allowance = field(default_factory=Allowance)
    file_name: str = ""
    """What the copy must be called, if the tool gives meanings to names."""
    fallbacks: tuple[str, ...] = ()
    """The languages to try if it does not build, unless the user has named this one."""


# The stack counts within the judge's 512 MB. On Linux, `process` raises its limit.
_LINKING = {
    "win32": "-static -Wl,--stack,536870912",
    "darwin": "-Wl,-stack_size,0x20000000",
}.get(sys.platform, "")
# The judge's GCC only warns of these. clang and newer GCCs refuse them.
_LENIENT_CPP = "-Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal -Wno-return-type"
_LENIENT_C = (
    "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion "
    "-Wno-incompatible-pointer-types -Wno-return-type -Wno-return-mismatch"
)
_ASSERTING = "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"
SUPPLIED = "malpan-headers"
"""The folder of the files that a build of C or C++ is given."""
_JAVA = (
    "{java} -Xss512m -Xms64m -Xmx1920m -XX:-UsePerfData -XX:+UseSerialGC -DONLINE_JUDGE=1 "
    "-Duser.home={home} -Djava.io.tmpdir={home}"
)
_JAVAC = Build(
    toolchains.JAVAC,
    "{tool} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Duser.language=en "
    "-Xmaxerrs 9999 -proc:none -encoding UTF-8 -nowarn -cp . -d . {file} {others}",
)


def _gcc(title: str, suffixes: tuple[str, ...], tool: Tool, dialect: str, as_cpp: str) -> Language:
    def build(tool: Tool, flags: str) -> Build:
        rest = f"-DONLINE_JUDGE -DBOJ -idirafter {SUPPLIED} ./{{file}} {{others}} -lm {_LINKING}"
        return Build(tool, f"{{tool}} {flags} {rest} -o program.exe")

    builds: dict[Purpose, Build] = {
        "judging": build(tool, f"-w -O2 {dialect}"),
        # C is traced as C++, since templates tell what is a board.
        "tracing": build(toolchains.GPP, f"-w -O0 -fpermissive {as_cpp}"),
        "sanitizing": build(tool, f"-w -O1 -g -fsanitize=address,undefined {dialect}"),
        "sanitizing-lightly": build(tool, f"-w -O1 -fsanitize=undefined {_ASSERTING} {dialect}"),
        # MinGW has no sanitizers' library. An empty one is supplied, and a function that reports.
        "bounding": build(
            tool, f"-w -O1 -fsanitize=bounds {_ASSERTING} -L{SUPPLIED} {dialect} {SUPPLIED}/bounds.c"
        ),
        # It makes the judge's code. The sanitizers miss a variable that is never set, and keep the compiler
        # from seeing it too.
        "warning": build(tool, f"-Wall -O2 {dialect}"),
    }
    return Language(title, suffixes, builds, start="{built}/program.exe", grammar="cpp")


def _cpp_dialect(standard: str) -> str:
    return f"{_LENIENT_CPP} -std={standard} -x c++"


def _cpp(year: int, standard: str) -> Language:
    dialect = _cpp_dialect(standard)
    return _gcc(f"C++{year}", (".cpp", ".cc", ".cxx", ".c++", ".C"), toolchains.GPP, dialect, dialect)


def _python(title: str, tool: Tool) -> Language:
    builds: dict[Purpose, Build] = {"judging": Build(tool), "tracing": Build(tool)}
    return Language(title, (".py",), builds, "{real_tool} -- {file}", "python", INTERPRETED)


_NODE = Build(toolchains.NODE, "{real_tool} --check ./{file}")

LANGUAGES = {
    "python": _python("Python", toolchains.PYTHON),
    "pypy": _python("PyPy", toolchains.PYPY),
    "c": _gcc("C", (".c",), toolchains.GCC, f"{_LENIENT_C} -std=gnu11 -x c", _cpp_dialect("gnu++14")),
    "c++17": replace(_cpp(17, "gnu++17"), fallbacks=("c++14", "c++20", "c++23")),
    "c++14": _cpp(14, "gnu++14"),
    # Older compilers know these standards only by their working names.
    "c++20": _cpp(20, "gnu++2a"),
    "c++23": _cpp(23, "gnu++2b"),
    "java": Language(
        "Java",
        (".java",),
        # Joining strings the newer way costs much each time that a class is loaded.
        {
            "judging": _JAVAC._replace(command=f"{_JAVAC.command} {{release}}"),
            "tracing": _JAVAC._replace(command=f"{_JAVAC.command} -XDstringConcat=inline"),
        },
        start=f"{_JAVA} -cp {{built}} {{main}}",
        grammar="java",
        allowance=_ON_THE_JVM,
    ),
    "javascript": Language(
        "JavaScript",
        (".js", ".cjs", ".mjs"),
        {"judging": _NODE, "tracing": _NODE},
        start="{real_tool} --stack-size=65536 ./{file}"
        if sys.platform == "linux"
        else "{real_tool} ./{file}",
        grammar="javascript",
        allowance=INTERPRETED,
    ),
    "kotlin": Language(
        "Kotlin",
        (".kt",),
        {
            "judging": Build(
                toolchains.KOTLINC, "{tool} -nowarn -include-runtime -d program.jar {file} {others}"
            )
        },
        start=f"{_JAVA} -jar {{built}}/program.jar",
        allowance=_ON_THE_JVM,
        file_name="Main.kt",
    ),
    "go": Language(
        "Go",
        (".go",),
        {"judging": Build(toolchains.GO, "{tool} build -o program.exe {file} {others}")},
        start="{built}/program.exe",
        allowance=Allowance(memory_factor=2, extra_megabytes=32),
        file_name="main.go",
    ),
    "rust": Language(
        "Rust",
        (".rs",),
        {
            "judging": Build(
                toolchains.RUSTC,
                "{tool} -O --edition 2021 -A warnings --crate-name program -o program.exe ./{file}",
            )
        },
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
