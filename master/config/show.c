#include "master/config/show.h"

#include <glib.h>

#include "master/config/exercise.h"
#include "master/config/planetarium.h"
#include "master/config/words.h"

#define ZONE_OPACITY 0.25

static const config_key body_keys[] = {
    {"name", FIELD(show_body, name), KEY_TEXT, "what cameras and commands call it", "ship", true},
    {"model", FIELD(show_body, model), KEY_PATH,
     "its STL, OBJ, glTF, COLLADA, FBX, PLY or URDF file, or a baked video", "hull.stl"},
    {"up", FIELD(show_body, up), KEY_CHOICE, "the model file's up axis", .choices = model_axis_names},
    {"forward", FIELD(show_body, forward), KEY_CHOICE, "the model file's axis towards the bow",
     .choices = model_axis_names},
    {"units", FIELD(show_body, units), KEY_CHOICE, "the model file's unit", .choices = length_unit_names},
    {"scale", FIELD(show_body, scale), KEY_NUMBER, "a factor on the model's size", "68", .low = 1e-6,
     .high = 1e6},
    {"pivot", FIELD(show_body, pivot), KEY_NUMBER, "the model's point that the motion describes",
     "[70, 0, 7.5]", .count = 3, SHOW_LENGTH_RANGE},
    {"position", FIELD(show_body, position), KEY_NUMBER, "where it is, in metres", "[20, 5, 0]", .count = 3,
     SHOW_LENGTH_RANGE},
    {"attitude", FIELD(show_body, attitude_deg), KEY_NUMBER, "its roll, pitch and yaw in degrees",
     "[0, 0, 90]", .count = 3, SHOW_ANGLE_RANGE},
    {"parent", FIELD(show_body, parent), KEY_TEXT, "the body that carries it", "ship"},
    {"colour", FIELD(show_body, colour), KEY_COLOUR, "a colour in place of the model's"},
    {"unlit", FIELD(show_body, unlit), KEY_FLAG, "whether it is drawn without light and shade"},
    {"motion", FIELD(show_body, motion), KEY_SECTION, "how it moves", "{file: run.dat, format: reef3d}",
     .section = &motion_section},
    {"opacity", FIELD(show_body, opacity), KEY_NUMBER, "less than 1 to make it a ghost", "0.35", .low = 0.01,
     .high = 1},
    {"label", FIELD(show_body, label), KEY_SECTION, "the words that stand over it", "Run 12",
     .section = &label_section},
    {"trail", FIELD(show_body, trail), KEY_SECTION, "the path that it leaves", "{duration: 30}",
     .section = &trail_section},
    {"dry", FIELD(show_body, dry), KEY_SECTION, "the spaces in which no sea is drawn",
     "{from: [-20, -5, 1], to: [20, 5, 8]}", .list = true, .section = &dry_section},
    {"links", FIELD(show_body, links), KEY_SECTION, "the model's nodes that move", "{boom: {turns: y}}",
     .list = true, .named = true, .section = &link_section},
    {"zone", FIELD(show_body, zone), KEY_SECTION, "a box or cylinder in place of a model",
     "{radius: 6, height: 2}", .section = &zone_section},
    {"state", FIELD(show_body, state), KEY_SECTION, "the column that chooses its look",
     "{column: alarm, looks: {0: ~, 1: \"#ff0000\"}}", .section = &state_section},
    {"animation", FIELD(show_body, animation), KEY_SECTION, "how its model deforms",
     "{name: Walk, loop: true}", .section = &animation_section},
    {0},
};

static bool finish_body(void *fields, error *error) {
    show_body *body = fields;
    if (!body->zone)
        return body->model || fail_at_key(error, body, model,
                                          "a body needs `model`: its STL, OBJ, glTF, COLLADA, PLY or URDF "
                                          "file, as in `model: hull.stl`");
    body->opacity = key_given(body, opacity) ? body->opacity : ZONE_OPACITY;
    body->unlit = key_given(body, unlit) ? body->unlit : true;
    return !(body->model || body->links.count || key_given(body, up) || key_given(body, forward) ||
             key_given(body, units)) ||
           fail_at_key(error, body, zone,
                       "a `zone` takes the place of a model; remove `model`, `links`, `up`, `forward` and "
                       "`units`");
}

static const config_section body_section = {"a body", sizeof(show_body), body_keys,
                                            .defaults = &(show_body){.scale = 1, .opacity = 1},
                                            .finish = finish_body};

