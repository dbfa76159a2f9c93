#include "master/import/feed/sequence.h"

#include <math.h>

#include "common/memory.h"
#include "master/import/feed/window.h"

#define PATIENCE_S 0.25
#define WAITING_ROW_LIMIT 8192
#define WAITING_SIZE_LIMIT ((size_t)4 << 20)
#define CONTRADICTIONS 3       /* rows that give other values for a time: more than a network does */
#define RISING_ROWS 64         /* that fill holes, one after another in order: likewise */
#define MANY_CONTRADICTIONS 16 /* even if the rows then skip ahead */
#define SEVERAL ((size_t)3)
#define FAR_STEPS 8
#define FAR_S 1
#define LEAP_STEPS 1000

typedef struct waiting_row {
    size_t start, length; /* in `texts` */
    double time, arrived_s;
} waiting_row;

struct sequence {
    sequence_client client;
    samples seen; /* time, and a hash of the line */
    double first_time, accepted_s, restarted_s;
    sequence_counts counts;

    GArray *waiting; /* rows that are behind, or one that leaps ahead */
    GString *texts;
    size_t contradictions, strangers, rising;
};

sequence *sequence_make(sequence_client client) {
    sequence *sequence = allocate(1, sizeof *sequence);
    *sequence = (struct sequence){client, .restarted_s = -INFINITY,
                                  .waiting = g_array_new(false, false, sizeof(waiting_row)),
                                  .texts = g_string_new(NULL)};
    window_make(&sequence->seen, 2, (double[2]){0}, WINDOW_ROWS);
    return sequence;
}

void sequence_free(sequence *sequence) {
    if (!sequence)
        return;
    samples_clear(&sequence->seen);
    g_array_unref(sequence->waiting);
    g_string_free(sequence->texts, true);
    free(sequence);
}

static double hash_of(cell line) {
    uint64_t hash = 0;
    for (size_t i = 0; i < line.length; i++)
        hash = (hash ^ (uint8_t)line.text[i]) * 0x100000001b3;
    return (double)(hash % (UINT64_C(1) << 53));
}

static timed_row waiting_at(const sequence *sequence, size_t index) {
    const waiting_row *row = &g_array_index(sequence->waiting, waiting_row, index);
    return (timed_row){{sequence->texts->str + row->start, row->length}, row->time, row->arrived_s};
}

static void pass_on(sequence *sequence, const timed_row *row) {
    samples *seen = &sequence->seen;
    const double entry[] = {row->time, hash_of(row->line)}, *known = window_find(seen, row->time);
    const bool is_late = !samples_are_blank(seen) && row->time < window_newest(seen);
    if (known && (is_late || known[1] == entry[1])) {
        sequence->counts.repeated++;
        return;
    }
    sequence->counts.late += is_late;
    sequence->first_time = samples_are_blank(seen) ? row->time : fmin(sequence->first_time, row->time);
    sequence->accepted_s = fmax(sequence->accepted_s, row->arrived_s);
    const row_order order = is_late ? ORDER_LATE : (known ? ORDER_SAME : ORDER_NEWEST);
    window_insert(seen, entry, false);
    sequence->client.accept(sequence->client.user, row, order);
}

static void forget_waiting(sequence *sequence) {
    g_array_set_size(sequence->waiting, 0), g_string_truncate(sequence->texts, 0);
    sequence->contradictions = sequence->strangers = sequence->rising = 0;
}

static void release(sequence *sequence) {
    for (guint i = 0; i < sequence->waiting->len; i++) {
        const timed_row row = waiting_at(sequence, i);
        pass_on(sequence, &row);
    }
    forget_waiting(sequence);
}

static void end_run(sequence *sequence) {
    window_reset(&sequence->seen);
    sequence->client.restart(sequence->client.user);
}

static double mean_step(const samples *seen) {
    return (window_newest(seen) - *seen->values) / (double)MAX(seen->count - 1, 1);
}

static double earliest_waiting(const sequence *sequence) {
    double earliest = INFINITY;
    for (guint i = 0; i < sequence->waiting->len; i++)
        earliest = fmin(earliest, waiting_at(sequence, i).time);
    return earliest;
}

/* The old run's last rows may be among those that wait. They lie nearer its end than the new run. */
static void release_stragglers(sequence *sequence) {
    const double end = window_newest(&sequence->seen), near_s = FAR_STEPS * mean_step(&sequence->seen);
    double reached = earliest_waiting(sequence);
    guint kept = 0;
    for (guint i = 0; i < sequence->waiting->len; i++) {
        const timed_row row = waiting_at(sequence, i);
        if (row.time - reached > fmax(near_s, end - row.time)) {
            pass_on(sequence, &row);
            continue;
        }
        reached = fmax(reached, row.time);
        g_array_index(sequence->waiting, waiting_row, kept++) =
            g_array_index(sequence->waiting, waiting_row, i);
    }
    g_array_set_size(sequence->waiting, kept);
}

/* A flood of times that run wild cannot start runs without end. */
static bool restart(sequence *sequence, double now_s) {
    if (now_s < sequence->restarted_s + PATIENCE_S)
        return false;
    sequence->restarted_s = now_s;
    release_stragglers(sequence);
    end_run(sequence);
    release(sequence);
    return true;
}

/* One corrupt time far ahead would make every true one after it look like a restart. */
static bool leaps(const sequence *sequence, double time) {
    const samples *seen = &sequence->seen;
    return seen->count > 1 && time - window_newest(seen) > FAR_S + LEAP_STEPS * mean_step(seen);
}

