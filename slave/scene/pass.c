#include "slave/scene/pass.h"

#include "common/embed.h"

EMBED_TEXT(pass_colour_text, "slave/scene/colour.glsl");
const char *const pass_colour_glsl = pass_colour_text;

/* They overlap a little, so that no crack opens where a triangle is cut. */
static const struct {
    float near_m, far_m;
} slabs[] = {{0.05f, 32.02f}, {32, 1e6f}, [PASS_ANY_SLAB] = {0.05f, 1e6f}};

bool pass_slab_meets(int slab, float nearest_m, float farthest_m) {
    return nearest_m <= slabs[slab].far_m && farthest_m >= slabs[slab].near_m;
}

void pass_enter_slab(pass *pass, int slab, mat4 clip_from_ray) {
    if (pass->depth_only) {
        glDepthRangef(0, 1);
        lens_clip_from_ray(&pass->lens, pass->depths_m[0], pass->depths_m[1], clip_from_ray);
        return;
    }
    glDepthRangef((float)slab / PASS_SLABS, (float)(slab + 1) / PASS_SLABS);
    lens_clip_from_ray(&pass->lens, slabs[slab].near_m, slabs[slab].far_m, clip_from_ray);
}

void pass_ray_to(const pass *pass, const Scene__Vector *position, vec3 ray) {
    glm_vec3_sub((vec3){position->x, position->y, position->z}, (float *)pass->lens.eye, ray);
}
