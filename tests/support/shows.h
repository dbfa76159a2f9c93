/* Small shows, models and motions in the scratch folder, and what they load as. */
#pragma once

#include <criterion/criterion.h>

#include "master/play/script.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

/* Writes a box as an OBJ file, and returns its path. */
const char *box_write(const char *name, dvec3 low, dvec3 high);

/* Writes any bytes, gzipped if the name ends in .gz. */
const char *bytes_write(const char *name, const void *bytes, size_t size);

/* Loads `text` as show.yaml, beside a hull.obj of 10 × 2 × 2 m about its origin. The result lasts until the
 * next call of this or of show_refusal(). */
const script *show_loaded(const char *text);

/* The message that refuses that show. */
const char *show_refusal(const char *text);

/* All its warnings, a line each. */
const char *warnings_of(const script *script);

/* A show of that hull as `ship`, on line 2, with these keys in its motion on line 3. Unless `table` is NULL,
 * it is written as run.csv. The text lasts as long as the test. */
const char *ship_show(const char *table, const char *motion_keys);

#define ship_loaded(table, motion_keys) (&show_loaded(ship_show(table, motion_keys))->cast.bodies[0])
#define ship_refusal(table, motion_keys) show_refusal(ship_show(table, motion_keys))

void assert_point_at(dvec3 got, dvec3 want, double tolerance, const char *file, int line);
#define assert_point(got, x, y, z, tolerance)                                                                \
    assert_point_at(got, (dvec3){x, y, z}, tolerance, __FILE__, __LINE__)

/* Where a point of the body's frame is at that time. */
dvec3 moved(const body *body, double time, double x, double y, double z);
