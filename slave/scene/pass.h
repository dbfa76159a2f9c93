/* What everything that draws into one tile's layer needs. */
#pragma once

#include "slave/room/lens.h"
#include "slave/scene/catalogue.h"
#include "slave/scene/medium.h"

typedef struct pass {
    const catalogue *catalogue;
    const Scene__State *state;       /* accepted by the catalogue */
    const scene_instance *instances; /* of models that the catalogue has */
    size_t instance_count;
    const frame *frame;
    medium *medium;
    lens lens;
    mat3 image_from_ray;
    bool encodes; /* meshes must write sRGB values, and not linear light */

    /* For the sun's own pass, which draws what casts shadows between these depths, in PASS_ANY_SLAB. */
    bool depth_only;
    float depths_m[2];

    /* For the passes that follow it. The offset is 0 without shadows. */
    mat4 shadow_from_position;
    float shadow_offset_m;
} pass;

#define PASS_SHADOW_UNIT 1 /* the texture unit that holds the shadow map */

/* GLSL that defines `vec4 linear_from_srgb(vec4)`. */
extern const char *const pass_colour_glsl;

/* One depth buffer cannot part surfaces 5 cm apart at 1 km and also show what is 0.2 m away, so each half of
 * its values serves one slab of distance. */
#define PASS_SLABS 2
#define PASS_ANY_SLAB PASS_SLABS

bool pass_slab_meets(int slab, float nearest_m, float farthest_m);

/* Sets the slab's depth range, and gives its projection. */
void pass_enter_slab(pass *pass, int slab, mat4 clip_from_ray);

/* The ray to a position in the state. */
void pass_ray_to(const pass *pass, const Scene__Vector *position, vec3 ray);
