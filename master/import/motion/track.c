#include "master/import/motion/track.h"

#include "common/memory.h"
#include "master/import/feed/feed.h"
#include "master/import/motion/geodesy.h"
#include "master/import/motion/rotation.h"
#include "master/import/motion/track_plan.h"

#define FASTEST_M_PER_S 1000
#define SHORTEST_LEAP_M 10 /* less may be jitter in the times */

static dquat yaw_by(double angle_rad) {
    return dquat_about((dvec3){0, 0, 1}, angle_rad);
}

dvec3 track_axes_apply(motion_axes axes, dvec3 point) {
    if (axes == AXES_NED)
        return (dvec3){point.y, point.x, -point.z};
    return axes == AXES_Z_DOWN ? (dvec3){point.x, -point.y, -point.z} : point;
}

static dquat rotation_in_file(const track_plan *plan, size_t row) {
    double parts[4];
    const role first = plan->slots[ROLE_QW] ? ROLE_QW : ROLE_ROLL;
    for (role i = 0; i < 4; i++)
        parts[i] = track_plan_value(plan, row, first + i);
    if (first == ROLE_ROLL)
        return plan->order ? rotation_from_angles(plan->order, parts) : DQUAT_IDENTITY;
    return dquat_unit((dquat){parts[0], parts[1], parts[2], parts[3]});
}

static pose pose_of_row(const track_plan *plan, size_t row) {
    const motion_axes axes = plan->keys->axes;
    const dvec3 point = {track_plan_value(plan, row, ROLE_X), track_plan_value(plan, row, ROLE_Y),
                         track_plan_value(plan, row, ROLE_Z)};
    dquat rotation = rotation_in_file(plan, row);
    /* With z down, the body's own axes are forward, starboard and down. */
    if (axes == AXES_Z_DOWN || axes == AXES_NED)
        rotation.y = -rotation.y, rotation.z = -rotation.z;
    if (axes == AXES_NED || plan->slots[ROLE_HEADING]) {
        const double north_rad = motion_is_geographic(plan->keys) ? M_PI_2 : 0;
        rotation = dquat_mul(yaw_by(north_rad - track_plan_value(plan, row, ROLE_HEADING)), rotation);
    }
    return (pose){dvec3_scale(track_axes_apply(axes, point), plan->keys->froude), rotation};
}

/* Opens the projection at the first row. */
static bool place_on_earth(const track_plan *plan, size_t row, geodesy **geodesy, pose *pose, error *error) {
    const double latitude = track_plan_value(plan, row, ROLE_LATITUDE);
    const double longitude = track_plan_value(plan, row, ROLE_LONGITUDE);
    const row_origin origin = plan->extract.origins[row];
    if (fabs(latitude) > 90 || longitude < -180 || longitude > 360)
        return fail_at_row(
            error, plan->recording, origin,
            "latitude %.10g, longitude %.10g is no place on Earth; both must be decimal degrees, and "
            "`missing: [91, 181]` in the motion passes over such marks",
            latitude, longitude);
    intake *intake = recording_intake(plan->recording);
    if (!intake->has_origin)
        intake->has_origin = true, intake->origin_deg[0] = latitude, intake->origin_deg[1] = longitude;
    *geodesy = *geodesy ? *geodesy : geodesy_open(intake->origin_deg, error);
    if (!*geodesy)
        return fail_within_key(error, plan->keys, latitude);

    double north_rad;
    if (!geodesy_place(*geodesy, latitude, longitude, &pose->position, &north_rad))
        return fail_at_row(
            error, plan->recording, origin,
            "longitude %.10g is too far from the origin at %.10g for a flat world; check the row, or "
            "the show's `origin`",
            longitude, intake->origin_deg[1]);
    pose->rotation = dquat_mul(yaw_by(north_rad), pose->rotation);
    return true;
}

static bool convert_row(const track_plan *plan, size_t row, geodesy **geodesy, double *to, error *error) {
    const bool is_blank = samples_are_blank(&plan->extract.samples);
    pose pose = is_blank ? (struct pose){.rotation = DQUAT_IDENTITY} : pose_of_row(plan, row);
    if (!is_blank && plan->slots[ROLE_LATITUDE] && !place_on_earth(plan, row, geodesy, &pose, error))
        return false;
    if (plan->slots[ROLE_HEADING] && track_plan_value(plan, row, ROLE_HEADING) > radians(361))
        return fail_at_row(error, plan->recording, plan->extract.origins[row],
                           "the heading is %g°; if that means unknown, add `missing: [%g]` to the motion",
                           degrees(track_plan_value(plan, row, ROLE_HEADING)),
                           samples_row(&plan->extract.samples, row)[plan->slots[ROLE_HEADING]]);
    if (dvec3_length(pose.position) > TRACK_DISTANCE_LIMIT)
        return fail_at_row(
            error, plan->recording, plan->extract.origins[row],
            "the position is past the limit of %g m; check the columns, or cut the file where the "
            "solver diverged",
            TRACK_DISTANCE_LIMIT);
    to[0] = samples_time(&plan->extract.samples, row);
    memcpy(to + 1, &pose, sizeof pose);
    return true;
}