static bool finish_cue(void *fields, error *error) {
    const show_cue *cue = fields;
    return key_given(cue, time_s) != (cue->event != NULL) ||
           fail_at_key(error, cue, time_s, "%s needs either a `time` or an `event`",
                       cue->place.section->noun);
}

static const config_key keyframe_keys[] = {
    {"time", FIELD(show_cue, time_s), KEY_NUMBER, "the show time at which the camera is there", "12.5"},
    {"event", FIELD(show_cue, event), KEY_TEXT, "the event at which the camera is there", "capsize"},
    {"position", FIELD(show_cue, position), KEY_NUMBER, "where it is, in metres", "[0, 0, 1.7]", true,
     .count = 3, SHOW_LENGTH_RANGE},
    {"attitude", FIELD(show_cue, attitude_deg), KEY_NUMBER, "its roll, pitch and yaw in degrees",
     "[0, 0, 90]", .count = 3, SHOW_ANGLE_RANGE},
    {0},
};

static const config_section keyframe_section = {"a keyframe", sizeof(show_cue), keyframe_keys,
                                                .finish = finish_cue};

static const config_key cut_keys[] = {
    {"time", FIELD(show_cue, time_s), KEY_NUMBER, "the show time of the cut", "12.5"},
    {"event", FIELD(show_cue, event), KEY_TEXT, "the event to cut at", "capsize"},
    {"camera", FIELD(show_cue, camera), KEY_TEXT, "the camera to cut to", "quay", true},
    {0},
};

static const config_section cut_section = {"a cut", sizeof(show_cue), cut_keys, .finish = finish_cue};

static bool finish_camera(void *fields, error *error) {
    const show_camera *camera = fields;
    if (camera->cuts.count &&
        (camera->watch || camera->follow || camera->orbit || camera->aboard || camera->path.count ||
         key_given(camera, position) || key_given(camera, attitude_deg)))
        return fail_at_key(
            error, camera, cuts,
            "a camera with `cuts` only chooses among others; keep its `name` and `cuts` alone");
    if (camera->motion && (camera->watch || camera->follow || camera->orbit || camera->path.count ||
                           camera->cuts.count || camera->motion->joints.count))
        return fail_at_key(error, camera, motion,
                           "a camera with a `motion` moves as a plain body does; keep only `position`, "
                           "`attitude` and `aboard` beside it");
    if (camera->path.count && key_given(camera, position))
        return fail_at_key(error, camera, position,
                           "`path` gives this camera's positions; remove `position`");
    if (!!camera->watch + !!camera->follow + !!camera->orbit + !!camera->aboard > 1)
        return fail_at_key(
            error, camera, name,
            "a camera takes one of `watch`, `follow`, `orbit` and `aboard`; remove the others");
    if (key_given(camera, period_s) && (!camera->orbit || fabs(camera->period_s) < 1e-3))
        return fail_at_key(error, camera, period_s,
                           "`period` is the seconds that a camera with `orbit: BODY` takes to go round");
    return !camera->turn || camera->follow ||
           fail_at_key(error, camera, turn, "`turn` is for a camera with `follow: BODY`; remove it");
}

static const config_key camera_keys[] = {
    {"name", FIELD(show_camera, name), KEY_TEXT, "what the operator calls it", "quay", true},
    {"position", FIELD(show_camera, position), KEY_NUMBER, "where it is, in metres", "[0, 0, 1.7]",
     .count = 3, SHOW_LENGTH_RANGE},
    {"attitude", FIELD(show_camera, attitude_deg), KEY_NUMBER, "its roll, pitch and yaw in degrees",
     "[0, 0, 90]", .count = 3, SHOW_ANGLE_RANGE},
    {"watch", FIELD(show_camera, watch), KEY_TEXT, "the body that it turns to face", "ship"},
    {"follow", FIELD(show_camera, follow), KEY_TEXT, "the body that it travels with", "ship"},
    {"orbit", FIELD(show_camera, orbit), KEY_TEXT, "the body that it circles", "ship"},
    {"aboard", FIELD(show_camera, aboard), KEY_TEXT, "the body that it is fixed to", "ship"},
    {"turn", FIELD(show_camera, turn), KEY_FLAG, "whether it also follows the body's heading"},
    {"period", FIELD(show_camera, period_s), KEY_NUMBER, "seconds for one orbit", "60"},
    {"motion", FIELD(show_camera, motion), KEY_SECTION, "the table or live feed that moves it",
     "{listen: 9000, position: [2, 3, 4]}", .section = &motion_section},
    {"path", FIELD(show_camera, path), KEY_SECTION, "its keyframes", "[{time: 0, position: [0, -80, 20]}]",
     .list = true, .section = &keyframe_section},
    {"cuts", FIELD(show_camera, cuts), KEY_SECTION, "the cameras that it switches among",
     "[{time: 0, camera: quay}]", .list = true, .section = &cut_section},
    {0},
};

