"""Finds the compilers and interpreters of this machine."""

import os
import re
import shutil
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from .._errors import refusal
from .._messages import Message
from .._text.decode import OUTPUT, decode
from . import environment

_SECONDS = 30
"""For a tool to say its version. A virtual machine on a busy computer takes several."""


class Tool(NamedTuple):
    names: tuple[str, ...]
    """The first that is installed and works is used."""
    site: str
    debian: str
    windows: str = ""
    macos: str = ""
    """These three are the commands that install it."""
    question: tuple[str, ...] = ()
    """Arguments that it must accept. A stub, as macOS ships for compilers that are missing, does not."""
    answer: str = ""
    """Finds in its answer the path to start, since a version manager's shim needs the user's own home."""
    unfit: str = ""
    """With this in its answer, it is passed over."""


class Installed(NamedTuple):
    path: str
    real_path: str
    java_version: int = 0


GPP = Tool(
    ("g++", "clang++", "c++"),
    "https://gcc.gnu.org/install/binaries.html",
    debian="sudo apt install g++",
    windows="winget install BrechtSanders.WinLibs.POSIX.UCRT",
    macos="xcode-select --install",
    question=("--version",),
    unfit="windows-msvc",  # LLVM's own build for Windows links as Visual Studio does.
)
GCC = GPP._replace(names=("gcc", "clang", "cc"), debian="sudo apt install gcc")
JAVAC = Tool(
    ("javac",),
    "https://adoptium.net",
    debian="sudo apt install default-jdk",
    windows="winget install EclipseAdoptium.Temurin.21.JDK",
    macos="brew install --cask temurin",
    question=("-J-XshowSettings:properties", "-J-XX:TieredStopAtLevel=1", "-version"),
    answer=r"java\.home = (.+)",
)
JAVA = JAVAC._replace(names=("java",), question=("-XshowSettings:properties", "-version"))
NODE = Tool(
    ("node", "nodejs"),
    "https://nodejs.org",
    debian="sudo apt install nodejs",
    windows="winget install OpenJS.NodeJS.LTS",
    macos="brew install node",
    question=("-p", "process.execPath"),
    answer=r"(.+)",
)
PYTHON = Tool((sys.executable,), "https://www.python.org", debian="sudo apt install python3")
PYPY = Tool(
    ("pypy3", "pypy"),
    "https://pypy.org",
    debian="sudo apt install pypy3",
    macos="brew install pypy3",
    question=("-c", "import sys; print(sys.executable)"),
    answer=r"(.+)",
)
KOTLINC = Tool(
    ("kotlinc",),
    "https://kotlinlang.org/docs/command-line.html",
    debian="sudo apt install kotlin",
    question=("-version",),
)
GO = Tool(
    ("go",),
    "https://go.dev/dl",
    debian="sudo apt install golang-go",
    macos="brew install go",
    question=("version",),
)
RUSTC = Tool(("rustc",), "https://rustup.rs", debian="sudo apt install rustc", question=("--version",))


def find(tool: Tool, needed_by: str) -> Installed:
    """Raises `InputError`, which says how to install the tool, if it is missing."""
    for path in filter(None, map(shutil.which, tool.names)):
        if found := _working(tool, os.path.abspath(path)):
            return found
    command = {"win32": tool.windows, "darwin": tool.macos}.get(sys.platform, tool.debian)
    advice = Message("install-with" if command else "install-from", command=command, site=tool.site)
    is_beside_visual_studio = sys.platform == "win32" and tool in (GPP, GCC)
    key = "no-gcc-on-windows" if is_beside_visual_studio else "no-tool"
    raise refusal(key, name=needed_by, tool=tool.names[0], advice=advice)


def java_of(found: Installed) -> str:
    """The `java` that belongs to a `javac`. The first on the PATH is often an older one."""
    return str(Path(found.real_path, "bin", "java"))


@lru_cache(maxsize=32)
def _working(tool: Tool, path: str) -> Installed | None:
    if not tool.question:
        return Installed(path, path)
    try:
        said = subprocess.run(
            [path, *tool.question],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=environment.for_tools(),
            timeout=_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    text = decode(said.stdout + said.stderr, OUTPUT)
    if tool.unfit and tool.unfit in text:
        return None
    answer = re.search(tool.answer, text) if tool.answer else None
    java = re.search(r"java\.specification\.version = (\d+)", text)
    return Installed(path, answer[1].strip() if answer else path, int(java[1]) if java else 0)
