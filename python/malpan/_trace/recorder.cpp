// Writes the trace of a watched C or C++ program. It is a file apart, so that the program sees no header.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

namespace {
const int ROOM = 1 << 16;
int content[ROOM], last[ROOM], size, last_size;
long bytes_left;
FILE* file;

// It must come before the program's own globals, whose constructors may call its functions.
struct Opening {
    Opening();
} opening __attribute__((init_priority(101)));
}  // namespace

extern "C" {
int malpan_side, malpan_offset, malpan_depth, malpan_line;

void malpan_put(int number) {
    if (size == ROOM) abort();
    content[size++] = number;
}

void malpan_write(int site) {
    bool is_same = size == last_size && memcmp(content, last, size * sizeof(int)) == 0;
    int head[] = {site, malpan_depth, is_same ? -1 : size};
    bytes_left -= sizeof(int) * fwrite(head, sizeof(int), 3, file);
    if (!is_same) {
        bytes_left -= sizeof(int) * fwrite(content, sizeof(int), size, file);
        memcpy(last, content, (last_size = size) * sizeof(int));
    }
    if (bytes_left < 0 || ferror(file)) abort();
    size = 0;
}
}

Opening::Opening() {
    const char* settings = getenv("MALPAN_WATCH");
    int path = 0;
    sscanf(settings, "%d %d %ld %n", &malpan_side, &malpan_offset, &bytes_left, &path);
    if (!(file = fopen(settings + path, "wb"))) abort();
}
