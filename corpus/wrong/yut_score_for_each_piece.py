# Fault: line 22 lets unrelated squares block each other. Each piece has a score of its own.
dice = list(map(int, input().split()))
RED = [*range(1, 21), 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32]
BLUE = {5: 21, 10: 24, 15: 26}
POINTS = [*range(0, 41, 2), 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0]
squares = [0, 0, 0, 0]
scores = [0, 0, 0, 0]


def best(turn):
    found = sum(scores)
    if turn == 10:
        return found
    for piece in range(4):
        origin = squares[piece]
        if origin == 32 or origin in squares[:piece]:
            continue
        target = BLUE.get(origin, RED[origin])
        for _ in range(dice[turn] - 1):
            target = RED[target]
        # The goal holds any number of pieces.
        if target == 32 or all(POINTS[other] % 19 != POINTS[target] % 19 for other in squares):
            squares[piece] = target
            scores[piece] += POINTS[target]
            found = max(found, best(turn + 1))
            scores[piece] -= POINTS[target]
            squares[piece] = origin
    return found


print(best(0))
