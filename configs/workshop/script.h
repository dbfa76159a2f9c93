/* A quantity that passes smoothly through given values, and overshoots none of them. */
#pragma once

#include <stddef.h>

typedef struct script {
    size_t count;
    const double (*keys)[2]; /* a time and a value; at least two, in order of time */
} script;

#define SCRIPT(...)                                                                                          \
    {                                                                                                        \
        sizeof((double[][2]){__VA_ARGS__}) / sizeof(double[2]), (const double[][2]) {                        \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }

/* The time must lie within the keys. */
double script_at(script script, double time);
