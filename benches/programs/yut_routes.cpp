// Dice yut: each piece is a route and a step along it, with a test for two pieces on the same square.
#include <cstdio>

const int LENGTH[4] = {21, 13, 17, 23};
const int ROUTE[4][23] = {
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
    {0, 2, 4, 6, 8, 10, 13, 16, 19, 25, 30, 35, 40},
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 25, 30, 35, 40},
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 28, 27, 26, 25, 30, 35, 40},
};

struct Piece {
    int route, step;
};

int dice[10];
Piece pieces[4];

bool home(Piece p) { return p.step >= LENGTH[p.route]; }

Piece moved(Piece p, int die) {
    p.step += die;
    if (p.route == 0) {
        if (p.step == 5) p.route = 1;
        else if (p.step == 10) p.route = 2;
        else if (p.step == 15) p.route = 3;
    }
    return p;
}

bool same_square(Piece a, Piece b) {
    if (home(a) || home(b)) return false;
    if (a.route == b.route) return a.step == b.step;
    int rest_a = LENGTH[a.route] - a.step, rest_b = LENGTH[b.route] - b.step;
    if (rest_a != rest_b) return false;
    if (a.route == 0 || b.route == 0) return rest_a == 1;
    return rest_a <= 4;
}

int play(int turn, int used) {
    if (turn == 10) return 0;
    int best = 0;
    for (int i = 0; i < 4 && i <= used; i++) {
        Piece before = pieces[i];
        if (home(before)) continue;
        Piece after = moved(before, dice[turn]);
        bool blocked = false;
        for (int j = 0; j < 4; j++)
            if (j != i && same_square(after, pieces[j])) blocked = true;
        if (blocked) continue;
        int points = home(after) ? 0 : ROUTE[after.route][after.step];
        pieces[i] = after;
        int score = points + play(turn + 1, i == used ? used + 1 : used);
        pieces[i] = before;
        if (score > best) best = score;
    }
    return best;
}

int main() {
    for (int i = 0; i < 10; i++) scanf("%d", &dice[i]);
    printf("%d\n", play(0, 0));
}
