"""Makes a finding of edits: what they change, why that works, and what was run."""

from collections.abc import Sequence
from typing import NamedTuple

from ..._instrument.subject import Subject
from ..._messages import Message, has_sentence
from ..._mutation.layout import final_edits
from ..._mutation.mutant import Mutant, Patch, patches_of
from ..._puzzles.examiner import sentences
from ..._values.figure import Edits, Paragraph
from ..._values.finding import Finding
from ..._values.part import Part, PartName


class Edit(NamedTuple):
    """What mends one fault."""

    parts: tuple[PartName, ...]
    mutants: Sequence[Mutant]


def patches_in(edits: Sequence[Edit]) -> tuple[Patch, ...]:
    return patches_of([mutant for edit in edits for mutant in edit.mutants])


def repair_finding(subject: Subject, edits: Sequence[Edit], cases: int, tests: int = 0) -> Finding:
    key = "repaired" if sum(len(edit.mutants) for edit in edits) == 1 else "repaired-several"
    said = Message(key, count=cases, parts=Message("and-part-tests", count=tests) if tests else "")
    diff = subject.diff(final_edits(subject.code, patches_in(edits)))
    return _finding(subject, edits, said)._replace(kind="repair", diff=diff)


def part_finding(subject: Subject, edits: Sequence[Edit], held: Sequence[Part]) -> Finding:
    """The finding for edits after which these parts held, though the program still fails."""
    results = tuple(
        Message("part-now-holds", part=f"part-{part}", how=_how(part), count=tests) for part, _, tests in held
    )
    return _finding(subject, edits, Message("part-mended", results=results))


def _how(part: PartName) -> str:
    return "move-held" if part.startswith("move-") else "part-held"


def _finding(subject: Subject, edits: Sequence[Edit], said: Message) -> Finding:
    patches = patches_in(edits)
    shown = Edits(subject.diff(final_edits(subject.code, patches), is_shown=True))
    why = sentences(*dict.fromkeys(_reason(edit) for edit in edits))
    lines = (patch.lines for patch in patches if patch.form != "definition")
    places = tuple(dict.fromkeys(filter(None, map(subject.place, lines))))
    return Finding(
        "part-mended", (Paragraph(sentences(why if why.facts["parts"] else None, said), shown),), places
    )


def _reason(edit: Edit) -> Message | None:
    """Says why an edit works: by its operator's sentence, or else by the rule that it restores."""
    operator, *others = {mutant.operator for mutant in edit.mutants}
    if not others and has_sentence(f"why-{operator}"):
        return Message(f"why-{operator}")
    return Message(f"why-{edit.parts[0].partition('-')[0]}") if edit.parts else None
