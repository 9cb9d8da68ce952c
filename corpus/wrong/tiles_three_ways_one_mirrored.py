def squeeze(row):
    tiles, merged = [tile for tile in row if tile], []
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
        merged.append(tile)
    return merged + [0] * (len(row) - len(merged))


def move(board, way):
    if way == 0:
        return [squeeze(row) for row in board]
    if way == 1:
        return [squeeze(row)[::-1] for row in board]
    columns = [list(column) for column in zip(*board, strict=True)]
    return [list(row) for row in zip(*move(columns, way - 2), strict=True)]


def best(board, played):
    if played == 5:
        return max(map(max, board))
    return max(best(move(board, way), played + 1) for way in range(3))


size = int(input())
print(best([list(map(int, input().split())) for _ in range(size)], 0))
