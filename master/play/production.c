#include "master/play/production_parts.h"

#include "common/memory.h"
#include "common/scene.h"
#include "master/play/animator.h"
#include "master/play/audit.h"
#include "master/play/direction.h"
#include "master/play/figure.h"
#include "master/play/ground.h"
#include "master/play/seabed.h"
#include "master/play/starmap_rig.h"
#include "master/room/footprint.h"

struct production {
    rig rig, layout;
    script script;
    bundle pack;
    camera *cameras;
    size_t camera_count;
    lookouts lookouts;
    glance glance;
    annotations *annotations;
    direction *direction;
    seabed seabed;
    ground ground;
    starmap *starmap;
    planetarium *planetarium;
    double step_s;

    /* Rewritten for each frame. */
    scene_instance instances[FIGURE_LIMIT + 2]; /* and the seabed and the ground */
    uint8_t state[FRAME_STATE_LIMIT];
};

/* Everything that adds to the pack, or reads a body's other columns, happens in here. */
static bool load(production *production, const char *show_path, const stamp *stamp, pack_builder *pack,
                 error *error) {
    script *script = &production->script;
    if (!script_load(script, script_read(show_path, error), pack, error))
        return false;
    const size_t figures = figures_count(&script->cast);
    if (figures > FIGURE_LIMIT)
        return fail_at_key(
            error, script->show, bodies,
            "the bodies have %zu parts, and the limit is %d; remove some, or merge each link's visuals",
            figures, FIGURE_LIMIT);
    if (!ground_load(&production->ground, &script->cast, pack, &script->intake, error))
        return false;
    const show_planetarium *planetarium = script->show->planetarium;
    if (planetarium) {
        production->starmap = starmap_for_rig(bibliography_read(planetarium, &script->intake, error),
                                              planetarium, &production->layout, error);
        if (production->starmap)
            production->planetarium =
                planetarium_make(production->starmap, &script->cast, &production->layout, pack, error);
        if (!production->planetarium)
            return false;
    }
    production->seabed = seabed_make(script->show, pack);
    production->annotations =
        annotations_load(&script->cast, &production->layout, stamp, production->planetarium, &script->intake,
                         pack, figures + 2 + animators_room(&script->cast), error);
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
    production->lookouts =
        lookouts_load(show_path, production->cameras, production->camera_count, &script->intake);
    return true;
}

production *production_load(const char *show_path, const rig *rig, error *error) {
    return production_load_for(show_path, rig, &(presentation){0}, error);
}

production *production_load_for(const char *show_path, const rig *rig, const presentation *presentation,
                                error *error) {
    production *production = allocate(1, sizeof *production);
    production->rig = rig_surveyed(rig);
    production->layout = rig_surveyed(presentation->layout ? presentation->layout : &production->rig);
    pack_builder *pack = pack_begin();
    const bool loaded = load(production, show_path, presentation->stamp, pack, error);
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
    lookouts_clear(&production->lookouts);
    direction_free(production->direction);
    free(production->cameras);
    annotations_free(production->annotations);
    planetarium_free(production->planetarium);
    starmap_free(production->starmap);
    bundle_clear(&production->pack);
    script_clear(&production->script);
    rig_clear(&production->rig), rig_clear(&production->layout);
    free(production);
}

const script *production_script(const production *production) {
    return &production->script;
}

const annotations *production_annotations(const production *production) {
    return production->annotations;
}

const starmap *production_starmap(const production *production) {
    return production->starmap;
}

planetarium *production_planetarium(const production *production) {
    return production->planetarium;
}

const ground *production_ground(const production *production) {
    return &production->ground;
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
    return lookouts_count(&production->lookouts);
}

const camera *production_camera(const production *production, size_t camera) {
    return lookouts_camera(&production->lookouts, camera);
}

const char *production_camera_name(const production *production, size_t camera) {
    return production_camera(production, camera)->name;
}

bool production_find_camera(const production *production, const char *name, size_t *camera, error *error) {
    const char *names[SHOW_CAMERA_LIMIT + SAVED_VIEW_LIMIT + 1] = {0};
    for (size_t i = 0; i < production_camera_count(production); i++) {
        names[i] = production_camera_name(production, i);
        if (g_str_equal(names[i], name)) {
            *camera = i;
            return true;
        }
    }
    return fail_at(error, production->script.show->place.file, 0, "there is no camera %s; write %s",
                   quoted(name).text, alternatives(names).text);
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

void production_set_step(production *production, double step_s) {
    production->step_s = step_s;
}

lookouts *production_lookouts(production *production) {
    return &production->lookouts;
}

void production_set_glance(production *production, glance glance) {
    production->glance = glance;
}

void production_set_sight(production *production, const sight *sight) {
    sight_apply(sight, &production->script.cast);
}

frame production_frame(production *production, double show_time, size_t camera) {
    const show *show = production->script.show;
    const cast *cast = &production->script.cast;
    const lookout lookout = lookouts_resolve(&production->lookouts, camera, production->glance);
    const pose eye = glance_pose(lookout.base, lookout.glance, show_time);
    size_t count = figures_draw(cast, show_time, production->step_s, eye.position, production->instances);
    count += ground_instance(&production->ground, eye.position, &production->instances[count]);
    count += seabed_instance(&production->seabed, eye.position, &production->instances[count]);

    const show_sky *sky_keys = show->sky ? show->sky : &show_default_sky;
    const dvec3 towards_sun = direction_at(sky_keys->sun_azimuth_deg, sky_keys->sun_elevation_deg);
    dvec3 shaded = {0};
    const bool has_shadows = ground_shadow_centre(&production->ground, show_time, towards_sun, &shaded);
    Scene__Vector sun = sketch_vector(towards_sun),
                  shadow_centre = sketch_vector(dvec3_sub(shaded, eye.position));
    Scene__Shadows shadows = SCENE__SHADOWS__INIT;
    shadows.centre = &shadow_centre;
    shadows.radius_m = (float)production->ground.shadow_radius_m;
    Scene__Sky sky = SCENE__SKY__INIT;
    sky.visibility_m = (float)sky_keys->visibility_m;
    Scene__Sea sea = sea_of(show->sea, cast);

    Scene__State state = SCENE__STATE__INIT;
    state.background = colour_pack(show->background);
    state.sun = &sun;
    state.sky = show->sky ? &sky : NULL;
    state.sea = show->sea ? &sea : NULL;
    state.shadows = has_shadows ? &shadows : NULL;
    state.has_instances = true;
    state.instances = (ProtobufCBinaryData){count * sizeof(scene_instance), (uint8_t *)production->instances};
    annotations_draw(production->annotations, show_time, eye, &state);

    frame frame = {.show_time = show_time, .camera = eye, .state = production->state};
    animators_draw(cast, show_time, production->step_s, &state, &frame);
    if (production->planetarium)
        planetarium_finish(production->planetarium, &state, &frame);
    frame.state_size = scene__state__pack(&state, production->state);
    return frame;
}