static const config_section camera_section = {"a camera", sizeof(show_camera), camera_keys,
                                              .finish = finish_camera};

const show_sky show_default_sky = {.visibility_m = 30000, .sun_azimuth_deg = 135, .sun_elevation_deg = 35};

static const config_key sky_keys[] = {
    {"visibility", FIELD(show_sky, visibility_m), KEY_NUMBER, "how far one sees through the haze, in metres",
     "30000", .low = 1, .high = 1e7},
    {"sun_azimuth", FIELD(show_sky, sun_azimuth_deg), KEY_NUMBER, "degrees to the right of +X", "135",
     SHOW_ANGLE_RANGE},
    {"sun_elevation", FIELD(show_sky, sun_elevation_deg), KEY_NUMBER, "degrees above the horizon", "35",
     .high = 90},
    {0},
};

static const config_section sky_section = {"the sky", sizeof(show_sky), sky_keys,
                                           .defaults = &show_default_sky};

static const config_key sea_keys[] = {
    {"level", FIELD(show_sea, level), KEY_NUMBER, "world Z of the surface", "0.6", SHOW_LENGTH_RANGE},
    {"colour", FIELD(show_sea, colour), KEY_COLOUR, "the colour of deep water"},
    {"clarity", FIELD(show_sea, clarity_m), KEY_NUMBER, "metres of water that dim a hull to about a third",
     "5", .low = 1e-3, .high = 1e6},
    {"visibility", FIELD(show_sea, visibility_m), KEY_NUMBER, "how far one sees from under water, in metres",
     "500", .low = 0.1, .high = 1e6},
    {"wavelength", FIELD(show_sea, wavelength_m), KEY_NUMBER, "the longest decorative wave, in metres", "14",
     .low = 0.01, .high = 2000},
    {"steepness", FIELD(show_sea, steepness), KEY_NUMBER, "0 for a mirror, 1 for a breeze", "1", .high = 4},
    {0},
};

static const config_section sea_section = {
    "the sea", sizeof(show_sea), sea_keys,
    .defaults =
        &(show_sea){.colour = {0x0b, 0x3a, 0x4c, 0xff}, .clarity_m = 5, .wavelength_m = 14, .steepness = 1}};

bool show_find_body(const show *show, const char *name, int line, size_t *index, error *error) {
    for (*index = 0; *index < show->bodies.count; ++*index)
        if (g_str_equal(show->bodies.items[*index].name, name))
            return true;
    for (*index = 0; *index < show->bodies.count; ++*index)
        if (g_str_has_prefix(name, show->bodies.items[*index].name) &&
            name[strlen(show->bodies.items[*index].name)] == '/')
            return true;
    g_autofree const char **names = g_new0(const char *, show->bodies.count + 1);
    for (size_t i = 0; i < show->bodies.count; i++)
        names[i] = show->bodies.items[i].name;
    return fail_at(error, show->place.file, line, "there is no body %s; %s", quoted(name).text,
                   suggest(name, names).text);
}

static bool check_bodies(const show *show, error *error) {
    const show_body *bodies = show->bodies.items;
    size_t parents[SHOW_BODY_LIMIT] = {0}, first;
    for (size_t i = 0; i < show->bodies.count; i++) {
        const show_body *body = &bodies[i];
        if (show_find_body(show, body->name, 0, &first, error) && first != i)
            return fail_at_key(error, body, name, "line %d already has a body %s; rename one",
                               bodies[first].place.line, quoted(body->name).text);
        parents[i] = SIZE_MAX;
        if (body->parent && !show_find_body(show, body->parent, key_line(body, parent), &parents[i], error))
            return false;
    }
    for (size_t i = 0; i < show->bodies.count; i++)
        for (size_t at = parents[i], steps = 0; at != SIZE_MAX && steps < show->bodies.count;
             at = parents[at], steps++)
            if (at == i)
                return fail_at_key(error, &bodies[i], parent, "%s would carry itself; remove a `parent`",
                                   quoted(bodies[i].name).text);
    return true;
}

