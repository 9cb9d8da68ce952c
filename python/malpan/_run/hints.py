"""Says what to change when a compiler's or a crash's message comes from a well-known habit."""

import re

from .._messages import Message

_HINTS = {
    "secure-function": r"\b(?P<name>(?P<plain>f?scanf|sscanf|s?printf|f(?:re)?open|gets|strcpy|memcpy)_s)\b",
    "precompiled-header": r"\b(?P<name>(?i:stdafx|pch)\.h)\b",
    "windows-header": r"\b(?P<name>(?i:conio|windows|tchar|crtdbg|io)\.h)\W+(?:No such|file not found)",
    "microsoft-name": r"\W(?P<name>__int64|_?itoa|_tmain|__max|__min|_getch)\W.*(?:declared|name a type)"
    r"|(?:unknown type name|undeclared identifier) "
    r"'(?P<clang_name>__int64|_?itoa|_tmain|__max|__min|_getch)'",
    "void-main": r"main\W+ must return",
    "foreign-module": r"(?:No module named|Cannot find module) '(?P<name>[^']+)'",
    "foreign-package": r"package (?P<name>[\w.]+) does not exist",
    "misses-file": r"FileNotFound|NoSuchFile|ENOENT",
    "reads-too-much": r"EOFError|NoSuchElementException.*\n.*Scanner|NumberFormatException: .*null"
    r"|int\(\) with base 10: ''",
}


def hints(said: str) -> list[Message]:
    found = ((key, re.search(pattern, said)) for key, pattern in _HINTS.items())
    return [Message(key, **_facts(match)) for key, match in found if match]


def _facts(match: re.Match[str]) -> dict[str, str]:
    return {name.removeprefix("clang_"): text for name, text in match.groupdict().items() if text}
