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

/* How far above the eye a node's box reaches down to. */
float placement_lowest_m(placement *placement, const scene_node *node);

typedef struct pieces {
    const scene_node *nodes;
    size_t count;
    size_t at; /* start at 0 */
} pieces;

void pieces_cover(pieces pieces, const pass *pass, placement *placement, coverage *covered);

/* Gives the next run of indices to draw in a slab, or returns false at the end. */
bool pieces_next(pieces *pieces, const pass *pass, placement *placement, int slab, uint32_t *first_index,
                 uint32_t *index_count);
