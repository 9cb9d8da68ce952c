// Records one job of a C or C++ program. It is a file apart, so that the program sees no header.
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#ifndef _WIN32
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace {
const int ROOM = 1 << 14, DEEPEST = 500, FAILED = 1, SPENT = 3, COUNTS = -1, NOTE = -2;
int content[ROOM], size, counts[ROOM], blocks;
// The schedule: which choices are steered, and the rounds that they run.
int steered[ROOM], first[ROOM], first_count, then[ROOM], then_count, next_turn;
long fuel, bytes_left;
FILE* file;
// After a crash within `malloc`, to allocate one would wait for ever.
char buffer[BUFSIZ];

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
void on_crash(int) {
    finish();
    _Exit(FAILED);
}

#ifdef _WIN32
char* job_numbers() { return getenv("MALPAN_JOB"); }
#else
// Forks for each line of the standard input, which costs far less than to load the program anew.
// It returns only in the children, and answers each line with the child's status.
char* job_numbers() {
    if (char* given = getenv("MALPAN_JOB")) return given;  // Cygwin could fork, but is started anew.
    FILE* jobs = fdopen(dup(0), "r");
    char* line = nullptr;
    for (size_t room = 0; getline(&line, &room, jobs) > 0;) {
        const pid_t child = fork();
        if (child == 0) {
            dup2(open("malpan-input", O_RDONLY), 0);
            dup2(open("malpan-printed", O_WRONLY | O_CREAT | O_TRUNC, 0600), 1);
            return line;
        }
        int status;
        const bool has_exited = child > 0 && waitpid(child, &status, 0) > 0 && WIFEXITED(status);
        const char reply = has_exited ? WEXITSTATUS(status) : FAILED;
        if (write(1, &reply, 1) != 1) break;
    }
    _Exit(0);
}
#endif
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
    emit(site, malpan_depth, content, size);
    if (bytes_left < 0) give_up();
    size = 0;
}

bool malpan_note(int one, int other) {
    malpan_put(one), malpan_put(other), malpan_write(NOTE);
    return true;
}

int malpan_turn(int choice) { return steered[choice] ? next_turn : -1; }

// The first round from this one on that the schedule allows. If that is this one, it is now being run.
int malpan_choose(int turn, int round) {
    int wanted = turn > first_count ? round : INT_MAX;
    if (turn < first_count && first[turn] >= round) wanted = first[turn];
    for (int index = then_count; turn == first_count && index > 0 && then[index - 1] >= round;) wanted = then[--index];
    if (wanted == round) next_turn = turn + 1;
    return wanted;
}
}

extern "C" int malpan_begin() {
    char* rest = job_numbers();
    auto next = [&rest] { return strtol(rest, &rest, 10); };
    next();  // Only Python is timed.
    fuel = next();
    bytes_left = next();
    blocks = next();
    malpan_side = next();
    malpan_layout = next();
    for (long left = next(); left > 0; --left) steered[next()] = 1;
    for (long left = next(); left > 0; --left) first[first_count++] = next();
    for (long left = next(); left > 0; --left) then[then_count++] = next();
    for (long left = next(); left > 0; --left) malpan_watched[next()] = 1;
    for (long left = next(); left > 0; left -= 2) {
        const long number = next();
        malpan_on[number] = next();
    }
    if (!(file = fopen("malpan-trace", "ab"))) _Exit(FAILED);
    setvbuf(file, buffer, _IOFBF, sizeof buffer);
    const int crashes[] = {SIGABRT, SIGFPE, SIGILL, SIGSEGV};
    for (int crash : crashes) signal(crash, on_crash);
#ifndef _WIN32
    signal(SIGTRAP, on_crash);  // A trap on ARM64.
    signal(SIGBUS, on_crash);
#endif
    return atexit(finish);
}
