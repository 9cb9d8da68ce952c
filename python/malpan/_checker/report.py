"""What a check found, and how that is told."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from html import escape
from typing import TYPE_CHECKING, Literal, TypeAlias

from .._games import Game2048, GameYut
from .._words import counted

if TYPE_CHECKING:
    from rich.text import Text

Verdict: TypeAlias = Literal[
    "passed", "wrong-answer", "runtime-error", "time-limit", "output-limit", "compile-error"
]

_FAILURES = {
    "wrong-answer": "Wrong answer",
    "runtime-error": "The program crashed",
    "time-limit": "The program ran past the time limit",
    "output-limit": "The program printed past the output limit",
}


@dataclass(frozen=True, kw_only=True)
class Report:
    """What `check` found. `print` it, or leave it as the value of a notebook cell."""

    __module__ = "malpan"

    verdict: Verdict
    """"passed" only means that no difference was found."""
    runs: int
    """How many cases were tried before shrinking."""
    seed: int
    first_failure: int | None = None
    """The position, from 1, of the first case that failed."""
    input: str | None = None
    """The shrunk input, in the judge's format."""
    expected: int | None = None
    got: str | None = None
    """The program's answer, if it ran to its end."""
    mistake: str | None = None
    """The name of the known mistake that the program behaves like."""
    explanation: str | None = field(default=None, repr=False)
    """What goes wrong and at which move. A slip that has no name may have one too."""
    error_output: str | None = field(default=None, repr=False)
    """The end of what a crash printed, the limit that a run met, or what the compiler said."""
    warnings: tuple[str, ...] = ()
    """Habits that the judge would not put up with, and doubts about the check."""
    game: Game2048 | GameYut | None = field(default=None, repr=False)
    """The best play on `input`."""

    def __str__(self) -> str:
        return self._text(80).plain

    def _json(self) -> dict[str, object]:
        return {item.name: getattr(self, item.name) for item in fields(self) if item.name != "game"}

    @property
    def _play(self) -> Game2048 | GameYut | None:
        """The best play only helps with a wrong answer."""
        return self.game if self.verdict == "wrong-answer" else None

    def _headline(self) -> str:
        if self.verdict == "passed":
            return f"Passed: no difference in {counted(self.runs, 'case')} (seed {self.seed})."
        if self.verdict == "compile-error":
            return "The program does not compile."
        return f"{_FAILURES[self.verdict]} on case {self.first_failure} (seed {self.seed})."

    def _paragraphs(self) -> Iterator[tuple[str, bool]]:
        """Each with whether it is prose, and so may be wrapped."""
        if self.input is not None:
            yield "The simplest failing input that was found:", True
            yield self.input.rstrip(), False
            got = "" if self.got is None else f"\ngot       {self.got or '(no output)'}"
            yield f"expected  {self.expected}{got}", False
        if self.error_output:
            yield self.error_output.rstrip(), False
        if self.explanation:
            rule, *moment = self.explanation.split("\n\n")
            like = f"the known mistake {self.mistake}" if self.mistake else "a program with this slip"
            yield f"It behaves like {like}. {rule}", True
            yield from ((part, index == 0) for index, part in enumerate(moment))
        elif self.verdict == "wrong-answer":
            yield "No known mistake was recognised.", True
        yield from ((f"Warning: {warning}", True) for warning in self.warnings)
        if self._play is not None:
            yield "The best play:" if self._play.moves else "No play improves on the start:", True

    def _text(self, width: int) -> Text:
        from rich.text import Text

        parts = [Text(self._headline(), "bold green" if self.verdict == "passed" else "bold red")]
        for text, is_prose in self._paragraphs():
            wrapped = textwrap.fill(text, min(width, 100), break_on_hyphens=False) if is_prose else text
            # What a program printed must not steer the terminal.
            parts.append(
                Text("".join(c if c.isprintable() or c in "\n\t" else repr(c)[1:-1] for c in wrapped))
            )
        return Text("\n\n").join(parts + ([self._play._text(width)] if self._play else []))

    def _repr_html_(self) -> str:
        spaced = 'style="margin:0 0 1em"'
        parts = [f"<p {spaced}><strong>{escape(self._headline())}</strong></p>"]
        for text, is_prose in self._paragraphs():
            prose = re.sub("`(.+?)`", r'<code style="white-space:nowrap">\1</code>', escape(text))
            parts.append(f"<p {spaced}>{prose}</p>" if is_prose else f"<pre {spaced}>{escape(text)}</pre>")
        return f"<div>{''.join(parts)}{self._play._repr_html_() if self._play else ''}</div>"
