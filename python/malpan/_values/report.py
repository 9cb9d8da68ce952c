"""What a check found."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from . import stored
from .entries import FailureEntry, FindingEntry, PartEntry
from .figure import Paragraph
from .verdict import Verdict

if TYPE_CHECKING:
    from .._solve.games import Game2048, GameYut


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
    """The failing input, shrunk unless it was the user's own, in the judge's format."""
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
    findings: list[FindingEntry] = field(default_factory=list, repr=False, hash=False)
    """What was learnt about the failure, in the order of its finding. Each has a `kind`, a `text`, `lines`,
    `also` and `diff`."""
    program: str | None = None
    """The path that was checked, as it was given."""
    seconds: float | None = field(default=None, compare=False)
    """The CPU time of the slowest run."""
    failures: list[FailureEntry] = field(default_factory=list, repr=False, hash=False)
    """With `keep_going`, each case that fails: its `position` from 1, its `file` and its `verdict`."""
    parts: list[PartEntry] = field(default_factory=list, repr=False, hash=False)
    """If the program was taken apart, each `part` with its `state` and its number of `tests`. The state is
    "failed", "untested" or "held", which proves nothing."""
    cut_short: bool = field(default=False, repr=False)
    """Whether explaining was stopped, by the clock or by Ctrl-C, before it had finished."""
    _source: str = field(default="", repr=False, compare=False)
    _paragraphs: tuple[Paragraph, ...] = field(default=(), repr=False, compare=False)
    """The findings as they are laid out."""
    _has_right_answers: bool = field(default=False, repr=False, compare=False)
    """Whether it fails only for what the judge would reject."""
    _doubts: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """The warnings that are not about something which the judge would reject."""
    _warned_lines: dict[str, tuple[int, ...]] = field(default_factory=dict, repr=False, compare=False)
    """By each warning, the lines of the source that it is about."""
    _run_verdict: Verdict | None = field(default=None, repr=False, compare=False)
    """That of the failing run. It differs from the judge's where the judge would not compile the program."""
    _has_own_inputs: bool = field(default=False, repr=False, compare=False)
    _shows_game: bool = field(default=False, repr=False, compare=False)

    @property
    def passed(self) -> bool:
        """Whether the verdict is "passed". A report itself is always true."""
        return self.verdict == "passed"

    @property
    def case(self) -> list[Any] | None:
        """The failing board or dice as lists, so that `inputs=[report.case]` tries it again."""
        if self.input is None:
            return None
        first, *rows = (list(map(int, line.split())) for line in self.input.splitlines())
        return rows or first

    def __getstate__(self) -> dict[str, Any]:
        return stored.to_state(vars(self))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(stored.to_fields(state))

    def to_dict(self) -> dict[str, Any]:
        """What `malpan check --json` prints."""
        from copy import deepcopy

        keys = [item.name for item in fields(self) if item.name != "game" and item.name[0] != "_"]
        return {key: deepcopy(getattr(self, key)) for key in keys} | {"warnings": list(self.warnings)}

    def to_html(self) -> str:
        """A web page that needs no other file."""
        from .._views.report import report_page

        return report_page(self)

    def __str__(self) -> str:
        from .._views.report import report_text

        return report_text(self, 80).plain

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Shows it as text, for IPython in a terminal or in an editor that shows no HTML."""
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from .._views.report import report_html

        return report_html(self)
