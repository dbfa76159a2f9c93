#include "slave/room/shelf.h"

#include <stdio.h>

#define RETRY_NS (5 * NS_PER_S)

void shelf_hear(shelf *shelf, const Wire__Beat *beat) {
    shelf->wanted_count = 0;
    shelf->wanted[shelf->wanted_count++] = wire_blob_id(beat->edition);
    if (beat->has_next_edition)
        shelf->wanted[shelf->wanted_count++] = wire_blob_id(beat->next_edition);
    if (!shelf_wants(shelf, shelf->failed))
        shelf->failed = 0;
}

bool shelf_wants(const shelf *shelf, uint64_t tag) {
    for (size_t i = 0; i < shelf->wanted_count; i++)
        if (wire_tag(shelf->wanted[i]) == tag)
            return true;
    return false;
}

bool shelf_holds(const shelf *shelf, uint64_t tag) {
    for (size_t i = 0; i < shelf->loaded_count; i++)
        if (shelf->loaded[i] == tag)
            return true;
    return false;
}

bool shelf_lacks(const shelf *shelf, blob_id *edition, int64_t now_ns) {
    for (size_t i = 0; i < shelf->wanted_count && !shelf->fetched && !shelf->loading; i++) {
        *edition = shelf->wanted[i];
        const uint64_t tag = wire_tag(*edition);
        if (!shelf_holds(shelf, tag) && (tag != shelf->failed || now_ns >= shelf->retry_ns))
            return true;
    }
    return false;
}

void shelf_add(shelf *shelf) {
    if (shelf->failed == shelf->loading)
        shelf->failed = 0;
    shelf->loaded[shelf->loaded_count++] = shelf->loading;
    shelf->loading = 0;
}

static void forget(shelf *shelf, uint64_t tag) {
    for (size_t i = 0; i < shelf->loaded_count; i++)
        if (shelf->loaded[i] == tag)
            shelf->loaded[i] = shelf->loaded[--shelf->loaded_count];
}

uint64_t shelf_take_spare(shelf *shelf, uint64_t in_use) {
    for (size_t i = 0; i < shelf->loaded_count; i++) {
        const uint64_t tag = shelf->loaded[i];
        if (tag != in_use && !shelf_wants(shelf, tag)) {
            forget(shelf, tag);
            return tag;
        }
    }
    return 0;
}

void shelf_fail(shelf *shelf, uint64_t tag, const char *why, int64_t now_ns) {
    if (shelf->loading == tag)
        shelf->loading = 0;
    forget(shelf, tag);
    shelf->failed = tag;
    snprintf(shelf->failure, sizeof shelf->failure, "%s", why);
    shelf->retry_ns = now_ns + RETRY_NS;
}
