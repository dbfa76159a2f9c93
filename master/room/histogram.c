#include "master/room/histogram.h"

#include <math.h>

#include "common/memory.h"

void histogram_add(histogram *histogram, int64_t span_ns) {
    const size_t bin = span_ns > 1 ? (size_t)(log2((double)span_ns) * HISTOGRAM_STEPS) : 0;
    histogram->bins[bin < COUNT_OF(histogram->bins) ? bin : COUNT_OF(histogram->bins) - 1]++;
    histogram->count++;
    if (span_ns > histogram->largest_ns)
        histogram->largest_ns = span_ns;
}

double histogram_ns(const histogram *histogram, double fraction) {
    uint64_t below = 0;
    for (size_t bin = 0; fraction < 1 && bin < COUNT_OF(histogram->bins); bin++) {
        below += histogram->bins[bin];
        if ((double)below >= fraction * (double)histogram->count)
            return fmin(exp2(((double)bin + 0.5) / HISTOGRAM_STEPS), (double)histogram->largest_ns);
    }
    return (double)histogram->largest_ns;
}
