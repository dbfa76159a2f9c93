/* Something that attends a running performance, such as a way of giving commands. Every hook is called on the
 * loop's thread, which also runs the lock, so none may block. All but `start` and `stop` are optional. */
#pragma once

#include <jansson.h>

#include "master/config/words.h"
#include "master/control/control.h"
#include "master/output/performance.h"
#include "master/room/server.h"

/* These last from `start` until `stop` returns. */
typedef struct venue {
    const performance_options *options;
    uv_loop_t *loop;
    control *control;
    room_server *server;
    struct act *const *show; /* where to find the act of the control's production, which may be NULL */
    const struct reception *reception; /* NULL with no show */
    const struct attendants *attendants;
} venue;

typedef struct attendant {
    /* Called before the first frame. Leaves `*self` NULL if it is not wanted. A failure ends the run. */
    bool (*start)(const venue *venue, void **self, error *error);

    /* The loop runs once more afterwards, to close handles. */
    void (*stop)(void *self);

    /* The next frame is the first of this edition, which lasts until the next call. It is called for the
     * first edition too. To use the pack for longer, keep an act_hold() of the edition's owner. It is called
     * from within the lock, so it must not run commands or call the room server. */
    void (*changed)(void *self, const edition *edition);

    /* May change a frame before any attendant is told of it. Likewise from within the lock. */
    void (*adjust)(void *self, frame *frame);

    /* What the lock has to tell the operator. Likewise from within the lock. */
    void (*noticed)(void *self, const char *sentence);

    /* A few words for the status line, or "". It is asked about twice a second. */
    phrase (*status)(void *self);

    /* Adds its keys to the console's health (docs/api.md). */
    void (*describe)(void *self, json_t *health);

    /* The frame that goes to the wall, which lasts until this returns. Likewise from within the lock. */
    void (*composed)(void *self, const frame *frame);
} attendant;
