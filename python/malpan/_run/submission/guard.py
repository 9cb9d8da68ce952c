"""Ends a Python program that reaches for a file outside its scratch folder, by a path that no literal shows.

The program's own interpreter imports this as `sitecustomize`, so it needs the standard library alone.
"""

import os
import sys

REFUSED = "malpan refuses line"
_CHANGES = ("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "shutil.rmtree")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_SYSTEM = ("/dev/", "/proc/", "\\\\.\\")


def _is_within(path: str, folders: "list[str]") -> bool:
    return any(folder and path.startswith(os.path.join(os.path.realpath(folder), "")) for folder in folders)


def _is_for_writing(mode: object, flags: object) -> bool:
    """`open` tells its mode, and `os.open` its flags. Beside a mode, PyPy's flags mean nothing."""
    return bool(set(mode) & set("wax+") if isinstance(mode, str) else int(str(flags)) & _WRITING)


def _audit(event: str, arguments: "tuple[object, ...]") -> None:
    if event != "open" and event not in _CHANGES:
        return
    scratch = os.environ.get("MALPAN_SCRATCH", "")
    is_change = event != "open" or _is_for_writing(*arguments[1:3])
    for target in arguments[: 2 if event == "os.rename" else 1]:
        if not isinstance(target, (str, bytes, os.PathLike)) or os.fsdecode(target) == os.devnull:
            continue
        path = os.path.realpath(name := os.fsdecode(target))
        if name.startswith(_SYSTEM) or _is_within(path, [scratch]):
            continue
        if is_change or (os.path.isfile(path) and not _is_within(path, [sys.prefix, sys.base_prefix])):
            _refuse(name, scratch, is_change)


def _refuse(path: str, scratch: str, is_change: bool) -> None:
    """Ends a program that reaches for a file outside the scratch folder.

    Libraries may read what they like. The program itself may not, and nothing may write.
    """
    frame = sys._getframe(2)
    while (
        not _is_within(os.path.realpath(frame.f_code.co_filename), [scratch])
        or "<" in frame.f_code.co_filename
    ):
        is_plumbing = frame.f_globals.get("__name__", "").partition(".")[0] in (
            "pathlib",
            "codecs",
            "fileinput",
        )
        if frame.f_back is None or not (is_change or is_plumbing):
            return
        frame = frame.f_back
    os.write(2, f"\n{REFUSED} {frame.f_lineno}: {path}\n".encode(errors="replace"))
    os._exit(1)


if __name__ == "sitecustomize":
    sys.addaudithook(_audit)
