#include <stdio.h>

int dice[10];
int val[4];    /* number written on the square */
int inside[4]; /* 0 outer, 1 from 10, 2 from 20, 3 from 30, 4 center line */
int out[4];
int max_score;

void step(int *v, int *in, int first)
{
    if (*in == 0) {
        if (first && *v == 10) { *v = 13; *in = 1; }
        else if (first && *v == 20) { *v = 22; *in = 2; }
        else if (first && *v == 30) { *v = 28; *in = 3; }
        else *v += 2;
    } else if (*in == 1) {
        if (*v == 19) { *v = 25; *in = 4; }
        else *v += 3;
    } else if (*in == 2) {
        if (*v == 24) { *v = 25; *in = 4; }
        else *v += 2;
    } else if (*in == 3) {
        if (*v == 26) { *v = 25; *in = 4; }
        else *v -= 1;
    } else {
        if (*v == 35) { *v = 40; *in = 0; }
        else *v += 5;
    }
}

int exist(int v, int in)
{
    int i;
    for (i = 0; i < 4; i++) {
        if (out[i]) continue;
        if (val[i] != v) continue;
        if (v == 16 || v == 22 || v == 24 || v == 26 || v == 28) {
            if (inside[i] == in) return 1;
        } else {
            return 1;
        }
    }
    return 0;
}

void dfs(int n, int score)
{
    int i, j, v, in, old_v, old_in;
    if (n == 10) {
        if (score > max_score) max_score = score;
        return;
    }
    for (i = 0; i < 4; i++) {
        if (out[i]) continue;
        v = old_v = val[i];
        in = old_in = inside[i];
        for (j = 0; j < dice[n]; j++) step(&v, &in, j == 0);
        if (v > 40) {
            out[i] = 1;
            dfs(n + 1, score + 40);
            out[i] = 0;
        } else if (!exist(v, in)) {
            val[i] = v;
            inside[i] = in;
            dfs(n + 1, score + v);
            val[i] = old_v;
            inside[i] = old_in;
        }
    }
}

int main(void)
{
    int i;
    for (i = 0; i < 10; i++) scanf("%d", &dice[i]);
    dfs(0, 0);
    printf("%d\n", max_score);
    return 0;
}
