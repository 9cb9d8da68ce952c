"""Text that is put around a part of the source. Wraps nest, so any number of them go together."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from .._mutation.mutant import Span
from .._source.source import Edit


class Rank(IntEnum):
    """Orders the wraps. Of wraps around the same span, an earlier one is further out."""

    FRAME = auto()
    SKIP = auto()
    BLOCK = auto()
    SITE = auto()
    ADDITION = auto()
    WRITE = auto()
    GATE = auto()
    TURN = auto()
    STATEMENT = auto()
    SEMICOLON = auto()
    BOUND = auto()
    VALUE = auto()
    EXPRESSION = auto()


class Wrap(NamedTuple):
    span: Span
    rank: Rank
    prefix: str
    suffix: str = ""


def insertions(wraps: Iterable[Wrap]) -> list[Edit]:
    """The edits that put these wraps in, in the order of the text."""
    outer_first = sorted(wraps, key=lambda wrap: (wrap.span.start, -wrap.span.end, wrap.rank))
    closing = [Edit.at(w.span.end, w.suffix) for w in reversed(outer_first) if w.span.start < w.span.end]
    opening = [
        Edit.at(w.span.start, w.prefix + ("" if w.span.start < w.span.end else w.suffix)) for w in outer_first
    ]
    return sorted((edit for edit in (*closing, *opening) if edit.text), key=lambda edit: edit.start)


def copied(data: bytes, span: Span, wraps: Iterable[Wrap], host: Span) -> str:
    """The text of a span, for a patch of `host` to use. It counts work and is steered as the original is."""
    counting = (wrap for wrap in wraps if wrap.rank not in (Rank.SITE, Rank.WRITE, Rank.SEMICOLON))
    inner = (wrap for wrap in counting if span.holds(wrap.span) and wrap.span != host)
    # A statement that is all of its block leaves that block behind.
    inner = (wrap for wrap in inner if wrap.span != span or wrap.rank > Rank.BLOCK)
    parts, done = [], span.start
    for edit in insertions(inner):
        parts += [data[done : edit.start].decode(), edit.text]
        done = edit.start
    return "".join([*parts, data[done : span.end].decode()])
