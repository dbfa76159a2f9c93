/* Estimates a slave's clock from the master's, out of round trips. Each trip bounds the offset from above and
 * from below; the estimate is the straight line that stays furthest from the bounds of the last few seconds.
 * So one quick trip each way outweighs any number of slow ones, and a steady drift leaves no error. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PEER_CLOCK_BUCKETS 32

typedef struct clock_bound {
    double at_ns, offset_ns; /* from the origin */
} clock_bound;

/* All zeroes is a clock of which nothing is known. */
typedef struct peer_clock {
    int64_t origin_ns, origin_offset_ns;
    clock_bound upper[PEER_CLOCK_BUCKETS],
        lower[PEER_CLOCK_BUCKETS]; /* the tightest of each stretch of time */
    size_t buckets_opened;
    int64_t bucket_ends_ns;
    clock_bound fitted;
    double drift;
    double delay_ns, delay_spread_ns;
} peer_clock;

/* The master asked and got the answer by its own clock; the slave heard and answered by its own. */
typedef struct round_trip {
    int64_t asked_ns, heard_ns, answered_ns, returned_ns;
} round_trip;

void peer_clock_add(peer_clock *clock, round_trip trip);

/* The slave's clock minus the master's, at a time on the master's. */
int64_t peer_clock_offset(const peer_clock *clock, int64_t time_ns);

/* Few messages take longer than this to reach the slave. */
int64_t peer_clock_delay(const peer_clock *clock);
