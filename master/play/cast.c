#include "master/play/cast.h"

#include "common/memory.h"
#include "master/compile/model_cache.h"
#include "master/import/feed/feed.h"
#include "master/import/motion/rotation.h"
#include "master/play/animator.h"
#include "master/play/fleet.h"
#include "master/play/machine.h"
#include "master/play/state.h"

static bool read_motion(body *body, intake *intake, error *error) {
    if (!body->keys->motion)
        return true;
    body->recording = recording_open(body->keys->motion, intake, error);
    body->track = body->recording ? track_read(body->recording, error) : NULL;
    if (!body->track || !recording_feed(body->recording))
        return body->track;
    feed_set_name(recording_feed(body->recording), body->keys->name);
    return recording_has_rows(body->recording) || !recording_format(body->recording)->starts_in_place ||
           !body->keys->model || key_given(body->keys, pivot) ||
           fail_at_key(error, body->keys, motion,
                       "this format's first row gives the pivot, and there is none yet; set `pivot` to the "
                       "centre of gravity in the model");
}

/* Dates count from the earliest of them all, which is known only once every track is read. */
static void zero_dates(cast *cast, intake *intake) {
    double earliest = INFINITY;
    for (const body *body = cast->bodies; body < cast_end_of_mounts(cast); body++)
        if (body->track && body->track->has_dates)
            earliest =
                fmin(earliest, (samples_start(&body->track->samples) - body->keys->motion->time_offset_s) /
                                   sqrt(body->keys->motion->froude));
    for (const fleet *fleet = cast->fleets; fleet < cast->fleets + cast->fleet_count; fleet++)
        if (fleet->exercise.reports.has_dates)
            earliest = fmin(earliest, fleet->exercise.start - fleet->exercise.reports.keys->time_offset_s);
    intake->date_zero_s = isfinite(earliest) ? earliest : 0;
    for (const body *body = cast->bodies; body < cast_end_of_mounts(cast); body++)
        for (size_t i = 0; body->track && body->track->has_dates && i < body->track->samples.count; i++)
            *samples_row(&body->track->samples, i) -= earliest * sqrt(body->keys->motion->froude);
}

void cast_include(cast *cast, double start, double end) {
    cast->start = cast->has_motion ? fmin(cast->start, start) : start;
    cast->end = cast->has_motion ? fmax(cast->end, end) : end;
    cast->has_motion = true;
}

void cast_extend(cast *cast, const samples *samples) {
    if (!samples->live.is_on)
        cast_include(cast, samples_start(samples), samples_end(samples));
}

static void find_span(cast *cast) {
    for (const body *body = cast->bodies; body < cast_end_of_mounts(cast); body++)
        if (body->track)
            cast_extend(cast, &body->track->samples);
}

/* The show has one north, which is known only once every track is read. */
static void find_north(cast *cast) {
    bool is_geographic = false;
    for (const body *body = cast->bodies; body < cast_end_of_mounts(cast); body++)
        is_geographic |= body->track && body->track->is_geographic;
    for (const fleet *fleet = cast->fleets; fleet < cast->fleets + cast->fleet_count; fleet++)
        is_geographic |= fleet->exercise.reports.is_geographic || fleet->exercise.reports.x_is_east;
    cast->north = show_norths[key_given(cast->show, north) ? cast->show->north : is_geographic];
    for (const body *body = cast->bodies; body < cast_end_of_mounts(cast); body++)
        if (body->track && body->track->has_heading && !body->track->is_geographic && !body->parent)
            track_turn(body->track, atan2(cast->north.y, cast->north.x));
}

static bool starts_in_place(const body *body) {
    return body->recording && recording_format(body->recording)->starts_in_place;
}

