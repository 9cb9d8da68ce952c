"""Where a program's work goes: the loop that never ends, or the lines that take its time."""

from collections.abc import Sequence
from typing import Any

from tree_sitter import Node

from .._instrument.harness import Job, Observation
from .._instrument.trace import Focus
from .._messages import Message
from .._source.code import FUNCTIONS, LOOPS, function_of, loops_around, name_of
from .._source.syntax import PRINTS, ancestors, lines_of, text_of
from .._values.figure import Paragraph
from .._values.finding import Finding, Kind
from .._values.place import Lines
from .experiments import Experiments
from .moves.referee import Test

_FUEL = {"python": 400_000}
_COMPILED_FUEL = 5_000_000
_MOST_QUOTED = 5
_OFTEN = 20


def _fuel(experiments: Experiments) -> int:
    return _FUEL.get(experiments.code.grammar, _COMPILED_FUEL)


def _owner(block: Node) -> Node | None:
    """The loop or the function whose body this is."""
    return block.parent if block.parent and block.parent.type in (*LOOPS, *FUNCTIONS) else None


def _head(node: Node) -> Lines:
    first, last = lines_of(node)
    return Lines(first, last if last - first < _MOST_QUOTED else first)


def endless_loop(experiments: Experiments, case: Any = None) -> Finding | None:
    """A loop that never ends on this case, or else on the first short game that runs out of fuel.

    It goes round more often when the fuel is doubled, while nothing around it moves on. So does a loop over
    plays, so the game must be short, or the loop too plain to be a search.
    """
    bench, fuel = experiments.bench, _fuel(experiments)
    if case is not None:
        jobs = [*(bench.job(Test(case, size)) for size in bench.sizes[:1]), Job(case, fuel)]
    else:
        papers = [bench.paper((), size) for size in bench.sizes[:1]]
        pairs = (pair for paper in papers for pair in zip(paper.tests, paper.scores, strict=True))
        jobs = [bench.job(test) for test, score in pairs if score.observation.ending == "spent"]
    if not jobs:
        return None
    job, units = jobs[0], experiments.harness.copy.units
    first, second = experiments.harness.run(
        [job._replace(fuel=own, focus=Focus()) for own in (fuel, 2 * fuel)]
    )
    if second.ending != "spent" or not first.trace.counts:
        return None
    counts = zip(units, first.trace.counts, second.trace.counts, strict=True)
    growing = {unit: later for unit, earlier, later in counts if later > earlier}
    loops = {
        owner: count for unit, count in growing.items() if (owner := _owner(unit)) and owner.type in LOOPS
    }
    stuck = [loop for loop in loops if growing.keys().isdisjoint(ancestors(loop))]
    stuck = [loop for loop in stuck if function_of(loop) not in map(_owner, growing) or not function_of(loop)]
    if len(stuck) != 1 or (not job.cut and len(loops) > 2):
        return None
    shown = " / ".join(experiments.subject.program.input_of((job.case,)).splitlines())
    said = Message("endless-loop" if case else "endless-loop-on", input=shown, rounds=loops[stuck[0]])
    return _finding("endless-loop", experiments, said, [_head(stuck[0])])


def flood(experiments: Experiments, case: Any) -> Finding | None:
    """The prints that run most often."""
    (observation,) = experiments.harness.run([Job(case, _fuel(experiments) // 20)])
    code, numbers = experiments.code, experiments.harness.copy.unit_numbers
    prints = (statement for statement in code.block_of if PRINTS.match(text_of(statement)))
    counts = {
        own: observation.trace.counts[numbers[code.block_of[own]]] for own in prints if observation.work
    }
    frequent = sorted((own for own in counts if counts[own] >= _OFTEN), key=lambda own: -counts[own])
    return (
        _finding("too-slow", experiments, Message("floods"), list(map(_head, frequent))) if frequent else None
    )


def _finding(kind: Kind, experiments: Experiments, said: Message, lines: Sequence[Lines]) -> Finding:
    return Finding(kind, (Paragraph(said),), tuple(filter(None, map(experiments.subject.place, lines))))


def too_slow(experiments: Experiments, case: Any) -> Finding | None:
    """The part of the program in which most of a run goes by, or of its start if it is long."""
    harness, fuel = experiments.harness, _fuel(experiments)
    is_python = experiments.code.grammar == "python"
    counted, timed = harness.run(
        [Job(case, 2 * fuel, focus=Focus(is_timed=own)) for own in (False, is_python)]
    )
    if not timed.work:
        return None
    lines, share = _hottest(harness.copy.units, timed)
    said = [Message("work-goes-here", share=round(100 * share))]
    calls = [
        (count, name)
        for unit, count in zip(harness.copy.units, counted.trace.counts, strict=False)
        if (name := _function_name(unit))
    ]
    if calls and max(calls)[0] > 1:
        count, name = max(calls)
        said.append(
            Message("called-so-far" if counted.ending == "spent" else "called", function=name, count=count)
        )
    said.append(Message("search-less"))
    return _finding("too-slow", experiments, Message("sentences", parts=tuple(said)), [lines])


def _function_name(unit: Node) -> str:
    owner = _owner(unit)
    return name_of(owner) if owner and owner.type in FUNCTIONS else ""


def _hottest(units: Sequence[Node], observation: Observation) -> tuple[Lines, float]:
    """The smallest statement, loop or function that takes a good part of the work, and that part."""
    totals: dict[Node, int] = {}
    for unit, count in zip(units, observation.trace.counts, strict=True):
        is_statement = (
            _owner(unit) is None and unit.type.endswith("_statement") and unit.type != "compound_statement"
        )
        for holder in [
            *([unit] if is_statement else []),
            *loops_around(unit),
            *filter(None, [function_of(unit)]),
        ]:
            totals[holder] = totals.get(holder, 0) + count
    enough = min(0.3 * observation.work, max(totals.values(), default=0))
    large = [node for node, total in totals.items() if total >= enough]
    if not large:
        return Lines(0, 0), 1
    hottest = min(large, key=lambda node: (node.end_byte - node.start_byte) / max(1, totals[node]))
    return _head(hottest), totals[hottest] / observation.work
