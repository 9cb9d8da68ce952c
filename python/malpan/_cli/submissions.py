"""Sorts the files of a folder into programs to check, and those to skip, each with its reason."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from .._errors import InputError
from .._messages import Message
from .._run.languages import Language, by_suffix
from .._run.submission import companions
from .._source.source import Source

_CLUTTER = ("__pycache__", "__MACOSX", "node_modules", "Thumbs.db", "desktop.ini")


def sort_out(names: list[str], language: Language | None) -> tuple[list[str], dict[str, Message]]:
    """Parts the programs to check from the files to skip.

    A file that is named by itself is always checked.
    """
    programs, skipped = [], dict[str, Message]()
    for name in names:
        if not os.path.isdir(name):
            programs.append(name)
            continue
        sources = {}
        for path in _entries(name):
            written_in = by_suffix(Path(path).suffix) if language is None else language
            if written_in and not _why_skipped(path, language):
                sources[path] = written_in
            else:
                skipped[path] = _why_skipped(path, language) or Message("skipped-other")
        parts = _parts(sources)
        programs += (path for path in sources if path not in parts)
        skipped |= {path: Message("skipped-part", program=parts[path]) for path in parts}
    return list(dict.fromkeys(programs)), {
        name: skipped[name] for name in sorted(skipped) if name not in programs
    }


def _entries(folder: str) -> Iterator[str]:
    """The files below a folder, and the folders that are empty or cannot be entered. What tools leave is
    no one's work."""
    for path in sorted(Path(folder).iterdir()):
        name = os.path.join(folder, path.name)
        is_tools = path.name.startswith(".") and (
            path.is_dir() or not by_suffix(path.suffix) or path.name[:2] == "._"
        )
        if path.name in _CLUTTER or is_tools:
            continue
        inner = []
        if path.is_dir() and not path.is_symlink():
            with contextlib.suppress(OSError):
                inner = list(_entries(name))
        yield from inner or [name]


def _why_skipped(name: str, language: Language | None) -> Message | None:
    path = Path(name)
    if not path.is_file():
        return Message("skipped-link" if path.is_symlink() else "skipped-empty")
    if path.name.startswith("."):
        return Message("skipped-hidden")
    if language and by_suffix(path.suffix) and path.suffix not in language.suffixes:
        return Message("skipped-language", language=language.title)
    if not by_suffix(path.suffix):
        kinds = {".ipynb": "notebook", ".txt": "text", ".zip": "archive", ".h": "header", ".hpp": "header"}
        return Message(f"skipped-{kinds.get(path.suffix.lower(), 'other')}")
    return None


def _parts(sources: dict[str, Language]) -> dict[str, str]:
    """By each source that is no program of its own, the one that it belongs to."""
    by_path, parts = {Path(name).resolve(): name for name in sources}, dict[str, str]()
    for name, language in sources.items():
        with contextlib.suppress(InputError, OSError):  # Its own check will say what is wrong with it.
            folder = Path(name).resolve().parent
            for helper in companions.helpers(Source.read(Path(name), language.grammar), language, folder):
                if (other := by_path.get(folder / helper.name)) and name not in parts:
                    parts.setdefault(other, name)
    return parts
