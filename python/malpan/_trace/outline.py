"""A function's statements, in any language, and which of them are worth a look."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .._values.place import Lines
from .trace import Function, Loop, Site

_BOARD_HEIGHT = 2
"""Loops that nest no deeper than this only walk over the cells of one board."""


@dataclass
class Statement:
    node: Any
    lines: Lines
    is_loop: bool = False
    calls: frozenset[str] = frozenset()
    """What it calls itself, and not in one of its blocks."""
    blocks: list[Block] = field(default_factory=list)
    sets_element: bool = False

    @cached_property
    def height(self) -> int:
        """How deeply loops nest in it, itself included."""
        within = max((inner.height for inner in self._inner()), default=0)
        return within + 1 if self.is_loop else within

    def is_opened(self, functions: Collection[str]) -> bool:
        """Whether its blocks are looked into. A loop over cells is not: its boards are half made."""
        return not self.is_loop or self.height > _BOARD_HEIGHT or self._leads_to(functions)

    def site(self, function: Function, loops: tuple[Loop, ...]) -> Site:
        return Site("statement", function, self.lines, loops, self._loop, self.calls)

    def loops_within(self, loops: tuple[Loop, ...]) -> tuple[Loop, ...]:
        return (*loops, self._loop) if self._loop else loops

    @cached_property
    def _loop(self) -> Loop | None:
        writes = [inner.lines for block in self.blocks for inner in block.walk() if inner.sets_element]
        span = Lines(writes[0].first, writes[-1].last) if writes else None
        return Loop(self.lines, self.height, span) if self.is_loop else None

    def _inner(self) -> Iterator[Statement]:
        return (inner for block in self.blocks for inner in block.statements)

    def _leads_to(self, functions: Collection[str]) -> bool:
        """A call in a condition, such as a test of bounds, does not count."""
        if not self.blocks:
            return not self.calls.isdisjoint(functions)
        return any(inner._leads_to(functions) for inner in self._inner())


@dataclass
class Block:
    node: Any
    statements: list[Statement]

    def walk(self) -> Iterator[Statement]:
        for statement in self.statements:
            yield statement
            for block in statement.blocks:
                yield from block.walk()

    def calls(self, name: str) -> bool:
        return any(name in statement.calls for statement in self.walk())