static bool leap_waits(const sequence *sequence) {
    return sequence->waiting->len && waiting_at(sequence, 0).time > window_newest(&sequence->seen);
}

static void hold(sequence *sequence, const timed_row *row) {
    if (sequence->waiting->len == WAITING_ROW_LIMIT || sequence->texts->len > WAITING_SIZE_LIMIT) {
        sequence->counts.wild++;
        return;
    }
    const guint count = sequence->waiting->len;
    const bool falls = count && row->time < waiting_at(sequence, count - 1).time;
    const waiting_row held = {sequence->texts->len, row->line.length, row->time, row->arrived_s};
    g_array_append_val(sequence->waiting, held);
    g_string_append_len(sequence->texts, row->line.text, (gssize)row->line.length);
    const double *known = window_find(&sequence->seen, row->time);
    sequence->strangers += !known;
    sequence->rising = falls ? 0 : sequence->rising + !known;
    sequence->contradictions += known && known[1] != hash_of(row->line);
}

static bool is_another_run(const sequence *sequence) {
    return sequence->contradictions >= CONTRADICTIONS || sequence->rising >= RISING_ROWS;
}

/* A new run works its way up to where the old one ended. After a few stray rows, the old one just goes on. */
static bool overtakes(const sequence *sequence, double time) {
    if (!is_another_run(sequence))
        return false;
    const size_t count = sequence->waiting->len;
    const double last = waiting_at(sequence, count - 1).time;
    const double step = (last - earliest_waiting(sequence)) / (double)MAX(count - 1, 1);
    return sequence->contradictions >= MANY_CONTRADICTIONS || sequence->rising >= RISING_ROWS ||
           time - last < 1.5 * step;
}

void sequence_offer(sequence *sequence, const timed_row *row) {
    const samples *seen = &sequence->seen;
    if (leap_waits(sequence) && leaps(sequence, row->time))
        release(sequence);
    else if (leap_waits(sequence))
        forget_waiting(sequence), sequence->counts.wild++;

    if (!samples_are_blank(seen) && row->time < window_newest(seen)) {
        hold(sequence, row);
        if (sequence->waiting->len == WAITING_ROW_LIMIT || sequence->texts->len > WAITING_SIZE_LIMIT)
            restart(sequence, row->arrived_s);
        return;
    }
    /* A quick sender's new run may overtake its old one before any time is up. */
    const double *known = window_find(seen, row->time);
    if (known && sequence->waiting->len && known[1] != hash_of(row->line))
        sequence->contradictions++;
    if (!overtakes(sequence, row->time) || !restart(sequence, row->arrived_s))
        release(sequence);
    if (leaps(sequence, row->time))
        hold(sequence, row);
    else
        pass_on(sequence, row);
}

/* For rows that have waited with nothing newer among them. A run that starts over needs less proof than one
 * that goes back to a checkpoint, and a slow sender cannot give as much in the time. */
static bool looks_restarted(const sequence *sequence, double usual_s) {
    const samples *seen = &sequence->seen;
    const double earliest = earliest_waiting(sequence), began_s = waiting_at(sequence, 0).arrived_s;
    /* A new run would start with its earliest row, so those before that prove nothing. */
    size_t first = 0;
    while (waiting_at(sequence, first).time > earliest)
        first++;
    const size_t count = sequence->waiting->len - first;
    const bool is_far = window_newest(seen) - earliest > fmax(FAR_S, FAR_STEPS * mean_step(seen));
    const bool starts_over = earliest <= sequence->first_time;
    const bool goes_on =
        waiting_at(sequence, first + count - 1).arrived_s - waiting_at(sequence, first).arrived_s >
        0.6 * PATIENCE_S;
    if (usual_s > PATIENCE_S / SEVERAL) {
        const bool is_new = sequence->strangers + sequence->contradictions > 0;
        /* A network delays and repeats rows, but does not put other values in the place of the next one. */
        const bool rewrites = sequence->contradictions && began_s > sequence->accepted_s + 0.75 * usual_s;
        return (starts_over && seen->count > SEVERAL) || (is_new && (is_far || goes_on)) || rewrites ||
               count >= SEVERAL;
    }
    const bool follows_silence = began_s > sequence->accepted_s + PATIENCE_S;
    if (!starts_over)
        return goes_on && count >= 2 * SEVERAL;
    return count >= SEVERAL ? goes_on || is_far || follows_silence : is_far && follows_silence;
}

void sequence_advance(sequence *sequence, double now_s, double usual_s) {
    if (!sequence->waiting->len || now_s < waiting_at(sequence, 0).arrived_s + PATIENCE_S)
        return;
    const timed_row last = waiting_at(sequence, sequence->waiting->len - 1);
    if (!leap_waits(sequence) && (is_another_run(sequence) || looks_restarted(sequence, usual_s)))
        restart(sequence, now_s);
    else if (leap_waits(sequence) || now_s > last.arrived_s + fmax(PATIENCE_S, 3 * usual_s))
        release(sequence);
}

void sequence_flush(sequence *sequence, bool restarts) {
    if (!is_another_run(sequence) || !restart(sequence, sequence->accepted_s + 2 * PATIENCE_S))
        release(sequence);
    if (restarts && !samples_are_blank(&sequence->seen))
        end_run(sequence);
}

sequence_counts sequence_tally(const sequence *sequence) {
    return sequence->counts;
}
