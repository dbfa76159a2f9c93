/* A setting as users meet it: a real master, and one real slave that draws flat out. */
#pragma once

#include "tests/bench/draw/settings.h"

typedef struct played {
    double first_picture_s; /* from the master's start, with warm caches */
    size_t frames;
    double median_ms, slow_ms;  /* the 99th percentile */
    double slave_mb, master_mb; /* at their peaks */
} played;

played play(const setting *setting);
