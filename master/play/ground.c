#include "master/play/ground.h"

#include "common/memory.h"
#include "master/compile/mesh.h"
#include "master/compile/model_cache.h"
#include "master/compile/noise.h"
#include "master/import/model/terrain.h"
#include "master/play/machine.h"

#define SOIL_TEXELS 512
#define SHADOW_TEXELS 2048 /* across the ball, as scene.proto says */
#define SHADOW_REACHES 2.5 /* a sun at 35° throws the top of the subject's reach about this far */

/* Mostly fine grain, which gives the eye a distance and hides the repeats. */
static model_image make_soil(void) {
    model_image image = {SOIL_TEXELS, SOIL_TEXELS,
                         .pixels = allocate(SOIL_TEXELS * SOIL_TEXELS, sizeof(colour))};
    for (int row = 0; row < SOIL_TEXELS; row++)
        for (int column = 0; column < SOIL_TEXELS; column++) {
            const double u = (double)column / SOIL_TEXELS, v = (double)row / SOIL_TEXELS;
            const double shade = 0.025 * noise_at(u, v, 7) + 0.035 * noise_at(u, v, 23) +
                                 0.04 * noise_at(u, v, 71) + 0.06 * noise_at(u, v, 256);
            const uint8_t grey = (uint8_t)(255 * (0.83 + shade));
            image.pixels[row * SOIL_TEXELS + column] = (colour){grey, grey, grey, 0xff};
        }
    return image;
}

typedef struct terrain_order {
    const show_ground *keys;
    intake *intake;
} terrain_order;

static phrase account_of(const terrain *terrain, const show_ground *keys) {
    return keys->heights
               ? phrase_of("%d × %d heights over %g × %g m, from z %.4g to %.4g m, in a plane at %.3f m",
                           terrain->columns, terrain->rows, keys->size_m[0], keys->size_m[1], terrain->low,
                           terrain->high, round(terrain->level * 1000) / 1000 + 0.0)
               : phrase_of("a plane at z %g m", terrain->level);
}

static bool read_terrain(const model_recipe *recipe, model_file *file, error *error) {
    const terrain_order *order = recipe->user;
    const show_ground *keys = order->keys;
    model_file_init(file);
    const char *const paths[] = {keys->texture, keys->heights, keys->photo};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i]) {
            const model_source source = model_source_read(paths[i], NULL, &(struct error){0});
            g_array_append_val(file->sources, source);
        }
    terrain terrain;
    const bool done =
        terrain_read(&terrain, keys, keys->texture ? (model_image){0} : make_soil(), order->intake, error);
    file->model = terrain.model;
    *(phrase *)recipe->facts = account_of(&terrain, keys);
    return done;
}

/* The settings hold every key that terrain_read() uses. */
static bool compile_terrain(ground *ground, bundle *compiled, intake *intake, error *error) {
    const show_ground *keys = ground->keys;
    g_autofree char *settings = g_strdup_printf(
        "%a %d %a %d %d %d %d %d %a %a %a %a %a\n%s\n%s\n%s", keys->level, key_given(keys, level),
        keys->tile_m, keys->colour.r, keys->colour.g, keys->colour.b, keys->colour.a, key_given(keys, colour),
        keys->size_m[0], keys->size_m[1], keys->range_m[0], keys->range_m[1], keys->position.z,
        keys->texture ? keys->texture : "", keys->heights ? keys->heights : "",
        keys->photo ? keys->photo : "");
    const model_recipe recipe = {"ground",
                                 settings,
                                 strlen(settings),
                                 &ground->account,
                                 sizeof ground->account,
                                 read_terrain,
                                 &(terrain_order){keys, intake}};
    return model_cache_make(&recipe, compiled, intake, error);
}

