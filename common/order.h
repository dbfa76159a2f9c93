/* For the comparisons that sorting takes. */
#pragma once

/* -1, 0 or 1, for numbers of any type. Each is evaluated twice. */
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

static inline int order_of_doubles(const void *a, const void *b) {
    return ORDER_OF(*(const double *)a, *(const double *)b);
}
