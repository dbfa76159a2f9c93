/* Notes the first reason that a loop has to end: a wish, a failure, or SIGINT, SIGTERM or SIGHUP. The owner
 * turns the loop with UV_RUN_ONCE until `ended`, and takes things down outside any callback. */
#pragma once

#include <uv.h>

#include "common/error.h"

typedef struct ending {
    bool ended, failed;
    error failure;
    uv_signal_t signals[3];
} ending;

void ending_start(ending *ending, uv_loop_t *loop);

/* The loop must run once more before the memory goes. */
void ending_stop(ending *ending);

void ending_fail(ending *ending, const char *message);
