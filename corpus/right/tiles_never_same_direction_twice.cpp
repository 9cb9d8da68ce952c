#include <bits/stdc++.h>
using namespace std;
using Grid = vector<vector<int>>;

struct State {
    Grid g;
    int moves;
    int last;
};

int n;

Grid transposed(const Grid& g) {
    Grid t(n, vector<int>(n));
    for (int y = 0; y < n; ++y)
        for (int x = 0; x < n; ++x) t[x][y] = g[y][x];
    return t;
}

Grid mirrored(Grid g) {
    for (auto& row : g) reverse(row.begin(), row.end());
    return g;
}

Grid toLeft(Grid g) {
    for (auto& row : g) {
        row.erase(remove(row.begin(), row.end(), 0), row.end());
        for (size_t x = 0; x + 1 < row.size(); ++x) {
            if (row[x] == row[x + 1]) {
                row[x] <<= 1;
                row.erase(row.begin() + x + 1);
            }
        }
        row.resize(n, 0);
    }
    return g;
}

Grid toRight(const Grid& g) { return mirrored(toLeft(mirrored(g))); }
Grid toUp(const Grid& g) { return transposed(toLeft(transposed(g))); }
Grid toDown(const Grid& g) { return transposed(toRight(transposed(g))); }

int main() {
    cin >> n;
    Grid start(n, vector<int>(n));
    for (auto& row : start)
        for (auto& v : row) cin >> v;

    int best = 0;
    queue<State> q;
    q.push({start, 0, -1});
    while (!q.empty()) {
        State cur = q.front();
        q.pop();
        for (auto& row : cur.g) best = max(best, *max_element(row.begin(), row.end()));
        if (cur.moves == 5) continue;
        for (int dir = 0; dir < 4; ++dir) {
            State nxt;
            if (dir == 0) nxt.g = toUp(cur.g);
            else if (dir == 1) nxt.g = toRight(cur.g);
            else if (dir == 2) nxt.g = toDown(cur.g);
            else nxt.g = toLeft(cur.g);
            nxt.moves = cur.moves + 1;
            nxt.last = dir;
            q.push(nxt);
        }
    }
    cout << best << '\n';
}
