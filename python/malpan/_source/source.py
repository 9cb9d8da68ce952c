"""A source, and edits to it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .._errors import refusal
from .._messages import Message
from .._text.decode import MAX_SIZE, decode_source

if TYPE_CHECKING:
    from tree_sitter import Node


class Edit(NamedTuple):
    """Replaces a span of a source's UTF-8 bytes. An empty span is an insertion."""

    start: int
    end: int
    text: str

    @classmethod
    def replacing(cls, node: Node, text: str) -> Edit:
        return cls(node.start_byte, node.end_byte, text)

    @classmethod
    def at(cls, place: int, text: str) -> Edit:
        return cls(place, place, text)


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    grammar: str = ""
    """The name of its tree-sitter grammar, if malpan has one for the language."""
    encoding: str = "utf_8"
    """The one that it was saved in."""

    @classmethod
    def read(cls, path: Path, grammar: str) -> Source:
        if path.stat().st_size > MAX_SIZE:
            raise refusal("in-file", name=path, cause=Message("too-large", limit=MAX_SIZE >> 20))
        text, encoding = decode_source(path.read_bytes())
        return cls(path.name, text, grammar, encoding)

    @cached_property
    def data(self) -> bytes:
        return self.text.encode(errors="replace")

    @cached_property
    def tree(self) -> Node:
        from tree_sitter import Language, Parser

        parser = Parser(Language(import_module(f"tree_sitter_{self.grammar}").language()))
        tree = parser.parse(self.data).root_node
        if self.grammar != "javascript":
            return tree
        # Its grammar counts a remark as part of a statement without a semicolon before it.
        return parser.parse(_without_remarks(self.data, tree)).root_node

    def line_at(self, place: int) -> int:
        return self.data.count(b"\n", 0, place) + 1

    def edited(self, edits: Iterable[Edit]) -> Source:
        """Insertions at one place keep their order. An edit within the span of another is dropped."""
        parts, copied = [], 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end > edit.start, -edit.end)):
            if edit.start >= copied:
                parts += [self.data[copied : edit.start], edit.text.encode()]
                copied = edit.end
        return replace(self, text=b"".join([*parts, self.data[copied:]]).decode())


def _without_remarks(data: bytes, tree: Node) -> bytes:
    """Blanks them, so that all else keeps its place."""
    blanked = bytearray(data)
    for node in (nodes := [tree]):
        nodes += node.named_children
        if node.type == "comment":
            blanked[node.start_byte : node.end_byte] = re.sub(rb"[^\n]", b" ", node.text or b"")
    return bytes(blanked)
