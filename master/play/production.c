#include "master/play/production_parts.h"

#include "common/memory.h"
#include "common/scene.h"
#include "master/play/audit.h"
#include "master/play/direction.h"
#include "master/play/seabed.h"

struct production {
    rig rig;
    script script;
    bundle pack;
    camera *cameras;
    size_t camera_count;
    annotations *annotations;
    direction *direction;
    seabed seabed;

    /* Rewritten for each frame. */
    scene_instance instances[SHOW_BODY_LIMIT + 1]; /* and the seabed */
    uint8_t state[FRAME_STATE_LIMIT];
};

/* Everything that adds to the pack, or reads a body's other columns, happens in here. */
static bool load(production *production, const char *show_path, pack_builder *pack, error *error) {
    script *script = &production->script;
    if (!script_load(script, config_read(show_path, &show_section, error), pack, error))
        return false;
    production->seabed = seabed_make(script->show, pack);
    production->annotations = annotations_load(&script->cast, &production->rig, &script->intake, pack,
                                               script->cast.count + 1, error);
    if (!production->annotations)
        return false;
    production->cameras = cameras_make(&script->cast, &production->rig, &production->camera_count, error);
    if (!production->cameras)
        return false;
    production->direction =
        direction_make(production->cameras, production->camera_count, production->annotations, error);
    if (!production->direction)
        return false;
    audit_cameras(&script->cast, production->cameras, production->camera_count, &production->rig,
                  &script->intake);
    return true;
}

production *production_load(const char *show_path, const rig *rig, error *error) {
    production *production = allocate(1, sizeof *production);
    production->rig = *rig;
    pack_builder *pack = pack_begin();
    const bool loaded = load(production, show_path, pack, error);
    production->pack = pack_finish(pack);
    if (!loaded) {
        production_free(production);
        return NULL;
    }
    cast_close_files(&production->script.cast);
    intake_log_warnings(&production->script.intake);
    return production;
}

void production_free(production *production) {
    if (!production)
        return;
    direction_free(production->direction);
    free(production->cameras);
    annotations_free(production->annotations);
    bundle_clear(&production->pack);
    script_clear(&production->script);
    free(production);
}

const script *production_script(const production *production) {
    return &production->script;
}

const annotations *production_annotations(const production *production) {
    return production->annotations;
}

const bundle *production_pack(const production *production) {
    return &production->pack;
}

const char *const *production_files(const production *production) {
    return (const char *const *)production->script.intake.files->pdata;
}

double production_start(const production *production) {
    return production->script.cast.start;
}

double production_end(const production *production) {
    return production->script.cast.end;
}

size_t production_camera_count(const production *production) {
    return production->camera_count;
}

const camera *production_camera(const production *production, size_t camera) {
    return &production->cameras[camera];
}

const char *production_camera_name(const production *production, size_t camera) {
    return production->cameras[camera].name;
}

bool production_find_camera(const production *production, const char *name, size_t *camera, error *error) {
    const char *names[SHOW_CAMERA_LIMIT + 1] = {0};
    for (size_t i = 0; i < production->camera_count; i++) {
        names[i] = production->cameras[i].name;
        if (g_str_equal(names[i], name)) {
            *camera = i;
            return true;
        }
    }
    return fail_at(error, production->script.show->place.file, 0, "there is no camera %s; write %s",
                   quoted(name).text, alternatives(names).text);
}

/* What a ghost carries is as faint as the ghost. */
static double opacity_of(const body *body) {
    return body ? body->keys->opacity * opacity_of(body->parent) : 1;
}

static scene_instance instance_of(const body *body, double show_time, dvec3 camera_position) {
    const show_body *keys = body->keys;
    const bool is_painted = key_given(keys, colour);
    scene_instance instance = {.colour = is_painted ? keys->colour : (colour){0xff, 0xff, 0xff, 0xff},
                               .model = (uint16_t)body->model,
                               .flags = (is_painted ? SCENE_PAINTED : 0) | (keys->unlit ? SCENE_UNLIT : 0)};
    instance.colour.a = (uint8_t)ceil(255 * opacity_of(body));
    const pose pose = body_pose_at(body, show_time);
    dvec3_to_floats(dvec3_sub(pose_apply(pose, dvec3_sub(body->facts.centre, body->pivot)), camera_position),
                    instance.position);
    dquat_to_floats(pose.rotation, instance.rotation);
    return instance;
}

static Scene__Vector sun_of(const show_sky *sky) {
    const dvec3 towards = direction_at(sky->sun_azimuth_deg, sky->sun_elevation_deg);
    Scene__Vector sun = SCENE__VECTOR__INIT;
    sun.x = (float)towards.x, sun.y = (float)towards.y, sun.z = (float)towards.z;
    return sun;
}

/* Full-size waves would be a blur round a towing-tank model. */
static double wavelength_of(const show_sea *keys, const cast *cast) {
    double longest = 0;
    for (size_t i = 0; i < cast->count; i++)
        longest = fmax(longest, cast->bodies[i].track ? 2 * body_radius(&cast->bodies[i]) : 0);
    return key_given(keys, wavelength_m) || longest == 0 ? keys->wavelength_m
                                                         : fmin(keys->wavelength_m, fmax(longest, 0.1));
}

static Scene__Sea sea_of(const show_sea *keys, const cast *cast) {
    Scene__Sea sea = SCENE__SEA__INIT;
    if (keys) {
        sea.level = keys->level;
        sea.colour = colour_pack(keys->colour);
        sea.clarity_m = (float)keys->clarity_m;
        sea.wavelength_m = (float)wavelength_of(keys, cast);
        sea.steepness = (float)keys->steepness;
        sea.has_visibility_m = key_given(keys, visibility_m);
        sea.visibility_m = (float)keys->visibility_m;
    }
    return sea;
}

frame production_frame(production *production, double show_time, size_t camera) {
    const show *show = production->script.show;
    const cast *cast = &production->script.cast;
    const pose eye = camera_pose_at(&production->cameras[camera], show_time);
    for (size_t i = 0; i < cast->count; i++)
        production->instances[i] = instance_of(&cast->bodies[i], show_time, eye.position);
    const size_t count =
        cast->count + seabed_instance(&production->seabed, eye.position, &production->instances[cast->count]);

    const show_sky *sky_keys = show->sky ? show->sky : &show_default_sky;
    Scene__Vector sun = sun_of(sky_keys);
    Scene__Sky sky = SCENE__SKY__INIT;
    sky.visibility_m = (float)sky_keys->visibility_m;
    Scene__Sea sea = sea_of(show->sea, cast);

    Scene__State state = SCENE__STATE__INIT;
    state.background = colour_pack(show->background);
    state.sun = &sun;
    state.sky = show->sky ? &sky : NULL;
    state.sea = show->sea ? &sea : NULL;
    state.has_instances = true;
    state.instances = (ProtobufCBinaryData){count * sizeof(scene_instance), (uint8_t *)production->instances};
    annotations_draw(production->annotations, show_time, eye, &state);

    return (frame){.show_time = show_time,
                   .camera = eye,
                   .state = production->state,
                   .state_size = scene__state__pack(&state, production->state)};
}
