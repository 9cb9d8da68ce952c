"""Puts edits together, each the one that helps most after those before it."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from ..._mutation.mutant import Mutant, Patch
from ..._source.code import TABLES, Code, loops_around
from ..._source.syntax import text_of
from ..._trials.trials import HasTime
from ..moves.bench import Bench, Paper
from .race import Entry, Race
from .screen import screened

MOST_EDITS = 3
_MOST_PLACES = 4
"""An edit may be made once for each direction."""
_LEAST_HELP = 0.08
_ENOUGH_HELP = 0.3
_HEATS = 2
_MOST_RIVALS = 6
_ALIKE = 0.55


class Step(NamedTuple):
    """One edit, in one place or in several that are alike."""

    mutants: tuple[Mutant, ...]
    before: Paper
    after: Paper
    rivals: tuple[Entry, ...] = ()
    """How the other finalists did, the best first."""
    first_help: float = 0
    """That of its first place alone."""

    @property
    def patches(self) -> tuple[Patch, ...]:
        return tuple(patch for mutant in self.mutants for patch in mutant.patches)

    @property
    def help(self) -> float:
        return 1 - self.after.wrongness / self.before.wrongness


def patches_of(steps: Sequence[Step]) -> tuple[Patch, ...]:
    return tuple(patch for step in steps for patch in step.patches)


class Search:
    def __init__(self, bench: Bench, code: Code, mutants: Sequence[Mutant], has_time: HasTime) -> None:
        self._bench, self._code, self._mutants, self._has_time = bench, code, mutants, has_time
        self.steps: list[Step] = []
        """The edits so far, also if the work is cut short."""

    def candidates(self) -> Iterator[list[Step]]:
        """Lists of edits that pass every move test. The bench may be given a new hint after each."""
        offered: set[tuple[Patch, ...]] = set()
        if self._bench.given and self._passes([]):
            yield []
        most_steps = MOST_EDITS - len(self._bench.given)
        while self._has_time() and len(self.steps) < most_steps and (paper := self._next_paper()):
            earlier = self.steps
            for steps in self._extensions(paper.abridged()):
                if patches_of(steps) not in offered and self._passes(steps):
                    offered.add(patches_of(steps))
                    yield self._plainest(self._needed(steps))
            if self.steps == earlier or self.steps[-1].help < _LEAST_HELP:
                return

    def _next_paper(self) -> Paper | None:
        patches = patches_of(self.steps)
        paper = next(self._bench.failed_papers(patches), None)
        return (paper and paper.tally.illegal and self._bench.failed_first_moves(patches)) or paper

    def _extensions(self, paper: Paper) -> Iterator[list[Step]]:
        """The edits so far with one more, the likeliest first. The one that helps most is kept."""
        race, earlier = Race(self._bench, self._code, paper, patches_of(self.steps)), self.steps
        mutants = screened(self._bench, patches_of(earlier), paper, self._free(self._mutants), self._has_time)
        winners = race.winners(mutants, 0, self._has_time)
        for entry in islice((own for own in winners if not own.paper.turned_boards), _MOST_RIVALS):
            yield [*earlier, self._step(paper, entry, [])]
        if not (entries := self._finalists(race, paper, mutants)):
            return
        options = [self._step(paper, entry, entries) for entry in entries if entry.help == 1][:_MOST_RIVALS]
        options = options or [self._spread(paper, entries)]
        self.steps = [*earlier, options[0]]
        self._bench.look_again(patches_of(self.steps))
        yield from ([*earlier, option] for option in options)

    def _passes(self, steps: Sequence[Step]) -> bool:
        return not any(self._bench.failed_papers(patches_of(steps)))

    def _needed(self, steps: list[Step]) -> list[Step]:
        """A later edit may have made an earlier one needless."""
        for step in steps[:-1]:
            if self._passes(rest := [other for other in steps if other is not step]):
                steps = rest
        return steps

    def _plainest(self, steps: list[Step]) -> list[Step]:
        """An early edit was chosen while other faults still stood. With those mended, a rival may do as well,
        and without mirroring boards that were right."""
        for number, step in enumerate(steps[:-1]):
            others = [*steps[:number], *steps[number + 1 :]]
            taken = [mutant for other in others for mutant in other.mutants]
            for rival in step.rivals:
                if not self._turned(steps):
                    return steps
                if any(map(rival.mutant.clashes, taken)):
                    continue
                swapped = [*others[:number], self._step(step.before, rival, step.rivals), *others[number:]]
                if self._turned(swapped) < self._turned(steps) and self._passes(swapped):
                    steps = swapped
        return steps

    def _turned(self, steps: Sequence[Step]) -> int:
        return self._bench.paper(patches_of(steps), self._bench.sizes[0]).turned_boards

    def _free(self, mutants: Sequence[Mutant], taken: Sequence[Mutant] = ()) -> list[Mutant]:
        taken = [*taken, *(mutant for step in self.steps for mutant in step.mutants)]
        return [mutant for mutant in mutants if not any(map(mutant.clashes, taken))]

    def _finalists(self, race: Race, paper: Paper, mutants: Sequence[Mutant]) -> list[Entry]:
        """The worst test may show a fault that no small edit mends, while the next shows another."""
        entries: dict[Mutant, Entry] = {}
        for heat in islice((number for number, score in enumerate(paper.scores) if score.wrongness), _HEATS):
            entries |= {entry.mutant: entry for entry in race.run(mutants, heat, self._has_time)}
            best = min(entries.values(), key=lambda entry: entry.rank, default=None)
            if not self._has_time() or (best and (best.help >= _ENOUGH_HELP or self._alike(best.mutant))):
                break
        return sorted(entries.values(), key=lambda entry: entry.rank)

    def _step(self, paper: Paper, entry: Entry, entries: Sequence[Entry]) -> Step:
        rivals = tuple(other for other in entries if other is not entry)
        return Step((entry.mutant,), paper, entry.paper, rivals, entry.help)

    def _spread(self, paper: Paper, entries: list[Entry]) -> Step:
        """The best edit, and its like wherever that helps too."""
        step = self._step(paper, entries[0], entries)
        alike = self._alike(entries[0].mutant)
        while len(step.mutants) < _MOST_PLACES and step.after.wrongness:
            worst = max(range(len(paper.tests)), key=lambda test: step.after.scores[test].wrongness)
            race = Race(self._bench, self._code, step.after, (*patches_of(self.steps), *step.patches))
            found = race.run(self._free(alike, step.mutants), worst, self._has_time)
            if not found or found[0].help < _LEAST_HELP / 2:
                break
            step = step._replace(mutants=(*step.mutants, found[0].mutant), after=found[0].paper)
        return step

    def _alike(self, mutant: Mutant) -> list[Mutant]:
        """The same kind of edit, in another statement of the same shape or elsewhere in the same table."""
        return [
            other
            for other in self._mutants
            if (other.operator, len(other.patches)) == (mutant.operator, len(mutant.patches))
            and all(map(self._is_alike, mutant.patches, other.patches))
        ]

    def _is_alike(self, one: Patch, other: Patch) -> bool:
        if one.host.parent and one.host.parent.type in TABLES:
            return one.host != other.host and one.host.parent == other.host.parent
        first, second = self._code.statement_of(one.host), self._code.statement_of(other.host)
        if not (first and second) or first == second or (first.type, one.form) != (second.type, other.form):
            return False
        head, other_head = (text_of(statement).partition("\n")[0] for statement in (first, second))
        is_as_deep = len(loops_around(first)) == len(loops_around(second))
        return is_as_deep and SequenceMatcher(None, head, other_head).quick_ratio() >= _ALIKE
