#include "master/import/motion/samples.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

bracket samples_bracket(const samples *samples, double time) {
    size_t low = 0, high = samples->count;

    /* Most tables have even steps, and then the row is found without a search. */
    const double share = (time - samples_start(samples)) / (samples_end(samples) - samples_start(samples));
    const size_t guess = share > 0 && share < 1 ? (size_t)(share * (double)(high - 1)) : 0;
    if (guess > 0 && guess + 2 < high && samples_time(samples, guess - 1) <= time &&
        time < samples_time(samples, guess + 2))
        low = guess - 1, high = guess + 2;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(samples_time(samples, middle) <= time ? &low : &high) = middle;
    }
    const double from = samples_time(samples, low);
    if (high == samples->count || !(time > from))
        return (bracket){low, low, 0};
    return (bracket){low, high, (time - from) / (samples_time(samples, high) - from)};
}

static double step_after(const samples *samples, size_t index) {
    return samples_time(samples, index + 1) - samples_time(samples, index);
}

coverage samples_coverage(const samples *samples, double time) {
    /* An offset or a Froude scale leaves a row's time a rounding away from what a person would type. */
    const double slack = 1e-9 + 4 * DBL_EPSILON * fabs(time);
    const double lead = samples->count > 1 && !samples->gap_after[0] ? step_after(samples, 0) : 0;
    if (time < samples_start(samples) - lead - slack || samples_are_blank(samples))
        return DATA_NOT_YET;
    if (samples->live.is_on && time >= samples_end(samples) - slack)
        return samples->live.head;
    if (time > samples_end(samples) + slack)
        return DATA_ENDED;
    const bracket at = samples_bracket(samples, time);
    const bool is_between =
        time > samples_time(samples, at.index) + slack && time < samples_time(samples, at.next) - slack;
    return is_between && samples->gap_after[at.index] ? DATA_GAP : DATA_PRESENT;
}

/* Only nearby steps count, since solvers adapt their step by orders of magnitude over a run. */
static bool stands_out(const samples *samples, size_t index, bool rows_dropped, double shortest_s) {
    enum { REACH = 8 };
    const size_t from = index > REACH ? index - REACH : 0;
    const size_t to = index + REACH + 2 < samples->count ? index + REACH + 1 : samples->count - 1;
    const size_t others = to - from - 1;
    if (others < 2)
        return rows_dropped;
    const double short_step = step_after(samples, index) / (rows_dropped ? 1.5 : 5);
    size_t shorter = 0;
    for (size_t i = from; short_step > shortest_s && i < to; i++)
        shorter += step_after(samples, i) < short_step;
    return 2 * shorter > others;
}

void samples_find_gaps(samples *samples, double longest_s) {
    double shortest_s = INFINITY;
    for (size_t i = 0; i + 1 < samples->count; i++)
        shortest_s = step_after(samples, i) < shortest_s ? step_after(samples, i) : shortest_s;
    for (size_t i = 0; i + 1 < samples->count; i++)
        samples->gap_after[i] = longest_s >= 0 ? step_after(samples, i) > longest_s * (1 + 1e-6)
                                               : stands_out(samples, i, samples->gap_after[i], shortest_s);
    samples->gap_after[samples->count - 1] = false;
}

void samples_clear(samples *samples) {
    free(samples->values);
    free(samples->gap_after);
    *samples = (struct samples){0};
}
