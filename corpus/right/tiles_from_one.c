#include <stdio.h>
#include <string.h>
int n, best, map[22][22];

void up_or_down(int from, int step) {
    for (int x = 1; x <= n; x++) {
        int top = from;
        for (int y = from + step; y >= 1 && y <= n; y += step) {
            int tile = map[y][x];
            if (!tile) continue;
            map[y][x] = 0;
            if (!map[top][x]) map[top][x] = tile;
            else if (map[top][x] == tile) map[top][x] *= 2, top += step;
            else top += step, map[top][x] = tile;
        }
    }
}

void left_or_right(int from, int step) {
    for (int y = 1; y <= n; y++) {
        int end = from;
        for (int x = from + step; x >= 1 && x <= n; x += step) {
            int tile = map[y][x];
            if (!tile) continue;
            map[y][x] = 0;
            if (!map[y][end]) map[y][end] = tile;
            else if (map[y][end] == tile) map[y][end] *= 2, end += step;
            else end += step, map[y][end] = tile;
        }
    }
}

void play(int moves) {
    int copy[22][22];
    for (int y = 1; y <= n; y++)
        for (int x = 1; x <= n; x++)
            if (map[y][x] > best) best = map[y][x];
    if (moves == 5) return;
    memcpy(copy, map, sizeof map);
    for (int way = 0; way < 4; way++) {
        if (way < 2) up_or_down(way ? n : 1, way ? -1 : 1);
        else left_or_right(way == 3 ? n : 1, way == 3 ? -1 : 1);
        play(moves + 1);
        memcpy(map, copy, sizeof map);
    }
}

int main(void) {
    scanf("%d", &n);
    for (int y = 1; y <= n; y++)
        for (int x = 1; x <= n; x++) scanf("%d", &map[y][x]);
    play(0);
    printf("%d\n", best);
}
