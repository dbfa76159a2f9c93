#include "master/room/peer_clock.h"

#include <math.h>
#include <stdbool.h>

#include "common/wire.h"

#define BUCKET_NS (250 * NS_PER_MS)
#define DRIFT_LIMIT 600e-6 /* Linux slews a clock by 500 ppm at most, and a crystal adds its own error */
#define STEP_NS 100e3      /* bounds that cross by this much mean that a clock has jumped */

typedef struct corridor {
    double ceiling_ns, floor_ns;
} corridor;

static double projected(clock_bound bound, double drift, double at_ns) {
    return bound.offset_ns + drift * (at_ns - bound.at_ns);
}

/* The offsets that every bound allows at one time, given a drift. */
static corridor corridor_at(const peer_clock *clock, double drift, double at_ns) {
    corridor room = {INFINITY, -INFINITY};
    for (size_t i = 0; i < clock->buckets_opened && i < PEER_CLOCK_BUCKETS; i++) {
        const double upper = projected(clock->upper[i], drift, at_ns);
        const double lower = projected(clock->lower[i], drift, at_ns);
        room.ceiling_ns = upper < room.ceiling_ns ? upper : room.ceiling_ns;
        room.floor_ns = lower > room.floor_ns ? lower : room.floor_ns;
    }
    return room;
}

static double width_at(const peer_clock *clock, double drift) {
    const corridor room = corridor_at(clock, drift, 0);
    return room.ceiling_ns - room.floor_ns;
}

/* Returns false if no line fits. */
static bool fit(peer_clock *clock, double now_ns) {
    /* Processes on one computer share a clock, and two computers' clocks never agree this well by chance. */
    const double shared_ns = -(double)clock->origin_offset_ns;
    corridor room = corridor_at(clock, 0, now_ns);
    if (room.floor_ns <= shared_ns && shared_ns <= room.ceiling_ns) {
        clock->drift = 0;
        clock->fitted = (clock_bound){now_ns, shared_ns};
        return true;
    }
    /* The width is a concave function of the drift. */
    double low = -DRIFT_LIMIT, high = DRIFT_LIMIT;
    while (high - low > 0.2e-6) {
        const double middle = (low + high) / 2;
        *(width_at(clock, middle + 0.01e-6) > width_at(clock, middle) ? &low : &high) = middle;
    }
    clock->drift = clock->buckets_opened > 2 ? (low + high) / 2 : 0;
    room = corridor_at(clock, clock->drift, now_ns);
    clock->fitted = (clock_bound){now_ns, (room.ceiling_ns + room.floor_ns) / 2};
    return room.ceiling_ns - room.floor_ns > -STEP_NS;
}

static bool take(peer_clock *clock, round_trip trip) {
    if (!clock->buckets_opened)
        *clock = (peer_clock){.origin_ns = trip.asked_ns, .origin_offset_ns = trip.heard_ns - trip.asked_ns};
    const clock_bound upper = {(double)(trip.asked_ns - clock->origin_ns),
                               (double)(trip.heard_ns - trip.asked_ns - clock->origin_offset_ns)};
    const clock_bound lower = {(double)(trip.returned_ns - clock->origin_ns),
                               (double)(trip.answered_ns - trip.returned_ns - clock->origin_offset_ns)};
    const bool opens = trip.returned_ns >= clock->bucket_ends_ns;
    if (opens) {
        clock->buckets_opened++;
        clock->bucket_ends_ns = trip.returned_ns + BUCKET_NS;
    }
    const size_t bucket = (clock->buckets_opened - 1) % PEER_CLOCK_BUCKETS;
    const bool lowers = opens || upper.offset_ns < projected(clock->upper[bucket], clock->drift, upper.at_ns);
    const bool raises = opens || lower.offset_ns > projected(clock->lower[bucket], clock->drift, lower.at_ns);
    if (lowers)
        clock->upper[bucket] = upper;
    if (raises)
        clock->lower[bucket] = lower;
    return !(lowers || raises) || fit(clock, lower.at_ns);
}

void peer_clock_add(peer_clock *clock, round_trip trip) {
    if (!take(clock, trip)) {
        clock->buckets_opened = 0;
        take(clock, trip);
    }
    /* Smoothed as TCP smooths its round trip, but one hiccup may count for only so much. */
    const double delay_ns = (double)(trip.heard_ns - trip.asked_ns - peer_clock_offset(clock, trip.asked_ns));
    if (clock->delay_ns <= 0)
        clock->delay_ns = fmin(fmax(delay_ns, 1), 1e9);
    const double surprise_ns = fmin(fmax(delay_ns, 1), fmin(3 * clock->delay_ns, 1e9)) - clock->delay_ns;
    clock->delay_ns += surprise_ns / 8;
    clock->delay_spread_ns += (fabs(surprise_ns) - clock->delay_spread_ns) / 8;
}

int64_t peer_clock_offset(const peer_clock *clock, int64_t time_ns) {
    const double change_ns = projected(clock->fitted, clock->drift, (double)(time_ns - clock->origin_ns));
    return later_ns(-WIRE_FOREVER_NS,
                    earlier_ns(WIRE_FOREVER_NS, clock->origin_offset_ns + llround(change_ns)));
}

int64_t peer_clock_delay(const peer_clock *clock) {
    return llround(clock->delay_ns + 4 * clock->delay_spread_ns);
}
