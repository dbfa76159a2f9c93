/* Which parts of a tile's image have anything drawn in them, on a coarse grid. It errs towards too much. */
#pragma once

#include <cglm/cglm.h>
#include <stdint.h>

#define COVERAGE_CELLS 64 /* a side */

/* All zeroes is empty. */
typedef struct coverage {
    uint64_t rows[COVERAGE_CELLS];
} coverage;

/* Cells from `from` up to but not including `to`. */
typedef struct cells {
    uint8_t from[2], to[2];
} cells;

/* The cells that the convex hull of some points may touch. The points are as lens_image_from_ray() gives
 * them, and may lie behind the eye. `margin` is a fraction of the image. */
cells cells_around(vec3 *points, size_t count, float margin);

/* The same for a box, given by its centre and the three vectors from there to its faces. */
cells cells_around_box(vec3 centre, mat3 half_sides);

bool cells_empty(cells cells);

void coverage_add(coverage *coverage, cells cells);
int coverage_count(const coverage *coverage);
bool coverage_touches(const coverage *coverage, cells cells);
bool coverage_holds(const coverage *coverage, cells cells);

#define COVERAGE_HALVINGS 7 /* the most that a shape is worth, to mark it more closely */

/* Whether halving what lies within these cells could not leave out many. */
bool coverage_is_settled(const coverage *coverage, cells around);

/* Removes one rectangle of covered cells and returns it, or an empty one when none are left. */
cells coverage_take(coverage *coverage);
