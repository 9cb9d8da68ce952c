"""What a check found."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias

from ._games import Game2048, GameYut

Verdict: TypeAlias = Literal[
    "passed", "wrong-answer", "runtime-error", "time-limit", "output-limit", "compile-error"
]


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
    """The text of every finding."""
    error_output: str | None = field(default=None, repr=False)
    """The end of what a crash printed, the limit that a run met, or what the compiler said."""
    warnings: tuple[str, ...] = ()
    """Habits that the judge would not put up with, and doubts about the check."""
    game: Game2048 | GameYut | None = field(default=None, repr=False)
    """The best play on `input`."""
    findings: list[dict[str, Any]] = field(default_factory=list, repr=False, hash=False)
    """What was learnt about the failure, the most telling first. Each has a `kind`, a `text` and `lines`."""
    program: str | None = None
    """The path that was checked, as it was given."""
    seconds: float | None = field(default=None, compare=False)
    """The CPU time of the slowest run."""
    _paragraphs: tuple[tuple[str, str, str], ...] = field(default=(), repr=False, compare=False)
    """The findings as they are laid out: prose, the diagram below it, and that as SVG."""

    def __post_init__(self) -> None:
        if self.explanation and not self.findings:  # Format 1 had one finding, and only as text.
            from ._messages import Message

            like = Message("like-mistake" if self.mistake else "like-changed", name=self.mistake)
            vars(self)["findings"] = [{"kind": "known-mistake", "text": self.explanation, "lines": None}]
            vars(self)["_paragraphs"] = ((f"{like} {self.explanation}", "", ""),)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"findings": []} | state)
        self.__post_init__()

    def to_dict(self) -> dict[str, Any]:
        """What `malpan check --json` prints."""
        from copy import deepcopy

        keys = [item.name for item in fields(self) if item.name not in ("game", "_paragraphs")]
        return {key: deepcopy(getattr(self, key)) for key in keys} | {"warnings": list(self.warnings)}

    def __str__(self) -> str:
        from ._views.report import text

        return text(self, 80).plain

    def _repr_html_(self) -> str:
        from ._views.report import html

        return html(self)
