/* Reports an index that is out of bounds, where the compiler can check for one but has no library to say so.
   It builds as C and as C++. The record begins as GCC's and clang's SourceLocation does. */
#include <stdio.h>
#include <stdlib.h>

struct malpan_place {
    const char* file;
    unsigned line, column;
};

#ifdef __cplusplus
extern "C"
#endif
void __ubsan_handle_out_of_bounds(void* record, void* index) {
    const struct malpan_place* place = (const struct malpan_place*)record;
    fprintf(stderr, "%s:%u:%u: runtime error: index %d out of bounds\n", place->file, place->line, place->column,
            (int)(size_t)index);
    exit(1);
}
