"""Records a run of Python code, in the form that `trace` describes.

It also runs as a script under the program's own interpreter, so it needs the standard library alone:

    tracer.py PROGRAM PLAN

The variable MALPAN_WATCH then holds the side, the offset, the most bytes, and the file to write.
"""

from __future__ import annotations

import contextlib
import operator
import sys
from array import array
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from types import CodeType, FrameType
from typing import Any

Plan = dict[str, tuple[int, int, list[tuple[int, int]]]]
"""By "name:first line" of a function: the sites of its entry and its end, and the site of each line."""

_LONGEST_SUMMED = 12
_ROWS = (list, tuple, deque)
_FAULTS = (TypeError, ValueError, LookupError, OverflowError, AttributeError, StopIteration)


def _number(cell: Any) -> int:
    """A cell may be a pair or an object that begins with its tile."""
    if isinstance(cell, _ROWS):
        cell = cell[0]
    elif hasattr(cell, "__dict__"):
        cell = next(iter(vars(cell).values()))
    return int(cell) if isinstance(cell, float) else operator.index(cell or 0)


def _total(value: Any) -> int:
    if type(value) is list and len(value) <= _LONGEST_SUMMED and all(type(item) is int for item in value):
        value = sum(value)
    return value if type(value) is int and abs(value) < 1 << 31 else -1


def _variables(frame: FrameType) -> Iterator[tuple[object, Any]]:
    """Each under a key that stands for it wherever it is seen. A program's own objects show their fields."""
    scopes: list[tuple[object, Any]] = [(None, frame.f_globals)]
    if frame.f_locals is not frame.f_globals:
        scopes.append((frame.f_code, frame.f_locals))
    for owner, scope in scopes:
        for name, value in scope.items():
            yield (owner, name), value
            if type(value).__module__ == frame.f_globals.get("__name__"):
                yield from (
                    ((owner, name, key), item) for key, item in getattr(value, "__dict__", {}).items()
                )


class Tracer:
    def __init__(self, plan_of: Callable[[str], Plan], side: int, offset: int, most_bytes: int) -> None:
        self._plan_of, self._side, self._offset, self._most = plan_of, side, offset, most_bytes // 4
        self._functions: dict[CodeType, tuple[int, int, dict[int, int]] | None] = {}
        self._numbers: dict[object, int] = {}
        self._columns: dict[CodeType, tuple[list[str], list[str]]] = {}
        self._stack: list[FrameType] = []
        self._last = array("i")
        self.data = array("i")
        self.is_whole = True

    @contextlib.contextmanager
    def tracing(self) -> Iterator[None]:
        before = sys.gettrace()
        sys.settrace(self.on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code not in self._functions:
            found = self._plan_of(code.co_filename).get(f"{code.co_name}:{code.co_firstlineno}")
            self._functions[code] = found and (found[0], found[1], dict(found[2]))
        if (function := self._functions[code]) is None:
            return None
        if len(self.data) > self._most:
            self.is_whole = False
            return sys.settrace(None)
        if self._side:
            return self._follow(frame, *function)
        return self._note_numbers(frame, function[0])

    def _note_numbers(self, frame: FrameType, site: int) -> None:
        stack, caller = self._stack, frame.f_back
        # Returns are not traced, which would double the time, so the stack is cut back to the caller here.
        while caller and caller.f_code not in self._columns:
            caller = caller.f_back
        while stack and stack[-1] is not caller:
            stack.pop()
        stack.append(frame)
        own, shared = frame.f_locals, frame.f_globals
        if frame.f_code not in self._columns:
            used = [name for name in frame.f_code.co_names if _total(shared.get(name)) >= 0]
            self._columns[frame.f_code] = [name for name in own if _total(own[name]) >= 0], used
        own_names, shared_names = self._columns[frame.f_code]
        line = frame.f_back.f_lineno if frame.f_back else 0
        record = [site, len(stack), 1 + len(own_names) + len(shared_names), line]
        record += [_total(own.get(name)) for name in own_names]
        record += [_total(shared.get(name)) for name in shared_names]
        self.data.extend(record)

    def _follow(self, frame: FrameType, entry: int, end: int, sites: dict[int, int]) -> Any:
        self._stack.append(frame)
        depth, last = len(self._stack), entry
        self._note_boards(frame, entry, depth, None)

        def on_event(frame: FrameType, event: str, returned: object) -> Any:
            nonlocal last
            if event == "line" and sites.get(frame.f_lineno, last) != last:
                last = sites[frame.f_lineno]
                self._note_boards(frame, last, depth, None)
            elif event == "return":
                self._note_boards(frame, end, depth, returned)
                self._stack.pop()
            return on_event

        return on_event

    def _note_boards(self, frame: FrameType, site: int, depth: int, returned: object) -> None:
        content = array("i")
        value: Any
        for key, value in [*_variables(frame), (frame.f_code, returned)]:
            if type(value) in _ROWS or type(value).__name__ == "ndarray":
                with contextlib.suppress(*_FAULTS):
                    end = self._offset + self._side  # A notebook may hold huge arrays.
                    cells = self._cells(value if type(value) in _ROWS else value[:end, :end].tolist())
                    content.append(self._numbers.setdefault(key, len(self._numbers)))
                    content += cells
        is_same = content == self._last
        self.data.extend((site, depth, -1 if is_same else len(content)))
        if not is_same:
            self.data += content
            self._last = content

    def _cells(self, rows: Any) -> array[int]:
        start, end = self._offset, self._offset + self._side
        cells = [cell for row in islice(rows, start, end) for cell in islice(row, start, end)]
        if len(cells) != self._side**2 or type(rows[start]) not in _ROWS:
            raise ValueError("no board")
        try:
            return array("i", cells)
        except TypeError:
            return array("i", map(_number, cells))


def _main(program: str, plan_file: str) -> None:
    import atexit
    import json
    import os
    import runpy
    import threading

    side, offset, most_bytes, output = os.environ["MALPAN_WATCH"].split(" ", 3)
    with open(plan_file, encoding="utf-8") as file:
        plan = json.load(file)
    tracer = Tracer(lambda name: plan if name == program else {}, int(side), int(offset), int(most_bytes))

    def save() -> None:
        if tracer.is_whole:
            with open(output, "wb") as file:
                tracer.data.tofile(file)

    atexit.register(save)
    sys.argv, sys.path[0] = [program], os.getcwd()
    threading.settrace(tracer.on_call)
    with tracer.tracing():
        runpy.run_path(program, run_name="__main__")


if __name__ == "__main__":
    _main(*sys.argv[1:])
