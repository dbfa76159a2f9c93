/* A way to draw one channel. All of them use the scene's own shaders, antialiasing and culling. */
#pragma once

#include "master/room/rig.h"
#include "slave/room/output.h"

typedef struct method {
    /* For one eye of a stereo channel, if `eye_side` is -1 or 1. */
    void *(*create)(const rig *rig, const rig_channel *channel, int eye_side, error *error);
    void (*destroy)(void *self);
    bool (*draw)(void *self, const frame *frame, const canvas *canvas, const output_client *client,
                 error *error);
} method;

/* The usual cluster method: one fitted off-axis frustum, then a warp-and-blend pass. A flat wall needs no
 * such pass, and is left in its image, which stays bound for reading. In untracked stereo the eyes face the
 * channel's middle. */
extern const method fitted_method;

/* Cube faces of 90°, as sharp as the screen, then a lookup for each pixel. Faces that the channel does not
 * see are skipped. */
extern const method cube_method;
