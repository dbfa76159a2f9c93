/* The slave's half of the frame lock, as a state machine: Beats and the time go in, and Reports and tasks
 * come out. It has no socket, reads no clock and draws nothing. Calls must not overlap, but Beats may be
 * heard while a task is being carried out. Times are on the slave's own clock. */
#pragma once

#include "common/seal.h"
#include "common/wire.h"

typedef struct follower follower;

typedef struct follower_options {
    const char *channel; /* shorter than WIRE_NAME_LIMIT */
    bool observer;
    uint64_t (*random)(void); /* never 0 */
} follower_options;

follower *follower_new(const follower_options *options);
void follower_free(follower *follower);

/* The Beat must be valid. There may then be a new task, or something new to fetch. */
void follower_hear(follower *follower, seal_stamp stamp, const Wire__Beat *beat, int64_t now_ns);

int64_t follower_report_due(const follower *follower);

/* A Report that is to be sent at once. It lasts until the next call of any function here. */
const Wire__Report *follower_report(follower *follower, Wire__Farewell farewell, int64_t now_ns);

/* CALLING while it has no master. */
Wire__Standing follower_standing(const follower *follower);

/* Whether it has frames to draw, or a picture to fade. */
bool follower_is_on_show(const follower *follower);

uint64_t follower_ticket(const follower *follower);

/* The edition to fetch now, if any. */
bool follower_lacks(const follower *follower, blob_id *edition, int64_t now_ns);
bool follower_wants(const follower *follower, uint64_t edition_tag);
void follower_fetched(follower *follower, uint64_t edition_tag);

/* The supply to fetch now, if any, and its edition. */
bool follower_lacks_supply(const follower *follower, blob_id *edition, uint32_t *key);
bool follower_wants_supply(const follower *follower, uint64_t edition_tag, uint32_t key);

/* Takes over its data or its failure, which come from malloc. There may then be a new task. */
void follower_supplied(follower *follower, uint64_t edition_tag, supply supply);

/* Whether a frame has come that cannot be drawn for want of a supply. */
bool follower_is_starved(const follower *follower);

/* An edition cannot be fetched, loaded or drawn. It is tried again after a while. */
void follower_failed(follower *follower, uint64_t edition_tag, const char *why, int64_t now_ns);

typedef enum task_kind {
    TASK_WAIT,    /* until `time_ns`, or until a Beat is heard */
    TASK_LOAD,    /* upload the edition that was fetched */
    TASK_DISCARD, /* throw it away instead */
    TASK_UNLOAD,
    TASK_DRAW, /* draw the frame, and wait for the GPU */
    TASK_SWAP, /* at `time_ns`, but not after `expires_ns` */
    TASK_FADE, /* draw the frame at `brightness`, or black at 0, and swap at once */
} task_kind;

typedef struct task {
    task_kind kind;
    uint64_t edition_tag;
    const frame *frame; /* lasts until the next task is asked for, as do its supplies */
    int64_t time_ns, expires_ns;
    float brightness;
    bool trial; /* a draw that will not be shown */
} task;

task follower_next(follower *follower, int64_t now_ns);

/* Each of these ends a task that succeeded. The other kinds need no word. */
void follower_loaded(follower *follower);
void follower_fetch_again(follower *follower); /* in place of that, for a parcel that is of no use */
void follower_drew(follower *follower, int64_t draw_ns, int64_t now_ns);
void follower_swapped(follower *follower, int64_t swap_ns);

/* Any recent vertical blank of the display, and the time between two: 0 without vsync. */
void follower_set_vblank(follower *follower, int64_t vblank_ns, int64_t refresh_ns);
