dice = list(map(int, input().split()))
RED = [*range(1, 21), 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32]
BLUE = {5: 21, 10: 24, 15: 26}
POINTS = [*range(0, 41, 2), 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0]
best = 0


def walk(at, die):
    at = BLUE.get(at, RED[at])
    for _ in range(die - 1):
        at = RED[at]
    return at


def is_free(to, others):
    return to == 32 or to not in others


def search(turn, a, b, c, d, score):
    global best
    if turn == 10:
        best = max(best, score)
        return
    to = walk(a, dice[turn])
    if a != 32 and is_free(to, (b, c, d)):
        search(turn + 1, to, b, c, d, score + POINTS[to])
    to = walk(b, dice[turn])
    if b != 32 and is_free(to, (a, c, d)):
        search(turn + 1, a, to, c, d, score + POINTS[to])
    to = walk(c, dice[turn])
    if c != 32 and is_free(to, (a, b, d)):
        search(turn + 1, a, b, to, d, score + POINTS[to])
    to = walk(d, dice[turn])
    if d != 32 and is_free(to, (a, b, c)):
        search(turn + 1, a, b, c, to, score + POINTS[to])


search(0, 0, 0, 0, 0, 0)
print(best)
