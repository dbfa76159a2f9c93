#include "common/memory.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "common/log.h"

static void *checked(void *memory, size_t count, size_t size) {
    if (!memory) {
        log_line("out of memory: %zu items of %zu bytes were needed", count, size);
        abort();
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size), count, size);
}

void *reallocate(void *memory, size_t count, size_t size) {
    return checked(reallocarray(memory, count ? count : 1, size), count, size);
}

void *duplicate(const void *memory, size_t size) {
    void *copy = reallocate(NULL, size, 1);
    return size ? memcpy(copy, memory, size) : copy;
}

void memory_return_large_blocks(void) {
    mallopt(M_MMAP_THRESHOLD, 1 << 20); /* above a chunk of a blob, of which there are many */
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
}
