// 2048 in five moves: four separately written direction loops on a fixed array.
#include <cstdio>

int n, best;
int board[20][20];

void up() {
    for (int c = 0; c < n; c++) {
        int top = 0;
        for (int r = 1; r < n; r++) {
            int tile = board[r][c];
            if (tile == 0) continue;
            board[r][c] = 0;
            if (board[top][c] == 0) board[top][c] = tile;
            else if (board[top][c] == tile) board[top++][c] *= 2;
            else board[++top][c] = tile;
        }
    }
}

void down() {
    for (int c = 0; c < n; c++) {
        int bottom = n - 1;
        for (int r = n - 2; r >= 0; r--) {
            int tile = board[r][c];
            if (tile == 0) continue;
            board[r][c] = 0;
            if (board[bottom][c] == 0) board[bottom][c] = tile;
            else if (board[bottom][c] == tile) board[bottom--][c] *= 2;
            else board[--bottom][c] = tile;
        }
    }
}

void left() {
    for (int r = 0; r < n; r++) {
        int first = 0;
        for (int c = 1; c < n; c++) {
            int tile = board[r][c];
            if (tile == 0) continue;
            board[r][c] = 0;
            if (board[r][first] == 0) board[r][first] = tile;
            else if (board[r][first] == tile) board[r][first++] *= 2;
            else board[r][++first] = tile;
        }
    }
}

void right() {
    for (int r = 0; r < n; r++) {
        int last = n - 1;
        for (int c = n - 2; c >= 0; c--) {
            int tile = board[r][c];
            if (tile == 0) continue;
            board[r][c] = 0;
            if (board[r][last] == 0) board[r][last] = tile;
            else if (board[r][last] == tile) board[r][last--] *= 2;
            else board[r][--last] = tile;
        }
    }
}

void dfs(int depth) {
    if (depth == 5) {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (board[i][j] > best) best = board[i][j];
        return;
    }
    int saved[20][20];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) saved[i][j] = board[i][j];
    for (int dir = 0; dir < 4; dir++) {
        switch (dir) {
            case 0: up(); break;
            case 1: down(); break;
            case 2: left(); break;
            case 3: right(); break;
        }
        dfs(depth + 1);
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) board[i][j] = saved[i][j];
    }
}

int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            int value;
            scanf("%d", &value);
            board[i][j] = value;
        }
    dfs(0);
    printf("%d\n", best);
}
