"""The files that a program opens for its input and output."""

import os
import re
from pathlib import Path

DEPTH = 4
"""A run's folder lies this deep in one of its own, so that a path with `..` stays within that."""

_OPENER = r"(?i:open|stream|file|reader|writer|path)[\w.:]*(?: +\w+)? *\( *(?:&\w+, *)?"
_LITERAL = (
    rf"""(?P<joined>\+ *)?(?P<opener>{_OPENER})?[rR]?(?P<quote>["'`])(?P<path>[^"'`\n]{{1,260}})(?P=quote)"""
)
_DATA_SUFFIX = r"(?i)\w\.(?:txt|text|in|inp|out|dat|ans)$"
_STREAM = r"\bstd(?:in|out)\b|\bset(?:In|Out)\b|\b[io]fstream\b"
_CASE_OR_ANSWER = (
    r"(?i)(?:\b(?:in|out)\b|input|output|sample|test|data|case|answer|result|yut|[0-9]{4})[^/\\]*$"
)
_MISSING = (
    r"No such file or directory: '(.+)'",
    r"FileNotFoundException: (.+) \(",
    r"NoSuchFileException: (.+)",
    r"ENOENT: .*, open '(.+)'",
    r"open (.+): no such file",
)


def is_local(name: str) -> bool:
    path = Path(name)
    return (
        not path.anchor
        and path.parts.count("..") <= DEPTH
        and path.name not in ("", "..")
        and "\0" not in name
    )


def localised(text: str) -> tuple[str, dict[str, str]]:
    """The source with no input or output among the user's own files, and each file's name as written."""
    names: dict[str, str] = {}

    def localise(literal: re.Match[str]) -> str:
        written = literal["path"].replace("\\\\", "\\")
        is_data = literal["opener"] or re.search(_DATA_SUFFIX, written)
        if not is_data or written.startswith(("/dev/", "/proc/")) or re.search(r"[{%*?<>|]", written):
            return literal[0]
        name = written.lstrip("/\\") if literal["joined"] else written
        line = text[text.rfind("\n", 0, literal.start()) + 1 : literal.end() + 40]
        # What else a program does with files is its own business.
        if is_local(name) or not (re.search(_STREAM, line) or re.search(_CASE_OR_ANSWER, written)):
            names[name] = written
            return literal[0]
        names[name := f"malpan-file-{len(names)}.txt"] = written
        return literal[0].replace(literal["path"], name)

    copy = re.sub(_LITERAL, localise, text)
    # A run gets the folders of these files, and a program that makes its own must not find them there.
    makes_folders = re.search("mkdir|makedirs|create_?[dD]ir", text)
    return copy, {
        name: names[name] for name in filter(is_local, names) if not (makes_folders and os.path.dirname(name))
    }


def missing_files(errors: str) -> list[str]:
    """The files that a crash is about. This finds those whose names are put together as the program runs."""
    found = (name.replace("\\\\", "\\") for pattern in _MISSING for name in re.findall(pattern, errors))
    return list(filter(is_local, found))
