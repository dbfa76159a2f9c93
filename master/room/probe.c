#include "master/room/probe.h"

#include <glib.h>

#define EDGE_PIXELS 0.25 /* how far the edge of the light may be from its chord */
#define WIDEST_EDGE_CELL 16

sample probe_at(const probe *probe, double x, double y) {
    sample sample = {.pixel = {x, y}, .vertex = NO_VERTEX};
    const double across = x / probe->size[0], down = y / probe->size[1];
    sample.lit = rig_trace(probe->rig, probe->channel, across, down, &sample.point);
    /* A warp that ends just where the picture does may miss there by rounding. */
    const double inside[] = {CLAMP(across, 1e-6, 1 - 1e-6), CLAMP(down, 1e-6, 1 - 1e-6)};
    if (!sample.lit && (inside[0] != across || inside[1] != down))
        sample.lit = rig_trace(probe->rig, probe->channel, inside[0], inside[1], &sample.point);
    return sample;
}

static sample sample_between(const probe *probe, const sample *a, const sample *b, double fraction) {
    return probe_at(probe, a->pixel[0] + (b->pixel[0] - a->pixel[0]) * fraction,
                    a->pixel[1] + (b->pixel[1] - a->pixel[1]) * fraction);
}

sample probe_crossing(const probe *probe, const sample *a, const sample *b) {
    sample lit = a->lit ? *a : *b, dark = a->lit ? *b : *a;
    for (int i = 0; i < 10; i++) {
        const sample middle = sample_between(probe, &lit, &dark, 0.5);
        *(middle.lit ? &lit : &dark) = middle;
    }
    return lit;
}

/* How large a small step at a point looks. An eye that moves may see it from any side. */
static double seen_length(const probe *probe, dvec3 point, dvec3 step) {
    return dvec3_length(
        probe->rig->is_tracked ? step : dvec3_cross(step, dvec3_unit(dvec3_sub(point, probe->rig->eye))));
}

double probe_stray(const probe *probe, const sample *polygon, int count, bool may_be_dark) {
    double worst = 0, finest = INFINITY, coarsest = 0;
    for (const sample *a = polygon; a < polygon + count; a++) {
        for (const sample *b = polygon; b < a; b++) {
            const double pixels = hypot(a->pixel[0] - b->pixel[0], a->pixel[1] - b->pixel[1]);
            if (pixels < 0.5)
                continue;
            const double size = seen_length(probe, a->point, dvec3_sub(b->point, a->point)) / pixels;
            finest = fmin(finest, size), coarsest = fmax(coarsest, size);
            const int parts = pixels > 12 ? 4 : 2;
            for (int part = 1; part < parts; part++) {
                const sample real = sample_between(probe, a, b, (double)part / parts);
                const dvec3 flat = dvec3_lerp(a->point, b->point, (double)part / parts);
                if (real.lit)
                    worst = fmax(worst, seen_length(probe, real.point, dvec3_sub(flat, real.point)));
                else if (!may_be_dark)
                    return INFINITY;
            }
        }
    }
    /* With no screen, no other projector has to agree, and larger cells draw faster. */
    if (probe->rig->is_at_infinity)
        finest = fmin(1.5 * coarsest, 5 * finest);
    /* At a pole, pixels have no width. */
    return worst < 1e-12 ? 0 : worst / fmax(finest, coarsest / 3);
}

static bool is_dark_within(const probe *probe, const cell *cell) {
    for (int row = 0; row <= 4; row++)
        for (int column = 0; column <= 4; column++)
            if (probe_at(probe, cell->from[0] + (cell->to[0] - cell->from[0]) * column / 4.0,
                         cell->from[1] + (cell->to[1] - cell->from[1]) * row / 4.0)
                    .lit)
                return false;
    return true;
}

/* Whether it is lit just to one side of the chord, and dark just to the other. */
static bool edge_is_straight(const probe *probe, const sample *a, const sample *b) {
    const double run[] = {b->pixel[0] - a->pixel[0], b->pixel[1] - a->pixel[1]};
    const double aside = EDGE_PIXELS / fmax(hypot(run[0], run[1]), 1e-9);
    for (int part = 1; part < 4; part++) {
        const double x = a->pixel[0] + run[0] * part / 4, y = a->pixel[1] + run[1] * part / 4;
        if (probe_at(probe, x + run[1] * aside, y - run[0] * aside).lit ==
            probe_at(probe, x - run[1] * aside, y + run[0] * aside).lit)
            return false;
    }
    return true;
}

double probe_cell_stray(const probe *probe, const cell *cell, const sample corners[4]) {
    sample polygon[8];
    int count = 0, crossings[4], crossing_count = 0;
    const bool is_mixed = (corners[0].lit + corners[1].lit + corners[2].lit + corners[3].lit) % 4;
    if (is_mixed && MAX(cell->to[0] - cell->from[0], cell->to[1] - cell->from[1]) > WIDEST_EDGE_CELL)
        return INFINITY;
    for (int k = 0; k < 4; k++) {
        if (corners[k].lit)
            polygon[count++] = corners[k];
        if (corners[k].lit != corners[(k + 1) % 4].lit) {
            crossings[crossing_count++] = count;
            polygon[count++] = probe_crossing(probe, &corners[k], &corners[(k + 1) % 4]);
        }
    }
    if (!count)
        return is_dark_within(probe, cell) ? 0 : INFINITY;
    if (crossing_count &&
        (crossing_count != 2 || !edge_is_straight(probe, &polygon[crossings[0]], &polygon[crossings[1]])))
        return INFINITY;
    return probe_stray(probe, polygon, count, is_mixed);
}
