#include <iostream>
#include <vector>
using namespace std;

const int ARRIVE = 32;
vector<int> adj[33];
int point[33] = {
    0, 2, 4, 6, 8, 10, 12, 14, 16, 18,
    20, 22, 24, 26, 28, 30, 32, 34, 36, 38,
    40, 13, 16, 19, 25, 22, 24, 28, 27, 26,
    30, 35, 0
};
int num[10];

void makeBoard() {
    for (int i = 0; i < 20; i++) adj[i].push_back(i + 1);
    adj[20].push_back(ARRIVE);
    adj[21].push_back(22);
    adj[22].push_back(23);
    adj[23].push_back(24);
    adj[25].push_back(26);
    adj[26].push_back(24);
    adj[27].push_back(28);
    adj[28].push_back(29);
    adj[29].push_back(24);
    adj[24].push_back(30);
    adj[30].push_back(31);
    adj[31].push_back(20);
    adj[5].push_back(21);
    adj[10].push_back(25);
}

int simulate(int bits) {
    int where[4] = {0, 0, 0, 0};
    int total = 0;
    for (int t = 0; t < 10; t++) {
        int who = (bits >> (2 * t)) & 3;
        int here = where[who];
        if (here == ARRIVE) return -1;

        int there;
        if (adj[here].size() == 2) there = adj[here][1];
        else there = adj[here][0];
        for (int s = 1; s < num[t]; s++) {
            if (there == ARRIVE) break;
            there = adj[there][0];
        }

        bool crash = false;
        if (there != ARRIVE) {
            if (where[0] == there) crash = true;
            if (where[1] == there) crash = true;
            if (where[2] == there) crash = true;
            if (where[3] == there) crash = true;
        }
        if (crash) continue;

        where[who] = there;
        total += point[there];
    }
    return total;
}

int main() {
    for (int i = 0; i < 10; i++) cin >> num[i];
    makeBoard();
    int answer = 0;
    for (int bits = 0; bits < (1 << 20); bits += 4) {
        int now = simulate(bits);
        if (answer < now) answer = now;
    }
    cout << answer << '\n';
}
