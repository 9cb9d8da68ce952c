n = int(input())
board = []
for _ in range(n):
    board.append(list(map(int, input().split())))
ans = 0


def copy_board(b):
    new = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            new[i][j] = b[i][j]
    return new


def up(b):
    b = copy_board(b)
    for j in range(n):
        p = 0
        for i in range(1, n):
            if b[i][j]:
                tmp = b[i][j]
                b[i][j] = 0
                if b[p][j] == 0:
                    b[p][j] = tmp
                elif b[p][j] == tmp:
                    b[p][j] *= 2
                    p += 1
                else:
                    p += 1
                    b[p][j] = tmp
    return b


def down(b):
    b = copy_board(b)
    for j in range(n):
        p = n - 1
        for i in range(n - 2, -1, -1):
            if b[i][j]:
                tmp = b[i][j]
                b[i][j] = 0
                if b[p][j] == 0:
                    b[p][j] = tmp
                elif b[p][j] == tmp:
                    b[p][j] *= 2
                    p -= 1
                else:
                    p -= 1
                    b[p][j] = tmp
    return b


def left(b):
    b = copy_board(b)
    for i in range(n):
        p = 0
        for j in range(1, n):
            if b[i][j]:
                tmp = b[i][j]
                b[i][j] = 0
                if b[i][p] == 0:
                    b[i][p] = tmp
                elif b[i][p] == tmp:
                    b[i][p] *= 2
                    p += 1
                else:
                    p += 1
                    b[i][p] = tmp
    return b


def right(b):
    b = copy_board(b)
    for i in range(n):
        p = n - 1
        for j in range(n - 2, -1, -1):
            if b[i][j]:
                tmp = b[i][j]
                b[i][j] = 0
                if b[i][p] == 0:
                    b[i][p] = tmp
                elif b[i][p] == tmp:
                    b[i][p] *= 2
                    p -= 1
                else:
                    p -= 1
                    b[i][p] = tmp
    return b


def solve(b, depth):
    global ans
    if depth == 5:
        for i in range(n):
            for j in range(n):
                if b[i][j] > ans:
                    ans = b[i][j]
        return
    solve(up(b), depth + 1)
    solve(down(b), depth + 1)
    solve(left(b), depth + 1)
    solve(right(b), depth + 1)


solve(board, 0)
print(ans)
