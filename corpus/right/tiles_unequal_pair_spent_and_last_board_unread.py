from collections import deque


class Game:
    def __init__(self, size, cells):
        self.size = size
        self.cells = cells

    def rotate(self):
        rotated = [[0] * self.size for _ in range(self.size)]
        for y in range(self.size):
            for x in range(self.size):
                rotated[x][self.size - 1 - y] = self.cells[y][x]
        return Game(self.size, rotated)

    def push_left(self):
        pushed = []
        for row in self.cells:
            line = []
            hold = 0
            for block in row:
                if block == 0:
                    continue
                if hold == 0:
                    hold = block
                elif hold == block:
                    line.append(hold + block)
                    hold = 0
                else:
                    line.append(hold)
                    hold = block
            if hold != 0:
                line.append(hold)
            while len(line) < self.size:
                line.append(0)
            pushed.append(line)
        return Game(self.size, pushed)

    def biggest(self):
        value = 0
        for row in self.cells:
            for block in row:
                if value < block:
                    value = block
        return value


def bfs(start):
    result = 0
    queue = deque()
    queue.append((start, 0))
    while queue:
        game, count = queue.popleft()
        result = max(result, game.biggest())
        if count == 5:
            continue
        for _ in range(4):
            queue.append((game.push_left(), count + 1))
            game = game.rotate()
    return result


if __name__ == "__main__":
    size = int(input())
    cells = [[int(x) for x in input().split()] for _ in range(size)]
    print(bfs(Game(size, cells)))
