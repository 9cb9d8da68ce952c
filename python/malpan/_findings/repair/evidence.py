"""The lines that experiments single out where no edit mends the program."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tree_sitter import Node

from ..._messages import Message
from ..._mutants.code import BRANCHES, bodies, integer_of, operands, sign_of
from ..._mutants.conditions import FORCE
from ..._mutants.mutant import Mutant, Patch
from ..._run import syntax
from ..._run.syntax import ancestors, walk
from ..._values.place import Lines
from ..experiments import Experiments
from ..moves.bench import Paper, Score
from ..moves.referee import Test
from .search import Step, patches_of

_TELLING_HELP = 0.3
"""Edits at innocent lines were not seen to remove this much."""
_WHOLE_HELP = 0.85
_NEARLY_AS_GOOD = 0.95
_NEARBY = 4
_GATE_TESTS = 6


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
        if not _has_rival_elsewhere(step):
            share = round(100 * min(step.help, fresh.help))
            why = Message("edit-helps-further" if number else "edit-helps", share=share)
            leads.append(Lead(lines_of(step.patches), why, number == 0 and step.help >= _WHOLE_HELP))
    return leads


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


def _forced(
    experiments: Experiments, tests: Sequence[Test[object]], mutants: Sequence[Mutant]
) -> list[list[Score]]:
    scores = iter(experiments.bench.scores([(test, mutant.patches) for mutant in mutants for test in tests]))
    return [[next(scores) for _ in tests] for _ in mutants]


def blocking_test(experiments: Experiments, paper: Paper) -> Lead | None:
    """In dice yut, the conditions that refuse a move to a taken square, if the program is wrong in just that.

    Such a condition is one whose forcing lets blocked moves through, and changes nothing else.
    """
    tally = paper.tally
    is_too_lax = tally.illegal > 0 and tally.doubtful >= 0.8 * tally.illegal
    tests, scores = paper.tests[:_GATE_TESTS], paper.scores[:_GATE_TESTS]
    tests, scores = [*tests, *paper.tests[-_GATE_TESTS:]], [*scores, *paper.scores[-_GATE_TESTS:]]
    before = Paper(tests, scores).tally
    mutants = [mutant for mutant in experiments.mutants if mutant.operator == FORCE]
    gains = {}
    for mutant, own in zip(mutants, _forced(experiments, tests, mutants), strict=True):
        after = Paper(tests, own).tally
        is_sound = (
            all(score.observation.ending == "answered" for score in own) and after.missing <= before.missing
        )
        is_only_laxer = (
            after.illegal - after.doubtful <= before.illegal - before.doubtful + after.doubtful // 10
        )
        if is_sound and is_only_laxer and (is_too_lax or 2 * after.missing < before.missing):
            gains[mutant] = after.doubtful - before.doubtful
    gates = [
        mutant.patches[0] for mutant, gain in gains.items() if gain > 0 and 2 * gain >= max(gains.values())
    ]
    # A call of a helper only passes on what the helper's own condition has decided.
    direct = [
        patch for patch in gates if _compares(patch) and not experiments.code.calls_own_function(patch.host)
    ]
    if not direct:
        return None
    return Lead(
        lines_of(direct),
        Message("lets-through" if is_too_lax else "refuses-wrongly"),
        is_too_lax and not tally.missing,
    )


def _compares(patch: Patch) -> bool:
    """Whether it does more than read a flag, or test one against a constant."""
    nodes = list(walk(patch.host))
    is_flag = len(nodes) <= 2 or (len(nodes) <= 4 and any(integer_of(node) is not None for node in nodes))
    return not is_flag


def merging_test(experiments: Experiments, paper: Paper) -> Lead | None:
    """In 2048, the conditions that compare two tiles, and without which the illegal boards would not be
    made."""
    failed = [
        (test, score) for test, score in zip(paper.tests, paper.scores, strict=True) if score.tally.illegal
    ]
    tests = [test for test, _ in failed[:_GATE_TESTS]]
    false = (experiments.code.word("false"),)
    mutants = [own for own in experiments.mutants if own.operator == FORCE and own.patches[0].parts == false]
    mutants = [own for own in mutants if any(map(_is_equality_of_values, walk(own.patches[0].host)))]
    referee, gates = experiments.bench.referee, []
    for mutant, own in zip(mutants, _forced(experiments, tests, mutants), strict=True):
        for (test, before), after in zip(failed, own, strict=False):
            made, still = (referee.illegal(test, score.observation.trace) for score in (before, after))
            if after.observation.ending == "answered" and made - still:
                gates.append(mutant.patches[0])
    return (
        Lead(tuple(dict.fromkeys(map(_with_branch, gates))), Message("lets-merge"), is_whole=True)
        if gates
        else None
    )


def _with_branch(condition: Patch) -> Lines:
    """The condition, and as much of what it guards as fits into a few lines."""
    branch = next((outer for outer in ancestors(condition.host) if outer.type in BRANCHES), None)
    last = syntax.lines_of(bodies(branch)[0]).last if branch else condition.lines.last
    return Lines(condition.lines.first, min(last, condition.lines.first + _NEARBY))


def _is_equality_of_values(node: Node) -> bool:
    is_constant = (integer_of(side) is not None or side.type in ("true", "false") for side in operands(node))
    return sign_of(node) in ("==", "===") and not any(is_constant)
