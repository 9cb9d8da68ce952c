#include <cstdio>
#include <cstring>
#define MAX 20
#define LIMIT 10

int n, ans;
int a[MAX][MAX];

void rotate90() {
    int t[MAX][MAX];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            t[i][j] = a[n - 1 - j][i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            a[i][j] = t[i][j];
}

bool goUp() {
    bool changed = false;
    for (int j = 0; j < n; j++) {
        int line[MAX] = {0};
        int top = -1;
        bool can = false;
        for (int i = 0; i < n; i++) {
            if (a[i][j] == 0) continue;
            if (can && line[top] == a[i][j]) {
                line[top] *= 2;
                can = false;
            } else {
                line[++top] = a[i][j];
                can = true;
            }
        }
        for (int i = 0; i < n; i++) {
            if (a[i][j] != line[i]) changed = true;
            a[i][j] = line[i];
        }
    }
    return changed;
}

int getMax() {
    int m = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (a[i][j] > m) m = a[i][j];
    return m;
}

void go(int depth) {
    int now = getMax();
    if (depth == LIMIT) {
        if (now > ans) ans = now;
        return;
    }
    // 가지치기
    if ((now << (LIMIT - depth)) <= ans) return;

    int save[MAX][MAX];
    memcpy(save, a, sizeof(a));
    for (int d = 0; d < 4; d++) {
        for (int k = 0; k < d; k++) rotate90();
        if (!goUp()) {
            continue;
        }
        go(depth + 1);
        memcpy(a, save, sizeof(a));
    }
}

int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            scanf("%d", &a[i][j]);
    go(0);
    printf("%d\n", ans);
    return 0;
}
