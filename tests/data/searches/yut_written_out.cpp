#include <cstdio>
#include <queue>

const int RED[] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17,
                   18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
const int POINTS[] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                      34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
struct State {
    int turn, a, b, c, d, score;
};

int walk(int at, int die) {
    at = at == 5 ? 21 : at == 10 ? 24 : at == 15 ? 26 : RED[at];
    while (--die) at = RED[at];
    return at;
}

bool may_go(int at, int to, State s) {
    if (at == 32) return false;
    return to == 32 || (to != s.a && to != s.b && to != s.c && to != s.d);
}

int main() {
    int dice[10], best = 0;
    for (int& die : dice) scanf("%d", &die);
    std::queue<State> waiting;
    waiting.push({0, 0, 0, 0, 0, 0});
    for (; !waiting.empty(); waiting.pop()) {
        State s = waiting.front();
        if (s.score > best) best = s.score;
        if (s.turn == 10) continue;
        int die = dice[s.turn], a = walk(s.a, die), b = walk(s.b, die), c = walk(s.c, die), d = walk(s.d, die);
        if (may_go(s.a, a, s)) waiting.push({s.turn + 1, a, s.b, s.c, s.d, s.score + POINTS[a]});
        if (may_go(s.b, b, s)) waiting.push({s.turn + 1, s.a, b, s.c, s.d, s.score + POINTS[b]});
        if (may_go(s.c, c, s)) waiting.push({s.turn + 1, s.a, s.b, c, s.d, s.score + POINTS[c]});
        if (may_go(s.d, d, s)) waiting.push({s.turn + 1, s.a, s.b, s.c, d, s.score + POINTS[d]});
    }
    printf("%d\n", best);
}
