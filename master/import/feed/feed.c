#include "master/import/feed/feed_private.h"

#include <math.h>

#define STALE_WAITS 3
#define DELAY_WAITS 1.5
#define DELAY_MARGIN_S 0.03
#define LONGEST_DELAY_S 0.5 /* unless the show sets one */
#define SAME_CLOCK_S 0.05
#define FAILURES_TO_RELEARN 25
#define QUIET_TO_RELEARN_S 0.25
#define INSTANT_S 1e-6
#define RECENT_S 1 /* a late row is shown as a pulse only if it is this recent */

static double stale_after_s(const feed *feed) {
    return fmax(least_stale_s(feed->keys),
                key_given(feed->keys, stale_s) ? 0 : STALE_WAITS * feed->tempo.usual_s);
}

static bool is_stale(const feed *feed, double now_s) {
    return feed->run_rows && now_s - feed->heard_s > stale_after_s(feed);
}

/* Rows are missing only if both clocks say so: a sender that paused goes on from where it was. */
static double gap_before(feed *feed, const timed_row *row) {
    if (key_given(feed->keys, gap_s))
        return feed->keys->gap_s;
    if (feed->run_rows > 1 && row->arrived_s - feed->kept_s > stale_after_s(feed) &&
        row->time - feed->newest > 2 * feed->longest_step_s)
        return 2 * feed->longest_step_s;
    feed->longest_step_s = feed->run_rows ? fmax(feed->longest_step_s, row->time - feed->newest) : 0;
    return INFINITY;
}

static void accept_row(void *user, const timed_row *row, row_order order) {
    feed *feed = user;
    double time;
    if (row->line.text != feed->line_read)
        taps_read(feed->taps, row->line, feed->scratch, &time, &(error){0});
    feed->line_read = NULL;
    const double gap_s = order == ORDER_NEWEST ? gap_before(feed, row) : INFINITY;
    taps_keep(feed->taps, gap_s);
    taps_hear(feed->taps, row->arrived_s);
    if (!feed->run_rows)
        feed->first_time = feed->played = feed->since = row->time, feed->runs++;
    if (order == ORDER_NEWEST) {
        tempo_hear(&feed->tempo, row->arrived_s, row->time);
        feed->newest = row->time, feed->kept_s = row->arrived_s;
    }
    if (row->time > feed->played - RECENT_S)
        feed->since = fmin(feed->since, row->time - INSTANT_S);
    if (order != ORDER_LATE)
        g_string_append_len(g_string_truncate(feed->last_row, 0), row->line.text, (gssize)row->line.length);
    feed->rows++, feed->run_rows++;
    if (feed->listener.kept)
        feed->listener.kept(feed->listener.user, feed, row->line, feed->run_rows == 1);
}

static void end_run(void *user) {
    feed *feed = user;
    taps_reset(feed->taps);
    tempo_restart(&feed->tempo);
    feed->run_rows = 0;
}

void feed_start(feed *feed, feed_listener listener) {
    feed->listener = listener;
    feed->sequence = sequence_make((sequence_client){accept_row, end_run, feed});
    taps_open(feed->taps);
}

static verdict read_message(feed *feed, message *message, double *time, error *error) {
    verdict verdict = clerk_write(feed->clerk, message, feed->line, error);
    const cell line = {feed->line->str, feed->line->len};
    if (verdict != ROW_TAKEN)
        return verdict;
    if (!feed->is_bound && !taps_bind(feed->taps, feed->clerk, line, error))
        return ROW_MALFORMED;
    verdict = taps_read(feed->taps, line, feed->scratch, time, error);
    /* Empty cells say that there is no data. An object without the keys is more likely a slip. */
    return verdict == ROW_NOT_MINE && message->kind == MESSAGE_JSON ? ROW_MALFORMED : verdict;
}

static void set_bound(feed *feed, bool is_bound) {
    feed->is_bound = is_bound;
    clerk_settle(feed->clerk, is_bound);
}

/* Whether the message has other columns than the rows so far, and among them all that are wanted. */
static bool could_start(feed *feed, message *message) {
    clerk *trial = clerk_make(feed->keys, feed->source_name, feed->wanted);
    const bool could = clerk_write(trial, message, feed->line, &(error){0}) == ROW_TAKEN &&
                       !g_str_equal(clerk_head(trial), clerk_head(feed->clerk)) &&
                       clerk_finds_wanted(trial, message);
    clerk_free(trial);
    return could;
}

