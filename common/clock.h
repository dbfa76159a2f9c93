/* CLOCK_MONOTONIC, in nanoseconds. */
#pragma once

#include <stdint.h>

#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)

int64_t clock_now_ns(void);

static inline double clock_now_s(void) {
    return (double)clock_now_ns() / NS_PER_S;
}

/* Sleeps until an absolute time, through any signals. */
void clock_sleep_until(int64_t time_ns);
