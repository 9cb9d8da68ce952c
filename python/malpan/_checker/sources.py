"""Turns a source file or a command into what starts the program from a scratch folder."""

import io
import os
import re
import shutil
import subprocess
import sys
import threading
import tokenize
from dataclasses import dataclass, field
from pathlib import Path

from .._errors import InputError
from .._text.decode import MAX_SIZE, decode
from . import process

_COMPILE_SECONDS = 60
_C = (("gcc", "clang", "cc"), "-std=gnu11")
_CPP = (("g++", "clang++", "c++"), "-std=gnu++17")
_COMPILERS = {".c": _C, ".cc": _CPP, ".cpp": _CPP, ".cxx": _CPP, ".c++": _CPP}
_JAVA_NOISE = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'""", re.DOTALL
)
_JAVA_PARTS = re.compile(r"[{}]|\b(public\s+(?:\w+\s+)?)?class\s+([\w$]+)|\bvoid\s+main\b")


class CompileError(Exception):
    """Holds what the compiler said."""


@dataclass
class Launch:
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    """What each run needs in its own folder."""


def launch_file(path: Path, scratch: Path) -> Launch:
    if not path.is_file():
        hint = ". A command goes after --, or in a list" if " " in str(path) else ""
        raise InputError(f"{path} is a folder" if path.is_dir() else f"{path}: there is no such file{hint}")
    suffix = path.suffix.lower()
    if suffix == ".py":
        return _python(path)
    if suffix == ".java":
        return _java(path, scratch)
    if suffix in _COMPILERS:
        return _native_code(path, scratch)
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
    search_paths = _search_first("PYTHONPATH", Path.cwd()) | _search_first("CLASSPATH", Path.cwd())
    return Launch([str(Path(program).absolute()), *arguments], search_paths)


def _search_first(variable: str, folder: Path) -> dict[str, str]:
    return {variable: os.pathsep.join(filter(None, [str(folder.absolute()), os.environ.get(variable)]))}


def _read(path: Path) -> bytes:
    if path.stat().st_size > MAX_SIZE:
        raise InputError(f"{path} is larger than the limit of {MAX_SIZE >> 20} MiB")
    return path.read_bytes()


def _as_utf8(source: bytes) -> bytes:
    """The judge takes pasted text, so how a file was saved must not matter."""
    try:
        return decode(source).encode()
    except InputError:
        return source.decode(errors="replace").encode()


def _python(path: Path) -> Launch:
    source = _read(path)
    try:
        text = source.decode(tokenize.detect_encoding(io.BytesIO(source).readline)[0])
    except (SyntaxError, UnicodeDecodeError):
        text = "\0"
    if "\0" in text:
        text = _as_utf8(source).decode()
    # The copy is UTF-8, whatever its first lines declare.
    text = re.sub(r"\A((?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", text)
    try:
        compile(text, path.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        import traceback

        raise CompileError("".join(traceback.format_exception_only(error))) from None
    return Launch(
        [sys.executable, "--", path.name],
        _search_first("PYTHONPATH", path.parent),
        {path.name: text.encode()},
    )


def _find_tool(names: tuple[str, ...], path: Path) -> str:
    if tool := next(filter(None, map(shutil.which, names)), None):
        return str(Path(tool).absolute())
    raise InputError(f"{path} needs {names[0]}, which was not found. Install it, or check a compiled program")


def _compile(command: list[str], scratch: Path) -> None:
    with (scratch / "compiler.log").open("w+b") as log:
        ended = process.run(
            command, scratch, (subprocess.DEVNULL, log, log), None, _COMPILE_SECONDS, threading.Event()
        )
        log.seek(0)
        # A compiler's first error is the one that matters.
        first_lines = log.read(4000).decode(errors="replace").splitlines()[:20]
    if ended != process.Ended("exited"):
        raise CompileError("\n".join(first_lines) or f"The compiler ended with: {ended.how}")


def _native_code(path: Path, scratch: Path) -> Launch:
    names, standard = _COMPILERS[".cpp" if path.suffix == ".C" else path.suffix.lower()]
    compiler, program = _find_tool(names, path), scratch / "program.exe"
    (scratch / path.name).write_bytes(_as_utf8(_read(path)))
    flags = ["-O2", "-w", standard, "-DONLINE_JUDGE", "-DBOJ", "-iquote", str(path.absolute().parent)]
    language = "c" if standard == _C[1] else "c++"
    _compile([compiler, *flags, "-o", program.name, "-x", language, f"./{path.name}", "-lm"], scratch)
    return Launch([str(program)])


def _java(path: Path, scratch: Path) -> Launch:
    """The file must be named after its public class, and the class to run is the one with `main`."""
    compiler, runtime = _find_tool(("javac",), path), _find_tool(("java",), path)
    source = _as_utf8(_read(path))
    code = _JAVA_NOISE.sub(" ", source.decode())
    depth, current, public, main = 0, "Main", None, None
    for part in _JAVA_PARTS.finditer(code):
        depth += (part[0] == "{") - (part[0] == "}")
        if part[2] and depth == 0:
            current, public = part[2], part[2] if part[1] else public
        elif part[0].startswith("void") and (main is None or current == "Main"):
            main = current
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    name = f"{public or 'Main'}.java"
    (scratch / name).write_bytes(source)
    _compile([compiler, "-encoding", "UTF-8", "-nowarn", "-cp", ".", "-d", ".", name], scratch)
    main_class = ".".join(filter(None, [package and package[1], main or "Main"]))
    return Launch(
        [runtime, "-Xss64m", "-XX:-UsePerfData", "-DONLINE_JUDGE=1", "-cp", str(scratch), main_class]
    )
