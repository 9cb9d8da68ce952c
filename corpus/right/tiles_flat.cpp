#include <cstdio>
#include <vector>
int n;

std::vector<int> pushed(const std::vector<int>& cells, int first, int along, int across) {
    std::vector<int> next(n * n);
    for (int line = 0; line < n; line++) {
        int to = first + line * across, from = to;
        for (int k = 0; k < n; k++, from += along) {
            if (!cells[from]) continue;
            if (next[to] == cells[from]) {
                next[to] *= 2;
                to += along;
            } else {
                if (next[to]) to += along;
                next[to] = cells[from];
            }
        }
    }
    return next;
}

int best(const std::vector<int>& cells, int moves) {
    int top = 0;
    for (int tile : cells) top = tile > top ? tile : top;
    const int ways[4][3] = {{0, 1, n}, {n - 1, -1, n}, {0, n, 1}, {n * n - n, -n, 1}};
    for (auto& way : ways) {
        int found = moves < 5 ? best(pushed(cells, way[0], way[1], way[2]), moves + 1) : 0;
        if (found > top) top = found;
    }
    return top;
}

int main() {
    scanf("%d", &n);
    std::vector<int> cells(n * n);
    for (int& tile : cells) scanf("%d", &tile);
    printf("%d\n", best(cells, 0));
}
