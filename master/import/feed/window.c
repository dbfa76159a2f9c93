#include "master/import/feed/window.h"

#include <string.h>

#include "common/memory.h"

void window_make(samples *samples, size_t width, const double *rest, size_t capacity) {
    double *values = reallocate(NULL, capacity, width * sizeof *values);
    memcpy(values, rest, width * sizeof *values);
    samples_clear(samples);
    *samples = (struct samples){1, width, values, allocate(capacity, sizeof(bool)),
                                .live = {.is_on = true, .head = DATA_NOT_YET}};
}

void window_reset(samples *samples) {
    memmove(samples->values, samples_row(samples, samples->count - 1), samples->width * sizeof(double));
    samples->count = 1;
    samples->live.head = DATA_NOT_YET;
}

/* The first row that is not earlier. */
static size_t place_of(const samples *samples, double time) {
    size_t low = 0, high = samples->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (*samples_row(samples, middle) < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const double *window_find(const samples *samples, double time) {
    const size_t index = place_of(samples, time);
    return !samples_are_blank(samples) && index < samples->count && *samples_row(samples, index) == time
               ? samples_row(samples, index)
               : NULL;
}

/* Moves the rows from `from` to the end. */
static void move_rows(samples *samples, size_t to, size_t from) {
    const size_t count = samples->count - from;
    memmove(samples_row(samples, to), samples_row(samples, from), count * samples->width * sizeof(double));
    memmove(samples->gap_after + to, samples->gap_after + from, count * sizeof(bool));
    samples->count = to + count;
}

void window_insert(samples *samples, const double *row, bool after_gap) {
    if (samples_are_blank(samples))
        samples->count = 0, samples->live.head = DATA_PRESENT;
    if (samples->count == WINDOW_ROWS)
        move_rows(samples, 0, WINDOW_ROWS / 2);
    const size_t index = place_of(samples, *row);
    if (!window_find(samples, *row)) {
        move_rows(samples, index + 1, index);
        const bool is_newest = index + 1 == samples->count;
        samples->gap_after[index] = !is_newest && index && samples->gap_after[index - 1];
        if (is_newest && index)
            samples->gap_after[index - 1] = after_gap;
    }
    memcpy(samples_row(samples, index), row, samples->width * sizeof *row);
}