/* Makes room in each row for a pose. */
static void widen(samples *samples) {
    if (samples->width >= TRACK_WIDTH)
        return;
    samples->values = reallocate(samples->values, samples->count, TRACK_WIDTH * sizeof(double));
    for (size_t row = samples->count; row-- > 0;)
        memmove(samples->values + row * TRACK_WIDTH, samples_row(samples, row),
                samples->width * sizeof(double));
    samples->width = TRACK_WIDTH;
}

/* The poses overwrite the extract's rows, since fresh memory is much of what a long run costs. */
static track *convert(track_plan *plan, error *error) {
    samples *rows = &plan->extract.samples;
    const size_t count = rows->count, *slots = plan->slots;
    widen(rows);
    track *track = allocate(1, sizeof *track);
    *track = (struct track){
        .samples = {count, TRACK_WIDTH, rows->values, .gap_after = rows->gap_after, .live = rows->live},
        .has_position = slots[ROLE_X] || slots[ROLE_Y] || slots[ROLE_Z] || slots[ROLE_LATITUDE],
        .has_rotation = plan->order || slots[ROLE_QW],
        .has_dates = plan->extract.has_dates,
        .is_geographic = motion_is_geographic(plan->keys),
        .has_heading = slots[ROLE_HEADING]};

    geodesy *geodesy = NULL;
    size_t row = 0;
    while (row < count && convert_row(plan, row, &geodesy, samples_row(&track->samples, row), error))
        row++;
    geodesy_close(geodesy);
    rows->values = NULL, rows->gap_after = NULL;
    if (row < count)
        g_clear_pointer(&track, track_free);
    return track;
}

/* Rows of several vessels, a lost fix or a wrong unit make a body outrun anything that floats or flies. */
static void doubt_leaps(const track_plan *plan, const track *track) {
    for (size_t row = 1; track->has_position && row < track->samples.count; row++) {
        const double leap_m =
            dvec3_length(dvec3_sub(track_sample(track, row).position, track_sample(track, row - 1).position));
        const double step_s = samples_time(&track->samples, row) - samples_time(&track->samples, row - 1);
        if (leap_m > FASTEST_M_PER_S * step_s && leap_m > SHORTEST_LEAP_M) {
            warn_at_row(plan->recording, plan->extract.origins[row],
                        "the body leaps %.0f m in %.3g s; check that the file holds one body (many are an "
                        "`exercises` entry), "
                        "that this row has "
                        "data, and the motion's `lengths` and `time_unit`",
                        leap_m, step_s);
            return;
        }
    }
}

static track *read_rows(const recording *recording, error *error) {
    track_plan plan;
    track *track = NULL;
    if (track_plan_make(&plan, recording, error)) {
        track_plan_warn(&plan);
        track = convert(&plan, error);
    }
    if (track) {
        doubt_leaps(&plan, track);
        track->account = track_plan_account(&plan);
    }
    extract_clear(&plan.extract);
    return track;
}

track *track_read(const recording *recording, error *error) {
    track *track = recording_has_rows(recording) ? read_rows(recording, error) : NULL;
    if (!recording_feed(recording) || (!track && recording_has_rows(recording)))
        return track;
    return feed_track(recording_feed(recording), track, error);
}

static void turn_row(double *row, double angle_rad) {
    pose pose;
    memcpy(&pose, row + 1, sizeof pose);
    pose.rotation = dquat_mul(yaw_by(angle_rad), pose.rotation);
    memcpy(row + 1, &pose, sizeof pose);
}

bool track_convert_row(const track *track, track_plan *plan, geodesy *geodesy, double *to, error *error) {
    if (!track_plan_check(plan, error) || !convert_row(plan, 0, &geodesy, to, error))
        return false;
    if (track->turn_rad != 0)
        turn_row(to, track->turn_rad);
    return true;
}

void track_free(track *track) {
    if (!track)
        return;
    samples_clear(&track->samples);
    g_free(track->account);
    free(track);
}

pose track_sample(const track *track, size_t index) {
    pose pose;
    G_STATIC_ASSERT(sizeof pose == (TRACK_WIDTH - 1) * sizeof(double));
    memcpy(&pose, samples_row(&track->samples, index) + 1, sizeof pose);
    return pose;
}

void track_turn(track *track, double angle_rad) {
    track->turn_rad += angle_rad;
    for (size_t i = 0; angle_rad != 0 && i < track->samples.count; i++)
        turn_row(samples_row(&track->samples, i), angle_rad);
}

pose track_pose_at(const track *track, double seconds) {
    const bracket at = samples_bracket(&track->samples, seconds);
    return pose_between(track_sample(track, at.index), track_sample(track, at.next), at.fraction);
}
