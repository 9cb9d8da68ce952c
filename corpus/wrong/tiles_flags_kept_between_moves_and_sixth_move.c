#include <stdio.h>
#include <string.h>

typedef struct {
    int v[20][20];
} Board;

int N, result;
int check[20][20];

Board move_up(Board b) {
    for (int x = 0; x < N; x++) {
        for (int y = 1; y < N; y++) {
            if (b.v[y][x] == 0) continue;
            int val = b.v[y][x], k = y;
            b.v[y][x] = 0;
            while (k > 0 && b.v[k - 1][x] == 0) k--;
            if (k > 0 && b.v[k - 1][x] == val && !check[k - 1][x]) {
                b.v[k - 1][x] += val;
                check[k - 1][x] = 1;
            } else b.v[k][x] = val;
        }
    }
    return b;
}

Board move_down(Board b) {
    for (int x = 0; x < N; x++) {
        for (int y = N - 2; y >= 0; y--) {
            if (b.v[y][x] == 0) continue;
            int val = b.v[y][x], k = y;
            b.v[y][x] = 0;
            while (k < N - 1 && b.v[k + 1][x] == 0) k++;
            if (k < N - 1 && b.v[k + 1][x] == val && !check[k + 1][x]) {
                b.v[k + 1][x] += val;
                check[k + 1][x] = 1;
            } else b.v[k][x] = val;
        }
    }
    return b;
}

Board move_left(Board b) {
    for (int y = 0; y < N; y++) {
        for (int x = 1; x < N; x++) {
            if (b.v[y][x] == 0) continue;
            int val = b.v[y][x], k = x;
            b.v[y][x] = 0;
            while (k > 0 && b.v[y][k - 1] == 0) k--;
            if (k > 0 && b.v[y][k - 1] == val && !check[y][k - 1]) {
                b.v[y][k - 1] += val;
                check[y][k - 1] = 1;
            } else b.v[y][k] = val;
        }
    }
    return b;
}

Board move_right(Board b) {
    for (int y = 0; y < N; y++) {
        for (int x = N - 2; x >= 0; x--) {
            if (b.v[y][x] == 0) continue;
            int val = b.v[y][x], k = x;
            b.v[y][x] = 0;
            while (k < N - 1 && b.v[y][k + 1] == 0) k++;
            if (k < N - 1 && b.v[y][k + 1] == val && !check[y][k + 1]) {
                b.v[y][k + 1] += val;
                check[y][k + 1] = 1;
            } else b.v[y][k] = val;
        }
    }
    return b;
}

void backtrack(Board b, int level) {
    for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++)
            result = b.v[y][x] > result ? b.v[y][x] : result;
    if (level > 5) return;

    for (int dir = 0; dir < 4; dir++) {
        Board next;
        if (dir == 0) next = move_up(b);
        else if (dir == 1) next = move_down(b);
        else if (dir == 2) next = move_left(b);
        else next = move_right(b);
        backtrack(next, level + 1);
    }
}

int main() {
    Board first;
    memset(&first, 0, sizeof(first));
    scanf("%d", &N);
    for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++)
            scanf("%d", &first.v[y][x]);
    backtrack(first, 0);
    printf("%d", result);
    return 0;
}
