"""What the passes of an explanation tell, and the summary of all that they have told."""

from typing import Any, NamedTuple, TypeAlias

from .._trials.trials import Trial
from .._values.finding import Finding
from .._values.part import Part
from .._values.place import Place


class Failure(NamedTuple):
    """The counterexample. It comes first, and once."""

    trial: Trial[Any]


class Parts(NamedTuple):
    parts: tuple[Part, ...]


class Cause(NamedTuple):
    """A finding that says what is wrong, or gives a clue."""

    finding: Finding


class Places(NamedTuple):
    """Where the last finding stands. To find that may take longer than to find the cause."""

    places: tuple[Place, ...]


class Repair(NamedTuple):
    """An edit that mends the program, or a part of it."""

    finding: Finding


class CutShort(NamedTuple):
    """The deadline has passed."""


Event: TypeAlias = Failure | Parts | Cause | Places | Repair | CutShort


class Summary(NamedTuple):
    failure: Trial[Any]
    parts: tuple[Part, ...] = ()
    findings: tuple[Finding, ...] = ()
    is_cut_short: bool = False

    def then(self, event: Event) -> "Summary":
        match event:
            case Failure(trial):
                return self._replace(failure=trial)
            case Parts(parts):
                return self._replace(parts=parts)
            case Cause(finding) | Repair(finding):
                return self._replace(findings=(*self.findings, finding))
            case Places(places):
                return self._replace(
                    findings=(*self.findings[:-1], self.findings[-1]._replace(places=places))
                )
            case CutShort():
                return self._replace(is_cut_short=True)

    def has(self, kind: str) -> bool:
        return any(finding.kind == kind for finding in self.findings)

    @property
    def has_cause(self) -> bool:
        return any(finding.kind != "clue" for finding in self.findings)
