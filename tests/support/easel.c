#include "tests/support/easel.h"

#include <GLES3/gl3.h>
#include <criterion/criterion.h>
#include <glib.h>

#include "common/memory.h"
#include "master/compile/mesh.h"
#include "master/room/footprint.h"
#include "master/room/view.h"
#include "slave/room/window.h"
#include "slave/scene/medium.h"
#include "slave/scene/scene.h"

static void *kept(void *memory) {
    static GSList *all; /* so that the leak checker still finds it */
    all = g_slist_prepend(all, memory);
    return memory;
}

easel *easel_open(int width, int height) {
    /* What a Raspberry Pi offers, and no more. */
    g_setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", true);
    g_setenv("MESA_EXTENSION_OVERRIDE", "-GL_EXT_clip_control -GL_OES_texture_float_linear", true);

    easel *easel = kept(allocate(1, sizeof *easel));
    error error;
    display *window = kept(window_open(&(window_options){.title = "", .mode = WINDOW_HEADLESS}, &error));
    cr_assert(window && window->begin(window, &(display_layout){width, height, 0, width, height},
                                      &easel->canvas, &error),
              "%s", error.message);
    easel->rig = rig_reference();
    for (size_t i = 0; i < easel->rig.channel_count; i++)
        easel->rig.channels[i].width = width, easel->rig.channels[i].height = height;
    easel->builder = pack_begin();
    easel->frame.camera.rotation = DQUAT_IDENTITY;

    static Scene__Vector sun = SCENE__VECTOR__INIT;
    sun.x = -0.64f, sun.y = 0.48f, sun.z = 0.6f;
    scene__state__init(&easel->state);
    easel->state.sun = &sun;
    easel->state.has_instances = true;
    easel->state.instances.data = (uint8_t *)easel->instances;
    return easel;
}

void easel_add_sky(easel *easel) {
    static Scene__Sky sky = SCENE__SKY__INIT;
    sky.visibility_m = 30000;
    easel->state.sky = &sky;
}

Scene__Sea *easel_add_sea(easel *easel, double level) {
    static Scene__Sea sea = SCENE__SEA__INIT;
    sea.level = level, sea.colour = 0x0b3a4cff, sea.clarity_m = 5, sea.wavelength_m = 14, sea.steepness = 1;
    return easel->state.sea = &sea;
}

scene_instance *easel_add_model(easel *easel, const model *model) {
    bundle compiled = mesh_compile(model);
    scene_instance *instance = &easel->instances[easel->state.instances.len / sizeof *instance];
    easel->state.instances.len += sizeof *instance;
    *instance = pack_instance(pack_add_model(easel->builder, &compiled), (dvec3){0});
    return instance;
}

scene_instance *easel_add_triangles(easel *easel, const float (*corners)[3], size_t count, colour colour,
                                    uint16_t flags) {
    g_autofree uint32_t *indices = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = i;
    model_mesh mesh = {.vertex_count = count,
                       .index_count = count,
                       .positions = (float(*)[3])corners,
                       .indices = indices,
                       .colour = colour,
                       .image = -1};
    scene_instance *instance = easel_add_model(easel, &(model){.mesh_count = 1, .meshes = &mesh});
    instance->flags = flags;
    return instance;
}

scene_instance *easel_add_board(easel *easel, float x, const float y[2], const float z[2], colour colour,
                                uint16_t flags) {
    const float corners[][3] = {{x, y[0], z[0]}, {x, y[1], z[0]}, {x, y[1], z[1]},
                                {x, y[0], z[0]}, {x, y[1], z[1]}, {x, y[0], z[1]}};
    return easel_add_triangles(easel, corners, COUNT_OF(corners), colour, flags);
}

painting easel_paint(easel *easel, size_t channel) {
    if (easel->builder)
        easel->pack = pack_finish(g_steal_pointer(&easel->builder));
    rig rig = rig_surveyed(&easel->rig);
    bundle view = view_compile(&rig, &rig.channels[channel]);
    rig_clear(&rig);
    static uint8_t state[FRAME_STATE_LIMIT];
    easel->frame.state = state;
    easel->frame.state_size = scene__state__pack(&easel->state, state);

    error error;
    output_client client;
    scene *scene = scene_create(&easel->pack, easel->sift, &error);
    output *output = output_create(&view, &medium_background, &error);
    cr_assert(scene && output && scene_begin(scene, &easel->frame, &client, &error) &&
                  output_draw(output, &easel->frame, &easel->canvas, &client, &error),
              "%s", error.message);
    const size_t width = (size_t)easel->canvas.width;
    const painting painted = {easel->canvas.width, easel->canvas.height,
                              kept(allocate(width * (size_t)easel->canvas.height, sizeof(colour)))};
    for (int row = 0; row < painted.height; row++)
        glReadPixels(0, painted.height - 1 - row, painted.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     painted.pixels + (size_t)row * width);
    output_destroy(output);
    scene_destroy(scene);
    cr_assert_eq(glGetError(), GL_NO_ERROR);
    bundle_clear(&view);
    return painted;
}

colour painting_at(painting painting, int column, int row) {
    return painting.pixels[row * painting.width + column];
}

colour easel_colour_at(easel *easel, dvec3 point) {
    const rig *rig = &easel->rig;
    const dvec3 from = dvec3_sub(rig->eye, rig->screen.centre), along = dvec3_unit(point);
    const double nearest = -dvec3_dot(from, along);
    const double reach =
        nearest + sqrt(nearest * nearest - dvec3_dot(from, from) + pow(rig->screen.radius, 2));
    const dvec3 hit = dvec3_add(from, dvec3_scale(along, reach));
    const double azimuth = degrees(atan2(-hit.y, hit.x)),
                 elevation = degrees(asin(hit.z / rig->screen.radius));
    const double *rows = rig->screen.elevation_deg, down = (rows[1] - elevation) / (rows[1] - rows[0]);
    for (size_t i = 0; i < rig->channel_count; i++) {
        const rig_channel *channel = &rig->channels[i];
        const double across =
            (azimuth - channel->azimuth_deg[0]) / (channel->azimuth_deg[1] - channel->azimuth_deg[0]);
        if (across >= 0 && across < 1 && down >= 0 && down < 1)
            return painting_at(easel_paint(easel, i), (int)(across * channel->width),
                               (int)(down * channel->height));
    }
    cr_assert_fail("the point is off the screen");
    return (colour){0};
}

int colour_difference(colour a, colour b) {
    return MAX(abs(a.r - b.r), MAX(abs(a.g - b.g), abs(a.b - b.b)));
}
