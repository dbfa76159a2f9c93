/* Rows of numbers at rising show times, and where they have gaps. Immutable once made, so any thread may
 * sample them. Sampling takes O(log n) and allocates nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum coverage { DATA_PRESENT, DATA_NOT_YET, DATA_GAP, DATA_ENDED } coverage;

/* All zeroes is empty, which only samples_clear() accepts. */
typedef struct samples {
    size_t count, width;
    double *values;  /* row after row; the first value of a row is its time */
    bool *gap_after; /* for each row */

    /* Zeroes, except for a live motion's rows (feed/window.h), which change between frames,
     * and for the `head` of a column that has no data in any row. */
    struct {
        bool is_on;
        coverage head;  /* DATA_NOT_YET while it is empty, and DATA_ENDED while it is stale */
        double shift_s; /* from the sender's times, which the rows hold, to show time */
        double since_s; /* no earlier frame has shown the rows from this show time on */
    } live;
} samples;

/* A time lies `fraction` of the way from row `index` to row `next`. The fraction is 0 at a row's own time,
 * and before the first row and after the last. */
typedef struct bracket {
    size_t index, next;
    double fraction;
} bracket;

static inline double *samples_row(const samples *samples, size_t index) {
    return samples->values + index * samples->width;
}

static inline double samples_time(const samples *samples, size_t index) {
    return samples_row(samples, index)[0] + samples->live.shift_s;
}

static inline double samples_start(const samples *samples) {
    return samples_time(samples, 0);
}

static inline double samples_end(const samples *samples) {
    return samples_time(samples, samples->count - 1);
}

/* Whether its one row only stands in for data. */
static inline bool samples_are_blank(const samples *samples) {
    return samples->live.head == DATA_NOT_YET;
}

bracket samples_bracket(const samples *samples, double time);

static inline double samples_mix(const samples *samples, bracket at, size_t column) {
    const double from = samples_row(samples, at.index)[column], to = samples_row(samples, at.next)[column];
    return from + (to - from) * at.fraction;
}

/* Data counts as present from one step before its first row, since solvers write none at their start time. */
coverage samples_coverage(const samples *samples, double time);

/* On entry `gap_after` marks where rows without data were dropped. A gap is a step longer than `longest_s`,
 * or if that is negative: 5 times most of the steps around it, or 1.5 times where rows were dropped. */
void samples_find_gaps(samples *samples, double longest_s);

void samples_clear(samples *samples);
