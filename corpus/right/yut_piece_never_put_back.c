#include <stdio.h>
#include <stdlib.h>

typedef struct cell {
    int score;
    struct cell *red;
    struct cell *blue;
} CELL;

CELL *start, *goal;
CELL *token[4];
int input[10];
int result = 0;

CELL *make(int score, CELL *red) {
    CELL *c = (CELL *)malloc(sizeof(CELL));
    c->score = score;
    c->red = red;
    c->blue = NULL;
    return c;
}

void init() {
    goal = make(0, NULL);
    CELL *c40 = make(40, goal);
    CELL *c35 = make(35, c40);
    CELL *c30 = make(30, c35);
    CELL *c25 = make(25, c30);
    CELL *p = c40;
    for (int s = 38; s >= 0; s -= 2) {
        p = make(s, p);
        if (s == 30) p->blue = make(28, make(27, make(26, c25)));
        if (s == 20) p->blue = make(22, make(24, c25));
        if (s == 10) p->blue = make(13, make(16, make(19, c25)));
    }
    start = p;
    for (int i = 0; i < 4; i++) token[i] = start;
}

void recur(int level, int sum) {
    if (result < sum) result = sum;
    if (level == 10) return;

    for (int i = 0; i < 4; i++) {
        CELL *origin = token[i];
        if (origin == goal) continue;

        CELL *p = origin->blue != NULL ? origin->blue : origin->red;
        for (int k = 1; k < input[level] && p != goal; k++) {
            p = p->red;
        }

        int flag = 0;
        for (int k = 0; k < 4; k++) {
            if (p != goal && token[k] == p) flag = 1;
        }
        if (flag == 1) continue;

        token[i] = p;
        recur(level + 1, sum + p->score);
        token[i] = origin;
    }
}

int main() {
    for (int i = 0; i < 10; i++) {
        scanf("%d", &input[i]);
    }
    init();
    recur(0, 0);
    printf("%d", result);
    return 0;
}
