/* Enters each finished barrier in the tally, and names the channel that holds the rate down. */
#pragma once

#include "master/room/roster.h"

/* All zeroes to begin with. */
typedef struct gauge {
    int64_t window_began_ns;
    unsigned window_frames;
} gauge;

typedef struct gauge_frame {
    uint64_t number;
    int64_t issued_ns;
    int64_t wanted_ns; /* the latest READY that would have kept the pace */
    int64_t ready_ns, lead_ns, deadline_ns;
} gauge_frame;

void gauge_add(gauge *gauge, roster *roster, const gauge_frame *frame);
