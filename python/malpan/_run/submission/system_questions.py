"""Programs ask which system they are on, to read a file at home and standard input at the judge. In a copy,
they get the judge's answer."""

import re
from collections.abc import Iterator

from ..._source.source import Edit, Source
from ..._source.syntax import text_of, walk

_ANSWERS = {
    "python": {"sys.platform": "'linux'", "os.name": "'posix'", "platform.system()": "'Linux'"},
    "javascript": {"process.platform": "'linux'", "os.platform()": "'linux'"},
    "java": {'System.getProperty("os.name")': '"Linux"'},
}
_MACROS = {
    **dict.fromkeys(
        ["_WIN32", "_WIN64", "WIN32", "__MINGW32__", "__APPLE__", "__MACH__"], "MALPAN_UNDEFINED"
    ),
    **dict.fromkeys(["__linux__", "__unix__", "linux", "unix"], "ONLINE_JUDGE"),
}


def as_at_the_judge(source: Source) -> Iterator[Edit]:
    if source.grammar == "cpp":
        yield from _macro_edits(source)
    elif answers := _ANSWERS.get(source.grammar):
        lengths = set(map(len, answers))
        nodes = (node for node in walk(source.tree) if node.end_byte - node.start_byte in lengths)
        questions = (node for node in nodes if text_of(node) in answers and "string" not in node.type)
        yield from (Edit.replacing(node, answers[text_of(node)]) for node in questions)


def _macro_edits(source: Source) -> Iterator[Edit]:
    """The edits that give a source the judge's answers about its system.

    A test that chooses a header stays, since this machine has only its own. One that chooses a file has a
    string in it.
    """
    for node in walk(source.tree):
        test = node.child_by_field_name("condition") or node.child_by_field_name("name")
        if not (node.type.startswith(("preproc_if", "preproc_elif")) and test):
            continue
        if '"' in text_of(node) and not re.search(r"#\s*include", text_of(node)):
            macros = (part for part in walk(test) if text_of(part) in _MACROS)
            yield from (Edit.replacing(macro, _MACROS[text_of(macro)]) for macro in macros)
