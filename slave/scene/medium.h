/* Sun, sky, haze and sea: what medium.glsl needs to know, and which of its variants a pixel needs. */
#pragma once

#include <GLES3/gl3.h>

#include "common/frame.h"
#include "common/scene.h"
#include "slave/room/lens.h"
#include "slave/room/shader.h"

/* The first flags, and the uniform blocks, of every shader that includes medium.glsl. */
#define MEDIUM_FLAG_NAMES "SKY", "SEA", "SUBMERGED", "DRY"
#define MEDIUM_BLOCK_NAMES "medium", "dry_volumes"
enum {
    MEDIUM_SKY = 1,       /* there is a sky and haze */
    MEDIUM_SEA = 2,       /* a ray may meet water */
    MEDIUM_SUBMERGED = 4, /* the eye is below the sea's level */
    MEDIUM_DRY = 8,       /* there are dry volumes */
    MEDIUM_FLAG_COUNT = 4,
};

/* A vertex shader that includes the first calls background_vertex(). */
extern const char *const medium_vertex_glsl, *const medium_glsl;

/* For output_create(). */
extern const shader_source medium_background;

typedef struct medium {
    GLuint blocks[2];
    unsigned flags;
    float eye_height_m; /* above the sea; infinite without one */
    float fade_per_m;   /* of depth; 0 if the water may hide nothing */
    float pixel_rad;
    bool is_coarse;
} medium;

medium medium_make(void);
void medium_clear(medium *medium);

/* Fills and binds the uniform blocks for one lens. */
void medium_look(medium *medium, const Scene__State *state, const frame *frame, const lens *lens);

/* The flags for the background along a ray. */
unsigned medium_background_flags(const medium *medium, vec3 ray);

/* The flags for an object whose lowest point is `lowest_m` above the eye. */
unsigned medium_object_flags(const medium *medium, float lowest_m);

/* Whether the water leaves nothing of an object between these heights above the eye, and at least this far
 * from it. It follows through_medium(). */
static inline bool medium_hides(const medium *medium, float lowest_m, float highest_m, float range_m) {
    const float depth_m = -highest_m - medium->eye_height_m;
    return depth_m > 0 &&
           depth_m * (0.92f + 0.08f * glm_max(range_m / -lowest_m, 1)) * medium->fade_per_m > 1;
}

/* The sea's surface, behind which meshes let the background through: its nearness, as sieve_find_opaque()
 * takes it. */
void medium_veil(const medium *medium, const lens *lens, vec3 veil);
