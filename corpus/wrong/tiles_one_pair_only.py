# Fault: lines 5 and 6 merge the first pair, and leave the others.
def fold(line):
    tiles = [tile for tile in line if tile]
    for at in range(1, len(tiles)):
        if tiles[at - 1] == tiles[at]:
            return (tiles[: at - 1] + [2 * tiles[at]] + tiles[at + 1 :] + [0] * len(line))[: len(line)]
    return tiles + [0] * (len(line) - len(tiles))


def tilt(grid, way):
    moved = []
    for index in range(len(grid)):
        if way == "west":
            moved.append(fold(grid[index][:]))
        elif way == "east":
            moved.append(fold(grid[index][::-1])[::-1])
        elif way == "north":
            moved.append(fold([row[index] for row in grid]))
        else:
            moved.append(fold([row[index] for row in grid][::-1])[::-1])
    return moved if way in ("west", "east") else [list(row) for row in zip(*moved)]


def explore(grid, depth):
    if depth == 5:
        return max(map(max, grid))
    return max(explore(tilt(grid, way), depth + 1) for way in ("west", "east", "north", "south"))


size = int(input())
print(explore([list(map(int, input().split())) for _ in range(size)], 0))
