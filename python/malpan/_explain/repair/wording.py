"""Makes a finding of edits: what they change, why that works, and what was run."""

from collections.abc import Sequence
from typing import NamedTuple

from ..._instrument.subject import Subject
from ..._messages import Message, has_sentence
from ..._mutation.layout import final_edits
from ..._mutation.mutant import Mutant, Patch, patches_of
from ..._puzzles.examiner import sentences
from ..._values.figure import Diff, Paragraph
from ..._values.finding import Finding
from ..._values.part import Part, PartName


class Fix(NamedTuple):
    """What mends one fault."""

    parts: tuple[PartName, ...]
    mutants: Sequence[Mutant]
    is_by_answers: bool = False
    """It then counts only within a whole repair."""


def patches_in(fixes: Sequence[Fix]) -> tuple[Patch, ...]:
    return patches_of([mutant for fix in fixes for mutant in fix.mutants])


def repair_finding(subject: Subject, fixes: Sequence[Fix], cases: int, tests: int = 0) -> Finding:
    key = "repaired" if sum(len(fix.mutants) for fix in fixes) == 1 else "repaired-several"
    said = Message(key, count=cases, parts=Message("and-part-tests", count=tests) if tests else "")
    diff = subject.diff(final_edits(subject.code, patches_in(fixes)))
    return _finding(subject, fixes, said)._replace(kind="repair", diff=diff)


def part_finding(subject: Subject, fixes: Sequence[Fix], held: Sequence[Part], is_slow: bool) -> Finding:
    """The finding for edits after which these parts held, though the program still fails or is slow."""
    results = tuple(
        Message("part-now-holds", part=f"part-{part}", how=_how(part), count=tests) for part, _, tests in held
    )
    return _finding(
        subject, fixes, Message("part-mended-slowly" if is_slow else "part-mended", results=results)
    )


def _how(part: PartName) -> str:
    return "move-held" if part.startswith("move-") else "part-held"


def _finding(subject: Subject, fixes: Sequence[Fix], said: Message) -> Finding:
    patches = patches_in(fixes)
    shown = Diff(subject.diff(final_edits(subject.code, patches), is_shown=True))
    why = sentences(*dict.fromkeys(_reason(fix) for fix in fixes))
    lines = (patch.lines for patch in patches if patch.form != "definition")
    places = tuple(dict.fromkeys(filter(None, map(subject.place, lines))))
    return Finding(
        "part-mended", (Paragraph(sentences(why if why.facts["parts"] else None, said), shown),), places
    )


def _reason(fix: Fix) -> Message | None:
    """Says why an edit works: by its operator's sentence, or else by the rule that it restores."""
    operator, *others = {mutant.operator for mutant in fix.mutants}
    if not others and has_sentence(f"why-{operator}"):
        return Message(f"why-{operator}")
    return Message(f"why-{fix.parts[0].partition('-')[0]}") if fix.parts else None
