// 2048 in five moves: one slide to the left plus rotation, cutting branches that cannot beat the best.
#include <cstdio>

const int MOVES = 5;
int n, best, total;

struct Board {
    int cell[20][20] = {};

    int largest() const {
        int top = 0;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (cell[i][j] > top) top = cell[i][j];
        return top;
    }

    bool same(const Board& other) const {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (cell[i][j] != other.cell[i][j]) return false;
        return true;
    }

    Board rotated() const {
        Board out;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) out.cell[j][n - 1 - i] = cell[i][j];
        return out;
    }

    Board slid() const {
        Board out;
        for (int i = 0; i < n; i++) {
            int line[21] = {};
            int count = 0, width = 0;
            for (int j = 0; j < n; j++)
                if (cell[i][j] != 0) line[count++] = cell[i][j];
            for (int k = 0; k < count; k++) {
                if (k + 1 < count && line[k] == line[k + 1]) out.cell[i][width++] = 2 * line[k++];
                else out.cell[i][width++] = line[k];
            }
        }
        return out;
    }
};

void search(Board board, int left) {
    int top = board.largest();
    if (top > best) best = top;
    if (left == 0) return;
    if ((top << left) <= best) return;
    if (best * 2 > total) return;
    for (int turn = 0; turn < 4; turn++) {
        Board next = board.slid();
        if (!next.same(board)) search(next, left - 1);
        board = board.rotated();
    }
}

int main() {
    Board board;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            scanf("%d", &board.cell[i][j]);
            total += board.cell[i][j];
        }
    search(board, MOVES);
    printf("%d\n", best);
}
