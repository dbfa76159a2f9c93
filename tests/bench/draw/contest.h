/* Draws a setting's pictures with this renderer and with the usual methods, and compares times and pixels. */
#pragma once

#include "master/play/production.h"
#include "slave/room/display.h"
#include "tests/bench/draw/picture.h"
#include "tests/bench/draw/settings.h"

typedef enum entrant {
    OWN,
    OWN_FULL,     /* with levels of detail off; only if the setting is studied */
    FITTED,       /* only where one frustum can hold a channel */
    FITTED_AIDED, /* given the product's levels and culling */
    CUBE,         /* only without stereo */
    ENTRANTS,
} entrant;

typedef struct contest {
    rig rig;
    production *show;
    size_t first_camera, camera_count, moment_count;
    double (*ms)[RIG_CHANNEL_LIMIT][ENTRANTS]; /* for each camera's each moment; 0 if it did not take part */
    agreement agreements[ENTRANTS];            /* with OWN */
} contest;

/* Clear it whether this succeeds or not. */
bool contest_hold(contest *contest, const setting *setting, display *window, error *error);
void contest_clear(contest *contest);

/* The mean, over some frames, of the channels' mean time or of the slowest channel's. */
double contest_ms(const contest *contest, entrant entrant, size_t first, size_t count, bool slowest);
