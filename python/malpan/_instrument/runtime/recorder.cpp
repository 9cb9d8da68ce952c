// Records one job of a C or C++ program. It is a file apart, so that the program sees no header.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

namespace {
const int ROOM = 1 << 14, DEEPEST = 500, FAILED = 1, SPENT = 3, COUNTS = -1;
int content[ROOM], size, counts[ROOM], blocks, is_distinct, distinct;
unsigned long long hashes[4 * ROOM];
long fuel, bytes_left;
FILE* file;

void emit(int site, int depth, const int* numbers, int length) {
    const int head[] = {site, depth, length};
    bytes_left -= sizeof(int) * (fwrite(head, sizeof(int), 3, file) + fwrite(numbers, sizeof(int), length, file));
}

void finish() {
    emit(COUNTS, 0, counts, blocks);
    fflush(file);
}

void give_up() {
    finish();
    _Exit(SPENT);
}

// A crash is an everyday thing here, and the system need not report it.
void on_crash(int) { _Exit(FAILED); }

bool is_new(int site) {
    unsigned long long hash = site + 1;
    for (int index = 0; index < size; ++index) hash = (hash * 0x9E3779B97F4A7C15ull >> 7) + hash * 31 + content[index];
    int slot = hash % (4 * ROOM - 1);
    while (hashes[slot] && hashes[slot] != hash) slot = (slot + 1) % (4 * ROOM);
    if (hashes[slot]) return false;
    if (++distinct > 3 * ROOM) give_up();
    hashes[slot] = hash;
    return true;
}
}  // namespace

extern "C" {
int malpan_side, malpan_layout, malpan_depth, malpan_on[ROOM], malpan_watched[ROOM];

void malpan_tick(int block) {
    ++counts[block];
    if (--fuel < 0) give_up();
}

void malpan_enter() {
    if (++malpan_depth > DEEPEST) give_up();
}

void malpan_put(int number) {
    if (size == ROOM) give_up();
    content[size++] = number;
}

void malpan_write(int site) {
    if (!is_distinct || is_new(site)) emit(site, malpan_depth, content, size);
    if (bytes_left < 0) give_up();
    size = 0;
}
}

extern "C" int malpan_begin() {
    char* rest = getenv("MALPAN_JOB");
    auto next = [&rest] { return strtol(rest, &rest, 10); };
    next();  // Only Python is timed.
    fuel = next();
    bytes_left = next();
    blocks = next();
    malpan_side = next();
    malpan_layout = next();
    is_distinct = next();
    for (long left = next(); left > 0; --left) malpan_watched[next()] = 1;
    for (long left = next(); left > 0; --left) {
        const long number = next();
        malpan_on[number] = next();
    }
    if (!(file = fopen("malpan-trace", "wb"))) _Exit(FAILED);
    const int crashes[] = {SIGABRT, SIGFPE, SIGILL, SIGSEGV};
    for (int crash : crashes) signal(crash, on_crash);
#ifndef _WIN32
    signal(SIGTRAP, on_crash);  // A trap on ARM64.
    signal(SIGBUS, on_crash);
#endif
    return atexit(finish);
}
