// Dice yut: every choice of pieces as a base-4 number, played out on a table of where each die lands.
#include <iostream>
using namespace std;

const int END = 21;
// The points of a square, then the square reached with a die of 1 to 5.
const int board[33][6] = {
    {0, 1, 2, 3, 4, 5},        // 0: start
    {2, 2, 3, 4, 5, 6},        // 1
    {4, 3, 4, 5, 6, 7},        // 2
    {6, 4, 5, 6, 7, 8},        // 3
    {8, 5, 6, 7, 8, 9},        // 4
    {10, 22, 23, 24, 30, 31},  // 5: blue
    {12, 7, 8, 9, 10, 11},     // 6
    {14, 8, 9, 10, 11, 12},    // 7
    {16, 9, 10, 11, 12, 13},   // 8
    {18, 10, 11, 12, 13, 14},  // 9
    {20, 25, 26, 30, 31, 32},  // 10: blue
    {22, 12, 13, 14, 15, 16},  // 11
    {24, 13, 14, 15, 16, 17},  // 12
    {26, 14, 15, 16, 17, 18},  // 13
    {28, 15, 16, 17, 18, 19},  // 14
    {30, 27, 28, 29, 30, 31},  // 15: blue
    {32, 17, 18, 19, 20, 21},  // 16
    {34, 18, 19, 20, 21, 21},  // 17
    {36, 19, 20, 21, 21, 21},  // 18
    {38, 20, 21, 21, 21, 21},  // 19
    {40, 21, 21, 21, 21, 21},  // 20
    {0, 21, 21, 21, 21, 21},   // 21: goal
    {13, 23, 24, 30, 31, 32},  // 22
    {16, 24, 30, 31, 32, 20},  // 23
    {19, 30, 31, 32, 20, 21},  // 24
    {22, 26, 30, 31, 32, 20},  // 25
    {24, 30, 31, 32, 20, 21},  // 26
    {28, 28, 29, 30, 31, 32},  // 27
    {27, 29, 30, 31, 32, 20},  // 28
    {26, 30, 31, 32, 20, 21},  // 29
    {25, 31, 32, 20, 21, 21},  // 30: centre
    {30, 32, 20, 21, 21, 21},  // 31
    {35, 20, 21, 21, 21, 21},  // 32
};

int dice[10];

int simulate(int mask) {
    int horse[4] = {0, 0, 0, 0};
    int sum = 0;
    for (int t = 0; t < 10; t++) {
        int h = (mask >> (2 * (9 - t))) & 3;
        int cur = horse[h];
        if (cur == END) return -1;
        int nxt = board[cur][dice[t]];
        if (nxt != END) {
            for (int k = 0; k < 4; k++)
                if (horse[k] == nxt) return -1;
        }
        horse[h] = nxt;
        sum += board[nxt][0];
    }
    return sum;
}

int main() {
    for (int t = 0; t < 10; t++) cin >> dice[t];
    int answer = 0;
    // The pieces are alike, so the first die always goes to piece 0.
    for (int mask = 0; mask < (1 << 18); mask++) {
        int result = simulate(mask);
        if (result > answer) answer = result;
    }
    cout << answer << '\n';
}
