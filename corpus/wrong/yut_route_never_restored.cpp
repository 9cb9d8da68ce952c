#include <cstdio>
#include <algorithm>
using namespace std;

struct Horse {
    int road;
    int idx;
    bool finish;
};

int road[4][26] = {
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
    {0, 2, 4, 6, 8, 10, 13, 16, 19, 25, 30, 35, 40},
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 25, 30, 35, 40},
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 28, 27, 26, 25, 30, 35, 40}
};
int lastIdx[4] = {20, 12, 16, 22};
Horse horse[4];
int yut[10];
int ret = 0;

int cellId(int r, int idx) {
    if (idx == lastIdx[r]) return 20;
    if (r == 0 || idx <= r * 5) return idx;
    if (lastIdx[r] - idx <= 3) return 100 + lastIdx[r] - idx;
    return 200 * r + idx;
}

bool canGo(int me, int r, int idx) {
    for (int i = 0; i < 4; i++) {
        if (i == me) continue;
        if (horse[i].finish) continue;
        if (cellId(horse[i].road, horse[i].idx) == cellId(r, idx)) return false;
    }
    return true;
}

void go(int depth, int sum) {
    ret = max(ret, sum);
    if (depth == 10) return;

    for (int i = 0; i < 4; i++) {
        if (horse[i].finish) continue;
        int r = horse[i].road;
        int idx = horse[i].idx;
        int nidx = idx + yut[depth];

        if (nidx > lastIdx[r]) {
            horse[i].finish = true;
            go(depth + 1, sum);
            horse[i].finish = false;
        }
        else if (canGo(i, r, nidx)) {
            horse[i].idx = nidx;
            if (r == 0 && nidx == 5) horse[i].road = 1;
            else if (r == 0 && nidx == 10) horse[i].road = 2;
            else if (r == 0 && nidx == 15) horse[i].road = 3;
            go(depth + 1, sum + road[r][nidx]);
            horse[i].idx = idx;
        }
    }
}

int main() {
    for (int i = 0; i < 10; i++) {
        scanf("%d", &yut[i]);
    }
    go(0, 0);
    printf("%d\n", ret);
    return 0;
}