static bool check_annotations(const show *show, error *error) {
    if (key_given(show, readouts) && !show->readouts.count)
        return fail_at_key(error, show, readouts,
                           "`hud` is empty; write `hud: {}` for the usual readout, or remove it");
    if (show->sea && show->seabed && show->sea->level - show->seabed->level < 1e-3)
        return fail_at_key(error, show->seabed, level,
                           "the seabed must lie below the sea's level of %g; write a world Z, not a depth",
                           show->sea->level);
    for (size_t i = 0; i < show->events.count; i++)
        for (const show_event *event = &show->events.items[i], *other = show->events.items; other < event;
             other++)
            if (g_str_equal(other->name, event->name))
                return fail_at_key(error, event, name, "line %d already has an event %s; rename one",
                                   other->place.line, quoted(event->name).text);
    return true;
}

static bool finish_show(void *fields, error *error) {
    const show *show = fields;
    if (fabs(show->origin_deg[0]) > 90)
        return fail_at_key(error, show, origin_deg, "`origin` is [latitude, longitude], in that order");
    for (size_t i = 0; i < show->cameras.count; i++) {
        const show_camera *camera = &show->cameras.items[i];
        for (const show_camera *other = show->cameras.items; other < camera; other++)
            if (g_str_equal(other->name, camera->name))
                return fail_at_key(error, camera, name, "line %d already has a camera %s; rename one",
                                   other->place.line, quoted(camera->name).text);
    }
    return check_bodies(show, error) && check_annotations(show, error);
}

const dvec3 show_norths[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};

static const config_key show_keys[] = {
    {"bodies", FIELD(show, bodies), KEY_SECTION, "the things to draw", "[{name: ship, model: hull.stl}]",
     .list = true, .limit = {SHOW_BODY_LIMIT, "bodies"}, .section = &body_section},
    {"exercises", FIELD(show, exercises), KEY_SECTION, "the files of many objects", "[{file: ais.csv}]",
     .list = true, .limit = {EXERCISE_LIMIT, "exercises"}, .section = &exercise_section},
    {"cameras", FIELD(show, cameras), KEY_SECTION, "the points of view", "[{name: chase, follow: ship}]",
     .list = true, .limit = {SHOW_CAMERA_LIMIT, "cameras"}, .section = &camera_section},
    {"background", FIELD(show, background), KEY_COLOUR, "the colour where there is no sky or sea"},
    {"sky", FIELD(show, sky), KEY_SECTION, "the sky, with sun and haze", "{}", .section = &sky_section},
    {"sea", FIELD(show, sea), KEY_SECTION, "the sea", "{level: 0}", .section = &sea_section},
    {"ground", FIELD(show, ground), KEY_SECTION, "the ground", "{level: 0}", .section = &ground_section},
    {"origin", FIELD(show, origin_deg), KEY_NUMBER, "latitude and longitude of the world's origin",
     "[59.4, 5.25]", .count = 2, .low = -360, .high = 360},
    {"north", FIELD(show, north), KEY_CHOICE, "the world's axis that headings count from",
     CHOICES("x", "y", "-x", "-y")},
    {"seabed", FIELD(show, seabed), KEY_SECTION, "the bottom of the sea", "{level: -80}",
     .section = &seabed_section},
    {"wires", FIELD(show, wires), KEY_SECTION, "the wires and moorings",
     "[{from: {body: ship, at: [0, 0, 9]}, to: {at: [0, 0, 60]}}]", .list = true,
     .limit = {SHOW_WIRE_LIMIT, "wires"}, .section = &wire_section},
    {"legend", FIELD(show, legend), KEY_SECTION, "the scale of the wires' tension",
     "{range: [0, 3000], unit: kN}", .section = &legend_section},
    {"hud", FIELD(show, readouts), KEY_SECTION, "the readouts", "{readings: [time, heel]}", .list = true,
     .limit = {SHOW_READOUT_LIMIT, "readouts"}, .section = &readout_section},
    {"events", FIELD(show, events), KEY_SECTION, "the moments that have names",
     "[{name: list, when: heel, passes: 30}]", .list = true, .limit = {SHOW_EVENT_LIMIT, "events"},
     .section = &event_section},
    {"captions", FIELD(show, captions), KEY_SECTION, "where the events' captions go", "{elevation: 10}",
     .section = &captions_section},
    {"planetarium", FIELD(show, planetarium), KEY_SECTION, "a bibliography to show as a night sky",
     "{files: [scopus.csv]}", .section = &planetarium_section},
    {0},
};

const config_section show_section = {"a show", sizeof(show), show_keys, &(show){.background = {.a = 0xff}},
                                     .finish = finish_show};
