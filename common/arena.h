/* Decodes messages into one reused block, so that the frame loop never touches the heap. */
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stddef.h>
#include <stdint.h>

typedef struct arena {
    uint8_t *memory;
    size_t capacity, used;
} arena;

arena arena_make(size_t capacity);
void arena_free(arena *arena);

/* Returns NULL if the message is malformed or outgrows the arena. The result, whose byte fields are aligned
 * for any record, lasts until the next call. */
void *arena_decode(arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *data, size_t size);
