# a piece is (number on the square, area)
END = (0, 'end')


def center(k):
    if k == 0:
        return (25, 'mid')
    elif k == 1:
        return (30, 'mid')
    elif k == 2:
        return (35, 'mid')
    elif k == 3:
        return (40, 'out')
    return END


def move(mal, n):
    num, area = mal
    nxt = (-1, area)
    if area == 'out':
        if num == 10:
            if n <= 3:
                nxt = (10 + 3 * n, 'left')
            else:
                nxt = center(n - 4)
        elif num == 20:
            if n <= 2:
                nxt = (20 + 2 * n, 'down')
            else:
                nxt = center(n - 3)
        elif num == 30:
            if n == 1:
                nxt = (28, 'right')
            elif n == 2:
                nxt = (27, 'right')
            elif n == 4:
                nxt = (25, 'mid')
            elif n == 5:
                nxt = (30, 'mid')
        elif num + 2 * n > 40:
            nxt = END
        else:
            nxt = (num + 2 * n, 'out')
    elif area == 'left':
        if num + 3 * n <= 19:
            nxt = (num + 3 * n, 'left')
        else:
            nxt = center(n - (19 - num) // 3 - 1)
    elif area == 'down':
        if num + 2 * n <= 24:
            nxt = (num + 2 * n, 'down')
        else:
            nxt = center(n - (24 - num) // 2 - 1)
    elif area == 'right':
        if num - n >= 26:
            nxt = (num - n, 'right')
        else:
            nxt = center(n - (num - 25))
    elif area == 'mid':
        nxt = center((num - 25) // 5 + n)
    return nxt


def back(cnt, score, used):
    global ans
    if cnt == 10:
        ans = max(ans, score)
        return
    for i in range(min(used + 1, 4)):
        if mals[i] == END:
            continue
        before = mals[i]
        after = move(before, nums[cnt])
        if after in mals:
            continue
        mals[i] = after
        back(cnt + 1, score + after[0], max(used, i + 1))
        mals[i] = before


nums = list(map(int, input().split()))
mals = [(0, 'out') for _ in range(4)]
ans = 0
back(0, 0, 0)
print(ans)
