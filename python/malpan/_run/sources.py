"""A source, and what some languages need done to its copy."""

import ast
import re
import sys
import traceback
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from .._messages import Message
from .program import CompileError, Habit

_JAVA_NOISE = r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_JAVA_PARTS = r"[{}]|\b(public\s+(?:\w+\s+)?)?class\s+([\w$]+)|\bvoid\s+main\b"


class Source(NamedTuple):
    name: str
    text: str
    main: str = ""
    """The class to run."""
    habits: tuple[Habit, ...] = ()


def python(source: Source) -> Source:
    """The copy is UTF-8, whatever its first lines declare."""
    text = re.sub(r"\A((?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", source.text)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(tree := ast.parse(text, source.name), source.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise CompileError("".join(traceback.format_exception_only(error))) from None
    # A program that calls malpan is a trial of the checker, and no submission.
    foreign = (
        name for name in dict.fromkeys(_imports(tree)) if name not in {*sys.stdlib_module_names, "malpan"}
    )
    habits = tuple(Habit(Message("foreign-module", name=name), "runtime-error") for name in foreign)
    return source._replace(text=text, habits=habits)


def _imports(module: ast.Module) -> Iterator[str]:
    """Those that always run. One that fails elsewhere is told by its crash."""
    for node in module.body:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def java(source: Source) -> Source:
    """The file must be named after its public class, and the class to run is the one with `main`."""
    code = re.sub(_JAVA_NOISE, " ", source.text)
    depth, current, public, main = 0, "Main", None, None
    for part in re.finditer(_JAVA_PARTS, code):
        depth += (part[0] == "{") - (part[0] == "}")
        if part[2] and depth == 0:
            current, public = part[2], part[2] if part[1] else public
        elif part[0].startswith("void") and (main is None or current == "Main"):
            main = current
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    main = f"{package[1] + '.' if package else ''}{main or 'Main'}"
    habits = (Habit(Message("not-main", name=main), "compile-error"),) * (main != "Main")
    return Source(f"{public or 'Main'}.java", source.text, main, habits)
