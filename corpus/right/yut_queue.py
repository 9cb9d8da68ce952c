from collections import deque

ROUTES = {
    0: list(range(0, 41, 2)),
    5: [10, 13, 16, 19, 25, 30, 35, 40],
    10: [20, 22, 24, 25, 30, 35, 40],
    15: [30, 28, 27, 26, 25, 30, 35, 40],
}
HOME = (-1, 0)


def square(route, step):
    """Routes that have met go by one name."""
    left = len(ROUTES[route]) - 1 - step
    if left == 0:
        return 0, 20
    if route and left < 4:
        return 5, 7 - left
    return (step, 0) if route == 0 and step in ROUTES else (route, step)


dice = list(map(int, input().split()))
best = 0
waiting = deque([((((0, 0),) * 4), 0, 0)])
seen = set()
while waiting:
    pieces, turn, score = waiting.popleft()
    best = max(best, score)
    if turn == 10:
        continue
    for piece in range(4):
        if pieces[piece] == HOME:
            continue
        route, step = pieces[piece]
        step += dice[turn]
        target = HOME if step >= len(ROUTES[route]) else square(route, step)
        if target != HOME and target in pieces:
            continue
        points = 0 if target == HOME else ROUTES[route][step]
        state = tuple(sorted((*pieces[:piece], target, *pieces[piece + 1 :]))), turn + 1, score + points
        if state not in seen:
            seen.add(state)
            waiting.append(state)
print(best)
