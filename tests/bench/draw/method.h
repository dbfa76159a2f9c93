/* A way to draw one channel. All of them use the scene's own shaders, antialiasing and culling. */
#pragma once

#include "master/room/rig.h"
#include "slave/room/output.h"

typedef struct method {
    const char *name;
    void *(*create)(const rig *rig, const rig_channel *channel, error *error);
    void (*destroy)(void *self);
    bool (*draw)(void *self, const frame *frame, const canvas *canvas, const output_client *client,
                 error *error);
} method;

/* The usual cluster method: one fitted off-axis frustum, then a warp-and-blend pass. */
extern const method fitted_method;

/* Cube faces of 90°, as sharp as the screen, then a lookup for each pixel. Faces that the channel does not
 * see are skipped. */
extern const method cube_method;
