"""Records one job of a Python program, under the program's own interpreter."""

from __future__ import annotations

import operator
import sys
import time
import zlib
from array import array
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from types import FrameType, FunctionType, ModuleType
from typing import Any

_ROWS = (list, tuple, deque)
_NO_BOARDS = {int, bool, str, type(None), FunctionType, ModuleType}
_FAULTS = (TypeError, ValueError, LookupError, OverflowError, AttributeError, StopIteration)
_COUNTS = -1
_LARGEST = (1 << 31) - 1


class Spent(BaseException):
    """The job has used up its fuel."""


def _number(cell: Any) -> int:
    """A cell may be a pair or an object that begins with its tile."""
    if isinstance(cell, _ROWS):
        cell = cell[0]
    elif hasattr(cell, "__dict__"):
        cell = next(iter(vars(cell).values()))
    return int(cell) if isinstance(cell, float) else operator.index(cell or 0)


def _variables(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """Each under a name that stands for it wherever it is seen. The program's own objects show their
    fields."""
    scopes = [("", frame.f_globals)]
    if frame.f_locals is not frame.f_globals:
        scopes.append((frame.f_code.co_name, frame.f_locals))
    for owner, scope in scopes:
        for name, value in scope.items():
            if type(value) in _ROWS or (isinstance(value, dict) and name[:2] != "__"):
                yield f"{owner}.{name}", value
            elif type(value) in _NO_BOARDS:
                continue
            elif type(value).__name__ == "ndarray":
                yield f"{owner}.{name}", value.tolist()
            elif type(value).__module__ == "__main__":
                yield from (
                    (f"{owner}.{name}.{key}", item) for key, item in getattr(value, "__dict__", {}).items()
                )


class Recorder:
    def __init__(self, file: str, job: Iterator[int]) -> None:
        self._file = file
        is_timed, self.fuel, self._most_bytes, blocks, self._side, self._layout, self._is_distinct = islice(
            job, 7
        )
        self._counts = [0.0] * blocks
        self._seen: set[tuple[int, ...]] = set()
        self._data = array("i")
        self._block, self._since = 0, time.perf_counter()
        self.tick = self._time if is_timed else self._count

    def _count(self, block: int) -> None:
        self._counts[block] += 1
        self.fuel -= 1
        if self.fuel < 0:
            raise Spent

    def _time(self, block: int) -> None:
        microseconds = (time.perf_counter() - self._since) * 1e6
        self._counts[self._block] += microseconds
        self.fuel -= 1 + int(microseconds)
        if self.fuel < 0:
            raise Spent
        self._block, self._since = block, time.perf_counter()

    def add(self, site: int, score: Any, points: Any) -> Any:
        if type(score) is int and type(points) is int and abs(score) + abs(points) < _LARGEST:
            self._write(site, 0, score, points)
        return points

    def look(self, site: int) -> None:
        frame, content = sys._getframe(1), array("i")
        for name, value in _variables(frame):
            try:
                cells = self._cells(value)
            except _FAULTS:
                continue
            if cells:
                content.append(zlib.crc32(name.encode()) >> 1)
                content += cells
        self._write(site, 0 if self._is_distinct else self._depth(frame), *content)

    def _depth(self, frame: FrameType | None) -> int:
        depth = 0
        while frame:
            code, frame = frame.f_code, frame.f_back
            depth += code.co_filename == self._file and (code.co_name[0] != "<" or code.co_name == "<module>")
        return depth

    def _cells(self, board: Any) -> array[int] | None:
        side, start = self._side, self._layout
        if isinstance(board, dict):
            span, key = range(start, start + side), next(iter(board), None)
            is_keyed_by_cell = start >= 0 and type(key) is tuple and len(key) == 2
            cells = (
                [board.get((row, column), 0) for row in span for column in span] if is_keyed_by_cell else []
            )
        elif start < 0:
            cells = list(map(operator.index, board)) if len(board) == side * side else []
        elif len(board) < start + side or type(board[start]) not in _ROWS:
            return None
        elif len(board) == side == len(board[0]):
            cells = list(chain.from_iterable(board))
        else:
            cells = [
                cell
                for row in islice(board, start, start + side)
                for cell in islice(row, start, start + side)
            ]
        if len(cells) != side * side:
            return None
        try:
            return array("i", cells)
        except TypeError:
            return array("i", map(_number, cells))

    def _write(self, site: int, depth: int, *content: int) -> None:
        record = site, depth, len(content), *content
        if self._is_distinct:
            if record in self._seen:
                return
            self._seen.add(record)
        self._data.extend(record)
        if 4 * len(self._data) > self._most_bytes:
            self.fuel = -1

    def finish(self) -> bytes:
        self._data.extend(
            (_COUNTS, 0, len(self._counts), *(min(int(count), _LARGEST) for count in self._counts))
        )
        return self._data.tobytes()
