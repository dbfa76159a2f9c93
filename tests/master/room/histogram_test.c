#include "master/room/histogram.h"

#include <criterion/criterion.h>

Test(histogram, percentiles_of_an_even_spread_are_in_proportion) {
    static histogram spans;
    cr_assert_eq(histogram_ns(&spans, 0.5), 0);
    for (int64_t span_us = 1; span_us <= 10000; span_us++)
        histogram_add(&spans, span_us * 1000);
    cr_assert_float_eq(histogram_ns(&spans, 0.01), 0.1e6, 0.012 * 0.1e6);
    cr_assert_float_eq(histogram_ns(&spans, 0.5), 5e6, 0.012 * 5e6);
    cr_assert_float_eq(histogram_ns(&spans, 0.99), 9.9e6, 0.012 * 9.9e6);
    cr_assert_eq(histogram_ns(&spans, 1), 10e6);
}
