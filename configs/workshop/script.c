#include "configs/workshop/script.h"

static double chord_slope(const double from[2], const double to[2]) {
    return (to[1] - from[1]) / (to[0] - from[0]);
}

/* The harmonic mean of the chords on either side keeps the curve monotonic between keys. */
static double key_slope(script script, size_t key) {
    if (key == 0 || key == script.count - 1)
        return 0;
    const double before = chord_slope(script.keys[key - 1], script.keys[key]);
    const double after = chord_slope(script.keys[key], script.keys[key + 1]);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

double script_at(script script, double time) {
    size_t key = 0;
    while (key + 2 < script.count && time > script.keys[key + 1][0])
        key++;
    const double *from = script.keys[key], *to = script.keys[key + 1];
    const double length = to[0] - from[0], t = (time - from[0]) / length;
    return from[1] + (to[1] - from[1]) * t * t * (3 - 2 * t) +
           length * t * (1 - t) * ((1 - t) * key_slope(script, key) - t * key_slope(script, key + 1));
}
