#include "master/play/curve.h"

static double chord_slope(const double from[2], const double to[2]) {
    return (to[1] - from[1]) / (to[0] - from[0]);
}

/* The harmonic mean of the chords on either side keeps the curve monotonic between keys. */
static double key_slope(curve curve, size_t key) {
    if (key == 0 || key == curve.count - 1)
        return 0;
    const double before = chord_slope(curve.keys[key - 1], curve.keys[key]);
    const double after = chord_slope(curve.keys[key], curve.keys[key + 1]);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

double curve_at(curve curve, double time) {
    if (time <= curve.keys[0][0])
        return curve.keys[0][1];
    if (time >= curve.keys[curve.count - 1][0])
        return curve.keys[curve.count - 1][1];
    size_t key = 0;
    while (time > curve.keys[key + 1][0])
        key++;
    const double *from = curve.keys[key], *to = curve.keys[key + 1];
    const double length = to[0] - from[0], t = (time - from[0]) / length;
    return from[1] + (to[1] - from[1]) * t * t * (3 - 2 * t) +
           length * t * (1 - t) * ((1 - t) * key_slope(curve, key) - t * key_slope(curve, key + 1));
}
