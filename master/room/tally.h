/* What the lock has measured since it started. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "common/wire.h"
#include "master/room/histogram.h"
#include "master/room/pacer.h"
#include "master/room/rig.h"

#define TALLY_FAULT_LIMIT 256

typedef struct display_vitals {
    bool is_off, is_rounded;
    int width, height; /* 0 if it is not known, */
    double refresh_hz; /* as is this */
} display_vitals;

/* What a channel's slave last said of itself; see wire.Vitals. The texts need not be UTF-8. */
typedef struct channel_vitals {
    char host[WIRE_VITAL_LIMIT], gpu[WIRE_VITAL_LIMIT];
    uint64_t fetched_bytes, lacking_bytes;
    bool has_temperature, has_throttling;
    double temperature_c;
    uint32_t throttling;
    display_vitals display;
} channel_vitals;

/* Sums over about a second. */
typedef struct channel_window {
    unsigned frames, swaps;
    int64_t draw_ns;    /* over the frames */
    int64_t skew_ns;    /* over the swaps: how long after the room's first each was called */
    int64_t held_up_ns; /* over the frames: how long the room waited for it alone; 0 unless that matters */
} channel_window;

typedef struct channel_tally {
    char name[RIG_NAME_LIMIT];
    bool locked;
    Wire__Standing standing; /* CALLING while it has no slave */
    channel_vitals vitals;
    char display_fault[TALLY_FAULT_LIMIT]; /* "", or words that follow the channel's name */
    channel_window recent, gathering;
    uint64_t frames;
    unsigned drops;
    histogram draw;
    scanout display; /* as last seen; its refresh is 0 without vsync */
} channel_tally;

typedef struct tally {
    uint64_t frames; /* that at least one locked channel was told to swap */
    int64_t first_ns, last_ns;
    histogram barrier;           /* from sending a frame to the last READY */
    histogram lead;              /* of the deadline over the last READY, at the least */
    histogram call_skew;         /* between the first and the last swap call of a frame */
    histogram presentation_skew; /* between the vertical blanks that showed it */
    double recent_rate_hz;       /* over about a second */
    uint64_t blob_bytes;
    quality quality; /* of the newest frame, with its samples always stated */
    size_t channel_count;
    channel_tally channels[RIG_CHANNEL_LIMIT];
} tally;

size_t tally_locked(const tally *tally);

/* One line, such as "60.0 Hz, 3 of 3 locked, skew 19 us". */
void tally_summary(const tally *tally, char *text, size_t size);

/* The closing report. */
void tally_print(const tally *tally, FILE *out);
