"""The known mistakes as learners write them, sharing nothing with malpan's own models."""

from functools import cache, partial

import reference
from reference import largest

import malpan

ORDER = ("left", "down", "up", "right")


def frozen(board):
    return tuple(map(tuple, board))


def merge_twice(row):
    merged = []
    for tile in filter(None, row):
        merged.append(tile + merged.pop() if merged[-1:] == [tile] else tile)
    return merged


def pair_then_slide(row):
    for place in range(len(row) - 1):
        if row[place] == row[place + 1]:
            row[place : place + 2] = 2 * row[place], 0
    return row


def spend_unequal(row):
    tiles = list(filter(None, row))
    pairs = [tiles[start : start + 2] for start in range(0, len(tiles), 2)]
    return [tile for pair in pairs for tile in ([2 * pair[0]] if pair == pair[:1] * 2 else pair)]


def keep_source(row):
    tiles, place = list(filter(None, row)), 1
    while place < len(tiles):
        if tiles[place - 1] == tiles[place]:
            tiles[place - 1] *= 2
            place += 1
        place += 1
    return tiles


def write_then_advance(row):
    out, top = [0] * len(row), 0
    for tile in filter(None, row):
        out[top], top = (tile, top) if not out[top] else (tile * (1 + (out[top] == tile)), top + 1)
    return out


def nudge(row):
    for place in range(1, len(row)):
        if row[place - 1] in (0, row[place]):
            row[place - 1], row[place] = row[place - 1] + row[place], 0
    return row


@cache
def slide_row(row, rule):
    tiles = tuple(filter(None, rule(list(row))))
    return tiles + (0,) * (len(row) - len(tiles))


def as_it_is(row, rule):
    return tuple(rule(list(row)))


def move(board, way, rule=reference.slide_row, slide_row=slide_row):
    rows = list(zip(*board, strict=True)) if way in ("up", "down") else board
    step = 1 if way in ("left", "up") else -1
    rows = [slide_row(tuple(row[::step]), rule)[::step] for row in rows]
    return frozen(zip(*rows, strict=True) if way in ("up", "down") else rows)


def tile_count(board):
    return sum(map(bool, sum(board, ())))


def tiles(board, moves=5, slide=move, allowed=lambda last, way, before, after: True):
    @cache
    def best(board, left, last):
        children = [(way, slide(board, way)) for way in ORDER if left]
        found = [best(child, left - 1, way) for way, child in children if allowed(last, way, board, child)]
        return max([largest(board), *found])

    return best(frozen(board), moves, None)


def counts_only_merges(board):
    return answer if (answer := tiles(board)) > largest(board) else largest_merge(frozen(board), 5)


@cache
def largest_merge(board, left):
    best = 0
    for child in (move(board, way) for way in ORDER if left):
        before, after = sum(board, ()), sum(child, ())
        # A tile was made if the tiles of its size or more have gained weight.
        made = [
            tile
            for tile in set(after)
            if sum(t for t in after if t >= tile) > sum(t for t in before if t >= tile)
        ]
        best = max(best, largest_merge(child, left - 1), *made)
    return best


@cache
def needs_all_moves(board, left=5):
    children = (move(board, way) for way in ORDER)
    return (
        max((needs_all_moves(c, left - 1) for c in children if c != board), default=0)
        if left
        else largest(board)
    )


def not_restored(board, left=5):
    best = largest(board)
    for way in ORDER if left else ():
        board = move(board, way)
        best = max(best, not_restored(board, left - 1))
    return best


def one_backup(board):
    backup, best = None, 0

    def visit(depth):
        nonlocal board, backup, best
        best = max(best, largest(board))
        if depth < 5:
            backup = board
            for way in ORDER:
                board = move(board, way)
                visit(depth + 1)
                board = backup

    visit(0)
    return best


def visited_ignores_depth(board):
    visited = set()

    def visit(board, left):
        if board not in visited:
            visited.add(board)
            for way in ORDER if left else ():
                visit(move(board, way), left - 1)

    visit(frozen(board), 5)
    return max(map(largest, visited))


def greedy_tiles(board):
    for _ in range(5):
        board = min((move(board, way) for way in ORDER), key=tile_count)
    return largest(board)


def prunes_by_depth_best(board):
    best = [0] * 6

    def visit(board, depth):
        if largest(board) >= best[depth]:
            best[depth] = largest(board)
            for way in ORDER if depth < 5 else ():
                visit(move(board, way), depth + 1)

    visit(board, 0)
    return max(best)


def reads_greatest_row(board):
    boards = {frozen(board)}
    for _ in range(5):
        boards = {move(board, way) for board in boards for way in ORDER}
    return max(max(max(board)) for board in boards)


def vertical(way):
    return way in ("up", "down")


