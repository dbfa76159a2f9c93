/* Loads a pack with less of its trees of detail, to measure what they give. */
#pragma once

#include "slave/scene/scene.h"

typedef enum cut {
    CUT_LEVELS, /* as the product has it */
    CUT_PIECES, /* every triangle, but culled and ordered by piece */
    CUT_WHOLE,  /* every triangle in one call, culled by body */
    CUT_COUNT,
} cut;

scene *scene_cut(const bundle *pack, cut cut, error *error);
