"""Edits for C++ that the judge's GCC builds, and that clang or its library refuses."""

import re
from collections.abc import Iterator

from ..._source.source import Edit, Source
from ..._source.syntax import text_of, walk

# libc++ declares these in headers that do not promise them, so they clash with a global of the same name.
_CONTAINERS = "array|bitset|deque|list|map|optional|queue|set|span|stack|unordered_map|variant|vector"


def edits_for(source: Source, said: str) -> list[Edit]:
    """Those that answer what the compiler said."""
    edits = list(_zeroed_afterwards(source, said))
    for name in set(re.findall(rf"reference to '({_CONTAINERS})' is ambiguous", said)):
        if f"<{name}>" not in source.text and "<bits/" not in source.text:
            edits += renamed(source, {name})
    return edits


def renamed(source: Source, names: set[str]) -> Iterator[Edit]:
    for node in walk(source.tree):
        if not node.named_children and node.type.endswith("identifier") and text_of(node) in names:
            yield Edit.at(node.end_byte, "_")


def _zeroed_afterwards(source: Source, said: str) -> Iterator[Edit]:
    """`int a[n][n] = {0};` becomes a declaration and a `memset`."""
    lines = set(
        map(int, re.findall(r":(\d+):\d+: error: variable-sized object may not be initialized", said))
    )
    for node in walk(source.tree):
        declarator, value = node.child_by_field_name("declarator"), node.child_by_field_name("value")
        if node.type != "init_declarator" or not (declarator and value and node.parent):
            continue
        if node.start_point[0] + 1 in lines and re.fullmatch(r"(?:[{}0,\s]|false)+", text_of(value)):
            name = text_of(declarator).partition("[")[0]
            yield Edit(declarator.end_byte, node.end_byte, "")
            yield Edit.at(node.parent.end_byte, f" __builtin_memset({name}, 0, sizeof {name});")
