#include <iostream>
#include <vector>
using namespace std;

vector<int> routes[4] = {
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
    {10, 13, 16, 19, 25, 30, 35, 40},
    {20, 22, 24, 25, 30, 35, 40},
    {30, 28, 27, 26, 25, 30, 35, 40},
};
int dice[10], route[4], step[4], best;
bool busy[4][30];

void mark(int r, int s, bool is_busy) {
    if (s < (int)routes[r].size()) busy[r][s] = is_busy;
}

void search(int turn, int score) {
    if (score > best) best = score;
    if (turn == 10) return;
    for (int piece = 0; piece < 4; piece++) {
        int r = route[piece], s = step[piece];
        if (s >= (int)routes[r].size()) continue;
        int to_route = r, to_step = s + dice[turn];
        if (r == 0 && to_step % 5 == 0 && to_step < 20) to_route = to_step / 5, to_step = 0;
        if (busy[to_route][to_step]) continue;
        int points = to_step < (int)routes[to_route].size() ? routes[to_route][to_step] : 0;
        mark(r, s, false);
        mark(to_route, to_step, true);
        route[piece] = to_route, step[piece] = to_step;
        search(turn + 1, score + points);
        route[piece] = r, step[piece] = s;
        mark(to_route, to_step, false);
        mark(r, s, true);
    }
}

int main() {
    for (int& die : dice) cin >> die;
    search(0, 0);
    cout << best << "\n";
}