TILES = {
    "merges-twice": partial(tiles, slide=partial(move, rule=merge_twice)),
    "merges-from-far-end": partial(
        tiles, slide=partial(move, rule=lambda row: reference.slide_row(row[::-1])[::-1])
    ),
    "gap-stops-merge": partial(tiles, slide=partial(move, rule=pair_then_slide)),
    "unequal-pair-is-spent": partial(tiles, slide=partial(move, rule=spend_unequal)),
    "merge-leaves-source": partial(tiles, slide=partial(move, rule=keep_source)),
    "writes-before-advancing": partial(tiles, slide=partial(move, rule=write_then_advance)),
    "slides-one-cell": partial(tiles, slide=partial(move, rule=nudge, slide_row=as_it_is)),
    "gaps-never-close": partial(tiles, slide=partial(move, rule=pair_then_slide, slide_row=as_it_is)),
    "one-backup-for-all-depths": one_backup,
    "visited-ignores-depth": visited_ignores_depth,
    "ten-moves": partial(malpan.max_tile, max_moves=10),
    "board-not-restored": not_restored,
    "counts-only-merges": counts_only_merges,
    "needs-all-moves": lambda board: needs_all_moves(frozen(board)),
    "never-repeats-direction": partial(tiles, allowed=lambda last, way, *_: last != way),
    "always-changes-axis": partial(
        tiles, allowed=lambda last, way, *_: not last or vertical(last) != vertical(way)
    ),
    "one-move-too-many": partial(tiles, moves=6),
    "one-move-too-few": partial(tiles, moves=4),
    "skips-quiet-moves": partial(
        tiles, allowed=lambda _, way, before, after: tile_count(after) < tile_count(before)
    ),
    "greedy": greedy_tiles,
    "prunes-by-depth-best": prunes_by_depth_best,
}


def yut(
    dice, name=lambda square, route: square, target=reference.target, points=reference.points, habit=None
):
    """Two pieces block each other when `name` gives their places the same name."""

    @cache
    def best(turn, pieces, marks):
        if turn == len(dice):
            return 0
        held, options = {name(*piece) for piece in pieces} | marks, []
        for index, (square, route) in enumerate(pieces):
            if square == "goal":
                options += [(0, pieces, marks)] * (habit == "finished-passes")
                continue
            moved = target(square, dice[turn]), square if square in reference.BLUE_WAYS else route
            if (
                habit == "exact-refused"
                and moved[0] == "goal"
                and (dice[turn] == 1 or target(square, dice[turn] - 1) != "goal")
            ):
                continue
            if (
                habit == "shares"
                or name(*moved) not in held
                or (moved[0] == "goal" and habit != "goal-blocks")
            ):
                after = (*pieces[:index], moved, *pieces[index + 1 :])
                marked = marks | {square} if habit == "marks" else marks
                options.append(
                    (points(moved[0]), after if habit == "greedy" else tuple(sorted(after)), marked)
                )
            elif habit == "passes":
                options.append((0, pieces, marks))
        if habit == "greedy" and options:
            options = [max(options, key=lambda option: option[0])]
        return max((gain + best(turn + 1, after, marked) for gain, after, marked in options), default=0)

    return best(0, (("start", ""),) * 4, frozenset())


def turns_when_passing(dice):
    @cache
    def target(square, die):
        return square if die == 0 or square == "goal" else target(reference.target(square, 1), die - 1)

    return yut(dice, target=target)


YUT = {
    "squares-known-by-points": partial(yut, name=lambda square, _: square.rstrip("'")),
    "thirties-block": partial(yut, name=lambda square, _: square.replace("30'", "30")),
    "blocked-move-passes": partial(yut, habit="passes"),
    "two-forties": partial(yut, name=lambda square, route: (square, square == "40" and not route)),
    "routes-never-meet": partial(yut, name=lambda square, route: (square, route)),
    "inner-thirty-is-blue": partial(
        yut, target=lambda square, die: reference.target(square.replace("30'", "30"), die)
    ),
    "goal-blocks": partial(yut, habit="goal-blocks"),
    "square-stays-taken": partial(yut, habit="marks"),
    "greedy": partial(yut, habit="greedy"),
    "inner-thirty-shared": partial(yut, name=lambda square, route: (square, square == "30'" and route)),
    "last-stretch-shared": partial(
        yut, name=lambda square, route: (square, square in ("30'", "35") and route)
    ),
    "exact-goal-refused": partial(yut, habit="exact-refused"),
    "finished-piece-passes": partial(yut, habit="finished-passes"),
    "nothing-blocks": partial(yut, habit="shares"),
    "misses-shortcut": partial(
        yut, target=lambda square, die: str(30 + 2 * die) if square == "30" else reference.target(square, die)
    ),
}
