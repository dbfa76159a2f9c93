#include "slave/scene/shadows.h"

#define SIDE 2048
#define OFFSET_TEXELS                                                                                        \
    1.5f /* a surface is looked up this far in front of itself, so that it does not shade itself */

/* The sun is a lens so far away that its rays are parallel to a sixth of a degree. In radii of the ball: */
#define RANGE 400.0f
#define DEPTH 4.0f /* to each side of the centre, so that tall things outside the ball cast into it */

static void make_map(shadows *shadows) {
    glGenTextures(1, &shadows->texture);
    glBindTexture(GL_TEXTURE_2D, shadows->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT16, SIDE, SIDE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &shadows->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows->texture, 0);
}

static void bind_map(GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + PASS_SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
}

/* Its right is level, and along -Y when the sun is overhead. */
static lens lens_of_sun(const Scene__State *state) {
    const Scene__Vector *sun = state->sun, *centre = state->shadows->centre;
    lens lens = {.forward = {-sun->x, -sun->y, -sun->z},
                 .eye = {centre->x, centre->y, centre->z},
                 .low = {-1 / RANGE, -1 / RANGE},
                 .high = {1 / RANGE, 1 / RANGE},
                 .pixel_rad = 2 / RANGE / SIDE};
    glm_vec3_copy(hypotf(sun->x, sun->y) > 1e-6f ? (vec3){-sun->y, sun->x, 0} : (vec3){0, -1, 0}, lens.right);
    glm_vec3_normalize(lens.right);
    glm_vec3_cross(lens.right, lens.forward, lens.up);
    glm_vec3_muladds(lens.forward, -RANGE * state->shadows->radius_m, lens.eye);
    return lens;
}

bool shadows_draw(shadows *shadows, meshes *meshes, pass *pass, error *error) {
    pass->shadow_offset_m = 0;
    if (!pass->state->shadows || !(pass->state->shadows->radius_m > 0))
        return true;
    if (!shadows->texture)
        make_map(shadows);

    const float radius_m = pass->state->shadows->radius_m;
    struct pass sun = *pass;
    sun.medium = &(medium){.eye_height_m = INFINITY};
    sun.lens = lens_of_sun(pass->state);
    lens_image_from_ray(&sun.lens, sun.image_from_ray);
    sun.depth_only = true;
    sun.depths_m[0] = (RANGE - DEPTH) * radius_m, sun.depths_m[1] = (RANGE + DEPTH) * radius_m;
    medium_look(pass->medium, pass->state, &(frame){0}, &sun.lens); /* the shaders' block must be bound */

    bind_map(0);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glViewport(0, 0, SIDE, SIDE);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    const bool drawn = meshes_draw_solid(meshes, &sun, error);
    glDisable(GL_POLYGON_OFFSET_FILL);
    bind_map(shadows->texture);

    lens_clip_from_ray(&sun.lens, sun.depths_m[0], sun.depths_m[1], pass->shadow_from_position);
    glm_vec3_negate(sun.lens.eye);
    glm_translate(pass->shadow_from_position, sun.lens.eye);
    pass->shadow_offset_m = OFFSET_TEXELS * 2 * radius_m / SIDE;
    return drawn;
}

void shadows_clear(shadows *shadows) {
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteTextures(1, &shadows->texture);
    *shadows = (struct shadows){0};
}
