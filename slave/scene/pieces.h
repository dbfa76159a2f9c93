/* Walks one part's tree of pieces for one instance: what is in view, and how finely it must be drawn. */
#pragma once

#include "slave/room/coverage.h"
#include "slave/scene/pass.h"

/* An instance as a lens sees it. */
typedef struct placement {
    mat3 rotation;
    vec3 origin; /* a ray */
    vec3 eye;    /* in the model */
    mat3 image_from_model;
    vec3 origin_in_image;
    vec4 edges[4]; /* of the image, as planes in the model; positive inside */
} placement;

placement placement_of(pass *pass, const scene_instance *instance);

typedef struct pieces {
    const scene_node *nodes;
    size_t count;
    size_t at; /* start at 0 */
} pieces;

void pieces_cover(pieces pieces, const pass *pass, placement *placement, coverage *covered);

/* Indices that one call can draw. */
typedef struct piece_run {
    uint32_t first_index, index_count;
    float depth_m;  /* of its middle */
    float lowest_m; /* above the eye */
} piece_run;

#define PIECE_BATCH 256

/* Gives the next runs to draw in a slab, nearest first so that fewer hidden pixels are written. Returns how
 * many there are, and 0 at the end. */
size_t pieces_next(pieces *pieces, const pass *pass, placement *placement, int slab,
                   piece_run runs[PIECE_BATCH]);
