/* The latest rows of a live motion, kept in `samples` of a fixed size so that they are sampled as a file's
 * are. Times here are the sender's own. */
#pragma once

#include "master/import/motion/samples.h"

#define WINDOW_ROWS 4096 /* when it is full, the older half goes */

/* Makes the samples live and empty, with room for that many rows. They hold one row meanwhile, `rest`. */
void window_make(samples *samples, size_t width, const double *rest, size_t capacity);

/* Empties them, holding the latest values meanwhile. */
void window_reset(samples *samples);

static inline double window_newest(const samples *samples) {
    return *samples_row(samples, samples->count - 1);
}

/* The row with exactly that time, or NULL. */
const double *window_find(const samples *samples, double time);

/* Puts a row in its place by time, in place of any with the same time. The window has WINDOW_ROWS. */
void window_insert(samples *samples, const double *row, bool after_gap);
