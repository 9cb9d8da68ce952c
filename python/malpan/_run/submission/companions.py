"""Finds the other files that a program is made of. Each is named by its path from the program's folder."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ..._source.source import Source
from ..._source.syntax import string_literals
from ..languages import Language

_MOST_FILES = 200
"""A learner's package has a few. A folder of that name may also be a whole library."""
_HEADERS = (".h", ".hpp", ".hh")
_STARTS_A_PROGRAM = re.compile(r"\bmain\s*\(")


def _read(path: Path, folder: Path, grammar: str) -> Source:
    return replace(Source.read(path, grammar), name=path.relative_to(folder).as_posix())


def imports(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, int]]:
    """The modules that these statements import, each with its line."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module, node.lineno


def of_python(source: Source, folder: Path) -> list[Source]:
    """The modules and packages beside it that it imports. None takes the place of the standard library's."""
    found = {source.name: source}
    for module in (waiting := [source]):
        for name in _imported_names(module) - sys.stdlib_module_names - {"malpan"}:
            paths = [folder / f"{name}.py", *islice((folder / name).glob("**/*.py"), _MOST_FILES)]
            for other in (_read(path, folder, "python") for path in paths if path.is_file()):
                if found.setdefault(other.name, other) is other:
                    waiting.append(other)
    return waiting[1:]


def _imported_names(module: Source) -> set[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return {name.partition(".")[0] for name, _ in imports(ast.walk(ast.parse(module.text)))}
    except (SyntaxError, ValueError, RecursionError):
        return set()  # The run will say so.


def of_javascript(source: Source, folder: Path) -> tuple[list[Source], int | None]:
    """The files below its folder that it requires or imports, and the line of the first."""
    found, line = {source.name: source}, None
    for module in (waiting := [source]):
        for literal in string_literals(module):
            base = (
                ((folder / module.name).parent / literal.value).resolve()
                if literal.value[:1] == "."
                else None
            )
            if not base or not base.parent.is_relative_to(folder) or "\0" in literal.value:
                continue
            paths = [base, base.with_name(f"{base.name}.js"), base / "index.js"]
            for path in (path for path in paths if path.suffix in (".js", ".cjs", ".mjs") and path.is_file()):
                other = _read(path, folder, "javascript")
                if found.setdefault(other.name, other) is other:
                    waiting.append(other)
                    line = line or module.line_at(literal.start)
    return waiting[1:], line


def candidates(source: Source, language: Language, folder: Path) -> Iterator[list[Source]]:
    """Sets of files that a compiled source may need, if it does not build alone: those that it names, then
    also those beside it that are no programs of their own."""
    if source.grammar == "java":
        package = re.search(r"(?m)^\s*package\s+([\w.]+)", source.text)
        if package and folder.as_posix().endswith(package[1].replace(".", "/")):
            folder = folder.parents[package[1].count(".")]
    patterns = ("*", "*/*", "*/*/*", "*/*/*/*")
    paths = (path for pattern in patterns for path in islice(folder.glob(pattern), 10 * _MOST_FILES))
    suffixes = (*language.suffixes, *_HEADERS) if source.grammar == "cpp" else language.suffixes
    siblings = [
        path for path in paths if path.suffix in suffixes and path.name != source.name and path.is_file()
    ]
    named = _named(source, siblings[: 10 * _MOST_FILES], folder)
    if named:
        yield named
    names = {other.name for other in named}
    beside = (_read(path, folder, source.grammar) for path in siblings[:_MOST_FILES] if path.parent == folder)
    parts = [
        other for other in beside if other.name not in names and not _STARTS_A_PROGRAM.search(other.text)
    ]
    if parts:
        yield named + parts


def helpers(source: Source, language: Language, folder: Path) -> list[Source]:
    """The files that a source names, and that are no programs of their own."""
    if source.grammar == "python":
        return of_python(source, folder)
    if source.grammar == "javascript":
        return of_javascript(source, folder)[0]
    parts = next(candidates(source, language, folder), []) if _STARTS_A_PROGRAM.search(source.text) else []
    words = set(re.findall(r"\w+", source.text))
    return [
        part for part in parts if Path(part.name).stem in words and not _STARTS_A_PROGRAM.search(part.text)
    ]


def _named(source: Source, paths: list[Path], folder: Path) -> list[Source]:
    """The files whose name is a word of the source, or of another such file. Of one name, the nearest."""
    by_name = {path.name: path for path in reversed(paths)}
    for module in (waiting := [source]):
        words = set(re.findall(r"\w+", module.text)) - {"main", "Main"}
        for name in [name for name, path in by_name.items() if path.stem in words]:
            waiting.append(_read(by_name.pop(name), folder, source.grammar))
    return waiting[1:_MOST_FILES]


def is_compiled(companion: Source, sources: list[Source]) -> bool:
    """Whether the compiler is to be given it. A header is not, nor a file that another includes."""
    name = re.escape(Path(companion.name).name)
    is_included = any(re.search(rf'#\s*include\s*"[^"]*{name}"', other.text) for other in sources)
    return not is_included and not companion.name.endswith(_HEADERS)
