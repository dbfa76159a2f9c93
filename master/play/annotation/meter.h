/* A measurement of a body against show time, for readouts, charts, events and wires. Immutable once made. */
#pragma once

#include "master/import/motion/series.h"
#include "master/play/annotation/studio.h"

/* Heel is positive to starboard, and counts on past 180°. Trim is positive by the bow. Heading is clockwise
 * from north. Speed is the pivot's, over the ground. */
typedef struct meter {
    const char *name, *unit;
    const char *remark;   /* what follows the unit, or NULL */
    const char *sides[2]; /* the words for a positive and a negative value, or NULL */
    int decimals;
    int digits;       /* the least before the point */
    double low, high; /* the values that it usually keeps within */
    double turn;      /* the step at which it wraps round, or 0 */

    const samples *times; /* at which it is known best */
    const body *body;     /* NULL for time */

    double (*value_at)(const struct meter *meter, double show_time);
    const series *series;
    samples heel_guide; /* enough of the heel to tell which turn it is in */
    dvec3 north;
    double scale;
} meter;

/* The first that moves on its own, or else the first; NULL if there are none. */
const body *meter_usual_body(const cast *cast);

/* The body is the one that the keys name, or else `body`, or else the usual one.
 * The studio owns the result. */
const meter *meter_make(studio *studio, const show_meter *keys, const body *body, error *error);

/* NaN where the data is missing, unless the show opts out of saying so. Allocates nothing. */
double meter_at(const meter *meter, double show_time);
