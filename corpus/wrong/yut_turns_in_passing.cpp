// A piece takes a blue arrow whenever it passes one.
#include <cstdio>

const int GOAL = 32;
int dice[10], piece[4], shortcut[33], best;
int onward[33] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17,
                  18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
int worth[33] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                 34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};

bool is_free(int square) {
    for (int other = 0; other < 4; other++)
        if (piece[other] == square) return square == GOAL;
    return true;
}

void play(int turn, int score) {
    if (score > best) best = score;
    if (turn == 10) return;
    for (int mover = 0; mover < 4; mover++) {
        int from = piece[mover], to = from;
        for (int step = 0; step < dice[turn]; step++) {
            if (shortcut[to]) to = shortcut[to];
            else to = onward[to];
        }
        if (from == GOAL || !is_free(to)) continue;
        piece[mover] = to;
        play(turn + 1, score + worth[to]);
        piece[mover] = from;
    }
}

int main() {
    shortcut[5] = 21, shortcut[10] = 24, shortcut[15] = 26;
    for (int& die : dice) scanf("%d", &die);
    play(0, 0);
    printf("%d\n", best);
}
