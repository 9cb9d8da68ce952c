#include <algorithm>
#include <iostream>
using namespace std;
int red[33] = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,32,22,23,29,25,29,27,28,29,30,31,20,32};
int worth[33] = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,13,16,19,22,24,28,27,26,25,30,35,0};
int dice[10], horse[4], best;
bool marked[33];

void dfs(int turn, int score) {
    best = max(best, score);
    if (turn == 10) return;
    for (int h = 0; h < 4; h++) {
        int from = horse[h];
        if (from == 32 || (from == 0 && h > 0 && horse[h - 1] == 0)) continue;
        int to = from == 5 ? 21 : from == 10 ? 24 : from == 15 ? 26 : red[from];
        for (int step = 1; step < dice[turn]; step++) to = red[to];
        if (to != 32 && marked[to]) continue;
        marked[from] = false, marked[to] = true, horse[h] = to;
        dfs(turn + 1, score + worth[to]);
        marked[to] = false, marked[from] = true, horse[h] = from;
    }
}

int main() {
    for (int& die : dice) cin >> die;
    dfs(0, 0);
    cout << best << "\n";
}
