#include "slave/scene/scene.h"

#include <GLES3/gl3.h>
/* after gl3.h */
#include <GLES2/gl2ext.h>
#include <stdlib.h>
#include <string.h>

#include "common/arena.h"
#include "common/memory.h"
#include "slave/scene/crowds.h"
#include "slave/scene/lines.h"
#include "slave/scene/meshes.h"
#include "slave/scene/shadows.h"
#include "slave/scene/sheets.h"
#include "slave/scene/swarms.h"

#define DECODED_STATE_LIMIT (16 * FRAME_STATE_LIMIT)

struct scene {
    catalogue catalogue;
    medium medium;
    meshes *meshes;
    lines lines;
    crowds crowds;
    swarms swarms;
    sheets sheets;
    shadows shadows;
    arena arena;
    frame frame;
    pass pass;
    bool can_encode;
};

bool scene_should_sift(void) {
    return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
}

scene *scene_create(const bundle *pack, bool sift, error *error) {
    catalogue catalogue;
    if (!catalogue_read(&catalogue, pack, error)) {
        catalogue_clear(&catalogue);
        return NULL;
    }
    scene *scene = allocate(1, sizeof *scene);
    scene->catalogue = catalogue;
    scene->medium = medium_make();
    scene->meshes = meshes_upload(&catalogue, pack, sift);
    scene->can_encode = sift && strstr((const char *)glGetString(GL_EXTENSIONS), "GL_EXT_sRGB_write_control");
    lines_init(&scene->lines);
    crowds_init(&scene->crowds, &scene->catalogue);
    swarms_init(&scene->swarms);
    sheets_init(&scene->sheets, &catalogue, pack);
    scene->arena = arena_make(DECODED_STATE_LIMIT);
    scene->pass = (pass){.catalogue = &scene->catalogue, .frame = &scene->frame, .medium = &scene->medium};
    if (glGetError() == GL_OUT_OF_MEMORY) {
        scene_destroy(scene);
        fail(error, "the show does not fit in the GPU's memory; use smaller models or textures");
        return NULL;
    }
    return scene;
}

void scene_destroy(scene *scene) {
    if (!scene)
        return;
    arena_free(&scene->arena);
    shadows_clear(&scene->shadows);
    sheets_clear(&scene->sheets);
    swarms_clear(&scene->swarms);
    crowds_clear(&scene->crowds);
    lines_clear(&scene->lines);
    meshes_destroy(scene->meshes);
    medium_clear(&scene->medium);
    catalogue_clear(&scene->catalogue);
    free(scene);
}

/* llvmpipe encodes sRGB once for each sample, which is half the cost of a mesh. What does not blend can
 * encode itself, once for all of them. */
static void set_encoding(scene *scene, bool by_shaders) {
    if (!scene->can_encode)
        return;
    scene->pass.encodes = by_shaders;
    (by_shaders ? glDisable : glEnable)(GL_FRAMEBUFFER_SRGB_EXT);
}

static void look(void *user, const lens *lens, output_marks *marks) {
    scene *scene = user;
    pass *pass = &scene->pass;
    pass->lens = *lens;
    lens_image_from_ray(lens, pass->image_from_ray);
    medium_look(&scene->medium, pass->state, &scene->frame, lens);
    crowds_look(&scene->crowds, &scene->frame, pass);
    coverage *covered = marks->covered;
    meshes_look(scene->meshes, pass, &covered[OUTPUT_WORLD], &marks->opaque);
    lines_cover(pass, &covered[OUTPUT_WORLD]);
    crowds_cover(&scene->crowds, pass, &covered[OUTPUT_WORLD]);
    swarms_cover(&scene->swarms, pass, &covered[OUTPUT_OVERLAY]);
    sheets_cover(pass, &covered[OUTPUT_OVERLAY]);
    /* Before the layer is cleared, since a change in between would draw the two in separate sweeps. */
    set_encoding(scene, coverage_count(&covered[OUTPUT_WORLD]));
}

static unsigned background_flags(void *user, vec3 ray) {
    const scene *scene = user;
    return medium_background_flags(&scene->medium, ray);
}

static bool draw_world(scene *scene, error *error) {
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    const bool drawn = meshes_draw_solid(scene->meshes, &scene->pass, error);
    set_encoding(scene, false);
    glEnable(GL_BLEND);
    return drawn && lines_draw(&scene->lines, &scene->pass, error) &&
           crowds_draw(&scene->crowds, &scene->lines, &scene->pass, error) &&
           meshes_draw_translucent(scene->meshes, &scene->pass, error);
}

static bool draw_overlay(scene *scene, error *error) {
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    return swarms_draw(&scene->swarms, &scene->pass, error) &&
           sheets_draw(&scene->sheets, &scene->pass, error);
}

static bool draw(void *user, output_stage stage, error *error) {
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return stage == OUTPUT_WORLD ? draw_world(user, error) : draw_overlay(user, error);
}

bool scene_begin(scene *scene, const frame *frame, output_client *client, error *error) {
    scene->frame = *frame;
    scene->pass.state =
        arena_decode(&scene->arena, &scene__state__descriptor, frame->state, frame->state_size);
    *client = (output_client){scene, look, background_flags, draw};
    if (!catalogue_accepts(&scene->catalogue, scene->pass.state, error) ||
        !sheets_take_leaves(&scene->sheets, &scene->pass, error) ||
        !meshes_pose(scene->meshes, scene->pass.state, frame, error))
        return false;
    scene->pass.instances = (const scene_instance *)scene->pass.state->instances.data;
    scene->pass.instance_count = scene->pass.state->instances.len / sizeof(scene_instance);
    return shadows_draw(&scene->shadows, scene->meshes, &scene->pass, error);
}
