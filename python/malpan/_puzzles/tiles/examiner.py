"""Tests the parts of a 2048 program: the four moves, restoring, the search and the answer."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from tree_sitter import Node

from ..._cases.space import CaseSpace
from ..._instrument.job import Focus, Job
from ..._messages import Message
from ..._mutation import operators
from ..._mutation.mutant import Mutant, Patch
from ..._solve.functions import max_tile, solve_2048
from ..._source.code import TABLES, bodies, is_within, loops_around
from ..._values.figure import Paragraph
from ..._values.finding import Finding
from ..._values.part import PartName
from ..._values.types import FrozenBoard
from ..examiner import Examination, Examiner, Fault, Test
from . import examples, moves, restoring, search
from .blocks import block_of, move_codes
from .boards import boards_within
from .checkpoint import SAMPLES, find_checkpoint
from .lookout import Lookout
from .moves import Judged
from .siblings import borrowed

_FOR_MOVES = ("reverse-loop", "exempt-empty", "skip-empty", "reset-variable", "use-variable", "idiom")
_FOR_RESTORING = (
    "restore-board",
    "copy",
    "make-local",
    "clear-array",
    "reset-variable",
    "undo",
    "repeat-skipped",
)
_FOR_SEARCH = (
    "use-constant",
    "lift-base-case",
    "keep-best",
    "initialise",
    "continue-outer",
    "repeat-skipped",
    "idiom",
)
_LARGEST_PLAYED_OUT = 6
"""The side up to which the boards that a failing input leads to are tested, and whole searches are watched."""


class TilesExaminer(Examiner[FrozenBoard]):
    parts = ("move-up", "move-down", "move-left", "move-right", "restoring", "search", "answer")
    named_by_answers = ("restoring", "search", "answer")
    operators = (*_FOR_MOVES, *_FOR_RESTORING, *_FOR_SEARCH)
    divergence = staticmethod(examples.divergence)

    @staticmethod
    def depth(space: CaseSpace[FrozenBoard]) -> int:
        return space.puzzle.options["max_moves"]

    def _test_parts(self, failures: Sequence[FrozenBoard], applied: tuple[Patch, ...]) -> Examination:
        limit = self.depth(self.space)
        checkpoint = find_checkpoint(self.evaluator, limit, applied) if limit else None
        if checkpoint is None:
            return Examination()
        lookout = Lookout(self.evaluator, checkpoint, applied)
        boards = self._boards(failures)
        judged = moves.judge_branches(lookout, boards)
        if not judged:
            return Examination()
        counts = {_part_of(one): len(one.wrong) + len(one.right) for one in judged}
        passing = [test for one in judged if not one.branch.origin for test in one.tests(lookout, one.right)]
        faults = list(self._first_move_faults(lookout, judged))
        if any(one.wrong for one in judged) and faults[0].parts == ("restoring",):
            counts = {_part_of(one): counts[_part_of(one)] for one in judged if not one.wrong}
        if faults:
            counts["restoring"] = len(boards) if any("restoring" in fault.parts for fault in faults) else 0
        else:
            counts["restoring"], faults, held = self._deeper_faults(lookout)
            passing += held
        counts["search"], counts["answer"], later = self._search_faults(
            lookout, judged, failures, is_sound=not faults
        )
        if later:
            faults.append(later[0])
            passing += later[1]
        return Examination(self.states(counts, faults), faults, passing)

    def _boards(self, failures: Sequence[FrozenBoard]) -> list[FrozenBoard]:
        """Those for single moves. They hold every board that a deeper test starts a move from."""
        small = [board for board in failures[:1] if len(board) <= _LARGEST_PLAYED_OUT]
        on_the_way = [
            board
            for root in restoring.roots(self.seed)
            for board in boards_within(root, restoring.DEEPEST - 1)
        ]
        on_the_way += (board for root in small for board in boards_within(root, restoring.DEEPEST))
        best = [solve_2048(board, self.depth(self.space), progress=False).boards for board in failures[:1]]
        on_the_way += (tuple(map(tuple, rows)) for play in best for rows in play)
        return list(dict.fromkeys([*moves.test_boards(self.seed), *on_the_way]))

    def _first_move_faults(self, lookout: Lookout, judged: Sequence[Judged]) -> Iterator[Fault]:
        if failed := [one for one in judged if one.wrong]:
            failing = [test for one in failed for test in one.tests(lookout, one.wrong)]
            finding = moves.wrong_moves(self.space, lookout, failed)
            leftover = None if judged[0].wrong else self._leftover(lookout, failing, finding.paragraphs[1:])
            yield leftover or self._move_fault(lookout, judged, finding, failing)
        if follower := next((one for one in judged if one.branch.origin), None):
            failing, _ = self.sorted_out(restoring.restoring_tests(lookout, restoring.roots(self.seed), 1))
            yield self._restoring_fault(lookout, restoring.first_move_not_restored(follower), failing)

    def _move_fault(
        self, lookout: Lookout, judged: Sequence[Judged], finding: Finding, failing: list[Test]
    ) -> Fault:
        codes = move_codes(lookout, [one.branch for one in judged])
        is_wrong = {one.branch.direction: bool(one.wrong) for one in judged}
        has_sound = not all(is_wrong.values())
        blocks = {way: block for way in codes if (block := block_of(lookout, codes[way], has_sound))}
        wrong = list(dict.fromkeys(blocks[way] for way in blocks if is_wrong[way]))
        sound = [blocks[way] for way in blocks if blocks[way] not in wrong]

        def batches() -> Iterator[list[Mutant]]:
            ran = [node for way in codes if is_wrong[way] for node in codes[way].ran]
            region = [*wrong, *(node for node in ran if not self.code.recurses(node))]
            region += (node for node in self.code.nodes if node.type in TABLES)
            made = [mutant for block in wrong for mutant in borrowed(self.code, block, sound)]
            made += (mutant for mutant in self.mutants(_FOR_MOVES) if not wrong or _lies_in(mutant, region))
            loaded = self.evaluator.load(made, lookout.applied)
            yield sorted(loaded, key=lambda mutant: not _lies_in(mutant, wrong))

        return Fault(
            tuple(_part_of(one) for one in judged if one.wrong), finding, failing, batches, lambda: wrong
        )

    def _leftover(
        self, lookout: Lookout, failing: Sequence[Test], example: Sequence[Paragraph]
    ) -> Fault | None:
        """Later moves go wrong, and none does once a certain array is cleared."""
        clearing = self.evaluator.load(list(operators.mutants(self.code, ["clear-array"])), lookout.applied)
        for mutant in clearing:
            if all(
                test.accepts(self.evaluator.run_one(test.job.patched(mutant.patches))) for test in failing
            ):
                said = Paragraph(Message("array-left-over", name=mutant.about))
                finding = Finding("not-restored", (said, *example))
                return Fault(
                    ("restoring",), finding, failing, lambda: [clearing], lambda: [mutant.patches[0].host]
                )
        return None

    def _deeper_faults(self, lookout: Lookout) -> tuple[int, list[Fault], list[Test]]:
        """How many tests of restoring there were, what they showed, and those that passed."""
        count, held = 0, list[Test]()
        for depth in range(2, min(restoring.DEEPEST, lookout.checkpoint.depth) + 1):
            failing, passing = self.sorted_out(
                restoring.restoring_tests(lookout, restoring.roots(self.seed), depth)
            )
            count, held = count + len(failing) + len(passing), held + passing
            if failing := [test for test in failing if restoring.has_strays(lookout, test, depth)]:
                finding = restoring.deeper_move_not_restored(lookout, failing[0], depth)
                leftover = len(finding.paragraphs) == 1 and self._leftover(
                    lookout, failing, finding.paragraphs
                )
                return count, [leftover or self._restoring_fault(lookout, finding, failing)], held
        return count, [], held

    def _restoring_fault(self, lookout: Lookout, finding: Finding, failing: Sequence[Test]) -> Fault:
        """It stands in the recursion, or else in the loops that lead to the checkpoint."""
        site = self.evaluator.probes.sites[lookout.checkpoint.stream[0]]
        recursion = (
            [site.node.parent]
            if site.node.parent and site.when == "entering" and self.code.recurses(site.node)
            else []
        )
        places = recursion or loops_around(site.node)[-1:]
        return Fault(
            ("restoring",),
            finding,
            failing,
            partial(self._outside_moves, lookout, _FOR_RESTORING),
            lambda: places,
        )

    def _outside_moves(self, lookout: Lookout, special: Sequence[str]) -> Iterator[list[Mutant]]:
        """The mutants of all but the loops that slide the tiles, which have had their own tests."""
        branches = [one.branch for one in moves.judge_branches(lookout, moves.test_boards(self.seed))]
        writers = [node for move in move_codes(lookout, branches).values() for node in move.writers]
        inner = [node for writer in writers if not self.code.recurses(writer) for node in bodies(writer)]
        yield self.evaluator.load(
            [mutant for mutant in self.mutants(special) if not _lies_in(mutant, inner)], lookout.applied
        )

    def _search_faults(
        self, lookout: Lookout, judged: Sequence[Judged], failures: Sequence[FrozenBoard], is_sound: bool
    ) -> tuple[int, int, tuple[Fault, list[Test]] | None]:
        """How many tests the search and the answer had, and their fault with the tests that passed."""
        limit = self.depth(self.space)
        batches = partial(self._outside_moves, lookout, _FOR_SEARCH)
        if unplayed := search.unplayed_direction(lookout, judged):
            return len(SAMPLES), 0, (Fault(("search",), unplayed[0].finding, unplayed[1], batches), [])
        diagnosis = search.too_few_moves(lookout, limit)
        if not is_sound:
            return (
                (1, 0, (Fault(("search",), diagnosis.finding, [], batches, lambda: diagnosis.places), []))
                if diagnosis
                else (0, 0, None)
            )
        small = [board for board in failures if len(board) <= _LARGEST_PLAYED_OUT] or failures[:1]
        whole = [self.answer_test(Job(board, 0, patches=lookout.applied)) for board in small]
        wrong, right = self.sorted_out(whole)
        failing, passing = self.sorted_out(self._short_answer_tests(lookout, small))
        count = len(wrong) + len(right) + len(failing) + len(passing)
        if not wrong:
            return count, count, None
        answer = self.evaluator.run_one(
            whole[[test.job.case for test in whole].index(wrong[0].job.case)].job
        ).number
        if not diagnosis and answer is not None:
            diagnosis = search.wrong_answer(lookout, wrong[0].job.case, answer, limit)
        part, finding, places = diagnosis or (None, None, ())
        fault = Fault((part,) if part else (), finding, [*failing, *wrong], batches, lambda: places)
        return count * (part == "search"), count * (part == "answer"), (fault, [*passing, *right])

    def _short_answer_tests(self, lookout: Lookout, failures: Sequence[FrozenBoard]) -> Iterator[Test]:
        """The answers of searches of a few moves. They cost far less than whole ones, and show most faults."""
        checkpoint, limit = lookout.checkpoint, self.depth(self.space)
        boards = [
            *failures,
            *(
                board
                for root in [*failures[:1], *restoring.roots(self.seed)[:2]]
                for board in boards_within(root, 2)
            ),
        ]
        for depth in range(2, min(restoring.DEEPEST, checkpoint.depth) + 1):
            if (due := limit - checkpoint.depth + depth) >= 0:
                for board in dict.fromkeys(boards):
                    job = lookout.job(board, depth)._replace(focus=Focus())
                    yield self.answer_test(job, max_tile(board, due, progress=False))


def _part_of(judged: Judged) -> PartName:
    return cast(PartName, f"move-{judged.branch.direction}")


def _lies_in(mutant: Mutant, region: Sequence[Node]) -> bool:
    return all(any(is_within(patch.host, node) for node in region) for patch in mutant.patches)
