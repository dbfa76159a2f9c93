/* What the thread that keeps the link (uplink.c) shares with those that fetch (uplink_fetching.c). */
#pragma once

#include <uv.h>

#include "slave/room/finder.h"
#include "slave/room/uplink.h"

struct uplink {
    uplink_options options;
    uv_thread_t link_thread, fetch_thread, supply_thread;
    fetcher fetcher; /* the fetch thread's */
    uint64_t fetching;
    fetcher supply_fetcher; /* the supply thread's, so that a show plays on while the next one is fetched */
    uint64_t supplying;
    char fetch_address[LINK_ADDRESS_BYTES], supply_address[LINK_ADDRESS_BYTES]; /* those threads' copies */
    finder *finder; /* NULL if the address was given */

    uv_mutex_t mutex; /* guards the rest, and sending. Only the link thread opens and closes */
    uv_cond_t task_news, fetch_news, supply_news;
    bool stopping, connected;
    bool listening; /* one of the threads is receiving */
    int64_t relieved_until_ns, reopen_ns, loyal_until_ns, patient_until_ns;
    char address[LINK_ADDRESS_BYTES]; /* "" until a master is found */
    sealed_link link;
    follower *follower;
    parcel parcel;
    Wire__Standing told_standing;
    error last_complaint;
    Wire__Vitals vitals;
    char host[WIRE_VITAL_LIMIT], gpu[WIRE_VITAL_LIMIT];
    int64_t vitals_due_ns;
};

/* Needs the options, the follower and the mutex. Returns false if memory has run out. */
bool uplink_start_fetching(uplink *uplink);

/* Waits for both threads, which have been told of `stopping`. */
void uplink_finish_fetching(uplink *uplink);

/* As uplink_failed(), with the mutex held. */
void uplink_note_failure(uplink *uplink, uint64_t edition_tag, const char *why);
