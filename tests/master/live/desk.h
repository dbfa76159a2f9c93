/* A live show in the test's own process, with a wall clock that the test moves. It has one source. */
#pragma once

#include "master/live/inbox.h"
#include "master/live/recorder.h"
#include "tests/support/viewing.h"

typedef struct desk {
    production *production;
    const script *script;
    const body *ship; /* the first body */
    inbox inbox;
    recorder *recorder; /* into the scratch folder "kept" */
    feed *lead;
    double wall_s, show_time;
} desk;

/* The hull of show_loaded() as `ship`, listening at a port that is never opened; then more lines. */
desk *desk_open_ship(const char *motion_keys, const char *more);
desk *desk_open(const char *show);

/* One line of text, or a JSON object. */
void desk_say(desk *desk, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Lets that much wall time pass, then makes a frame. */
void desk_wait(desk *desk, double seconds);

static inline dvec3 desk_place(const desk *desk, size_t body) {
    return body_pose_at(&desk->script->cast.bodies[body], desk->show_time).position;
}

feed_state desk_state(const desk *desk);

/* Ends the recording, and loads one of its shows. */
const script *desk_replay(desk *desk, const char *name);
