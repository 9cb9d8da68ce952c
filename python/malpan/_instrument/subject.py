"""The source that copies are made of, and the way back from it to the user's own files."""

from collections.abc import Iterable, Sequence
from difflib import unified_diff

from tree_sitter import Node

from .._mutation.mutant import Span
from .._run.executable import SourceProgram
from .._run.script import Excerpt
from .._source.code import Code, function_of, name_of
from .._source.source import Edit, Source
from .._values.place import Lines, Place

_NO_LINE_END = "\n\\ No newline at end of file\n"


class Subject:
    def __init__(self, program: SourceProgram, excerpts: Sequence[Excerpt] = ()) -> None:
        """The `excerpts` are those of a function that has been written out as this program."""
        self.program, source = program, program.project.source
        self.code = Code(source)
        self._excerpts = excerpts or [Excerpt(0, len(source.data), source, 0)]

    def _excerpt_at(self, start: int, end: int) -> Excerpt | None:
        return next((piece for piece in self._excerpts if piece.start <= start and end <= piece.end), None)

    def is_users(self, start: int, end: int) -> bool:
        return self._excerpt_at(start, end) is not None

    def places(self, found: Iterable[Node | Span]) -> tuple[Place, ...]:
        """Those of the nodes and spans that are the user's."""
        spans = (one if isinstance(one, Span) else Span.of(one) for one in found)
        lines = (Lines(*map(self.code.source.line_at, span)) for span in spans if self.is_users(*span))
        return tuple(dict.fromkeys(filter(None, map(self.place, lines))))

    def place(self, lines: Lines) -> Place | None:
        source = self.code.source
        texts = source.data.split(b"\n")
        if not 0 < lines.first <= len(texts):
            return None
        end = sum(len(text) + 1 for text in texts[: lines.first]) - 1
        start = end - len(texts[lines.first - 1].lstrip())
        excerpt = next((piece for piece in self._excerpts if piece.start < end and start < piece.end), None)
        if excerpt is None:
            return None
        origin = excerpt.origin
        first = origin.line_at(excerpt.offset + max(0, start - excerpt.start))
        quoted = origin.text.split("\n")[first - 1 : first - 1 + lines.length]
        node = source.tree.descendant_for_byte_range(start, start)
        return Place(
            Lines(first, first + lines.length - 1),
            name_of(function_of(node)) if node else "",
            origin.name,
            tuple(line.rstrip() for line in quoted),
            is_in_source=origin is self._excerpts[0].origin,
        )

    def diff(self, edits: Sequence[Edit], is_shown: bool = False) -> str:
        """The edits as a unified diff of the user's files: for `patch`, or else to be shown."""
        by_origin: dict[Source, list[Edit]] = {}
        for start, end, text in edits:
            excerpt = self._excerpt_at(start, end)
            assert excerpt
            shift = excerpt.offset - excerpt.start
            by_origin.setdefault(excerpt.origin, []).append(Edit(start + shift, end + shift, text))
        return "".join(_diff(origin, changes, is_shown) for origin, changes in by_origin.items())


def _diff(source: Source, edits: list[Edit], is_shown: bool) -> str:
    if "\r\n" in source.text:
        edits = [edit._replace(text=edit.text.replace("\r\n", "\n").replace("\n", "\r\n")) for edit in edits]
    mark = "\ufeff" if source.encoding == "utf_8_sig" and not is_shown else ""
    before, after = ((mark + version.data.decode()).split("\n") for version in (source, source.edited(edits)))
    # Lines of context in another encoding would not match the file's bytes.
    context = 3 if is_shown or source.text.isascii() or source.encoding.startswith("utf_8") else 0
    name = f"{source.name}\t" if " " in source.name else source.name  # `patch` would end it at the space.
    return "".join(unified_diff(_ended(before), _ended(after), name, name, n=context))


def _ended(lines: list[str]) -> list[str]:
    *whole, rest = lines
    return [*(f"{line}\n" for line in whole), *([rest + _NO_LINE_END] if rest else [])]
