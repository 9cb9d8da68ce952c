"""Records one job of a Python program, under the program's own interpreter."""

from __future__ import annotations

import operator
import struct
import sys
import time
import zlib
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial, reduce
from itertools import islice
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

_ROWS = (list, tuple, deque)
_NO_BOARDS = {int, bool, str, type(None), type, FunctionType, BuiltinFunctionType, ModuleType}
_FAULTS = (TypeError, ValueError, LookupError, OverflowError, AttributeError, StopIteration, struct.error)
_NUMBER, _HEAD = struct.Struct("i"), struct.Struct("3i")
_COUNTS, _NOTE = -1, -2
_LARGEST = (1 << 31) - 1


class Spent(BaseException):
    """The job has used up its fuel."""


def _number(cell: Any) -> int:
    """The tile in a cell. A cell may be a pair or an object that begins with its tile."""
    if isinstance(cell, _ROWS):
        cell = cell[0]
    elif hasattr(cell, "__dict__"):
        cell = next(iter(vars(cell).values()))
    return int(cell) if isinstance(cell, float) else operator.index(cell or 0)


def _chosen(choices: Any, numbers: list[int]) -> Iterator[Any]:
    """The choices at these ascending positions. A loop over whole plays has a million."""
    if isinstance(choices, (range, list)):
        yield from (choices[number] for number in numbers if number < len(choices))
        return
    rest, passed = iter(choices), 0
    for number in numbers:
        yield from islice(rest, number - passed, number - passed + 1)
        passed = number + 1


@lru_cache(maxsize=1024)
def _label(owner: str, name: str) -> bytes:
    """The number that stands for a variable wherever it is seen."""
    return _NUMBER.pack(zlib.crc32(f"{owner}.{name}".encode()) >> 1)


class Recorder:
    def __init__(self, file: str, job: Iterator[int]) -> None:
        self._file = file
        is_timed, self.fuel, self._most_bytes, blocks, self._side, self._layout = islice(job, 6)
        _, self._first, self._then = (list(islice(job, next(job))) for _ in range(3))
        self._turn = 0
        self._counts = [0.0] * blocks
        self._data = bytearray()
        self._pack = struct.Struct(f"{self._side * self._side}i").pack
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

    def steer(self, choices: Any) -> Iterator[Any]:
        """Those of a loop's choices that the schedule allows."""
        turn = self._turn
        if turn <= len(self._first):
            choices = _chosen(choices, self._first[turn : turn + 1] or self._then)
        for choice in choices:
            self._turn = turn + 1
            yield choice

    def turn(self) -> SimpleNamespace:
        """What steers one execution of a choice that is written out."""
        return SimpleNamespace(takes=partial(self._takes, self._turn))

    def _takes(self, turn: int, piece: int) -> bool:
        if turn <= len(self._first) and piece not in (self._first[turn : turn + 1] or self._then):
            return False
        self._turn = turn + 1
        return True

    def note(self, *values: Any) -> bool:
        numbers = [item for value in values for item in (value if isinstance(value, _ROWS) else [value])]
        with suppress(struct.error):
            self._write(_NOTE, 0, struct.pack(f"{len(numbers)}i", *numbers))
        return True

    def look(self, site: int) -> None:
        """Notes the boards that the caller's variables hold. Most of a job's time goes by here."""
        frame = sys._getframe(1)
        content, local = self._boards_in("", frame.f_globals), frame.f_locals
        if local is not frame.f_globals:
            content += self._boards_in(frame.f_code.co_name, local)
        self._write(site, self._depth(frame), content)

    def _boards_in(self, owner: str, scope: Mapping[str, Any], is_object: bool = False) -> bytes:
        """Yields the boards in a value, each after its label. The program's own objects show their fields."""
        content = b""
        for name, value in scope.items():
            kind = type(value)
            if kind in _NO_BOARDS:
                continue
            if kind in _ROWS or (isinstance(value, dict) and name[:2] != "__"):
                content += self._board(owner, name, value)
            elif kind.__name__ == "ndarray":
                content += self._board(owner, name, value.tolist())
            elif is_object:
                content += self._board(owner, name, value)
            elif kind.__module__ == "__main__":
                content += self._boards_in(f"{owner}.{name}", getattr(value, "__dict__", {}), is_object=True)
        return content

    def _board(self, owner: str, name: str, value: Any) -> bytes:
        try:
            cells = self._cells(value)
            if len(cells) != self._side * self._side:
                return b""
            try:
                return _label(owner, name) + self._pack(*cells)
            except struct.error:
                return _label(owner, name) + self._pack(*map(_number, cells))
        except _FAULTS:
            return b""

    def _depth(self, frame: FrameType | None) -> int:
        depth = 0
        while frame:
            code, frame = frame.f_code, frame.f_back
            depth += code.co_filename == self._file and (code.co_name[0] != "<" or code.co_name == "<module>")
        return depth

    def _cells(self, board: Any) -> list[Any]:
        side, start = self._side, self._layout
        if isinstance(board, dict):
            span, key = range(start, start + side), next(iter(board), None)
            is_keyed_by_cell = start >= 0 and type(key) is tuple and len(key) == 2
            return (
                [board.get((row, column), 0) for row in span for column in span] if is_keyed_by_cell else []
            )
        if start < 0:
            return list(map(operator.index, board)) if len(board) == side * side else []
        if len(board) < start + side or type(board[start]) not in _ROWS:
            return []
        if len(board) == side == len(board[0]):
            return reduce(operator.iadd, board, [])
        rows = islice(board, start, start + side)
        return [cell for row in rows for cell in islice(row, start, start + side)]

    def _write(self, site: int, depth: int, content: bytes) -> None:
        self._data += _HEAD.pack(site, depth, len(content) // _NUMBER.size) + content
        if len(self._data) > self._most_bytes:
            self.fuel = -1

    def finish(self) -> bytes:
        counts = [min(int(count), _LARGEST) for count in self._counts]
        return (
            bytes(self._data) + _HEAD.pack(_COUNTS, 0, len(counts)) + struct.pack(f"{len(counts)}i", *counts)
        )
