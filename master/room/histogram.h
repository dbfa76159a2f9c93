/* Percentiles of any number of time spans, in fixed memory and to within 1.1%. All zeroes is empty. */
#pragma once

#include <stdint.h>

#define HISTOGRAM_STEPS 32 /* to each doubling */
#define HISTOGRAM_DOUBLINGS 40

typedef struct histogram {
    uint64_t count;
    int64_t largest_ns;
    uint64_t bins[HISTOGRAM_STEPS * HISTOGRAM_DOUBLINGS];
} histogram;

void histogram_add(histogram *histogram, int64_t span_ns);

/* The span that `fraction` of them do not exceed: 0.5 gives the median, and 1 the largest. 0 when empty. */
double histogram_ns(const histogram *histogram, double fraction);
