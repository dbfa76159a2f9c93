/* Shared by feed_load.c, which sets a feed up while its show loads, and feed.c, which plays it. */
#pragma once

#include "master/import/feed/feed.h"
#include "master/import/feed/tempo.h"

#define FEED_STALE_S 0.5
#define FEED_FILE_STALE_S 10 /* solvers write in blocks */

struct feed {
    const show_motion *keys;
    intake *intake;
    char *source_name;
    GArray *wanted; /* every config_column that is read */
    const char *name;
    clerk *clerk;
    taps *taps;
    GString *line, *last_row;

    feed_listener listener;
    sequence *sequence;
    tempo tempo;
    row *scratch;          /* the message's spare one */
    const char *line_read; /* the row that the taps hold */
    bool is_bound;
    size_t rows, runs, run_rows, failures;
    double heard_s, kept_s, first_time, newest, longest_step_s;
    double played, since; /* the times of the last frame, and of the earliest row that none has shown */
};

/* The silence that makes a feed stale, unless its sender is slow and the show leaves it open. */
static inline double least_stale_s(const show_motion *keys) {
    return key_given(keys, stale_s) ? keys->stale_s : keys->follow ? FEED_FILE_STALE_S : FEED_STALE_S;
}
