/* Draws a channel: for each tile, the client's meshes into a layer, and then one pass over the output that
 * shades the client's background along each pixel's ray, lays the layer over it, and blends. */
#pragma once

#include "slave/room/coverage.h"
#include "slave/room/lens.h"
#include "slave/room/painter.h"
#include "slave/room/shader.h"

typedef enum output_stage {
    OUTPUT_WORLD,   /* drawn into a cleared framebuffer, with depth and antialiasing */
    OUTPUT_OVERLAY, /* drawn over that with neither, which is far cheaper */
    OUTPUT_STAGES,
} output_stage;

typedef struct output_marks {
    coverage covered[OUTPUT_STAGES]; /* at least where each stage will draw */
    coverage opaque;                 /* at most where they will hide the background */
} output_marks;

/* For each tile the calls come in this order. */
typedef struct output_client {
    void *user;

    /* Readies the background's uniform blocks, and adds to the marks. */
    void (*look)(void *user, const lens *lens, output_marks *marks);

    /* The background's flags that a ray needs. A triangle gets the union of its corners' flags. */
    unsigned (*background_flags)(void *user, vec3 ray);

    /* Called for each stage that covers anything. */
    bool (*draw)(void *user, output_stage stage, error *error);
} output_client;

/* GLSL that defines `vec3 signal_for(vec3 light)`, `vec3 dithered(vec3 signal, vec3 steps)` and DITHER_STEPS.
 */
extern const char *const output_signal_glsl;

typedef struct output output;

/* The background's fragment texts define `vec3 background(vec3 unit_ray)`, in linear light, and its vertex
 * texts `void background_vertex()`. It may have up to eight flags. */
output *output_create(const bundle *view, const shader_source *background, error *error);

/* With a black background. A client that draws the signal writes sRGB values, and not linear light. */
output *output_create_bare(const bundle *view, bool draws_signal, error *error);

void output_destroy(output *output);

bool output_draw(output *output, const frame *frame, const canvas *canvas, const output_client *client,
                 error *error);
