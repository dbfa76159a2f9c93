#include "master/compile/noise.h"

#include <stdint.h>

#include "common/space.h"

/* From -1 to 1, and repeating every `cells`. */
static double lattice(unsigned x, unsigned y, unsigned cells) {
    uint32_t hash = (x % cells) * 0x9e3779b1u ^ (y % cells + cells) * 0x85ebca77u;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    return (double)((hash ^ hash >> 13) * 0x297a2d39u) / INT32_MAX - 1;
}

double noise_at(double u, double v, unsigned cells) {
    const unsigned x = (unsigned)(u * cells), y = (unsigned)(v * cells);
    const double right = eased(u * cells - x), lower = eased(v * cells - y);
    return (lattice(x, y, cells) * (1 - right) + lattice(x + 1, y, cells) * right) * (1 - lower) +
           (lattice(x, y + 1, cells) * (1 - right) + lattice(x + 1, y + 1, cells) * right) * lower;
}
