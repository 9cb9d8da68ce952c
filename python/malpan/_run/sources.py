"""A source, and what some languages need done to its copy."""

import re
import traceback
from typing import NamedTuple

_JAVA_NOISE = r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_JAVA_PARTS = r"[{}]|\b(public\s+(?:\w+\s+)?)?class\s+([\w$]+)|\bvoid\s+main\b"


class CompileError(Exception):
    """Holds what the compiler said."""


class Source(NamedTuple):
    name: str
    text: str
    main: str = ""
    """The class to run."""


def python(source: Source) -> Source:
    """The copy is UTF-8, whatever its first lines declare."""
    text = re.sub(r"\A((?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", source.text)
    try:
        compile(text, source.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise CompileError("".join(traceback.format_exception_only(error))) from None
    return source._replace(text=text)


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
    return Source(
        f"{public or 'Main'}.java", source.text, f"{package[1] + '.' if package else ''}{main or 'Main'}"
    )