verdict feed_hear(feed *feed, message *message, error *error) {
    feed->scratch = message->spare_row;
    double time = 0;
    verdict verdict = read_message(feed, message, &time, error);

    /* The first row may have been the odd one, or the sender may have come back with other columns. */
    feed->failures = verdict == ROW_TAKEN ? 0 : feed->failures + (verdict == ROW_MALFORMED);
    if (verdict == ROW_MALFORMED && feed->is_bound &&
        feed->failures > MIN(feed->run_rows, FAILURES_TO_RELEARN) &&
        message->arrived_s > feed->heard_s + QUIET_TO_RELEARN_S) {
        feed->failures = 0;
        if (could_start(feed, message)) {
            feed_flush(feed, true);
            verdict = read_message(feed, message, &time, error);
        }
    }
    if (verdict != ROW_TAKEN)
        return verdict;

    set_bound(feed, true);
    feed->heard_s = message->arrived_s;
    taps_hear(feed->taps, message->arrived_s);
    feed->line_read = feed->line->str;
    sequence_offer(feed->sequence,
                   &(timed_row){{feed->line->str, feed->line->len}, time, message->arrived_s});
    feed->line_read = NULL;
    return ROW_TAKEN;
}

void feed_advance(feed *feed, double now_s) {
    sequence_advance(feed->sequence, now_s, feed->tempo.usual_s);
}

void feed_flush(feed *feed, bool restarts) {
    sequence_flush(feed->sequence, restarts);
    if (restarts)
        set_bound(feed, false);
}

feed_state feed_state_at(const feed *feed, double now_s) {
    return (feed_state){.rows = feed->rows,
                        .runs = feed->runs,
                        .counts = sequence_tally(feed->sequence),
                        .is_stale = is_stale(feed, now_s),
                        .heard_s = feed->heard_s,
                        .longest_step_s = feed->longest_step_s,
                        .last_row = feed->last_row->str,
                        .starved_of = feed->is_bound && feed->run_rows ? taps_starved(feed->taps) : NULL};
}

const char *feed_head(const feed *feed) {
    return clerk_head(feed->clerk);
}

bool feed_adds_time(const feed *feed) {
    return clerk_adds_time(feed->clerk);
}

static double delay_of(const feed *feed) {
    return key_given(feed->keys, delay_s)
               ? feed->keys->delay_s
               : fmin(DELAY_WAITS * feed->tempo.usual_s + DELAY_MARGIN_S, LONGEST_DELAY_S);
}

static void play(feed *feed, double now_s) {
    if (feed->run_rows)
        feed->played = fmax(tempo_play(&feed->tempo, now_s, is_stale(feed, now_s) ? 0 : delay_of(feed)),
                            feed->first_time);
}

/* Bodies of one simulator must be drawn at one of its times, though their rows arrive apart. */
static void cue(feed *feed, double now_s, double show_time) {
    const bool shares_clock = delay_of(feed) > 0 && show_time <= feed->newest &&
                              show_time >= feed->first_time &&
                              fabs(show_time - feed->played) < SAME_CLOCK_S * feed->tempo.rate;
    const double own_time = shares_clock ? show_time : feed->played;
    double shift_s = show_time - own_time;
    /* Rounding must not put the row that is due just after the frame. */
    while (own_time + shift_s > show_time)
        shift_s = nextafter(shift_s, -INFINITY);
    taps_cue(feed->taps, shift_s, fmin(feed->since, own_time), now_s - stale_after_s(feed));
    feed->since = own_time;
}

void feeds_cue(const GPtrArray *feeds, double now_s, feed **lead, double *show_time) {
    for (guint i = 0; i < feeds->len; i++) {
        feed *feed = feeds->pdata[i];
        play(feed, now_s);
        if (feed->run_rows && (!*lead || (is_stale(*lead, now_s) && !is_stale(feed, now_s))))
            *lead = feed;
    }
    if (*lead)
        *show_time = (*lead)->played;
    for (guint i = 0; i < feeds->len; i++)
        cue(feeds->pdata[i], now_s, *show_time);
}
