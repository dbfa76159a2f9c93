/* Blobs on disk, one file each, under $XDG_CACHE_HOME/cyclorama/blobs. Slaves on one computer share it. It is
 * never needed: whatever is missing, damaged or cannot be stored is simply fetched. */
#pragma once

#include <limits.h>

#include "common/bundle.h"

typedef struct blob_cache {
    char folder[PATH_MAX]; /* ends with a slash */
    uint64_t limit_bytes;
    uint64_t allowance_bytes; /* what may be stored before the folder is measured again */
    bool complained;
} blob_cache;

void blob_cache_init(blob_cache *cache, uint64_t limit_bytes);

/* Gives a blob whose bytes match its id, for the caller to free. Removes one that does not. */
bool blob_cache_read(blob_cache *cache, blob_id id, blob *blob);

/* Marks a blob as just used. Returns whether it is there. */
bool blob_cache_touch(blob_cache *cache, blob_id id);

/* Removes the least recently used blobs until `bytes` more fit under the limit, and allows that many. */
void blob_cache_reserve(blob_cache *cache, uint64_t bytes);

/* Stores a blob if the allowance covers it. Logs the first failure. */
void blob_cache_write(blob_cache *cache, const blob *blob);
