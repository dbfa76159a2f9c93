#include "master/import/calibration/interpolation.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

#include "common/memory.h"
#include "common/space.h"

/* A place in a cell, which goes by its first column and row. */
typedef struct cell_place {
    int cell[2];
    double fraction[2];
} cell_place;

/* Weights of the sample before a cell, the cell's two, and the one after. */
static void straight_weights(double t, double weights[4]) {
    weights[0] = weights[3] = 0, weights[1] = 1 - t, weights[2] = t;
}

/* Gives the weight of a sample beyond the grid to the three on whose parabola it would lie. */
static void fold_end(double *beyond, int inwards) {
    static const double shares[] = {3, -3, 1};
    double *weight = beyond;
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        *(weight += inwards) += shares[i] * *beyond;
    *beyond = 0;
}

static void spline_weights(int cell, int count, double t, double weights[4]) {
    straight_weights(t, weights);
    if (count == 2)
        return;
    weights[0] = -t * (1 - t) * (1 - t) / 2, weights[1] = 1 + t * t * (1.5 * t - 2.5);
    weights[3] = -t * t * (1 - t) / 2, weights[2] = 1 - weights[0] - weights[1] - weights[3];
    if (cell == 0)
        fold_end(&weights[0], 1);
    if (cell == count - 2)
        fold_end(&weights[3], -1);
}

static bool weigh(const pair_grid *grid, const cell_place *at, const double across[4], const double down[4],
                  double pair[2]) {
    pair[0] = pair[1] = 0;
    for (int i = 0; i < 16; i++) {
        const double weight = across[i % 4] * down[i / 4];
        if (weight == 0)
            continue;
        double sample[2];
        grid->read(grid->user, at->cell[0] - 1 + i % 4, at->cell[1] - 1 + i / 4, sample);
        pair[0] += weight * sample[0], pair[1] += weight * sample[1];
    }
    return !isnan(pair[0] + pair[1]);
}

/* In perspective, each corner weighs as much more as the triangle of the other three is large. */
static bool in_perspective(const pair_grid *grid, const cell_place *at, double pair[2]) {
    static const int round_cell[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    double corners[4][2], areas[4], total = 0;
    for (int k = 0; k < 4; k++)
        grid->read(grid->user, at->cell[0] + round_cell[k][0], at->cell[1] + round_cell[k][1], corners[k]);
    pair[0] = pair[1] = 0;
    for (int k = 0; k < 4; k++) {
        areas[k] = signed_area(corners[(k + 1) % 4], corners[(k + 2) % 4], corners[(k + 3) % 4]);
        if (!(areas[k] * areas[0] > 0))
            return false;
        double weight = fabs(areas[k]);
        for (int axis = 0; axis < 2; axis++)
            weight *= round_cell[k][axis] ? at->fraction[axis] : 1 - at->fraction[axis];
        pair[0] += weight * corners[k][0], pair[1] += weight * corners[k][1], total += weight;
    }
    pair[0] /= total, pair[1] /= total;
    return total > 0;
}

void interpolate_pair(const pair_grid *grid, warp_interpolation how, double column, double row,
                      double pair[2]) {
    const double place[] = {column, row};
    const int counts[] = {grid->columns, grid->rows};
    cell_place at;
    double straight[2][4], spline[2][4];
    for (int axis = 0; axis < 2; axis++) {
        at.cell[axis] = (int)CLAMP(place[axis], 0, counts[axis] - 2);
        at.fraction[axis] = place[axis] - at.cell[axis];
        straight_weights(at.fraction[axis], straight[axis]);
        spline_weights(at.cell[axis], counts[axis], at.fraction[axis], spline[axis]);
    }
    if ((how == INTERPOLATION_KEYSTONE && in_perspective(grid, &at, pair)) ||
        (how == INTERPOLATION_SMOOTH && weigh(grid, &at, spline[0], spline[1], pair)))
        return;
    weigh(grid, &at, straight[0], straight[1], pair);
}
