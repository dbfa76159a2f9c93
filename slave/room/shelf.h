/* The editions that a slave should have, and how far each has come: wanted, fetched, loading, loaded. Part of
 * the follower's state machine. Editions go by their tags, and 0 is none. All zeroes is empty. */
#pragma once

#include "common/wire.h"

typedef struct shelf {
    blob_id wanted[2]; /* the current edition, then the next */
    size_t wanted_count;
    uint64_t fetched, loading; /* one at a time is on its way */
    uint64_t loaded[WIRE_LOADED_LIMIT];
    size_t loaded_count;
    uint64_t failed;
    char failure[WIRE_FAILURE_LIMIT];
    int64_t retry_ns;
} shelf;

void shelf_hear(shelf *shelf, const Wire__Beat *beat);
bool shelf_wants(const shelf *shelf, uint64_t tag);
bool shelf_holds(const shelf *shelf, uint64_t tag);

/* The edition to fetch now, if any. */
bool shelf_lacks(const shelf *shelf, blob_id *edition, int64_t now_ns);

/* The one that was loading is loaded. */
void shelf_add(shelf *shelf);

/* Removes and returns an edition that is not wanted, other than `in_use`. */
uint64_t shelf_take_spare(shelf *shelf, uint64_t in_use);

/* Removes an edition, and leaves it alone for a while. */
void shelf_fail(shelf *shelf, uint64_t tag, const char *why, int64_t now_ns);
