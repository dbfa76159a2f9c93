/* A quantity that passes smoothly through given values, overshoots none of them, and starts and ends at rest.
 */
#pragma once

#include <stddef.h>

typedef struct curve {
    size_t count;
    const double (*keys)[2]; /* a time and a value; at least one, at rising times */
} curve;

#define CURVE(...)                                                                                           \
    {                                                                                                        \
        sizeof((double[][2]){__VA_ARGS__}) / sizeof(double[2]), (const double[][2]) {                        \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }

/* Holds the first or last value outside the keys. */
double curve_at(curve curve, double time);
