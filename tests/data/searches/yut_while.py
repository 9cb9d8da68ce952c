dice = list(map(int, input().split()))
RED = [*range(1, 21), 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32]
BLUE = {5: 21, 10: 24, 15: 26}
POINTS = [*range(0, 41, 2), 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0]
at, best = [0, 0, 0, 0], 0


def is_taken(to):
    found = False
    for other in range(4):
        if to != 32 and at[other] == to:
            found = True
    return found


def search(turn, score):
    global best
    if turn == 10:
        best = max(best, score)
        return
    following = 0
    while following < 4:
        piece, following = following, following + 1
        origin = at[piece]
        if origin == 32:
            continue
        to = BLUE.get(origin, RED[origin])
        for _ in range(dice[turn] - 1):
            to = RED[to]
        if not is_taken(to):
            at[piece] = to
            search(turn + 1, score + POINTS[to])
            at[piece] = origin


search(0, 0)
print(best)
