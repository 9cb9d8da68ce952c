"""Finds the test for a taken square, by forcing each condition in turn, and follows it to what it reads."""

from collections.abc import Sequence

from tree_sitter import Node

from ..._instrument.evaluator import Evaluator
from ..._mutation.mutant import Mutant
from ..._source.code import (
    ASSIGNMENTS,
    DECLARATORS,
    FUNCTIONS,
    JUNCTIONS,
    LOOPS,
    SUBSCRIPTS,
    TABLES,
    Code,
    base_of,
    counters_around,
    enclosing,
    function_of,
    index_of,
    is_constant,
    is_within,
    names_in,
    operands,
    sign_of,
)
from ..._source.syntax import ancestors, lines_of, text_of, walk
from ..examiner import LONGEST_BLOCK, Test, passing_all
from .plays import Play
from .steering import SteeredProgram

_TRUTHS = ("1", "true", "True")


def whole_score(steered: SteeredProgram, play: Play) -> Test:
    """Passes if the play goes through, legal or not."""
    return Test(steered.job(play), lambda seen: seen.number == play.score())


def refusing(evaluator: Evaluator, forced: Sequence[Mutant], refused: Sequence[Test]) -> list[Mutant]:
    """The forced conditions with one of which a play that the program refuses goes through."""
    pairs = [(mutant, test) for test in refused for mutant in forced]
    observed = evaluator.run([test.job.patched(mutant.patches) for mutant, test in pairs])
    found = (mutant for (mutant, test), seen in zip(pairs, observed, strict=True) if test.accepts(seen))
    return list(dict.fromkeys(found))


def critical_predicates(
    evaluator: Evaluator, forced: Sequence[Mutant], refused: Sequence[Test], lone: Sequence[Test]
) -> list[Node]:
    """The conditions that decide on refusing these plays. The `lone` tests are ones that have passed."""
    # One that sends a piece elsewhere may clear the way too, but a lone piece would notice that.
    harmless = passing_all(evaluator, refusing(evaluator, forced, refused), lone)
    code, deciding = evaluator.code, dict.fromkeys(mutant.patches[0].host for mutant in harmless)
    # A call of a helper, or a flag, only passes on what another condition has decided.
    direct = [node for node in deciding if not code.calls_defined_function(node) and _compares_squares(node)]
    # Nor is one the test that only leads to it, as that for the goal does.
    return [node for node in direct if not any(_leads_to(code, node, other) for other in direct)]


def _leads_to(code: Code, condition: Node, other: Node) -> bool:
    """Whether its branch holds a loop or calls a helper, in which the other condition stands."""
    if (branch := code.statement_of(condition)) is None:
        return False
    inner = [*(node for node in walk(branch) if node.type in LOOPS), *code.helpers_of(branch)]
    return any(is_within(other, node) for node in inner)


def _compares_squares(condition: Node) -> bool:
    """Whether a condition may compare squares.

    A flag does not, nor does `j != i`, which only leaves the moving piece out.
    """
    is_plain = all(side.type == "identifier" for side in operands(condition))
    leaves_out = is_plain and names_in(condition).intersection(counters_around(condition))
    return len(names_in(condition)) > 1 and not leaves_out


def blocking_code(code: Code, found: Sequence[Node], is_too_lax: bool) -> list[Node]:
    """The code to blame for blocking: the test, or the marks or the table of names that it reads."""
    if not found:
        return []
    tests = [node for node in found if function_of(node) == function_of(found[0])]
    tests.sort(key=lambda node: node.start_byte)
    others = [node for node in found if node not in tests]
    if tables := _tables_of_names(code, tests):
        return [*tables, *tests]
    if is_too_lax and (marking := _markings(code, tests)):
        alike = [node for node in marking if function_of(node) == function_of(marking[0])]
        return _as_block(code, [*tests, *marking]) or [*(_as_block(code, alike) or marking), *tests]
    # What a lax helper lacks may belong anywhere in it.
    helper = function_of(tests[0]) if is_too_lax else None
    whole = [helper] if helper and not code.recurses(helper.children[-1]) and _only_marks(helper) else tests
    return [*(_as_block(code, tests) or whole), *others]


