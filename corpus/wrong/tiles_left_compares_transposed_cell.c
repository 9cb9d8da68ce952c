#include <stdio.h>

int n;
int origin[22][22];
int map[22][22];

void gravity(int d)
{
    int i, j, k;
    for (k = 0; k < n; k++) {
        for (i = 0; i < n; i++) {
            for (j = 0; j < n - 1; j++) {
                if (d == 0 && map[j][i] == 0) {
                    map[j][i] = map[j + 1][i];
                    map[j + 1][i] = 0;
                }
                if (d == 1 && map[j + 1][i] == 0) {
                    map[j + 1][i] = map[j][i];
                    map[j][i] = 0;
                }
                if (d == 2 && map[i][j] == 0) {
                    map[i][j] = map[i][j + 1];
                    map[i][j + 1] = 0;
                }
                if (d == 3 && map[i][j + 1] == 0) {
                    map[i][j + 1] = map[i][j];
                    map[i][j] = 0;
                }
            }
        }
    }
}

void sum(int d)
{
    int i, j;
    if (d == 0) {
        for (i = 0; i < n; i++)
            for (j = 0; j < n - 1; j++)
                if (map[j][i] == map[j + 1][i]) {
                    map[j][i] *= 2;
                    map[j + 1][i] = 0;
                }
    }
    if (d == 1) {
        for (i = 0; i < n; i++)
            for (j = n - 1; j > 0; j--)
                if (map[j][i] == map[j - 1][i]) {
                    map[j][i] *= 2;
                    map[j - 1][i] = 0;
                }
    }
    if (d == 2) {
        for (i = 0; i < n; i++)
            for (j = 0; j < n - 1; j++)
                if (map[i][j] == map[j + 1][i]) {
                    map[i][j] *= 2;
                    map[i][j + 1] = 0;
                }
    }
    if (d == 3) {
        for (i = 0; i < n; i++)
            for (j = n - 1; j > 0; j--)
                if (map[i][j] == map[i][j - 1]) {
                    map[i][j] *= 2;
                    map[i][j - 1] = 0;
                }
    }
}

void play(int d)
{
    gravity(d);
    sum(d);
    gravity(d);
}

int main(void)
{
    int a, b, c, d, e, i, j;
    int max = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++)
            scanf("%d", &origin[i][j]);

    for (a = 0; a < 4; a++) {
        for (b = 0; b < 4; b++) {
            for (c = 0; c < 4; c++) {
                for (d = 0; d < 4; d++) {
                    for (e = 0; e < 4; e++) {
                        for (i = 0; i < n; i++)
                            for (j = 0; j < n; j++)
                                map[i][j] = origin[i][j];
                        play(a);
                        play(b);
                        play(c);
                        play(d);
                        play(e);
                        for (i = 0; i < n; i++)
                            for (j = 0; j < n; j++)
                                if (map[i][j] > max) max = map[i][j];
                    }
                }
            }
        }
    }
    printf("%d\n", max);
    return 0;
}
