"""The lines that experiments single out where no edit mends the program."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ..._messages import Message
from ..._mutation.conditions import DROP, EXEMPT, FORCE
from ..._mutation.mutant import Mutant, Patch
from ..._source import syntax
from ..._source.code import Code
from ..._values.place import Lines
from ..experiments import Experiments
from ..moves.bench import Bench, Paper
from .search import Step, patches_of

_TELLING_HELP = 0.3
"""Edits at innocent lines were not seen to remove this much."""
_WHOLE_HELP = 0.85
_NEARLY_AS_GOOD = 0.95
_NEARBY = 4


class Lead(NamedTuple):
    lines: tuple[Lines, ...]
    why: Message
    is_whole: bool
    """Whether nearly all the wrong behaviour turns on these lines."""
    claim: Message | None = None
    """The fitted cause that it is about."""


def lines_of(patches: Sequence[Patch]) -> tuple[Lines, ...]:
    return tuple(dict.fromkeys(patch.lines for patch in patches))


def helping_edits(experiments: Experiments, steps: Sequence[Step]) -> list[Lead]:
    """The first edits, for as long as each removes much of what is wrong, also on tests that did not choose
    it."""
    leads, bench = [], experiments.bench
    for number, step in enumerate(takewhile(_is_telling, steps)):
        size = step.before.tests[0].size
        before, after = (
            bench.paper(patches_of(steps[:count]), size, is_fresh=True) for count in (number, number + 1)
        )
        if (
            not before.wrongness
            or (fresh := step._replace(before=before, after=after)).help < _TELLING_HELP / 2
        ):
            break
        if not _helps_uncut(bench, steps[:number], step):
            break
        if not _has_rival_elsewhere(step) and not _overrules_helper(experiments.code, step):
            own, fresh = (_narrowed(experiments, steps[:number], tested) for tested in (step, fresh))
            if (share := int(100 * min(own.help, fresh.help))) > 0:
                why = Message("edit-helps-further" if number else "edit-helps", share=share)
                leads.append(Lead(lines_of(own.patches), why, number == 0 and own.help >= _WHOLE_HELP))
    return leads


def _narrowed(experiments: Experiments, earlier: Sequence[Step], step: Step) -> Step:
    """The edit in its first statement and the exact copies of that. In one that is only alike, an edit that
    helps may just make up for a fault, which matters where no repair proves it right."""
    code, tests = experiments.code, step.before.tests

    def shape(mutant: Mutant) -> list[str]:
        statements = (code.statement_of(patch.host) or patch.host for patch in mutant.patches)
        return [node.type for own in statements for node in syntax.walk(own) if node.is_named]

    copies = step._replace(mutants=tuple(own for own in step.mutants if shape(own) == shape(step.mutants[0])))
    if copies.mutants == step.mutants:
        return step
    scores = experiments.bench.scores([(test, patches_of([*earlier, copies])) for test in tests])
    return copies._replace(after=Paper(tests, scores))


def _helps_uncut(bench: Bench, earlier: Sequence[Step], step: Step) -> bool:
    """Where whole games are cheap, they show that the edit does more than undo a cut that went astray.

    Elsewhere, an edit at a limit that is cut proves nothing.
    """
    if bench.referee.whole not in bench.sizes:
        cut = [syntax.lines_of(limit.node) for limit in (*bench.cutter.of_length, *bench.cutter.of_pieces)]
        return not any(patch.lines.holds(lines.first) for patch in step.patches for lines in cut)
    before, after = (bench.paper(patches_of(own), bench.referee.whole) for own in (earlier, [*earlier, step]))
    return after.wrongness < before.wrongness


def _is_telling(step: Step) -> bool:
    """An edit may also hide a fault: by making a crash pass, or by leaving out the moves that go wrong."""
    before, after = step.before.tally, step.after.tally
    if step.help < _TELLING_HELP or step.after.wrong_answers > step.before.wrong_answers:
        return False
    if any(score.observation.ending != "answered" for score in step.before.scores[:1]):
        return False
    if not before.illegal and not before.missing:
        return step.help >= _WHOLE_HELP
    if 5 * before.missing > before.illegal:
        return after.missing <= 0.8 * before.missing
    # A program may score on after a move that it is going to refuse, and stopping that changes no answer.
    has_effect = step.after.wrong_answers < step.before.wrong_answers or 2 * before.doubtful > before.illegal
    return has_effect and after.missing <= before.missing


def _overrules_helper(code: Code, step: Step) -> bool:
    """If it helps to ignore what a helper says, the fault is in the helper and not at its call."""
    is_on_condition = step.mutants[0].operator in (FORCE, DROP, EXEMPT)
    return is_on_condition and any(code.calls_own_function(patch.host) for patch in step.patches)


def _has_rival_elsewhere(step: Step) -> bool:
    """Whether an edit that is as plain does as well at quite another place."""
    own = [patch.lines.first for patch in step.patches]
    return any(
        rival.help >= _NEARLY_AS_GOOD * step.first_help
        and rival.mutant.oddness <= step.mutants[0].oddness
        and all(abs(patch.lines.first - line) > _NEARBY for patch in rival.mutant.patches for line in own)
        for rival in step.rivals
        if len(step.mutants) == 1
    )