def whole_test(code: Code, found: Sequence[Node], is_too_lax: bool) -> list[Node]:
    """The loop or helper around these conditions, where no run tells the sound ones from the wrong."""
    if not found:
        return []
    around = enclosing([node for node in found if function_of(node) == function_of(found[0])])
    test = next((node for node in (around, *ancestors(around)) if node.type in (*LOOPS, *FUNCTIONS)), None)
    is_apart = test and not code.recurses(test.children[-1])
    return [test] if test and is_apart else blocking_code(code, found, is_too_lax)


def _only_marks(helper: Node) -> bool:
    """Whether it does nothing but set elements, as one that marks squares does."""
    targets = [operands(node)[0] for node in walk(helper) if node.type in ASSIGNMENTS]
    return bool(targets) and all(target.type in SUBSCRIPTS for target in targets)


def _as_block(code: Code, nodes: Sequence[Node]) -> list[Node]:
    """The statement around these, or their helper if that does little else. None if it is too long."""
    around, function = enclosing(nodes), function_of(nodes[0])
    is_helper = function and is_within(around, function) and not code.recurses(function.children[-1])
    if function and is_helper and lines_of(function).length <= LONGEST_BLOCK // 2:
        return [function]
    block = around if around in nodes else code.statement_of(around) or function_of(around) or around
    return [block] if lines_of(block).length <= LONGEST_BLOCK else []


def _tables_of_names(code: Code, tests: Sequence[Node]) -> list[Node]:
    """The tables that serve only these tests: by themselves, or by saying which mark is a square's."""
    marks = {text_of(base_of(node)) for test in tests for node in walk(test) if is_mark(node)}
    marked = [node for node in code.nodes if node.type in SUBSCRIPTS and text_of(base_of(node)) in marks]
    settings = [node for node in code.nodes if node.type in (*ASSIGNMENTS, *DECLARATORS) and names_in(node)]

    def serves_only(setting: Node, region: Sequence[Node]) -> bool:
        name = next(text_of(part) for part in walk(setting) if part.type == "identifier")
        uses = [use for use in code.nodes if text_of(use) == name and not is_within(use, setting)]
        return bool(uses) and all(any(is_within(use, outer) for outer in region) for use in uses)

    region = [*tests, *map(index_of, marked)]
    region += [node for node in settings if serves_only(node, region)]
    return [node for node in settings if operands(node)[-1].type in TABLES and serves_only(node, region)]


def _markings(code: Code, tests: Sequence[Node]) -> list[Node]:
    """The assignments that set the marks which these tests read."""
    read = (node for test in tests for node in walk(test) if is_mark(node))
    # One that is looked up by a loop's counter or a constant belongs to a piece, and not to a square.
    marks = {
        text_of(base_of(node))
        for node in read
        if text_of(index_of(node)) not in counters_around(node) and not is_constant(index_of(node))
    }
    writes = [node for node in code.nodes if sign_of(node) == "=" and operands(node)[0].type in SUBSCRIPTS]
    writes = [node for node in writes if text_of(base_of(operands(node)[0])) in marks]
    return [
        node
        for node in writes
        if text_of(operands(node)[-1]) in _TRUTHS or not is_constant(operands(node)[-1])
    ]


def is_mark(node: Node) -> bool:
    """Whether it is an element that stands for yes or no."""
    parent = node.parent
    if (
        node.type not in SUBSCRIPTS
        or parent is None
        or parent.type in (*SUBSCRIPTS, "subscript_argument_list")
    ):
        return False
    if sign_of(parent) in ("==", "===", "!=", "!==", ">"):
        return text_of(operands(parent)[-1]).lower() in ("0", "1", "true", "false")
    is_truth = parent.type.startswith(("condition", "parenthesized", "unary", "not", "if", "elif", "boolean"))
    return is_truth or sign_of(parent) in JUNCTIONS
