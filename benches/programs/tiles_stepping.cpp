// 2048 in five moves: breadth-first search, with tiles stepping one cell at a time and flags for merged cells.
#include <algorithm>
#include <cstring>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

typedef vector<vector<int>> Grid;

const int dx[4] = {-1, 1, 0, 0};
const int dy[4] = {0, 0, -1, 1};
int N, answer;
bool merged[20][20];

void push(Grid& g, int x, int y, int d) {
    if (g[x][y] == 0) return;
    while (true) {
        int nx = x + dx[d], ny = y + dy[d];
        if (nx < 0 || nx >= N || ny < 0 || ny >= N) break;
        if (g[nx][ny] != 0) {
            if (g[nx][ny] == g[x][y] && !merged[nx][ny]) {
                g[nx][ny] *= 2;
                g[x][y] = 0;
                merged[nx][ny] = true;
                answer = max(answer, g[nx][ny]);
            }
            break;
        }
        swap(g[nx][ny], g[x][y]);
        x = nx;
        y = ny;
    }
}

Grid tilt(Grid g, int d) {
    memset(merged, 0, sizeof(merged));
    if (d == 0) {
        for (int x = 1; x < N; x++)
            for (int y = 0; y < N; y++) push(g, x, y, 0);
    } else if (d == 1) {
        for (int x = N - 2; x >= 0; x--)
            for (int y = 0; y < N; y++) push(g, x, y, 1);
    } else if (d == 2) {
        for (int y = 1; y < N; y++)
            for (int x = 0; x < N; x++) push(g, x, y, 2);
    } else {
        for (int y = N - 2; y >= 0; y--)
            for (int x = 0; x < N; x++) push(g, x, y, 3);
    }
    return g;
}

int main() {
    cin >> N;
    Grid start(N, vector<int>(N));
    for (int x = 0; x < N; x++)
        for (int y = 0; y < N; y++) {
            cin >> start[x][y];
            answer = max(answer, start[x][y]);
        }
    queue<pair<Grid, int>> q;
    q.push({start, 0});
    while (!q.empty()) {
        Grid now = q.front().first;
        int moves = q.front().second;
        q.pop();
        for (int d = 0; d < 4; d++) {
            Grid after = tilt(now, d);
            if (after == now) continue;
            if (moves + 1 < 5) q.push({after, moves + 1});
        }
    }
    cout << answer << '\n';
}
