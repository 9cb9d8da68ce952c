// Dice yut: numbered squares with tables for the red arrow, the blue arrow and the points.
#include <cstdio>

const int GOAL = 32;
const int NEXT[33] = {
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, GOAL,  // 0-20: the ring
    22, 23, 29,                                                                   // 21-23: from 10
    25, 29,                                                                       // 24-25: from 20
    27, 28, 29,                                                                   // 26-28: from 30
    30, 31, 20, GOAL,                                                             // 29-31: from 25
};
const int BLUE[33] = {0, 0, 0, 0, 0, 21, 0, 0, 0, 0, 24, 0, 0, 0, 0, 26};
const int POINTS[33] = {
    0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40,
    13, 16, 19,
    22, 24,
    28, 27, 26,
    25, 30, 35, 0,
};

int dice[10], piece[4], best;
bool taken[33];

int walk(int square, int steps) {
    if (BLUE[square] != 0) {
        square = BLUE[square];
        steps--;
    }
    while (steps-- > 0) square = NEXT[square];
    return square;
}

void dfs(int turn, int score) {
    if (turn == 10) {
        if (score > best) best = score;
        return;
    }
    for (int i = 0; i < 4; i++) {
        int from = piece[i];
        if (from == GOAL) continue;
        if (from == 0 && i > 0 && piece[i - 1] == 0) continue;
        int to = walk(from, dice[turn]);
        if (to != GOAL && taken[to]) continue;
        taken[from] = false;
        taken[to] = true;
        piece[i] = to;
        dfs(turn + 1, score + POINTS[to]);
        piece[i] = from;
        taken[to] = false;
        taken[from] = true;
    }
}

int main() {
    for (int i = 0; i < 10; i++) scanf("%d", &dice[i]);
    dfs(0, 0);
    printf("%d\n", best);
}
