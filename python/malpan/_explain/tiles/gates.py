"""Finds the conditions that decide the wrong merges, by switching each off in turn."""

from tree_sitter import Node

from ..._messages import Message
from ..._mutation.conditions import FORCE
from ..._mutation.mutant import Patch
from ..._source import syntax
from ..._source.code import BRANCHES, bodies, integer_of, loops_around, operands, sign_of
from ..._source.syntax import ancestors, text_of, walk
from ..._values.place import Lines
from ..experiments import Experiments
from ..moves.bench import Paper
from ..repair.evidence import Lead

_GATE_TESTS = 5
_NEARBY = 4


def merging_test(experiments: Experiments, paper: Paper) -> Lead | None:
    """The conditions that compare two tiles, and without which the illegal boards would not be made."""
    failed = [
        (test, score) for test, score in zip(paper.tests, paper.scores, strict=True) if score.tally.illegal
    ]
    tests = [test for test, _ in failed[:_GATE_TESTS]]
    false = (experiments.code.word("false"),)
    mutants = [own for own in experiments.mutants if own.operator == FORCE and own.patches[0].parts == false]
    mutants = [own for own in mutants if any(map(_may_compare_tiles, walk(own.patches[0].host)))]
    referee, gates = experiments.bench.referee, []
    for mutant, own in experiments.bench.papers(mutants, tests).items():
        for (test, before), after in zip(failed, own.scores, strict=False):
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
