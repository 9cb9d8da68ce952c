"""Both puzzles in plain Python, sharing no code and no table with malpan."""

from functools import cache

DIRECTIONS = ("up", "down", "left", "right")


def slide_row(row):
    tiles, merged = [tile for tile in row if tile], []
    while tiles:
        tile = tiles.pop(0)
        merged.append(tile + tiles.pop(0) if tiles[:1] == [tile] else tile)
    return merged + [0] * (len(row) - len(merged))


def slide(board, direction):
    if direction in ("up", "down"):
        columns = slide(list(zip(*board, strict=True)), "left" if direction == "up" else "right")
        return [list(row) for row in zip(*columns, strict=True)]
    step = 1 if direction == "left" else -1
    return [slide_row(row[::step])[::step] for row in board]


def largest(board):
    return max(map(max, board))


def tiles_by_moves(board, max_moves):
    """The answer for 0, 1, ... `max_moves` moves."""
    layer, answers = [board], [largest(board)]
    for _ in range(max_moves):
        layer = {tuple(map(tuple, slide(parent, way))) for parent in layer for way in DIRECTIONS}
        answers.append(max(map(largest, layer)))
    return answers


def max_tile(board, max_moves=5):
    return tiles_by_moves(board, max_moves)[-1]


RING = ["start", *map(str, range(2, 41, 2))]
CENTRE = ["25", "30'", "35", "40"]
BLUE_WAYS = {
    "10": ["13", "16'", "19", *CENTRE],
    "20": ["22'", "24'", *CENTRE],
    "30": ["28'", "27", "26'", *CENTRE],
}


@cache
def target(square, die):
    if square in BLUE_WAYS:
        ahead = BLUE_WAYS[square]
    else:
        way = next(way for way in (RING, *BLUE_WAYS.values()) if square in way)
        ahead = way[way.index(square) + 1 :]
    return ahead[die - 1] if die <= len(ahead) else "goal"


def points(square):
    return 0 if square == "goal" else int(square.rstrip("'"))


def may_move(squares, piece, die):
    if squares[piece] == "goal":
        return False
    end = target(squares[piece], die)
    return end == "goal" or end not in squares


def max_score(dice, pieces=4, squares=None):
    @cache
    def best(turn, squares):
        scores = [0]
        for piece in range(len(squares)):
            if turn < len(dice) and may_move(squares, piece, dice[turn]):
                end = target(squares[piece], dice[turn])
                after = sorted([*squares[:piece], end, *squares[piece + 1 :]])
                scores.append(points(end) + best(turn + 1, tuple(after)))
        return max(scores)

    return best(0, tuple(squares or ["start"] * pieces))


def replay_yut(dice, moves, pieces=4):
    """The (die, piece, origin, target, points) of each move, which must be legal."""
    squares, turns = ["start"] * pieces, []
    for die, piece in zip(dice, moves, strict=False):
        assert may_move(squares, piece, die)
        origin, squares[piece] = squares[piece], target(squares[piece], die)
        turns.append((die, piece, origin, squares[piece], points(squares[piece])))
    return turns