static bool compile_model(ground *ground, bundle *compiled, intake *intake, error *error) {
    const show_ground *keys = ground->keys;
    const model_settings settings = {.scale = 1,
                                     .up = key_given(keys, up) ? (int)keys->up : MODEL_FROM_FILE,
                                     .forward = MODEL_FROM_FILE,
                                     .units = key_given(keys, units) ? keys->units : MODEL_FROM_FILE};
    model_facts facts;
    if (!model_cache_load(keys->model, &settings, &facts, compiled, intake, error))
        return false;
    ground->origin = dvec3_add(keys->position, facts.centre);
    ground->account = phrase_of(
        "a model of %" G_GUINT64_FORMAT " triangles, up %s, over %.4g × %.4g m, from z %.4g to %.4g m",
        facts.triangle_count, model_axis_names[facts.up], facts.high.x - facts.low.x,
        facts.high.y - facts.low.y, facts.low.z + keys->position.z, facts.high.z + keys->position.z);
    return true;
}

/* A machine with joints before any other body, and one that moves before one that does not. */
static int claim_of(const body *body) {
    return body->keys->zone ? 0 : 1 + 2 * body_moves(body) + (body->machine != NULL);
}

static void choose_subject(ground *ground, const cast *cast) {
    for (const body *body = cast->bodies; body < cast->bodies + cast->count; body++)
        if (claim_of(body) > (ground->subject ? claim_of(ground->subject) : 0))
            ground->subject = body;
    const body *subject = ground->subject;
    if (!subject)
        return;
    const double reach = subject->machine ? subject->machine->reach : 2 * body_radius(subject);
    ground->shadow_radius_m =
        key_given(ground->keys, shadow_radius_m) ? ground->keys->shadow_radius_m : SHADOW_REACHES * reach;
}

bool ground_load(ground *ground, const cast *cast, pack_builder *pack, intake *intake, error *error) {
    const show_ground *keys = cast->show->ground;
    *ground = (struct ground){.keys = keys};
    if (!keys)
        return true;
    ground->origin = keys->position;
    bundle compiled = {0};
    if (!(keys->model ? compile_model : compile_terrain)(ground, &compiled, intake, error))
        return fail_within_line(error, keys->place.file, keys->place.line);
    ground->model = pack_add_model(pack, &compiled);
    if (keys->shadows)
        choose_subject(ground, cast);
    return true;
}

/* A plane keeps under the camera by whole tiles, so that it seems not to move. */
bool ground_instance(const ground *ground, dvec3 camera_position, scene_instance *instance) {
    const show_ground *keys = ground->keys;
    if (!keys)
        return false;
    const bool is_plane = !keys->model && !keys->heights;
    dvec3 offset = dvec3_sub(ground->origin, camera_position);
    if (is_plane)
        offset.x = remainder(offset.x, keys->tile_m), offset.y = remainder(offset.y, keys->tile_m);
    *instance = pack_instance(ground->model, offset);
    instance->flags = is_plane ? SCENE_SHADOWLESS : 0;
    return true;
}

/* The centre moves across the sun's rays by whole texels of the shadow map, or every edge would crawl. */
bool ground_shadow_centre(const ground *ground, double show_time, dvec3 towards_sun, dvec3 *centre) {
    const body *subject = ground->subject;
    if (!subject)
        return false;
    *centre =
        pose_apply(body_pose_at(subject, show_time), subject->machine ? (dvec3){0} : body_middle(subject));
    const dvec3 right = hypot(towards_sun.x, towards_sun.y) > 1e-6
                            ? dvec3_unit((dvec3){-towards_sun.y, towards_sun.x, 0})
                            : (dvec3){0, -1, 0};
    const dvec3 across[] = {right, dvec3_cross(towards_sun, right)};
    const double texel_m = 2 * ground->shadow_radius_m / SHADOW_TEXELS;
    for (size_t i = 0; i < COUNT_OF(across); i++)
        *centre =
            dvec3_sub(*centre, dvec3_scale(across[i], remainder(dvec3_dot(*centre, across[i]), texel_m)));
    return true;
}
