from itertools import product

dice = list(map(int, input().split()))
RED = [*range(1, 21), 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32]
BLUE = {5: 21, 10: 24, 15: 26}
POINTS = [*range(0, 41, 2), 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0]


def score(plan):
    at, total = [0, 0, 0, 0], 0
    for piece, die in zip(plan, dice, strict=False):
        if at[piece] == 32:
            return 0
        to = BLUE.get(at[piece], RED[at[piece]])
        for _ in range(die - 1):
            to = RED[to]
        if to != 32 and to in at:
            return 0
        at[piece] = to
        total += POINTS[to]
    return total


best = 0
for second in range(2):
    for third in range(3):
        for rest in product([0, 1, 2, 3], repeat=7):
            best = max(best, score([0, second, third, *rest]))
print(best)
