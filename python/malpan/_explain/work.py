"""The passes that see where a program's work goes: a loop that never ends, a flood, or the slowest lines."""

from collections.abc import Iterator, Sequence
from typing import Any

from tree_sitter import Node

from .._instrument.evaluator import Evaluator
from .._instrument.job import Focus, Job, Observation
from .._messages import Message
from .._puzzles.examiner import sentences
from .._source.code import FUNCTIONS, LOOPS, function_of, loops_around, name_of
from .._source.syntax import PRINTS, ancestors, lines_of, text_of
from .._values.figure import Paragraph
from .._values.finding import Finding, Kind
from .._values.place import Lines
from .context import Context
from .events import Cause, Event, Summary

_FUEL = 60
"""In short runs. It is enough to see a search settle into its stride."""
_MOST_QUOTED = 5
"""Of a longer loop or function, the first line says enough."""
_OFTEN = 20
"""A print that runs less often may only be showing the input."""
_GOOD_PART = 0.3
"""Of the work. Two or three places may have so much, and the smallest is the one to name."""


def _owner(block: Node) -> Node | None:
    """The loop or the function whose body this is."""
    return block.parent if block.parent and block.parent.type in (*LOOPS, *FUNCTIONS) else None


def _head(node: Node) -> Lines:
    first, last = lines_of(node)
    return Lines(first, last if last - first < _MOST_QUOTED else first)


def endless_loop(context: Context[Any], known: Summary) -> Iterator[Event]:
    """Names a loop that never ends.

    A program with a wrong answer may hang on other cases, or would if the optimiser had kept its loop.
    """
    evaluator, failure = context.evaluator, known.failure
    if evaluator is None or (failure.verdict != "time-limit" and known.has_cause):
        return
    for case in [failure.case, *(context.space.tiniest() if failure.verdict != "time-limit" else ())]:
        job = Job(case, _FUEL * evaluator.short_run)
        first, second = evaluator.run([job, job._replace(fuel=2 * job.fuel)])
        if (
            second.ending == "spent"
            and first.trace.counts
            and (stuck := _stuck_loop(evaluator, first, second))
        ):
            shown = " / ".join(context.space.puzzle.write(case).splitlines())
            said = Message(
                "endless-loop" if case == failure.case else "endless-loop-on", input=shown, rounds=stuck[1]
            )
            yield _cause("endless-loop", evaluator, said, [_head(stuck[0])])
            return


def _stuck_loop(evaluator: Evaluator, first: Observation, second: Observation) -> tuple[Node, int] | None:
    """The loop that goes round more often with twice the fuel, while nothing around it moves on.

    Its rounds come with it. A loop over plays grows alike, so it must be too plain to be a search.
    """
    earlier = evaluator.entered(first)
    growing = {
        block: count for block, count in evaluator.entered(second).items() if count > earlier.get(block, 0)
    }
    loops = {
        owner: count for block, count in growing.items() if (owner := _owner(block)) and owner.type in LOOPS
    }
    stuck = [loop for loop in loops if growing.keys().isdisjoint(ancestors(loop))]
    stuck = [loop for loop in stuck if function_of(loop) not in map(_owner, growing) or not function_of(loop)]
    return (stuck[0], loops[stuck[0]]) if len(stuck) == 1 and len(loops) <= 2 else None


def flood(context: Context[Any], known: Summary) -> Iterator[Event]:
    """The prints that run most often."""
    if evaluator := context.evaluator:
        entered, code = (
            evaluator.entered(evaluator.run_one(Job(known.failure.case, evaluator.short_run))),
            evaluator.code,
        )
        prints = (statement for statement in code.block_of if PRINTS.match(text_of(statement)))
        counts = {statement: entered.get(code.block_of[statement], 0) for statement in prints}
        if frequent := sorted(
            (node for node in counts if counts[node] >= _OFTEN), key=lambda node: -counts[node]
        ):
            yield _cause("too-slow", evaluator, Message("floods"), list(map(_head, frequent)))


def _cause(kind: Kind, evaluator: Evaluator, said: Message, lines: Sequence[Lines]) -> Cause:
    return Cause(Finding(kind, (Paragraph(said),), tuple(filter(None, map(evaluator.subject.place, lines)))))


def too_slow(context: Context[Any], known: Summary) -> Iterator[Event]:
    """The part of the program in which most of a run goes by, or of its start if it is long."""
    if known.has_cause or not (evaluator := context.evaluator):
        return
    job = Job(known.failure.case, 2 * _FUEL * evaluator.short_run)
    counted, timed = evaluator.run(
        [job, job._replace(focus=Focus(is_timed=evaluator.code.grammar == "python"))]
    )
    if not timed.work:
        return
    lines, share = _hottest(evaluator.units, timed)
    said = [Message("work-goes-here", share=round(100 * share))]
    calls = [
        (count, name)
        for block, count in evaluator.entered(counted).items()
        if (name := _function_name(block))
    ]
    if calls and max(calls)[0] > 1:
        count, name = max(calls)
        said.append(
            Message("called-so-far" if counted.ending == "spent" else "called", function=name, count=count)
        )
    said.append(Message("search-less"))
    yield _cause("too-slow", evaluator, sentences(*said), [lines])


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
    enough = min(_GOOD_PART * observation.work, max(totals.values(), default=0))
    large = [node for node, total in totals.items() if total >= enough]
    if not large:
        return Lines(0, 0), 1
    hottest = min(large, key=lambda node: (node.end_byte - node.start_byte) / max(1, totals[node]))
    return _head(hottest), totals[hottest] / observation.work
