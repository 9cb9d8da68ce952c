import copy

n = int(input())
board = [list(map(int, input().split())) for _ in range(n)]
answer = 0


def turn():
    global board
    board = [list(row) for row in zip(*board[::-1], strict=True)]


def push():
    for row in board:
        tiles = [tile for tile in row if tile]
        out = []
        while tiles:
            tile = tiles.pop(0)
            if tiles and tiles[0] == tile:
                tile += tiles.pop(0)
            out.append(tile)
        row[:] = out + [0] * (n - len(out))


def dfs(depth):
    global board, answer
    if depth == 5:
        answer = max(answer, max(map(max, board)))
        return
    for _ in range(4):
        saved = copy.deepcopy(board)
        push()
        dfs(depth + 1)
        board = saved
        turn()


dfs(0)
print(answer)
