"""Questions about a syntax tree that read the same in every language."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from .._values.place import Lines
from .source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

CALLS = ("call", "call_expression", "method_invocation")
CALLS_AND_NEW = (*CALLS, "object_creation_expression")
_USERS = (*CALLS_AND_NEW, "new_expression")
_STRINGS = ("string", "string_literal", "raw_string_literal", "template_string")
_SUMS = ("binary_operator", "binary_expression", "augmented_assignment", "assignment_expression")
_ESCAPES = {"\\": "\\", "n": "\n", "r": "\r", "t": "\t"}
PRINTS = re.compile(r"\s*(?:[\w.:]*[.:])?(?:[fp]?print\w*|puts|putchar|log|error|write|cout|cerr)\b")
"""Matches the start of a call or a statement that prints."""
_DELIMITERS = re.compile(r"""(?s)(?P<prefix>\w*)(?P<quote>"{3}|'{3}|["'`])(?P<content>.*)(?P=quote)""")


class StringLiteral(NamedTuple):
    start: int
    """Where its content begins, in bytes."""
    written: str
    """Its content, with the escapes as they are written."""
    is_raw: bool
    is_appended: bool = False
    """Whether it is joined onto something that stands before it."""
    is_extended: bool = False
    """Whether something is joined onto it."""
    callee: str = ""
    """The function whose first argument it is."""
    is_printed: bool = False

    @property
    def value(self) -> str:
        if self.is_raw:
            return self.written
        return re.sub(r"\\([\\nrt])", lambda escape: _ESCAPES[escape[1]], self.written)


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def lines_of(node: Node) -> Lines:
    return Lines(node.start_point[0] + 1, node.end_point[0] + 1)


def walk(node: Node) -> Iterator[Node]:
    """The node and all the named ones below it, in the order of the text."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.named_children)


def ancestors(node: Node) -> Iterator[Node]:
    """Yields the nodes around one, from its parent outwards."""
    while node.parent is not None:
        yield (node := node.parent)


def callee(call: Node) -> str:
    """The last part of the name of what a call calls."""
    named = (call.child_by_field_name(field) for field in ("function", "name", "type"))
    return re.split(r"\.|->|::", text_of(next(filter(None, named), None)))[-1]


def string_literals(source: Source) -> Iterator[StringLiteral]:
    """Yields every string of a source, also those within the macros of C."""
    if not source.grammar:
        yield from _lexed_literals(source)
        return
    for node in walk(source.tree):
        if node.type == "preproc_arg":
            # The grammar leaves a macro's body as plain text.
            for inner in string_literals(Source("", f"{text_of(node)};", source.grammar)):
                yield inner._replace(start=node.start_byte + inner.start)
        elif node.type in _STRINGS and node.parent and node.parent.type != "preproc_include":
            yield from filter(None, [_literal(node, node.parent)])


def _literal(node: Node, parent: Node) -> StringLiteral | None:
    if node.type == "raw_string_literal":
        content = next((child for child in node.named_children if child.type == "raw_string_content"), None)
        start, written, is_raw = (content or node).start_byte, text_of(content), True
    elif parts := _DELIMITERS.fullmatch(text_of(node)):
        start, written = node.start_byte + parts.start("content"), parts["content"]
        is_raw = "r" in parts["prefix"].lower()
    else:
        return None
    operator = text_of(parent.child_by_field_name("operator"))
    is_joined = parent.type == "concatenated_string" or (parent.type in _SUMS and operator in ("+", "+="))
    is_first = parent.named_children[0] == node
    call = parent.parent if is_first and parent.parent and parent.parent.type in CALLS_AND_NEW else None
    return StringLiteral(
        start,
        written,
        is_raw,
        is_joined and not is_first,
        is_joined and is_first,
        callee(call) if call else "",
        _is_printed(node),
    )


def _is_printed(literal: Node) -> bool:
    """Whether it goes straight into a print, and not through another call."""
    user = next(
        (outer for outer in ancestors(literal) if outer.type in _USERS or outer.type.endswith("_statement")),
        None,
    )
    return PRINTS.match(text_of(user)) is not None


def _lexed_literals(source: Source) -> Iterator[StringLiteral]:
    """Yields the strings that Pygments finds, for a language that has no grammar here."""
    from itertools import groupby

    from pygments.lexers import get_lexer_for_filename
    from pygments.token import String, is_token_subtype

    start, previous = 0, ""
    tokens = get_lexer_for_filename(source.name).get_tokens_unprocessed(source.text)
    for is_string, group in groupby(tokens, key=lambda token: is_token_subtype(token[1], String)):
        text = "".join(token[2] for token in group)
        if is_string and (parts := _DELIMITERS.match(text.replace("#", "r", text.startswith("r#")))):
            is_raw = bool(parts["prefix"]) or parts["quote"] != '"'
            is_appended = previous.rstrip().endswith("+")
            yield StringLiteral(start + parts.start("content"), parts["content"], is_raw, is_appended)
        start, previous = start + len(text.encode(errors="replace")), text
