"""The lines in which something that was seen of a 2048 program came about."""

from collections import Counter

from ..._trace.trace import SHORT, Function, Site
from ..._values.place import Lines, Place
from ..._values.types import FrozenBoard
from .search import Search


def _tiles_by_line(board: FrozenBoard) -> list[list[list[int]]]:
    return [[list(filter(None, line)) for line in lines] for lines in (board, zip(*board, strict=True))]


def of_move(search: Search, began: int, time: int, made: FrozenBoard) -> Place:
    """The move began at one time, and its wrong board is first held at the other."""
    rows, columns = _tiles_by_line(made)
    for position in search.moments[time - 1].held.values():
        earlier, board = search.first_seen[position]
        own_rows, own_columns = _tiles_by_line(board)
        # If all that the last step did was to close the gaps, the step before it went wrong.
        if earlier > began and position not in search.legal and (own_rows == rows or own_columns == columns):
            time = min(time, earlier)
    is_entry, depth = search.site(time).kind == "entry", search.moments[time].depth
    start = search.latest(time - 1, depth - 1 if is_entry else depth)
    place = _whole_step(search, search.site(start))
    helper = _row_helper(search, place, range(began + 1, time + 1), len(made))
    return helper.at(helper.lines) if helper else place


def _row_helper(search: Search, place: Place, times: range, side: int) -> Function | None:
    """A function that slides one row is given no board, so it only shows by being called for each."""
    calls = Counter[Function]()
    for time in times:
        site, moment = search.site(time), search.moments[time]
        if site.kind == "entry" and site.function in search.with_loops:
            caller = search.site(before := search.latest(time, moment.depth - 1))
            is_within = caller.function.name == place.function and place.lines.holds(caller.lines.first)
            calls[site.function] += is_within and moment.held.keys() <= search.moments[before].held.keys()
    return max(
        (helper for helper in calls if calls[helper] >= side > 1),
        key=lambda helper: helper.lines.length,
        default=None,
    )


def _whole_step(search: Search, site: Site) -> Place:
    """The statement with the loops over cells that stand around it."""
    function = site.function
    if function.lines.length <= SHORT and function != search.site(search.checkpoint[0].time).function:
        return function.at(function.lines)
    loops = [loop for loop in site.loops if loop not in search.search_loops]
    loops += [site.loop] if site.loop else []
    whole = [loop for loop in loops if loop.height > 1] or loops
    spans = [loop.lines for loop in whole] + [loop.writes for loop in whole if loop.writes] or [site.lines]
    return function.at(min(spans, key=lambda lines: max(SHORT, lines.length)))


def of_search(search: Search, is_about_reading: bool = False) -> Place | None:
    """Where the moves are chosen. A function reads its board at its top, and branches below that."""
    if not search.checkpoint:
        return next(
            (site.function.top() for site in search.sites if site.function.name in site.calls),
            None,
        )
    second = search.checkpoint[1]
    site = search.site(second.time)
    if not site.loops and not search.is_recursive:  # The checkpoint is the entry of the function that moves.
        site = search.site(search.latest(second.time, second.depth - 1))
    first, last = site.function.lines
    loops = [loop.lines for loop in search.search_loops if first <= loop.lines[0] <= last]
    if site.function.lines.length > SHORT and loops and not (is_about_reading and search.is_recursive):
        first, last = max(loops, key=lambda lines: (lines.length <= SHORT, lines.length))
        if search.is_recursive:  # The test of depth and the backup come before the loop.
            first = min(first, max(site.function.lines[0], last - SHORT + 1))
    return site.function.at(Lines(first, min(last, first + SHORT - 1)))
