import sys
from collections import deque
from copy import deepcopy

input = sys.stdin.readline


def combine(q):
    result = []
    while q:
        now = q.popleft()
        if q and q[0] == now:
            q.popleft()
            result.append(now * 2)
        else:
            result.append(now)
    return result


def move(arr, direction):
    if direction == 0:  # 상
        for j in range(N):
            q = deque()
            for i in range(N):
                if arr[i][j] != 0:
                    q.append(arr[i][j])
                    arr[i][j] = 0
            result = combine(q)
            for k in range(len(result)):
                arr[k][j] = result[k]
    elif direction == 1:  # 하
        for j in range(N):
            q = deque()
            for i in range(N - 1, -1, -1):
                if arr[i][j] != 0:
                    q.append(arr[i][j])
                    arr[i][j] = 0
            result = combine(q)
            for k in range(len(result)):
                arr[N - 1 - k][j] = result[k]
    elif direction == 2:  # 좌
        for i in range(N):
            q = deque()
            for j in range(N):
                if arr[i][j] != 0:
                    q.append(arr[i][j])
                    arr[i][j] = 0
            result = combine(q)
            for k in range(len(result)):
                arr[i][k] = result[k]
    else:  # 우
        for i in range(N):
            q = deque()
            for j in range(N - 1, -1, -1):
                if arr[i][j] != 0:
                    q.append(arr[i][j])
                    arr[i][j] = 0
            result = combine(q)
            for k in range(len(result)):
                arr[i][N - 1 - k] = result[k]
    return arr


def dfs(arr, cnt):
    global answer
    if cnt == 5:
        answer = max(answer, max(map(max, arr)))
        return
    for d in range(4):
        dfs(move(deepcopy(arr), d), cnt + 1)


N = int(input())
graph = [list(map(int, input().split())) for _ in range(N)]
answer = 0
dfs(graph, 0)
print(answer)
