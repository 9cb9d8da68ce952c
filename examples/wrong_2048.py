"""A 2048 solution that passes the judge's sample and is wrong. Try `malpan check 2048` on it."""

Board = list[list[int]]


def slide_left(row: list[int]) -> list[int]:
    tiles: list[int] = []
    can_merge = False
    for tile in filter(None, row):
        if can_merge and tiles[-1] == tile:
            tiles[-1] *= 2
            can_merge = False
        else:
            tiles.append(tile)
        can_merge = True
    return tiles + [0] * (len(row) - len(tiles))


def search(board: Board, moves_left: int) -> int:
    best = max(map(max, board))
    for _ in range(4 if moves_left else 0):
        board = [list(column) for column in zip(*reversed(board), strict=True)]
        best = max(best, search([slide_left(row) for row in board], moves_left - 1))
    return best


size = int(input())
print(search([list(map(int, input().split())) for _ in range(size)], 5))
