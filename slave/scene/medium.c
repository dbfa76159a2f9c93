#include "slave/scene/medium.h"

#include "common/embed.h"

EMBED_TEXT(medium_text, "slave/scene/medium.glsl");
EMBED_TEXT(medium_background_text, "slave/scene/background.glsl");

const char *const medium_glsl = medium_text;
const background_source medium_background = {.texts = {medium_text, medium_background_text},
                                             .flags = {MEDIUM_FLAG_NAMES, "OPEN"}};
enum { BACKGROUND_OPEN = 1 << MEDIUM_FLAG_COUNT }; /* a ray may miss the sea */

#define WAVE_GROUPS 6 /* of four; the first are gusts, which vary the others */
#define GRAVITY 9.81
#define GOLDEN 0.6180339887498949
#define CONTRAST_AT_VISIBILITY 0.02f

/* medium.glsl's block, in std140 layout. */
typedef struct block {
    vec4 background, water;
    float sun[3], pixel_rad;
    float eye_height, haze_per_m, fade_per_m, murk_per_m;
    float steepness, wavelength;
    int32_t dry_count, unused;
    struct {
        vec4 along_x, along_y, phase, number;
    } waves[WAVE_GROUPS];
    vec4 dry[2 * SCENE_DRY_PLANE_LIMIT];
} block;

medium medium_make(void) {
    medium medium = {0};
    glGenBuffers(1, &medium.uniforms);
    return medium;
}

void medium_clear(medium *medium) {
    glDeleteBuffers(1, &medium->uniforms);
}

/* Lengths and headings have no common measure, so the pattern never repeats. Phases are worked out in doubles
 * at the eye, so the waves are as steady at a map coordinate as at the origin. */
static void set_waves(block *block, double longest_m, dvec3 eye, double time) {
    for (int i = 0; i < 4 * WAVE_GROUPS; i++) {
        const bool gust = i < 4;
        const double length_m = longest_m * (gust ? 21 * pow(0.59, i) : pow(0.803, i - 4));
        const double scatter = 2 * fmod(0.3 + i * GOLDEN, 1) - 1;
        const double heading = 2.4 + scatter * (gust ? 1.6 : 0.75 + 0.035 * i);
        const double along_x = cos(heading) / length_m, along_y = sin(heading) / length_m;
        const double hertz = sqrt(GRAVITY / (2 * M_PI * length_m)) * (gust ? 0.15 : 1);
        block->waves[i / 4].along_x[i % 4] = (float)along_x;
        block->waves[i / 4].along_y[i % 4] = (float)along_y;
        block->waves[i / 4].number[i % 4] = (float)(1 / length_m);
        block->waves[i / 4].phase[i % 4] =
            (float)fmod(along_x * eye.x + along_y * eye.y - hertz * time + i * i * GOLDEN, 1);
    }
}

/* Each plane takes two vectors: its equation from the eye, and whether it is the last of its volume. */
static void set_dry(block *block, const Scene__Sea *sea, const lens *lens) {
    for (size_t i = 0; i < sea->n_dry; i++) {
        const scene_plane *planes = (const scene_plane *)sea->dry[i]->planes.data;
        const size_t count = sea->dry[i]->planes.len / sizeof *planes;
        for (size_t k = 0; k < count; k++) {
            float *normal = (float *)planes[k].normal;
            vec4 *pair = &block->dry[2 * block->dry_count++];
            glm_vec4(normal, planes[k].offset - glm_vec3_dot(normal, (float *)lens->eye), pair[0]);
            pair[1][0] = k + 1 == count ? 1 : 0;
        }
    }
}

void medium_look(medium *medium, const Scene__State *state, const frame *frame, const lens *lens) {
    block block = {.sun = {state->sun->x, state->sun->y, state->sun->z}, .pixel_rad = lens->pixel_rad};
    colour_to_linear(colour_unpack(state->background), block.background);
    medium->flags = 0;
    medium->pixel_rad = lens->pixel_rad;
    if (state->sky) {
        medium->flags |= MEDIUM_SKY;
        block.haze_per_m = -log2f(CONTRAST_AT_VISIBILITY) / state->sky->visibility_m;
    }
    if (state->sea) {
        const Scene__Sea *sea = state->sea;
        const dvec3 eye = dvec3_add(frame->camera.position, dvec3_from_floats(lens->eye));
        const double height_m = eye.z - sea->level;
        /* An eye exactly in the surface would see none of it. */
        block.eye_height = medium->eye_height_m = (float)copysign(fmax(fabs(height_m), 1e-3), height_m);
        block.fade_per_m = 1 / sea->clarity_m;
        block.murk_per_m = -log2f(CONTRAST_AT_VISIBILITY) / sea->visibility_m;
        block.steepness = sea->steepness;
        block.wavelength = sea->wavelength_m;
        colour_to_linear(colour_unpack(sea->colour), block.water);
        set_waves(&block, sea->wavelength_m, eye, frame->show_time);
        set_dry(&block, sea, lens);
        medium->flags |=
            MEDIUM_SEA | (block.eye_height < 0 ? MEDIUM_SUBMERGED : 0) | (block.dry_count ? MEDIUM_DRY : 0);
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, medium->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

unsigned medium_background_flags(const medium *medium, vec3 ray) {
    if (!(medium->flags & MEDIUM_SEA) || medium->flags & MEDIUM_SUBMERGED)
        return medium->flags | BACKGROUND_OPEN;
    const float horizon = medium->pixel_rad * glm_vec3_norm(ray); /* which is softened over a pixel */
    return (medium->flags & MEDIUM_SKY) | (ray[2] < horizon ? MEDIUM_SEA : 0) |
           (ray[2] > -horizon ? BACKGROUND_OPEN : 0);
}

unsigned medium_object_flags(const medium *medium, float lowest_m) {
    const bool in_air = !(medium->flags & MEDIUM_SUBMERGED) && medium->eye_height_m + lowest_m > 0;
    return in_air ? medium->flags & MEDIUM_SKY : medium->flags;
}
