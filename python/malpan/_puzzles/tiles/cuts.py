"""Finds, by trial, which of a program's numbers to lower so that its search makes fewer moves."""

from collections.abc import Iterator
from itertools import combinations

from ..._instrument.bounds import Bound
from ..._instrument.evaluator import Evaluator
from ..._instrument.job import Cut, Job
from ..._source.code import function_of, names_in
from .boards import DIRECTIONS

_MOST_BOUNDS = 24
"""Each costs several runs, and programs have far fewer."""
_SAVING = 3
"""A move less saves a factor of four in work, less what reading the input takes."""


def working_cuts(evaluator: Evaluator, job: Job, depth: int) -> list[tuple[int, Cut]]:
    """The cuts under which this job still ends in an answer, each with its work, the least first."""
    # A loop of four rounds runs over the directions.
    bounds = [bound for bound in evaluator.bounds if not bound.branches and bound.rounds != len(DIRECTIONS)]
    # A bound of unknown value is mostly a length. Lowered, it may wrap round and corrupt memory.
    known = [bound for bound in bounds if bound.value is not None]
    unknown = [bound for bound in bounds if bound.value is None]
    enders = _enders(evaluator, job, known, depth) or _enders(evaluator, job, unknown, depth)
    others = [bound for bound in bounds if bound in enders or _may_count_moves(bound, depth, enders)]
    groups = dict.fromkeys(_groups(enders, others[:_MOST_BOUNDS]))
    cuts = [Cut(), *(cut for group in groups for cut in _cuts(group, depth))]
    if nest := evaluator.nest:
        # The moves may also be put into an array, and played by a loop with a bound of its own.
        playing = tuple(bound for bound in known if bound.ends_loop and bound.value == depth)
        moves = max(bound.level for bound in nest) - 1
        cuts += (Cut(tuple(nest), moves), Cut((*nest, *playing), moves))
    distinct: dict[tuple[int, ...], tuple[int, Cut]] = {}
    for cut, seen in zip(cuts, evaluator.run([job._replace(cut=cut) for cut in cuts]), strict=True):
        if seen.ending == "answered":
            distinct.setdefault(tuple(seen.trace.counts), (seen.work, cut))
    return sorted(distinct.values(), key=lambda found: found[0])


def _enders(evaluator: Evaluator, job: Job, bounds: list[Bound], depth: int) -> list[Bound]:
    """Those that save most of the work when they alone are lowered."""
    singles = [cut for bound in bounds[:_MOST_BOUNDS] for cut in _cuts((bound,), depth)]
    whole, *observed = evaluator.run([job._replace(cut=cut) for cut in (Cut(), *singles)])
    saving = (
        cut.bounds[0]
        for cut, seen in zip(singles, observed, strict=True)
        if seen.ending != "spent" and _SAVING * seen.work <= whole.work
    )
    return list(dict.fromkeys(saving))


def _may_count_moves(bound: Bound, depth: int, enders: list[Bound]) -> bool:
    """Whether it may have to be lowered with those that end the search, though it saves little by itself."""
    if bound.value is None:
        # It must be the length of a list that those name, since it is far more often that of a row.
        functions = filter(None, (function_of(ender.node) for ender in enders))
        return bound.ends_loop and any(names_in(bound.node) - {"len"} <= names_in(node) for node in functions)
    # `direction == 4` is as near to five as a bound is.
    is_alike = bound.value in (depth, *(ender.value for ender in enders))
    return is_alike or (bound.ends_loop and bound.is_near(depth))


def _cuts(bounds: tuple[Bound, ...], depth: int) -> list[Cut]:
    """Those that may leave one move, also of a program that miscounts by one, or plays another game."""
    counts = [depth, *(bound.value for bound in bounds[:1] if bound.value and not bound.counts_plays)]
    amounts = dict.fromkeys(count - left for count in counts for left in (1, 0, 2))
    return [Cut(bounds, amount) for amount in amounts if amount > 0]


def _groups(enders: list[Bound], others: list[Bound]) -> Iterator[tuple[Bound, ...]]:
    """Yields the sets of bounds to lower together.

    A program that lists its plays first has a second bound where it plays them, and may have more.
    """
    for value in dict.fromkeys(bound.value for bound in others):
        # Each direction may have a call, or a test, of its own.
        yield tuple(bound for bound in others if bound.value == value)
    yield from ((ender,) for ender in enders)
    yield from ((ender, other) for ender in enders for other in others if other != ender)
    for value in dict.fromkeys(bound.value for bound in others):
        alike = tuple(bound for bound in others if bound.value == value)
        yield from (tuple(dict.fromkeys((ender, *alike))) for ender in enders)
    yield from combinations(enders, 3)
