"""Gives the causes their lines, so that a fault that was found in several ways is told once."""

from collections.abc import Sequence

from ..._instrument.subject import Subject
from ..._messages import Message
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.place import Place
from .evidence import Lead
from .mending import Mending


def merged(
    findings: list[Finding], claims: Sequence[Message], mending: Mending, subject: Subject
) -> list[Finding]:
    """`claims` are those of the first findings, which were fitted.

    A cause gets lines only if they are known to be those of the fault that it tells.
    """
    causes = [finding for finding in findings if not finding.places and finding.kind != "clue"]
    others = [finding for finding in findings if finding not in causes]
    if repair := mending.repair:
        if mending.edit_count == 1:
            # One edit accounts for everything, so a second rule was only borrowed to explain what the first
            # left.
            causes = [cause._replace(places=repair.places) for cause in causes[:1]]
        return [*causes, *others, repair]
    for lead in sorted(mending.leads, key=lambda lead: lead.claim is None):
        places = tuple(dict.fromkeys(filter(None, map(subject.place, lead.lines))))
        told = _cause_of(lead, causes, claims)
        if told is not None and not causes[told].places:
            causes[told] = causes[told]._replace(
                paragraphs=(*causes[told].paragraphs, Paragraph(lead.why)), places=places
            )
        elif places and not _is_told(places, [*causes, *others]):
            others.append(Finding("faulty-line", (Paragraph(lead.why),), places))
    return [*causes, *others]


def _cause_of(lead: Lead, causes: Sequence[Finding], claims: Sequence[Message]) -> int | None:
    if lead.claim in claims:
        return claims.index(lead.claim)
    return 0 if lead.is_whole and len(causes) == 1 else None


def _is_told(places: Sequence[Place], findings: Sequence[Finding]) -> bool:
    return any(own.lines.holds(places[0].lines.first) for finding in findings for own in finding.places)
