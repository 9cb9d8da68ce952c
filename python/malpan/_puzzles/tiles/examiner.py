"""Tests the parts of a 2048 program: the four moves, restoring, the search and the answer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from tree_sitter import Node

from ..._cases.space import CaseSpace
from ..._instrument.job import Focus, Job
from ..._messages import Message
from ..._mutation.mutant import Mutant, Patch
from ..._solve.functions import max_tile, solve_2048
from ..._source.code import loops_around
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.part import PartName
from ..._values.types import FrozenBoard
from ..examiner import Examination, Examiner, Fault, Tally, Test, passing_all
from . import edits, examples, moves, places, restoring, search
from .blocks import Blocks
from .boards import boards_within
from .checkpoint import find_checkpoint
from .examples import Example
from .monitor import Monitor
from .moves import Judged
from .tries import trying_code
from .writes import wrong_write

_LARGEST_PLAYED_OUT = 6
"""The side up to which the boards a failing input leads to are tested, and whole searches are watched."""


class TilesExaminer(Examiner[FrozenBoard]):
    parts = ("move-up", "move-down", "move-left", "move-right", "restoring", "search", "answer")
    named_by_answers = ("restoring", "search", "answer")
    watches_boards = True
    operators = (*edits.FOR_MOVES, *edits.FOR_RESTORING, *edits.FOR_SEARCH)
    divergence = staticmethod(examples.divergence)

    @staticmethod
    def depth(space: CaseSpace[FrozenBoard]) -> int:
        return space.puzzle.options["max_moves"]

    def _test_parts(self, failures: Sequence[FrozenBoard], applied: tuple[Patch, ...]) -> Examination:
        """Tests the moves, then restoring, then the search and the answer.

        Each stage rests on those before it, so after a fault only what that cannot spoil is tested.
        """
        limit = self.depth(self.space)
        if not (limit and (checkpoint := find_checkpoint(self.evaluator, limit, applied))):
            return Examination()
        monitor = Monitor(self.evaluator, checkpoint, applied)
        if not (judged := moves.judge_branches(monitor, self._boards(failures[0]))):
            return Examination()
        blocks, tally = Blocks(monitor, judged), Tally()
        self._test_first_moves(blocks, tally)
        if not tally.faults:
            self._test_deeper_moves(blocks, tally)
        self._test_search(blocks, failures, tally)
        return self.examination(tally)

    def _boards(self, failure: FrozenBoard) -> list[FrozenBoard]:
        """Those for single moves. They hold every board that a deeper test starts a move from."""
        boards = moves.test_boards(self.seed)
        for root in restoring.roots(self.seed):
            boards += boards_within(root, restoring.DEEPEST - 1)
        if len(failure) <= _LARGEST_PLAYED_OUT:
            boards += boards_within(failure, restoring.DEEPEST)
        best = solve_2048(failure, self.depth(self.space), progress=False)
        return list(dict.fromkeys([*boards, *(tuple(map(tuple, rows)) for rows in best.boards)]))

    def _test_first_moves(self, blocks: Blocks, tally: Tally) -> None:
        monitor, judged = blocks.monitor, blocks.judged
        for one in judged:
            tally.counts[_part_of(one)] = len(one.wrong) + len(one.right)
            tally.passing += [] if one.branch.origin else one.tests(monitor, one.right)
        if failed := [one for one in judged if one.wrong]:
            failing = [test for one in failed for test in one.tests(monitor, one.wrong)]
            example = moves.example_of(monitor, min(failed, key=Judged.obscurity))
            may_be_leftover = not judged[0].wrong and not any(one.branch.origin for one in failed)
            if leftover := may_be_leftover and self._leftover(blocks, failing, [example.shown]):
                tally.faults.append(leftover)
                tally.counts["restoring"] = sum(tally.counts.pop(_part_of(one)) for one in failed)
            else:
                tally.faults.append(self._move_fault(blocks, failed, example, failing))
        if follower := next((one for one in judged if one.strayed), None):
            boards = [sighting.board for _, sighting in follower.strayed]
            failing, _ = self.sorted_out(restoring.restoring_tests(monitor, boards, 1))
            tally.counts["restoring"] = len(follower.strayed) + len(follower.right) * (
                not follower.branch.origin
            )
            tally.faults.append(
                self._restoring_fault(blocks, restoring.first_move_not_restored(judged), failing)
            )

    def _move_fault(
        self, blocks: Blocks, failed: Sequence[Judged], example: Example, failing: Sequence[Test]
    ) -> Fault:
        monitor, wrong = blocks.monitor, blocks.wrong()
        shown = (block.node for block in wrong if block.judged.branch.direction == example.slide.direction)
        write = next((wrong_write(monitor, example.slide, node) for node in shown), None)
        paragraphs = [example.shown]
        if write and (quoted := self.evaluator.subject.places([write.statement])):
            paragraphs.append(Paragraph(Message("wrong-write", line=quoted[0].lines.first, tile=write.tile)))
        return Fault(
            tuple(map(_part_of, failed)),
            moves.wrong_moves(self.space, failed, paragraphs),
            failing,
            partial(edits.for_moves, blocks),
            partial(places.of_moves, monitor, wrong, example.slide, write),
        )

    def _leftover(
        self, blocks: Blocks, failing: Sequence[Test], example: Sequence[Paragraph]
    ) -> Fault | None:
        """Finds an array that must be cleared for the later moves to come out right."""
        clearing = edits.clearings(blocks.monitor)
        # At the start of the recursion it is cleared in time too, but that is not where a reader looks.
        for mutant in sorted(clearing, key=self._starts_recursion):
            if passing_all(self.evaluator, [mutant], failing):
                said = Paragraph(Message("array-left-over", name=mutant.about))
                hosts = [patch.host for patch in mutant.patches]
                locate = partial(list, hosts) if len(hosts) == 1 else partial(trying_code, blocks)
                finding = Finding("not-restored", (said, *example))
                return Fault(("restoring",), finding, failing, partial(list, [clearing]), locate)
        return None

    def _starts_recursion(self, mutant: Mutant) -> bool:
        host = mutant.patches[0].host
        return not loops_around(host) and self.code.recurses(self.code.block_of[host])

    def _test_deeper_moves(self, blocks: Blocks, tally: Tally) -> None:
        monitor, roots = blocks.monitor, restoring.roots(self.seed)
        for depth in range(2, min(restoring.DEEPEST, monitor.checkpoint.depth) + 1):
            failing, passing = self.sorted_out(restoring.restoring_tests(monitor, roots, depth))
            tally.counts["restoring"] += len(failing) + len(passing)
            tally.passing += passing
            if failing := [test for test in failing if restoring.has_strays(monitor, test, depth)]:
                finding = restoring.deeper_move_not_restored(monitor, failing[0], depth)
                leftover = (
                    self._leftover(blocks, failing, finding.paragraphs[-1:])
                    if len(finding.paragraphs) == 1
                    else None
                )
                tally.faults.append(leftover or self._restoring_fault(blocks, finding, failing))
                return

    def _restoring_fault(self, blocks: Blocks, finding: Finding, failing: Sequence[Test]) -> Fault:
        batches = partial(edits.outside_moves, blocks, edits.FOR_RESTORING)
        # Unless a move was seen to start from another's board, what is left over may be anywhere.
        is_board = len(finding.paragraphs) > 1
        return Fault(
            ("restoring",), finding, failing, batches, partial(trying_code, blocks) if is_board else tuple
        )

    def _test_search(self, blocks: Blocks, failures: Sequence[FrozenBoard], tally: Tally) -> None:
        monitor, limit = blocks.monitor, self.depth(self.space)
        diagnosis = search.unplayed_direction(monitor, blocks.judged) or search.too_few_moves(monitor, limit)
        failing, passing = (list(diagnosis.failing), list(diagnosis.passing)) if diagnosis else ([], [])
        if not tally.faults and not failing:
            small = [board for board in failures if len(board) <= _LARGEST_PLAYED_OUT] or failures[:1]
            wrong, right = self.sorted_out(
                self.answer_test(Job(board, 0, patches=monitor.applied)) for board in small
            )
            short, passing = self.sorted_out(self._short_answer_tests(monitor, small))
            tally.counts.update(dict.fromkeys(("search", "answer"), len(wrong + right + short + passing)))
            # A cut that has overlooked a bound gives wrong answers too, so only a whole search is evidence.
            failing, passing = short + wrong if wrong else [], passing + right
            if wrong and not diagnosis:
                diagnosis = search.wrong_answer(monitor, wrong[0], limit)
        if diagnosis or failing:
            part, finding, bounds = diagnosis[:3] if diagnosis else (None, None, ())
            for other in {"search", "answer"} - {part}:
                del tally.counts[cast(PartName, other)]
            batches = partial(edits.for_search, blocks, limit)
            locate: Callable[[], Sequence[Node]] = partial(list, bounds)
            if finding and not bounds:
                failing, passing = (search.unpruned(monitor, tests, limit) for tests in (failing, passing))
                locate = partial(search.pruning_test, blocks, [*failing, *passing])
            # An edit of the count changes what a cut search shows, so the tests of moves cannot judge it.
            tally.faults.append(Fault((part,) if part else (), finding, failing, batches, locate, passing))

    def _short_answer_tests(self, monitor: Monitor, failures: Sequence[FrozenBoard]) -> Iterator[Test]:
        """The answers of searches of a few moves. They cost less than whole ones, and show most faults."""
        checkpoint, roots = monitor.checkpoint, [failures[0], *restoring.roots(self.seed)[:2]]
        boards = dict.fromkeys([*failures, *(board for root in roots for board in boards_within(root, 2))])
        for depth in range(2, min(restoring.DEEPEST, checkpoint.depth) + 1):
            if (due := self.depth(self.space) - checkpoint.depth + depth) >= 0:
                for board in boards:
                    job = monitor.job(board, depth)._replace(focus=Focus())
                    yield self.answer_test(job, max_tile(board, due, progress=False))


def _part_of(judged: Judged) -> PartName:
    return cast(PartName, f"move-{judged.branch.direction}")
