#include "common/arena.h"

#include <stdalign.h>
#include <stdlib.h>

#include "common/memory.h"

arena arena_make(size_t capacity) {
    return (arena){.memory = allocate(capacity, 1), .capacity = capacity};
}

void arena_free(arena *arena) {
    free(arena->memory);
    *arena = (struct arena){0};
}

static void *take(void *user, size_t size) {
    arena *arena = user;
    const size_t start = (arena->used + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (start > arena->capacity || size > arena->capacity - start)
        return NULL;
    arena->used = start + size;
    return arena->memory + start;
}

static void keep(void *user, void *memory) {
    (void)user, (void)memory;
}

void *arena_decode(arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *data, size_t size) {
    arena->used = 0;
    return protobuf_c_message_unpack(type, &(ProtobufCAllocator){take, keep, arena}, size, data);
}
