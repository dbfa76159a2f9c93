/* The installer's test pattern: a grid, each channel's name and frame counter, a counter and a stepping bar
 * on each side of every seam, and a bar that sweeps the room. Film a seam: its two sides must agree. */
#pragma once

#include "common/bundle.h"
#include "common/error.h"
#include "common/frame.h"
#include "master/room/rig.h"

typedef struct pattern pattern;

/* It copies the rig. */
pattern *pattern_make(const rig *rig, error *error);
void pattern_free(pattern *pattern);

/* Owned by the pattern. */
const bundle *pattern_pack(const pattern *pattern);

/* The picture depends on `number` alone, so a channel that is one frame late shows it at any rate. Allocates
 * nothing. The frame's state lasts until the next call. */
frame pattern_frame(pattern *pattern, uint64_t number, double show_time);
