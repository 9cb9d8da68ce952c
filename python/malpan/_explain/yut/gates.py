"""Finds the condition that lets a blocked move through, or refuses a legal one, by forcing each in turn."""

from collections.abc import Sequence

from tree_sitter import Node

from ..._messages import Message
from ..._mutation.conditions import DROP, FORCE
from ..._mutation.mutant import Mutant, Patch
from ..._source.code import (
    BRANCHES,
    COMPARISONS,
    SUBSCRIPTS,
    Code,
    base_of,
    bodies,
    names_in,
    operands,
    sign_of,
    unwrapped,
)
from ..._source.syntax import ancestors, text_of, walk
from ..experiments import Experiments
from ..moves.bench import Paper, Score
from ..moves.referee import Tally
from ..repair.evidence import Lead, lines_of

_GATE_TESTS = 5
_NEARLY_ALL = 0.8
_FEW_LOST = 0.1


def blocking_test(
    experiments: Experiments, paper: Paper, helpful: Sequence[Patch], may_read_marks: bool
) -> Lead | None:
    """The test for a taken square, if blocking is what the program gets wrong.

    Switching such a test off lets blocked moves through, and changes nothing else. Where squares are marked,
    the fault is as likely to be in the marking.
    """
    blocked_moves = _NEARLY_ALL * paper.tally.illegal
    is_too_lax = paper.tally.doubtful >= blocked_moves > 2 * paper.tally.missing
    chosen = list(dict.fromkeys([*range(min(_GATE_TESTS, len(paper.tests))), len(paper.tests) - 1]))
    sample = Paper([paper.tests[number] for number in chosen], [paper.scores[number] for number in chosen])
    mutants = [own for own in experiments.mutants if _decides(experiments.code, own)]
    mutants = [own for own in mutants if may_read_marks or not _marks_read(own.patches[0].host)]
    before, forced = sample.tally, _tallies(experiments, mutants, sample)
    opened = {
        own.patches[0]: after
        for own, after in forced.items()
        if _goes_usual_way(experiments, own, sample.scores[0]) and _is_only_laxer(before, after)
    }
    if not is_too_lax:
        gates = [own for own in opened if 2 * opened[own].missing < before.missing and opened[own].doubtful]
        gates.sort(key=lambda own: (opened[own].missing, opened[own].doubtful))
        return Lead(lines_of(gates[:1]), Message("refuses-wrongly"), is_whole=False) if gates else None
    statement_of = experiments.code.statement_of
    preferred = {statement_of(patch.host) for patch in helpful}
    gates = [own for own in opened if opened[own].doubtful > before.doubtful]

    def rank(gate: Patch) -> tuple[bool, bool, int]:
        return statement_of(gate.host) not in preferred, _only_exempts(gate.host), -opened[gate].doubtful

    gates.sort(key=rank)
    if closing := _closing(before, forced):
        gates.insert(0, closing)
    elif marking := _marking(experiments, gates, sample):
        return Lead(lines_of([marking]), Message("marks-too-little"), is_whole=True)
    return Lead(lines_of(gates[:1]), Message("lets-through"), is_whole=True) if gates else None


def _tallies(experiments: Experiments, mutants: Sequence[Mutant], sample: Paper) -> dict[Mutant, Tally]:
    papers = experiments.bench.papers(mutants, sample.tests)
    return {mutant: paper.tally for mutant, paper in papers.items() if paper.has_answered}


def _closing(before: Tally, forced: dict[Mutant, Tally]) -> Patch | None:
    """A condition that, when it is forced, stops nearly all the blocked moves and few others."""
    closing = [
        own
        for own, after in forced.items()
        if after.illegal <= (1 - _NEARLY_ALL) * before.illegal
        and after.missing - before.missing <= _FEW_LOST * before.legal
    ]
    return min(closing, key=lambda own: forced[own].error).patches[0] if closing else None


def _marking(experiments: Experiments, gates: Sequence[Patch], sample: Paper) -> Patch | None:
    """If one test alone reads the marks, it can only tell what was marked: the statement that marks."""
    code = experiments.code
    if len({code.statement_of(gate.host) for gate in gates}) != 1:
        return None
    marks = _marks_read(gates[0].host)
    writes = [
        own
        for own in experiments.mutants
        if own.operator == "delete"
        and sign_of(action := unwrapped(own.patches[0].host)) == "="
        and text_of(base_of(operands(action)[0])) in marks
    ]
    before, deleted = sample.tally, _tallies(experiments, writes, sample)
    opening = [own for own, after in deleted.items() if after.doubtful > before.doubtful]
    opening = [own for own in opening if _is_only_laxer(before, deleted[own])]
    return max(opening, key=lambda own: deleted[own].doubtful).patches[0] if opening else None


def _decides(code: Code, mutant: Mutant) -> bool:
    """A call of a helper, or a flag, only passes on what another condition has decided."""
    host = mutant.patches[0].host
    is_flag = sum(node.type == "identifier" for node in walk(host)) < 2
    return mutant.operator in (FORCE, DROP) and not is_flag and not code.calls_own_function(host)


def _only_exempts(condition: Node) -> bool:
    """Whether it compares squares with constants alone, as a test for the start or the goal does."""
    comparisons = [operands(node) for node in walk(condition) if sign_of(node) in COMPARISONS]
    are_constant = (any(all(map(str.isupper, names_in(side))) for side in sides) for sides in comparisons)
    return bool(comparisons) and all(are_constant) and not _marks_read(condition)


def _goes_usual_way(experiments: Experiments, mutant: Mutant, score: Score) -> bool:
    """Few moves are blocked, so a test for that is switched off by forcing it the way that it mostly goes."""
    code, host = experiments.code, mutant.patches[0].host
    branch = next((outer for outer in ancestors(host) if outer.type in BRANCHES), None)
    numbers, counts = experiments.harness.copy.unit_numbers, score.observation.trace.counts
    statement = code.statement_of(host)
    if mutant.operator == DROP or not (branch and statement and counts) or bodies(branch)[0] not in numbers:
        return True
    is_mostly_true = 2 * counts[numbers[bodies(branch)[0]]] > counts[numbers[code.block_of[statement]]]
    return mutant.patches[0].parts == (code.word("true" if is_mostly_true else "false"),)


def _marks_read(condition: Node) -> set[str]:
    return {text_of(base_of(node)) for node in walk(condition) if _is_mark(node)}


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
    return after.missing <= before.missing and after.doubtful - before.doubtful >= _NEARLY_ALL * added
