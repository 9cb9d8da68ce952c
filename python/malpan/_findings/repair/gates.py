"""Finds the condition that lets an illegal move through, or refuses a legal one, by forcing each in turn."""

from collections.abc import Sequence
from typing import Any

from tree_sitter import Node

from ..._messages import Message
from ..._mutants.code import BRANCHES, SUBSCRIPTS, bodies, integer_of, loops_around, operands, sign_of
from ..._mutants.conditions import DROP, FORCE
from ..._mutants.mutant import Mutant, Patch
from ..._run import syntax
from ..._run.syntax import ancestors, text_of, walk
from ..._values.place import Lines
from ..experiments import Experiments
from ..moves.bench import Paper, Score
from ..moves.referee import Tally, Test
from .evidence import Lead, lines_of

_GATE_TESTS = 5
_NEARBY = 4


def _forced(
    experiments: Experiments, tests: Sequence[Test[Any]], mutants: Sequence[Mutant]
) -> list[list[Score]]:
    scores = iter(experiments.bench.scores([(test, mutant.patches) for mutant in mutants for test in tests]))
    return [[next(scores) for _ in tests] for _ in mutants]


def blocking_test(
    experiments: Experiments, paper: Paper, helpful: Sequence[Patch], may_read_marks: bool
) -> Lead | None:
    """In dice yut, the test for a taken square, if blocking is what the program gets wrong.

    Switching such a test off lets blocked moves through, and changes nothing else. Of several, one with a
    `helpful` edit comes first. Where squares are marked, the fault is as likely to be in the marking.
    """
    tally = paper.tally
    blocked_moves = 0.8 * tally.illegal
    is_too_lax = tally.doubtful >= blocked_moves and blocked_moves > 2 * tally.missing
    chosen = list(dict.fromkeys([*range(min(_GATE_TESTS, len(paper.tests))), len(paper.tests) - 1]))
    sample = Paper([paper.tests[number] for number in chosen], [paper.scores[number] for number in chosen])
    mutants = [own for own in experiments.mutants if _may_open_gate(experiments, own, sample.scores[0])]
    mutants = [own for own in mutants if may_read_marks or not any(map(_is_mark, walk(own.patches[0].host)))]
    opened: dict[Patch, Tally] = {}
    for mutant, scores in zip(mutants, _forced(experiments, sample.tests, mutants), strict=True):
        after = Paper(sample.tests, scores).tally
        if all(own.observation.ending == "answered" for own in scores) and _is_only_laxer(
            sample.tally, after
        ):
            opened[mutant.patches[0]] = after
    statement_of = experiments.code.statement_of
    if is_too_lax:
        preferred = {statement_of(patch.host) for patch in helpful}
        gates = [own for own in opened if opened[own].doubtful > sample.tally.doubtful]
        gates.sort(key=lambda own: (statement_of(own.host) not in preferred, -opened[own].doubtful))
    else:
        gates = [
            own for own in opened if 2 * opened[own].missing < sample.tally.missing and opened[own].doubtful
        ]
        gates.sort(key=lambda own: (opened[own].missing, opened[own].doubtful))
    said = Message("lets-through" if is_too_lax else "refuses-wrongly")
    return Lead(lines_of(gates[:1]), said, is_whole=is_too_lax) if gates else None


def _may_open_gate(experiments: Experiments, mutant: Mutant, score: Score) -> bool:
    """Few moves are blocked, so a test for that is switched off by forcing it the way that it mostly goes.

    A call of a helper, or a flag, only passes on what another condition has decided.
    """
    code, host = experiments.code, mutant.patches[0].host
    is_flag = sum(node.type == "identifier" for node in walk(host)) < 2
    if mutant.operator not in (FORCE, DROP) or is_flag or code.calls_own_function(host):
        return False
    branch = next((outer for outer in ancestors(host) if outer.type in BRANCHES), None)
    numbers, counts = experiments.harness.copy.unit_numbers, score.observation.trace.counts
    statement = code.statement_of(host)
    if mutant.operator == DROP or not (branch and statement and counts) or bodies(branch)[0] not in numbers:
        return True
    is_mostly_true = 2 * counts[numbers[bodies(branch)[0]]] > counts[numbers[code.block_of[statement]]]
    return mutant.patches[0].parts == (code.word("true" if is_mostly_true else "false"),)


def _is_mark(node: Node) -> bool:
    """Whether it is an element that stands for yes or no."""
    parent = node.parent
    if (
        node.type not in SUBSCRIPTS
        or parent is None
        or parent.type in (*SUBSCRIPTS, "subscript_argument_list")
    ):
        return False
    if sign_of(parent) in ("==", "!=", ">"):
        return text_of(operands(parent)[-1]).lower() in ("0", "1", "true", "false")
    is_truth = parent.type.startswith(("condition", "parenthesized", "unary", "not", "if", "boolean"))
    return is_truth or sign_of(parent) in ("&&", "||")


def _is_only_laxer(before: Tally, after: Tally) -> bool:
    """No legal step is lost, and next to none is added that a game without blocking would not have."""
    added = after.illegal - before.illegal
    return after.missing <= before.missing and after.doubtful - before.doubtful >= 0.8 * added


def merging_test(experiments: Experiments, paper: Paper) -> Lead | None:
    """In 2048, the conditions that compare two tiles, and without which the illegal boards would not be
    made."""
    failed = [
        (test, score) for test, score in zip(paper.tests, paper.scores, strict=True) if score.tally.illegal
    ]
    tests = [test for test, _ in failed[:_GATE_TESTS]]
    false = (experiments.code.word("false"),)
    mutants = [own for own in experiments.mutants if own.operator == FORCE and own.patches[0].parts == false]
    mutants = [own for own in mutants if any(map(_may_compare_tiles, walk(own.patches[0].host)))]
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


def _may_compare_tiles(node: Node) -> bool:
    """The choice of a direction is an equality too, but with a constant, and outside the loops over cells."""
    is_in_loop = bool(loops_around(node))
    return sign_of(node) in ("==", "===") and is_in_loop and not any(map(_is_constant, operands(node)))


def _is_constant(node: Node) -> bool:
    is_literal = node.type in ("true", "false", "none", "null") or node.type.startswith(("string", "char"))
    return (
        is_literal or integer_of(node) is not None or (node.type == "identifier" and text_of(node).isupper())
    )
