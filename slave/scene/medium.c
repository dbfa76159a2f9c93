#include "slave/scene/medium.h"

#include "common/embed.h"
#include "slave/scene/waves.glsl"

EMBED_TEXT(medium_vertex_text, "slave/scene/medium.vertex.glsl");
EMBED_TEXT(medium_text, "slave/scene/medium.glsl");
EMBED_TEXT(medium_waves_text, "slave/scene/waves.glsl");
EMBED_TEXT(medium_background_text, "slave/scene/background.glsl");

const char *const medium_vertex_glsl = medium_vertex_text, *const medium_glsl = medium_text;
const shader_source medium_background = {.vertex = {medium_vertex_text},
                                         .fragment = {medium_text, medium_waves_text, medium_background_text},
                                         .flags = {MEDIUM_FLAG_NAMES, "OPEN", "COARSE"},
                                         .blocks = {MEDIUM_BLOCK_NAMES}};
enum {
    BACKGROUND_OPEN = 1 << MEDIUM_FLAG_COUNT, /* a ray may rise */
    BACKGROUND_COARSE = 2 * BACKGROUND_OPEN,  /* the sea has half of its waves */
};

#define LOST_AT_CLARITIES 3
#define GRAVITY 9.81
#define CONTRAST_AT_VISIBILITY 0.02f

/* The shaders' two uniform blocks, in std140 layout. */
typedef struct constants {
    float sun[3], pixel_rad;
    float eye_height, haze_per_m, fade_per_m, murk_per_m;
    vec4 water_and_steepness, background_and_scale;
    vec4 phases[WAVE_GROUPS];
} constants;

typedef struct dry_volumes {
    int32_t count;
    vec4 planes[SCENE_DRY_PLANE_LIMIT][2];
} dry_volumes;

medium medium_make(void) {
    medium medium = {0};
    glGenBuffers(2, medium.blocks);
    return medium;
}

void medium_clear(medium *medium) {
    glDeleteBuffers(2, medium->blocks);
}

/* In doubles, so that the waves are as steady at a map coordinate as at the origin. */
static void set_phases(constants *constants, double longest_m, dvec3 eye, double time) {
    for (int group = 0; group < WAVE_GROUPS; group++) {
        for (int k = 0; k < 4; k++) {
            const double rank = WAVE_RANK(group, k), heading = WAVE_HEADING(rank);
            const double length_m = longest_m * WAVE_LENGTH(rank);
            const double hertz = sqrt(GRAVITY / (2 * M_PI * length_m)) * (rank < 0 ? 0.15 : 1);
            const double cycles = (cos(heading) * eye.x + sin(heading) * eye.y) / length_m - hertz * time;
            constants->phases[group][k] = (float)fmod(cycles + rank * WAVE_SCATTER(rank), 1);
        }
    }
}

/* Each plane takes two vectors: its equation from the eye, and whether it is the last of its volume. */
static void set_dry(dry_volumes *dry, const Scene__Sea *sea, const lens *lens) {
    for (size_t i = 0; i < sea->n_dry; i++) {
        const scene_plane *planes = (const scene_plane *)sea->dry[i]->planes.data;
        const size_t count = sea->dry[i]->planes.len / sizeof *planes;
        for (size_t k = 0; k < count; k++) {
            float *normal = (float *)planes[k].normal;
            vec4 *pair = dry->planes[dry->count++];
            glm_vec4(normal, planes[k].offset - glm_vec3_dot(normal, (float *)lens->eye), pair[0]);
            pair[1][0] = k + 1 == count ? 1 : 0;
        }
    }
}

static void upload(const medium *medium, GLuint index, const void *block, GLsizeiptr size) {
    glBindBufferBase(GL_UNIFORM_BUFFER, index, medium->blocks[index]);
    glBufferData(GL_UNIFORM_BUFFER, size, block, GL_STREAM_DRAW);
}

static void look_at_sea(medium *medium, constants *constants, const Scene__Sea *sea, const frame *frame,
                        const lens *lens) {
    const dvec3 eye = dvec3_add(frame->camera.position, dvec3_from_floats(lens->eye));
    const double height_m = eye.z - sea->level;
    /* An eye exactly in the surface would see none of it. */
    constants->eye_height = medium->eye_height_m = (float)copysign(fmax(fabs(height_m), 1e-3), height_m);
    constants->fade_per_m = 1 / (LOST_AT_CLARITIES * sea->clarity_m);
    constants->murk_per_m = -log2f(CONTRAST_AT_VISIBILITY) / sea->visibility_m;
    colour_to_linear(colour_unpack(sea->colour), constants->water_and_steepness);
    constants->water_and_steepness[3] = sea->steepness;
    constants->background_and_scale[3] = 1 / sea->wavelength_m;
    set_phases(constants, sea->wavelength_m, eye, frame->show_time);
    medium->flags |= MEDIUM_SEA | (constants->eye_height < 0 ? MEDIUM_SUBMERGED : 0);

    dry_volumes dry = {0};
    set_dry(&dry, sea, lens);
    if (dry.count) {
        upload(medium, 1, &dry, sizeof dry);
        medium->flags |= MEDIUM_DRY;
    } else if (constants->eye_height > 0) {
        medium->fade_per_m = constants->fade_per_m;
    }
}

void medium_look(medium *medium, const Scene__State *state, const frame *frame, const lens *lens) {
    constants constants = {.sun = {state->sun->x, state->sun->y, state->sun->z},
                           .pixel_rad = lens->pixel_rad};
    colour_to_linear(colour_unpack(state->background), constants.background_and_scale);
    medium->flags = 0;
    medium->eye_height_m = INFINITY, medium->fade_per_m = 0;
    medium->pixel_rad = lens->pixel_rad;
    medium->is_coarse = frame->quality.is_coarse;
    if (state->sky) {
        medium->flags |= MEDIUM_SKY;
        constants.haze_per_m = -log2f(CONTRAST_AT_VISIBILITY) / state->sky->visibility_m;
    }
    if (state->sea)
        look_at_sea(medium, &constants, state->sea, frame, lens);
    upload(medium, 0, &constants, sizeof constants);
}

unsigned medium_background_flags(const medium *medium, vec3 ray) {
    const float horizon = medium->pixel_rad * glm_vec3_norm(ray); /* which is softened over a pixel */
    const unsigned open = ray[2] > -horizon ? BACKGROUND_OPEN : 0;
    const unsigned coarse = medium->is_coarse ? BACKGROUND_COARSE : 0;
    if (medium->flags & MEDIUM_SUBMERGED)
        return medium->flags | open | (open ? coarse : 0);
    return medium->flags & MEDIUM_SEA
               ? (medium->flags & MEDIUM_SKY) | (ray[2] < horizon ? MEDIUM_SEA | coarse : 0) | open
               : medium->flags;
}

unsigned medium_object_flags(const medium *medium, float lowest_m) {
    const bool in_air = !(medium->flags & MEDIUM_SUBMERGED) && medium->eye_height_m + lowest_m > 0;
    return in_air ? medium->flags & MEDIUM_SKY : medium->flags;
}

void medium_veil(const medium *medium, const lens *lens, vec3 veil) {
    veil[0] = lens->right[2] * (lens->high[0] - lens->low[0]);
    veil[1] = lens->up[2] * (lens->high[1] - lens->low[1]);
    veil[2] = lens->forward[2] + lens->right[2] * lens->low[0] + lens->up[2] * lens->low[1];
    glm_vec3_divs(veil, -medium->eye_height_m, veil);
}
