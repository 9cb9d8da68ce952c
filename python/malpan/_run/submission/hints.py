"""Says what to change when a compiler's or a crash's message comes from a well-known habit."""

import math
import re
from collections.abc import Iterator
from itertools import islice

from ..._messages import Message
from ..._source.source import Source
from ..._source.syntax import lines_of, text_of, walk

_HINTS = {
    "void-main": r"main\W+ must return",
    "name-taken": r"reference to \W(?P<name>\w+)\W is ambiguous(?=[\s\S]*\bstd::)",
    "foreign-module": r"(?:No module named|Cannot find module) '(?P<name>[^']+)'",
    "foreign-package": r"package (?P<name>[\w.]+) does not exist",
    "misses-file": r"FileNotFound|NoSuchFile|ENOENT",
    "reads-too-much": r"EOFError|NoSuchElementException.*\n.*Scanner|NumberFormatException: .*null"
    r"|int\(\) with base 10: ''",
}
_UNKNOWN = (
    r"(?:\W|std::)(?P<name>\w+)\W (?:was not declared|does not name a t"
    r"|is not a member of|in namespace \Wstd\W does)"
    r"|(?:undeclared identifier|no template named|unknown type name|no member named) '(?P<clang>\w+)'"
)
_UNKNOWN_CLASS = r"symbol: +(?:class|variable) (?P<name>\w+)"
_UNKNOWN_NAME = r"NameError: name '(?P<name>\w+)'"
_HEADERS = {
    "iostream": "cin cout endl ios ios_base",
    "algorithm": "max min sort swap reverse fill max_element",
    "cstring": "memset memcpy",
    "cstdio": "printf scanf",
    "cmath": "pow",
    "utility": "pair make_pair",
    **{name: name for name in ("vector", "queue", "deque", "stack", "map", "set", "string", "tuple")},
}
_PACKAGES = {
    "java.util": (
        "Scanner StringTokenizer Arrays List ArrayList LinkedList Queue Deque ArrayDeque Stack Map HashMap"
    ),
    "java.io": "BufferedReader InputStreamReader BufferedWriter OutputStreamWriter IOException",
}
_IMPORTS = {
    **{f"import {name}": name for name in ("sys", "copy", "itertools", "math", "heapq", "collections")},
    "from collections import deque": "deque",
    "from copy import deepcopy": "deepcopy",
    "from itertools import product": "product",
}
_HUGE_TABLE = 1 << 25
"""So many cells of eight bytes are all that a compiler may write."""


def hints(said: str) -> list[Message]:
    found = ((key, re.search(pattern, said)) for key, pattern in _HINTS.items())
    told = [Message(key, **match.groupdict()) for key, match in found if match]
    return [*told, *islice(_missing_imports(said), 1)]


def _missing_imports(said: str) -> Iterator[Message]:
    """For each standard name that the message calls unknown, the line that would bring it."""
    kinds = [
        ("missing-header", _UNKNOWN, _HEADERS, "#include <{}>"),
        ("missing-import", _UNKNOWN_CLASS, _PACKAGES, "import {}.*;"),
        ("missing-import", _UNKNOWN_NAME, _IMPORTS, "{}"),
    ]
    for key, pattern, homes, line in kinds:
        for name in (match[match.lastindex or 0] for match in re.finditer(pattern, said)):
            yield from (
                Message(key, name=name, line=line.format(home))
                for home in homes
                if name in homes[home].split()
            )


def stored_table(source: Source) -> int | None:
    """The line of the array that makes a built program huge, since its one initial value is not zero."""
    cells = {}
    for node in walk(source.tree):
        shape, value = (text_of(node.child_by_field_name(part)) for part in ("declarator", "value"))
        is_one_value = re.fullmatch(r"[{\s]+(?!(?:0|false|NULL|nullptr)\b)[^{},]+[},\s]+", value)
        if node.type == "init_declarator" and "[" in shape and is_one_value:
            sizes = re.findall(r"\[\s*([1-9][0-9]{0,18})\s*\]", shape)
            cells[lines_of(node).first] = (
                math.prod(map(int, sizes)) if len(sizes) == shape.count("[") else None
            )
    suspects = [line for line, count in cells.items() if count is None or count >= _HUGE_TABLE]
    return suspects[0] if len(suspects) == 1 else None
