"""The lines in which something that was seen of a 2048 program came about."""

from collections import Counter

from ..._finding import Place
from ..._run.watch.trace import SHORT, Function, Site, length
from ..._types import FrozenBoard
from .recording import Recording


def _tiles_by_line(board: FrozenBoard) -> list[list[list[int]]]:
    return [[list(filter(None, line)) for line in lines] for lines in (board, zip(*board, strict=True))]


def of_move(recording: Recording, began: int, time: int, made: FrozenBoard) -> Place:
    """The move began at one time, and its wrong board is first held at the other."""
    rows, columns = _tiles_by_line(made)
    for shape in recording.moments[time - 1].held.values():
        earlier, board = recording.first_seen[shape]
        own_rows, own_columns = _tiles_by_line(board)
        # If all that the last step did was to close the gaps, the step before it went wrong.
        if earlier > began and shape not in recording.legal and (own_rows == rows or own_columns == columns):
            time = min(time, earlier)
    is_entry, depth = recording.site(time).kind == "entry", recording.moments[time].depth
    start = recording.latest(time - 1, depth - is_entry)
    place = _whole_step(recording, recording.site(start))
    helper = _row_helper(recording, place, range(began + 1, time + 1), len(made))
    return Place(helper, helper.lines) if helper else place


def _row_helper(recording: Recording, place: Place, times: range, side: int) -> Function | None:
    """A function that slides one row is given no board, so it only shows by being called for each."""
    calls = Counter[Function]()
    for time in times:
        site, moment = recording.site(time), recording.moments[time]
        if site.kind == "entry" and site.function in recording.with_loops:
            caller = recording.site(before := recording.latest(time, moment.depth - 1))
            is_within = (
                caller.function == place.function and place.lines[0] <= caller.lines[0] <= place.lines[1]
            )
            calls[site.function] += is_within and moment.held.keys() <= recording.moments[before].held.keys()
    return max(
        (helper for helper in calls if calls[helper] >= side > 1),
        key=lambda helper: length(helper.lines),
        default=None,
    )


def _whole_step(recording: Recording, site: Site) -> Place:
    """The statement with the loops over cells that stand around it."""
    function = site.function
    if length(function.lines) <= SHORT and function != recording.site(recording.gate[0].time).function:
        return Place(function, function.lines)
    loops = [loop for loop in site.loops if loop not in recording.search_loops]
    loops += [site.loop] if site.loop else []
    whole = [loop for loop in loops if loop.height > 1] or loops
    spans = [loop.lines for loop in whole] + [loop.writes for loop in whole if loop.writes] or [site.lines]
    return Place(function, min(spans, key=lambda lines: max(SHORT, length(lines))))


def of_search(recording: Recording, is_about_reading: bool = False) -> Place | None:
    """Where the moves are chosen. A function reads its board at its top, and branches below that."""
    if not recording.gate:
        return next(
            (Place.top_of(site.function) for site in recording.sites if site.function.name in site.calls),
            None,
        )
    second = recording.gate[1]
    site = recording.site(second.time)
    if not site.loops and not recording.is_recursive:  # The gate is the entry of the function that moves.
        site = recording.site(recording.latest(second.time, second.depth - 1))
    first, last = site.function.lines
    loops = [loop.lines for loop in recording.search_loops if first <= loop.lines[0] <= last]
    if length(site.function.lines) > SHORT and loops and not (is_about_reading and recording.is_recursive):
        first, last = max(loops, key=lambda lines: (length(lines) <= SHORT, length(lines)))
        if recording.is_recursive:  # The test of depth and the backup come before the loop.
            first = min(first, max(site.function.lines[0], last - SHORT + 1))
    return Place(site.function, (first, min(last, first + SHORT - 1)))