/* Only reading a model tells whether it is animated. */
static bool load_mesh(cast *cast, body *body, pack_builder *pack, intake *intake, error *error) {
    const show_body *keys = body->keys;
    const bool may_play = !keys->animation || keys->animation->play;
    if (animator_is_needed(keys))
        return animator_load(cast, body, pack, intake, error);
    const struct body *same = NULL;
    for (const struct body *other = cast->bodies; other < body && !same; other++)
        if (!other->machine && (!other->animator || (may_play && !animator_is_needed(other->keys))) &&
            g_str_equal(other->keys->model, keys->model) &&
            model_settings_equal(&other->settings, &body->settings))
            same = other, body->facts = other->facts, body->model = other->model;
    bundle compiled = {0};
    if (!same &&
        !model_cache_load(keys->model, &body->settings, &body->facts, pack ? &compiled : NULL, intake, error))
        return false;
    if (may_play && (keys->animation || body->facts.animation_count)) {
        bundle_clear(&compiled);
        return body->facts.animation_count
                   ? animator_load(cast, body, pack, intake, error)
                   : fail(error, "%s has no animation; export it with one, or remove `animation`",
                          keys->model);
    }
    if (pack && !same)
        body->model = pack_add_model(pack, &compiled);
    return true;
}

static bool load_model(cast *cast, body *body, pack_builder *pack, intake *intake, error *error) {
    const show_body *keys = body->keys;
    if (linkage_is_wanted(keys))
        return (!keys->animation || !keys->animation->play ||
                fail_at_key(error, keys, animation,
                            "a machine moves by its joints, and does not deform; remove `animation`")) &&
               machine_load(cast, body, pack, intake, error);
    body->settings = model_settings_of(keys);
    body->settings.assumes_z_up = starts_in_place(body);
    if (starts_in_place(body) && !key_given(keys, scale))
        body->settings.scale = keys->motion->froude;
    return load_mesh(cast, body, pack, intake, error) || fail_within_key(error, keys, model);
}

static void place(body *body) {
    const show_body *keys = body->keys;
    body->pivot = model_facts_point(&body->facts, keys->pivot);
    if (starts_in_place(body) && !key_given(keys, pivot))
        body->pivot = track_sample(body->track, 0).position;
    body->low = dvec3_sub(body->facts.low, body->pivot);
    body->high = dvec3_sub(body->facts.high, body->pivot);

    /* Displacements start from where the model is drawn, unless the show says where. */
    const bool rests_as_drawn = body->recording && !key_given(keys, position) &&
                                recording_keys(body->recording)->positions == POSITIONS_DISPLACEMENTS;
    body->placement =
        (pose){rests_as_drawn ? body->pivot : keys->position, rotation_from_attitude(keys->attitude_deg)};
}

static bool mount_cameras(cast *cast, intake *intake, error *error) {
    cast->mount_keys = allocate(cast->show->cameras.count, sizeof(show_body));
    for (size_t i = 0; i < cast->show->cameras.count; i++) {
        const show_camera *camera = &cast->show->cameras.items[i];
        if (!camera->motion)
            continue;
        show_body *keys = &cast->mount_keys[cast->mount_count];
        *keys = (show_body){{.file = camera->place.file, .line = camera->place.line},
                            .name = camera->name,
                            .motion = camera->motion};
        body *mount = &cast->bodies[cast->count + cast->mount_count++];
        *mount = (body){keys, .placement = {camera->position, rotation_from_attitude(camera->attitude_deg)}};
        if (camera->aboard &&
            !(mount->parent = cast_find(cast, camera->aboard, key_line(camera, aboard), error)))
            return false;
        if (!read_motion(mount, intake, error))
            return false;
    }
    return true;
}

