/* A simulated display with vsync. It reads no clock, so it serves simulated time as well as real time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct scanner {
    int64_t phase_ns;   /* a vertical blank */
    int64_t refresh_ns; /* 0 is no vsync */
    bool blocks;        /* a swap returns at its own flip, as with two buffers; or else at the one before, as
                           under KMSDRM */
    int64_t flip_ns;    /* when the last swap reaches the screen */
} scanner;

/* Returns the time at which the call returns. */
int64_t scanner_swap(scanner *scanner, int64_t called_ns);

/* The last vertical blank at or before a time. */
int64_t scanner_vblank(const scanner *scanner, int64_t time_ns);
