# Fault: line 20 does not reverse the row before it merges, so a move to the right comes out mirrored.
def merge(line):
    nums = [x for x in line if x]
    out = []
    i = 0
    while i < len(nums):
        if i + 1 < len(nums) and nums[i] == nums[i + 1]:
            out.append(nums[i] * 2)
            i += 2
        else:
            out.append(nums[i])
            i += 1
    return out + [0] * (len(line) - len(out))


def move(board, d):
    if d == 0:
        return [merge(r) for r in board]
    if d == 1:
        return [merge(r)[::-1] for r in board]
    cols = [list(c) for c in zip(*board)]
    if d == 2:
        cols = [merge(c) for c in cols]
    else:
        cols = [merge(c[::-1])[::-1] for c in cols]
    return [list(r) for r in zip(*cols)]


def solution(board, depth=0):
    if depth == 5:
        return max(map(max, board))
    return max(solution(move(board, d), depth + 1) for d in range(4))


n = int(input())
print(solution([list(map(int, input().split())) for _ in range(n)]))
