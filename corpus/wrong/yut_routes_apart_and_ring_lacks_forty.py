import sys
input = sys.stdin.readline

dice = list(map(int, input().split()))

board = [
    [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38],
    [10, 13, 16, 19, 25, 30, 35, 40],
    [20, 22, 24, 25, 30, 35, 40],
    [30, 28, 27, 26, 25, 30, 35, 40],
]
result = 0


def same(a, b):
    if a[0] == b[0] and a[1] == b[1]:
        return True
    return False


def solve(idx, horses, total):
    global result
    if total > result:
        result = total
    if idx == 10:
        return

    started = False
    for i in range(len(horses)):
        line = horses[i][0]
        pos = horses[i][1]
        if line == 0 and pos == 0:
            if started:
                continue
            started = True

        pos += dice[idx]
        if pos >= len(board[line]):
            new_horses = horses[:i] + horses[i + 1:]
            solve(idx + 1, new_horses, total)
            continue

        if line == 0:
            if pos == 5:
                line = 1
                pos = 0
            elif pos == 10:
                line = 2
                pos = 0
            elif pos == 15:
                line = 3
                pos = 0

        possible = True
        for j in range(len(horses)):
            if j != i and same(horses[j], [line, pos]):
                possible = False
                break
        if possible:
            new_horses = [h[:] for h in horses]
            new_horses[i] = [line, pos]
            solve(idx + 1, new_horses, total + board[line][pos])


solve(0, [[0, 0], [0, 0], [0, 0], [0, 0]], 0)
print(result)
