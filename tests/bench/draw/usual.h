/* The two halves of both usual methods: a whole perspective image, and the pass that puts images on the
 * screen. */
#pragma once

#include "master/room/rig.h"
#include "slave/room/layer.h"
#include "slave/room/output.h"
#include "slave/room/shader.h"
#include "slave/room/tiles.h"

typedef struct usual {
    tiles view;   /* joined into one tile */
    bool is_flat; /* its image is the picture */
    vec3 *rays;
    layer image;
    shader backdrop, warp;
    GLuint vertex_arrays[2], buffers[3];
} usual;

/* The image is the fitted frustum or a cube's face, with a texel as large as the channel's middle pixel. */
bool usual_init(usual *usual, const rig *rig, const rig_channel *channel, int eye_side, bool cube,
                error *error);
void usual_clear(usual *usual);

/* Draws the background and the meshes, and resolves them into the image's `settled` framebuffer. */
bool usual_draw_image(usual *usual, lens *lens, const output_client *client, error *error);

/* Draws the view's mesh. `lookup_from_room` takes the rays from `eye` to its points to a place in the bound
 * 2D or cube texture. */
bool usual_warp(usual *usual, mat3 lookup_from_room, vec3 eye, bool cube, const canvas *canvas, error *error);
