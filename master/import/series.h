/* Any column of a motion's table, against show time. Values are the file's own: no unit, axis or Froude scale
 * is applied to them. Immutable, and independent of its recording. */
#pragma once

#include "master/import/recording.h"

typedef struct series {
    samples samples;   /* time and value; samples_coverage() says where it is missing */
    char *name, *unit; /* UTF-8. The unit is "" if nothing states one, and "°" for degrees */
    double low, high;
    double turn; /* 360 or 2π for an angle, which may wrap; else 0 */
} series;

series *series_read(const recording *recording, const config_column *column, error *error);
void series_free(series *series);

/* Linear between rows, except across the wrap of an angle. Holds outside the span. */
double series_at(const series *series, double seconds);
