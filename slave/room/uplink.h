/* Runs a follower against a real master. One thread keeps the link, and answers while the main thread draws,
 * so that the master can tell slow from dead. Another fetches editions, and a third supplies. Everything here
 * is for the main thread, which carries out the tasks. */
#pragma once

#include "slave/room/fetch.h"
#include "slave/room/follower.h"

typedef struct uplink uplink;

typedef struct uplink_options {
    const char *address, *channel; /* must outlast the uplink */
    const char *rig; /* likewise. With NULL for an address, its master is looked for; NULL or "" is any rig */
    bool observer;
    bool quiet; /* logs nothing that the master logs too */
    uint64_t cache_bytes;
    uint64_t memory_bytes; /* that a show may take; 0 for whatever is free */
} uplink_options;

/* Needs neither the master nor the key to be there yet. */
uplink *uplink_start(const uplink_options *options, error *error);
void uplink_stop(uplink *uplink, Wire__Farewell farewell);

void uplink_name_gpu(uplink *uplink, const char *name);

/* NULL while the projector is off. */
void uplink_describe_display(uplink *uplink, const display_mode *mode);

/* Blocks until there is a task, or for a few dozen milliseconds, and then gives TASK_WAIT. With TASK_LOAD and
 * TASK_DISCARD, the caller takes over `parcel`. Neither comes until the last load has been answered, so
 * it may be NULL until then. */
task uplink_next(uplink *uplink, parcel *parcel);

/* As the follower's functions of the same names. */
bool uplink_is_on_show(uplink *uplink);
void uplink_loaded(uplink *uplink);
void uplink_drew(uplink *uplink, int64_t draw_ns);
void uplink_swapped(uplink *uplink, int64_t swap_ns, display_timing timing);
void uplink_failed(uplink *uplink, uint64_t edition_tag, const char *why);

/* Parcels with this pack may come without it from now on. */
void uplink_hold_pack(uplink *uplink, uint64_t pack_tag);

/* Answers a TASK_LOAD whose parcel lacks a pack that has been unloaded since. */
void uplink_fetch_whole(uplink *uplink);
