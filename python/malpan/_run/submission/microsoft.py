"""Finds what compiles only on Windows. MinGW builds much of it, so the compiler's words cannot tell."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..._messages import Message
from ..._source.source import Source
from ..._source.syntax import ancestors, lines_of, text_of, walk
from ..program import Habit

if TYPE_CHECKING:
    from tree_sitter import Node

_HEADERS = {
    "precompiled-header": r"(?i)\W(?P<name>(?:stdafx|pch)\.h)\W",
    "windows-header": r"(?i)<(?P<name>(?:conio|windows|tchar|crtdbg|io)\.h)>",
}
_NAMES = {
    "secure-function": r"\b(?P<name>(?P<plain>[fs]?scanf|s?printf|f(?:re)?open|gets|strcpy|memcpy)_s)\b",
    "microsoft-name": r"\b(?P<name>__int64|_?itoa|_tmain|__max|__min|_getch)\b",
}


def habits(source: Source) -> Iterator[Habit]:
    """What stands under an `#if` may be for Windows alone, and a name that the source defines is its own."""
    for node in walk(source.tree):
        is_name = node.type in ("identifier", "type_identifier", "preproc_arg")
        patterns = _HEADERS if node.type == "preproc_include" else _NAMES if is_name else {}
        for key, pattern in patterns.items():
            found = re.search(pattern, text_of(node))
            if found and not _is_conditional(node) and not _is_defined(found["name"], source):
                yield Habit(Message(key, **found.groupdict()), "compile-error", lines_of(node).first)


def _is_conditional(node: "Node") -> bool:
    return any(outer.type.startswith("preproc_if") for outer in ancestors(node))


def _is_defined(name: str, source: Source) -> bool:
    """`_tmain` is defined by every source that has it, and stands for a `main` that the judge will miss."""
    definitions = (
        node
        for node in walk(source.tree)
        if node.type in ("preproc_def", "preproc_function_def", "alias_declaration")
        or node.type in ("function_declarator", "type_definition", "init_declarator")
    )
    names = (
        node.child_by_field_name("name") or node.child_by_field_name("declarator") for node in definitions
    )
    return name != "_tmain" and name in map(text_of, names)
