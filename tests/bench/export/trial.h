/* One timed run of frames through a way of making 360° video. */
#pragma once

#include "master/export/encoder.h"
#include "master/output/reel.h"
#include "master/play/production.h"

#define DEMO "configs/ferry/ferry.yaml"
#define FROM_S 46
#define WIDTH 4096
#define HEIGHT 2048
#define RATE 30

typedef struct trial {
    production *production;
    const rig *room;
    size_t frames;
    bool encodes; /* or else it stops at frames that are ready for the encoder */
} trial;

/* Draws the trial's frames, and hands each to `take`, whose `user` starts with the trial. */
bool trial_draw(trial *trial, const mosaic *mosaic,
                bool (*take)(void *user, size_t index, const uint8_t *pixels, error *error), error *error);

/* Each returns once its last frame is through. */
bool product_run(const trial *trial, error *error);

/* Six cube faces, piped through FFmpeg. `filters` turn their upright picture into the frames, and `out` is
 * NULL or a PNG file for the first. */
bool usual_run(const trial *trial, const char *filters, const char *out, error *error);