bool cast_load(cast *cast, const show *show, pack_builder *pack, intake *intake, error *error) {
    *cast = (struct cast){.show = show,
                          .count = show->bodies.count,
                          .bodies = allocate(show->bodies.count + show->cameras.count, sizeof(body))};
    intake->has_origin = key_given(show, origin_deg);
    memcpy(intake->origin_deg, show->origin_deg, sizeof intake->origin_deg);
    for (size_t i = 0; i < cast->count; i++)
        cast->bodies[i].keys = &show->bodies.items[i];

    for (body *body = cast->bodies; body < cast->bodies + cast->count; body++) {
        if (!read_motion(body, intake, error) || !load_model(cast, body, pack, intake, error))
            return false;
        place(body);
    }
    for (body *body = cast->bodies; body < cast->bodies + cast->count; body++)
        if (body->keys->parent &&
            !(body->parent = cast_find(cast, body->keys->parent, key_line(body->keys, parent), error)))
            return false;
    if (!mount_cameras(cast, intake, error) || !fleets_read(cast, intake, error))
        return false;
    zero_dates(cast, intake);
    find_span(cast);
    if (!fleets_finish(cast, pack, intake, error))
        return false;
    find_north(cast);
    for (body *body = cast->bodies; body < cast->bodies + cast->count; body++)
        if (!machine_drive(cast, body, intake, error) || !state_load(cast, body, intake, error))
            return false;
    animators_extend(cast);
    return true;
}

void cast_close_files(cast *cast) {
    for (size_t i = 0; i < cast->count + cast->mount_count; i++)
        g_clear_pointer(&cast->bodies[i].recording, recording_free);
}

void cast_clear(cast *cast) {
    cast_close_files(cast);
    for (size_t i = 0; i < cast->count + cast->mount_count; i++) {
        track_free(cast->bodies[i].track);
        machine_free(cast->bodies[i].machine);
        state_free(cast->bodies[i].state);
    }
    fleets_clear(cast);
    animators_clear(cast);
    free(cast->bodies), free(cast->mount_keys);
    *cast = (struct cast){0};
}

const body *cast_find(const cast *cast, const char *name, int line, error *error) {
    size_t index;
    if (!show_find_body(cast->show, name, line, &index, error))
        return cast->fleet_count ? fleets_find(cast, name, line, error) : NULL;
    const body *body = &cast->bodies[index];
    body = g_str_equal(body->keys->name, name) ? body : machine_find_link(body, name, error);
    if (!body)
        fail_within_line(error, cast->show->place.file, line);
    return body;
}

pose body_pose_at(const body *body, double show_time) {
    const pose own = body->joint   ? pose_mul(body->placement, joint_pose(body->joint, show_time))
                     : body->track ? pose_mul(body->placement, track_pose_at(body->track, show_time))
                                   : body->placement;
    return body->parent ? pose_mul(body_pose_at(body->parent, show_time), own) : own;
}

const body *body_whole(const body *body) {
    return body->joint ? body_whole(body->parent) : body;
}

bool body_moves(const body *body) {
    return body->track || (body->parent && body_moves(body->parent));
}

bool body_is_live(const body *body) {
    return body && ((body->track && motion_is_live(body->keys->motion)) || body_is_live(body->parent));
}

bool body_is_streaming(const body *body) {
    return body && ((body->track && body->track->samples.live.is_on) || body_is_streaming(body->parent));
}

dvec3 body_point(const body *body, dvec3 in_model_file) {
    return dvec3_sub(model_facts_point(&body->facts, in_model_file), body->pivot);
}

dvec3 body_corner(const body *body, unsigned corner) {
    return box_corner(body->low, body->high, corner);
}

dvec3 body_middle(const body *body) {
    return dvec3_lerp(body->low, body->high, 0.5);
}

double body_radius(const body *body) {
    return dvec3_length(dvec3_sub(body->high, body->low)) / 2;
}

double body_lowest_z(const body *body, double show_time) {
    const pose pose = body_pose_at(body, show_time);
    double lowest = INFINITY;
    for (unsigned corner = 0; corner < 8; corner++)
        lowest = fmin(lowest, pose_apply(pose, body_corner(body, corner)).z);
    return lowest;
}

coverage body_coverage(const body *body, double show_time) {
    if (body->joint && body->joint->series)
        return series_coverage(body->joint->series, show_time);
    return body->track ? samples_coverage(&body->track->samples, show_time) : DATA_PRESENT;
}

coverage body_notice(const body *body, double show_time) {
    const struct body *whole = body_whole(body);
    const bool opts_out = whole->track && whole->keys->motion->when_missing == MISSING_HOLD;
    return opts_out ? DATA_PRESENT : body_coverage(body, show_time);
}
