/* Any column of a motion's table, against show time. Values are the file's own: no unit, axis or Froude scale
 * is applied to them. Independent of its recording. That of a live motion changes between frames, so keep no
 * row numbers or values from one frame to the next; `low` and `high` are then 0. */
#pragma once

#include "master/import/motion/recording.h"

typedef struct series {
    samples samples;   /* time and value; samples_coverage() says where it is missing */
    char *name, *unit; /* UTF-8. The unit is "" if nothing states one, and "°" for degrees */
    double low, high;
    double turn; /* 360 or 2π for an angle, which may wrap; else 0 */
} series;

series *series_read(const recording *recording, const config_column *column, error *error);

/* As series_read(), but in metres or radians, from the unit that recording_unit() finds. */
series *series_read_as(const recording *recording, const config_column *column, quantity quantity,
                       error *error);
void series_free(series *series);

/* Linear between rows, except across the wrap of an angle. Holds outside the span. */
double series_at(const series *series, double seconds);

/* The rows that were in force at some moment from one time to the other, in either order. There is at least
 * one. For a live motion they include every row that has been played since the frame before. */
typedef struct series_rows {
    size_t first, last;
} series_rows;

series_rows series_between(const series *series, double from, double to);

static inline double series_value(const series *series, size_t row) {
    return samples_row(&series->samples, row)[1];
}

/* A live motion is DATA_NOT_YET until its first row, with a value of 0, and DATA_ENDED while it is stale. */
static inline coverage series_coverage(const series *series, double seconds) {
    return samples_coverage(&series->samples, seconds);
}

/* For feeds: the `turn`, or that and the name and unit, of the one column that an extract has. */
double series_turn(const recording *recording, const extract *extract);
void series_describe(series *series, const recording *recording, const extract *extract);
