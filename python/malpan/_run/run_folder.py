"""The working folder of one run."""

import contextlib
import os
from pathlib import Path

from .scratch import DEPTH, HOME, files_in, size_of, write_files


class RunFolder:
    """The working folder of one run, and the files that the program makes in and around it."""

    def __init__(self, top: Path, given: dict[str, bytes], folders: tuple[str, ...]) -> None:
        self._top = top
        self.path = Path(top, *"d" * DEPTH)
        (self.path / HOME).mkdir(parents=True)
        for name in folders:
            with contextlib.suppress(OSError):  # A string that was taken for a path may be none.
                (self.path / name).mkdir(parents=True, exist_ok=True)
        self._given: set[Path] = set()
        self._given_bytes = sum(map(len, given.values()))
        for name, content in given.items():
            with contextlib.suppress(IsADirectoryError, NotADirectoryError, FileExistsError, PermissionError):
                write_files(self.path, {name: content})
                self._given.add(Path(os.path.normpath(self.path / name)))

    def new_files(self) -> list[Path]:
        return [file for file in files_in(self._top) if file not in self._given and size_of(file)]

    def written(self) -> int:
        return sum(map(size_of, files_in(self._top))) - self._given_bytes

    def with_relative_paths(self, text: str) -> str:
        for steps, folder in enumerate([self.path, *self.path.parents][: DEPTH + 1]):
            for written in (f"{folder}{os.sep}", f"{folder}{os.sep}".replace("\\", "\\\\")):
                text = text.replace(written, "../" * steps)
        return text
