/* One live motion (docs/live.md): messages in, and a track and series that change between frames.
 *
 *     message -> clerk -> CSV row -> taps (read) -> sequence -> taps (keep), tempo, listener
 *
 * It opens no socket and reads no clock; wall times are monotonic seconds. A show's feeds are made as its
 * motions are opened, and belong to its intake. Until feed_start() they are as immutable as a file. After it,
 * use them and sample their show on one thread. */
#pragma once

#include "master/import/feed/sequence.h"
#include "master/import/feed/taps.h"

typedef struct feed feed;

/* For recording_open(), track_read() and series_read(). `recorded` is what a followed file holds already, or
 * NULL to have an empty one made. */
feed *feed_make(const show_motion *keys, intake *intake, error *error);
track *feed_track(feed *feed, track *recorded, error *error);
series *feed_series(feed *feed, series *recorded, const config_column *column, const quantity *as,
                    error *error);

/* What messages call it, and its recorded table. The text must outlast the feed. */
void feed_set_name(feed *feed, const char *name);
const char *feed_name(const feed *feed);

/* How many cells its rows have at least. */
size_t feed_least_columns(const feed *feed);

/* Whether a line of text holds the name of every column that is wanted by name; or with none, whether it has
 * the look of a header. */
bool feed_may_be_header(const feed *feed, const message *message);

const show_motion *feed_keys(const feed *feed);
const char *feed_source_name(const feed *feed);

/* Hears of every row that is kept, as a line of the table that feed_head() starts. */
typedef struct feed_listener {
    void (*kept)(void *user, feed *feed, cell line, bool starts_run);
    void *user;
} feed_listener;

/* Empties its samples, and readies it for messages. */
void feed_start(feed *feed, feed_listener listener);

/* Takes the same message each time, which must last until the feed is flushed. The error is set for
 * ROW_MALFORMED. */
verdict feed_hear(feed *feed, message *message, error *error);

/* Call often, so that rows which wait (sequence.h) are decided on. */
void feed_advance(feed *feed, double now_s);

/* No more rows come; or with `restarts`, only those of another run, which may have other columns. */
void feed_flush(feed *feed, bool restarts);

typedef struct feed_state {
    size_t rows, runs;
    sequence_counts counts;
    bool is_stale;
    double heard_s;         /* when the last row came */
    double longest_step_s;  /* in this run, between rows with no gap */
    const char *last_row;   /* ends with a line feed */
    const char *starved_of; /* a column that has had no value, or NULL */
} feed_state;

feed_state feed_state_at(const feed *feed, double now_s);
const char *feed_head(const feed *feed);
bool feed_adds_time(const feed *feed);

/* Readies all of a show's feeds for one frame. Its time is that of `*lead`, which changes only when it is
 * NULL or stale and another is not. `*show_time` is left alone while no row has come. */
void feeds_cue(const GPtrArray *feeds, double now_s, feed **lead, double *show_time);
