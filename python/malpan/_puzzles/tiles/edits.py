"""Chooses the mutants for each part of a 2048 program."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from ..._mutation import conditions, operators
from ..._mutation.mutant import VALUE, Mutant, replacing
from ..._source.code import TABLES, bodies, integer_of, is_within
from .blocks import Blocks
from .monitor import Monitor
from .siblings import borrowed

FOR_MOVES = ("reverse-loop", "reset-variable", "use-variable", "idiom")
FOR_RESTORING = ("restore-board", "copy", "make-local", "clear-array", "reset-variable", "undo")
FOR_SEARCH = ("idiom",)


def for_moves(blocks: Blocks) -> Iterator[list[Mutant]]:
    """Those of the wrong blocks first, then those of whatever else the wrong moves run, and of the tables."""
    evaluator, wrong, sound = blocks.monitor.evaluator, blocks.of(is_wrong=True), blocks.of(is_wrong=False)
    code = evaluator.code
    region = [*wrong, *(node for node in blocks.run_by_wrong_moves() if not code.recurses(node))]
    region += (node for node in code.nodes if node.type in TABLES)
    made = [
        mutant
        for block in wrong
        for mutant in borrowed(code, block, [one for one in sound if one not in wrong])
    ]
    general = operators.mutants(code, {*operators.GENERAL, *FOR_MOVES})
    made += (mutant for mutant in general if not wrong or _lies_in(mutant, region))
    yield sorted(evaluator.load(made, blocks.monitor.applied), key=lambda mutant: not _lies_in(mutant, wrong))


def outside_moves(blocks: Blocks, special: Sequence[str]) -> Iterator[list[Mutant]]:
    """Those of all but the loops that slide the tiles, which have had their own tests."""
    yield blocks.monitor.evaluator.load(_outside_moves(blocks, special), blocks.monitor.applied)


def for_search(blocks: Blocks, limit: int) -> Iterator[list[Mutant]]:
    """The mutants for the search, a right count of moves first.

    The cut has shown which bounds count the moves, and by how much they are out.
    """
    checkpoint = blocks.monitor.checkpoint
    values = {
        bound.node: integer_of(bound.node)
        for bound in checkpoint.cut.bounds
        if not (bound.counts_plays or bound.level)
    }
    if excess := checkpoint.depth - limit:
        patches = (replacing(node, VALUE, value=value - excess) for node, value in values.items() if value)
        recounted = Mutant(1, tuple(patches), "change-number")
        yield blocks.monitor.evaluator.load([recounted] if recounted.patches else [], blocks.monitor.applied)
    yield from outside_moves(blocks, FOR_SEARCH)


def forced_outside_moves(blocks: Blocks) -> list[Mutant]:
    """Each condition of the search, made true or false. They share a build with the edits that come next."""
    evaluator, sliding = blocks.monitor.evaluator, _sliding(blocks, FOR_SEARCH)
    forced = [mutant for mutant in conditions.forced(evaluator.code) if not _lies_in(mutant, sliding)]
    evaluator.load([*_outside_moves(blocks, FOR_SEARCH), *forced], blocks.monitor.applied)
    return evaluator.load(forced, blocks.monitor.applied)


def _outside_moves(blocks: Blocks, special: Sequence[str]) -> list[Mutant]:
    made = operators.mutants(blocks.monitor.evaluator.code, {*operators.GENERAL, *special})
    sliding = _sliding(blocks, special)
    # An edit of a bound may mend the search, wherever it stands. It would only hide a fault of restoring.
    bounds = [bound.node.parent or bound.node for bound in blocks.monitor.checkpoint.cut.bounds]
    return [
        mutant
        for mutant in made
        if (special is FOR_SEARCH if _lies_in(mutant, bounds) else not _lies_in(mutant, sliding))
    ]


def _sliding(blocks: Blocks, special: Sequence[str]) -> list[Node]:
    code = blocks.monitor.evaluator.code
    sliding = [body for node in blocks.writers() if not code.recurses(node) for body in bodies(node)]
    # Only a copy or a backup may be missing within the code of a move that slides rightly.
    if special is FOR_SEARCH:
        sliding += (block for block in blocks.of(is_wrong=False) if not code.recurses(block))
        sliding += [helper for block in sliding for helper in code.helpers_of(block)]
    return sliding


def clearings(monitor: Monitor) -> list[Mutant]:
    return monitor.evaluator.load(
        list(operators.mutants(monitor.evaluator.code, ["clear-array"])), monitor.applied
    )


def _lies_in(mutant: Mutant, region: Sequence[Node]) -> bool:
    return all(any(is_within(patch.host, node) for node in region) for patch in mutant.patches)
