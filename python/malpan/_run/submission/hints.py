"""Says what to change when a compiler's or a crash's message comes from a well-known habit."""

import math
import re

from ..._messages import Message
from ..._source.source import Source
from ..._source.syntax import lines_of, text_of, walk

_HINTS = {
    "void-main": r"main\W+ must return",
    "foreign-module": r"(?:No module named|Cannot find module) '(?P<name>[^']+)'",
    "foreign-package": r"package (?P<name>[\w.]+) does not exist",
    "misses-file": r"FileNotFound|NoSuchFile|ENOENT",
    "reads-too-much": r"EOFError|NoSuchElementException.*\n.*Scanner|NumberFormatException: .*null"
    r"|int\(\) with base 10: ''",
}
_HUGE_TABLE = 1 << 25
"""So many cells of eight bytes are all that a compiler may write."""


def hints(said: str) -> list[Message]:
    found = ((key, re.search(pattern, said)) for key, pattern in _HINTS.items())
    return [Message(key, **match.groupdict()) for key, match in found if match]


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
