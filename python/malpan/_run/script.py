"""Writes a Python function out as a program, with all that it needs, so that copies of it can run apart."""

import ast
import inspect
import linecache
import pickle
import sys
import sysconfig
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from .._source.source import Source

_ENTRY = "malpan_entry"
_MOST_BYTES = 4 << 20
"""Of a pickled value that is written into the source, which is parsed for every job."""
_LIBRARIES = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), str(Path(__file__).parents[1]))
_READ_CASE = {
    2: "[list(map(int, input().split())) for _ in range(int(input()))]",
    1: "list(map(int, input().split()))",
}


class Excerpt(NamedTuple):
    """A stretch of a program's text that is taken as it stands from one of the user's files or cells."""

    start: int
    end: int
    origin: Source
    offset: int
    """Where it begins there. All three are in bytes."""


class Script(NamedTuple):
    text: str
    excerpts: list[Excerpt]
    """The first is the checked function."""
    variables: dict[str, tuple[Callable[[], Any], bytes]]
    """By name, how to read each outer variable that the function uses, and its pickled value before any call.
    """

    def changed_variables(self) -> list[str]:
        return [name for name, (read, before) in self.variables.items() if _pickled(read()) != before]


class _Unwritable(Exception):
    pass


def script_of(function: Callable[[Any], object], dimensions: int) -> Script | None:
    """Writes a function out as a program.

    There is none if the function's source cannot be found, or it uses something that cannot be copied.
    """
    writer = _Writer()
    try:
        writer.define(_ENTRY, function)
    except (_Unwritable, SyntaxError, ValueError, OSError, TypeError):
        return None
    return writer.script(f"print(__import__('operator').index({_ENTRY}({_READ_CASE[dimensions]})))\n")


def _pickled(value: object) -> bytes | None:
    try:
        data = pickle.dumps(value)
    except Exception:  # An object may raise anything.
        return None
    return data if len(data) <= _MOST_BYTES and b"__main__" not in data else None


def _is_users(value: object) -> bool:
    inner = inspect.unwrap(value) if callable(value) else value
    return isinstance(inner, FunctionType) and not inner.__code__.co_filename.startswith(
        (*_LIBRARIES, "<frozen")
    )


def _source_named(file: str) -> Source:
    """The text of a file, or of a notebook's cell. IPython knows which cell a file name stands for."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    cell = shell and hasattr(shell.compile, "format_code_name") and shell.compile.format_code_name(file)
    return Source(" ".join(cell) if cell else file, "".join(linecache.getlines(file)), "python")


def _definition(source: Source, function: FunctionType) -> ast.FunctionDef | ast.Lambda:
    code = function.__code__
    found = [
        node
        for node in ast.walk(ast.parse(source.text))
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and _first_line(node) == code.co_firstlineno
    ]
    if len(found) != 1:
        raise _Unwritable
    return found[0]


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


class _Writer:
    def __init__(self) -> None:
        self._head = ["import pickle as malpan_pickle, importlib as malpan_importlib"]
        self._parts: list[tuple[str, Excerpt, str]] = []
        """What stands before each excerpt and after it."""
        self._names: set[str] = set()
        self._sources: dict[str, Source] = {}
        self._variables: dict[str, tuple[Callable[[], Any], bytes]] = {}

    def define(self, name: str, value: Any) -> None:
        if not _is_users(value):
            raise _Unwritable
        function = inspect.unwrap(value)
        file = function.__code__.co_filename
        source = self._sources.setdefault(file, _source_named(file))
        node = _definition(source, function)
        self._names |= {name, function.__name__}
        self._parts.append(_excerpt(name, source, node))
        for used, read in _outer_variables(function, node):
            if used not in self._names:
                self._provide(used, read)

    def _provide(self, name: str, read: Callable[[], Any]) -> None:
        self._names.add(name)
        if isinstance(value := read(), ModuleType):
            self._head.append(f"{name} = malpan_importlib.import_module({value.__name__!r})")
        elif _is_users(value):
            self.define(name, value)
        elif data := _pickled(value):
            self._head.append(f"{name} = malpan_pickle.loads(bytes.fromhex({data.hex()!r}))")
            self._variables[name] = read, data
        else:
            raise _Unwritable

    def script(self, last_line: str) -> Script:
        """What a function uses is defined before it, since its decorators and defaults may need that."""
        data, excerpts = "\n".join([*self._head, ""]).encode(), []
        for before, excerpt, after in reversed(self._parts):
            data += before.encode()
            excerpts.append(excerpt._replace(start=len(data), end=len(data) + excerpt.end))
            data += excerpt.origin.data[excerpt.offset : excerpt.offset + excerpt.end] + after.encode()
        return Script(data.decode() + last_line, excerpts[::-1], self._variables)


def _excerpt(name: str, source: Source, node: ast.FunctionDef | ast.Lambda) -> tuple[str, Excerpt, str]:
    lines = source.data.splitlines(keepends=True)
    start = sum(map(len, lines[: _first_line(node) - 1]))
    last_line = sum(map(len, lines[: (node.end_lineno or 0) - 1]))
    if isinstance(node, ast.Lambda):
        start += node.col_offset
        return f"{name} = (", Excerpt(0, last_line + (node.end_col_offset or 0) - start, source, start), ")\n"
    length = last_line + len(lines[(node.end_lineno or 0) - 1]) - start
    return (
        "if True:\n" if node.col_offset else "",
        Excerpt(0, length, source, start),
        f"\n{name} = {node.name}\n",
    )


def _outer_variables(function: FunctionType, node: ast.AST) -> Iterator[tuple[str, Callable[[], Any]]]:
    """The variables outside a function that it names.

    A name that is only local may be among them, if a global is called the same.
    """
    code = function.__code__
    cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
    for name in dict.fromkeys(part.id for part in ast.walk(node) if isinstance(part, ast.Name)):
        if name in cells:
            yield name, lambda cell=cells[name]: cell.cell_contents  # type: ignore[misc]
        elif name in function.__globals__ and name not in (*code.co_varnames, *code.co_cellvars):
            yield name, lambda name=name: function.__globals__.get(name)  # type: ignore[misc]
