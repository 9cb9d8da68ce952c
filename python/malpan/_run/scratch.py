"""The folders in which programs are built and run."""

import contextlib
import errno
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator, Mapping
from itertools import count, islice
from pathlib import Path

DEPTH = 4
"""A run's folder lies this deep in one of its own, so that a path with `..` stays within that."""
HOME = "malpan-home"
"""The program's home folder, within its run's."""

_MOST_ENTRIES = 300
"""A run's folder holds a handful, and a program may make any number."""
_LEAST_ROOM = 1 << 20
"""Bytes. With less, a failure may be the disk's and not the program's."""


@contextlib.contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="malpan-", dir=parent or _usable_top())).resolve()
    try:
        yield folder
    finally:
        remove(folder)


def _usable_top() -> str:
    """The folder in which to make the scratch folder.

    On Windows, GCC and Java read paths in the code page, which may lack the letters of the user's name.
    """
    top = tempfile.gettempdir()
    is_lost = sys.platform == "win32" and top.encode("mbcs", "replace").decode("mbcs") != top
    return os.environ.get("PROGRAMDATA", top) if is_lost else top


def remove(top: Path) -> None:
    """Removes a folder and all that it holds.

    Unlike `shutil.rmtree` this does not recurse: a program may nest folders deeper than any stack or path.
    """
    names, waiting = count(), [top]
    while waiting:
        folder = waiting.pop()
        for entry in _entries(folder):
            with contextlib.suppress(OSError):
                if _is_folder(entry):
                    os.chmod(entry, stat.S_IRWXU)
                    waiting.append(Path(entry).rename(top / f"malpan-gone-{next(names)}"))
                else:
                    _unlink(entry)
        if folder != top:
            with contextlib.suppress(OSError):
                folder.rmdir()
    shutil.rmtree(top, ignore_errors=True)


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError:
        return []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """Whether an entry is a folder: not a link to one, and on Windows not a junction."""
    attributes = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0)
    return entry.is_dir(follow_symlinks=False) and not attributes & stat.FILE_ATTRIBUTE_REPARSE_POINT


def _unlink(entry: os.DirEntry[str]) -> None:
    if os.name == "nt" and not entry.is_symlink():
        os.chmod(entry, stat.S_IWRITE)  # Windows removes no file that is read-only.
    os.unlink(entry)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def files_in(top: Path) -> Iterator[Path]:
    """The regular files among the first entries below a folder, the shallowest first."""

    def entries() -> Iterator[os.DirEntry[str]]:
        folders = [top]
        for folder in folders:
            for entry in _entries(folder):
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    folders.append(Path(entry))

    return (Path(entry) for entry in islice(entries(), _MOST_ENTRIES) if entry.is_file(follow_symlinks=False))


def size_of(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def check_room(folder: Path, said: str = "") -> None:
    """Raises if the disk is full, or a tool has `said` so: that makes right programs fail."""
    if "No space left on device" in said or shutil.disk_usage(folder).free < _LEAST_ROOM:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), _usable_top())
