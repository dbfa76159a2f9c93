#include "master/import/animation/keyframes.h"

#include <string.h>

#include "common/space.h"

/* Files hold times as floats, and a key that is meant to fall on a frame must not miss it by a rounding. */
static size_t key_before(const keyframes *keys, double time_s) {
    size_t low = 0, high = keys->count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *((float)keys->times[middle] <= (float)time_s ? &low : &high) = middle;
    }
    return low;
}

static dquat unit_quaternion(const double *xyzw) {
    return dquat_unit((dquat){xyzw[3], xyzw[0], xyzw[1], xyzw[2]});
}

void keyframes_sample(const keyframes *keys, double time_s, size_t width, double *values) {
    if (!keys->count)
        return;
    const size_t key = key_before(keys, time_s), stride = keys->stride;
    const bool is_cubic = keys->mode == KEYFRAME_CUBIC;
    const double span_s =
        key + 1 < keys->count && keys->mode != KEYFRAME_STEP ? keys->times[key + 1] - keys->times[key] : 0;
    const double t = span_s > 0 ? fmax((time_s - keys->times[key]) / span_s, 0) : 0;
    const double *from = keys->values + (is_cubic ? 3 * key + 1 : key) * stride;
    const double *to = t > 0 ? from + (is_cubic ? 3 : 1) * stride : from;

    for (size_t i = 0; i < width; i++)
        values[i] = !is_cubic || t == 0
                        ? from[i] + (to[i] - from[i]) * t
                        : from[i] + (to[i] - from[i]) * t * t * (3 - 2 * t) +
                              span_s * t * (t - 1) * ((t - 1) * from[stride + i] + t * (to - stride)[i]);
    if (width == 4) {
        const dquat turn = is_cubic ? unit_quaternion(values)
                                    : rotation_between(unit_quaternion(from), unit_quaternion(to), t);
        memcpy(values, (double[]){turn.x, turn.y, turn.z, turn.w}, 4 * sizeof *values);
    }
}
