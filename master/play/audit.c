#include "master/play/audit.h"

#include "master/import/motion/rotation.h"
#include "master/play/framing.h"

/* A towing-tank model is longer than the first, and any ship shorter than the second. */
#define SHORTEST_HULL_M 0.35
#define LONGEST_HULL_M 1000
#define END_SHARE 0.12      /* of a hull's length */
#define CLOSE_LOOK_EVERY 20 /* moments */

static dvec3 size_of(const body *body) {
    return dvec3_sub(body->high, body->low);
}

/* Cargo, buoys, quays and terrain may have any size and height. */
static bool is_vessel(const cast *cast, const body *body) {
    return !body->parent && !body->machine && (body->track || (cast->count == 1 && cast->show->sea));
}

double audit_draught(const cast *cast, const body *body, dvec3 keel) {
    return cast->show->sea->level -
           pose_apply(body_pose_at(body, cast->start), dvec3_sub(keel, body->pivot)).z;
}

static void audit_size(const body *body, intake *intake) {
    const dvec3 size = size_of(body);
    const double length = fmax(size.x, fmax(size.y, size.z));
    const phrase name = quoted(body->keys->name);
    if (length < SHORTEST_HULL_M || length > LONGEST_HULL_M)
        warn_at_key(intake, body->keys, model,
                    "%s is %s%.4g m long; if that is not its size, set the model's `units` or `scale`",
                    name.text, length < 1 ? "only " : "", length);
    else if (body->track && length < SHORTEST_HULL_M * body->keys->motion->froude &&
             !key_given(body->keys, scale))
        warn_at_key(intake, body->keys, model,
                    "%s is %.4g m long, while `froude` enlarges its motion %g times; if the model is of the "
                    "tank's size too, add `scale: %g` to the body",
                    name.text, length, body->keys->motion->froude, body->keys->motion->froude);
    else if (size.y > 2.5 * size.x && size.y > 2.5 * size.z && !key_given(body->keys, forward))
        warn_at_key(
            intake, body->keys, model,
            "%s is %.4g m wide and only %.4g m long; if its bow is not along the model's x, set `forward`",
            name.text, size.y, size.x);
}

static void audit_pivot(const cast *cast, const body *body, intake *intake) {
    if (!body->track || !body->track->has_rotation)
        return;
    const dvec3 size = size_of(body), middle = body_middle(body);
    const bool is_outside = fabs(middle.x) > 0.6 * size.x ||
                            fabs(middle.y) > 0.6 * fmax(size.y, 0.1 * size.x) ||
                            fabs(middle.z) > fmax(size.z, 0.5 * size.x);
    const bool is_at_end = size.x > 2 * size.y && fabs(middle.x) > (0.5 - END_SHARE) * size.x;
    if (is_outside || is_at_end)
        warn_at_key(
            intake, body->keys, pivot,
            "the pivot of %s is %s, %.4g m from its middle; set `pivot` to the model's point that the motion "
            "describes, which is usually the centre of gravity",
            quoted(body->keys->name).text, is_outside ? "outside the hull" : "at one end of the hull",
            dvec3_length(middle));

    const double turned_deg = degrees(2 * acos(fmin(fabs(track_sample(body->track, 0).rotation.w), 1)));
    if (recording_format(body->recording)->starts_in_place && !key_given(body->keys, pivot) && turned_deg > 5)
        warn_at_key(intake, body->keys, motion,
                    "%s has turned %.0f° by its first row, at %g s, so that row may not be where its model "
                    "was drawn; "
                    "set `pivot` to the centre of gravity in the model",
                    quoted(body->keys->name).text, turned_deg, cast->start);
}

static void audit_flotation(const cast *cast, const body *body, intake *intake) {
    const double clearance = body_lowest_z(body, cast->start) - cast->show->sea->level;
    if (clearance > -0.005 * size_of(body).z)
        warn_at_key(intake, body->keys, position,
                    "%s starts in the air, with its lowest point %s the sea; set the sea's `level`, or the "
                    "body's `pivot` or `position`",
                    quoted(body->keys->name).text,
                    clearance > 0 ? phrase_of("%.3g m above", clearance).text : "just touching");
}

/* Bodies that never play together usually have clocks with different zeroes. */
static void audit_span(const cast *cast, const body *body, intake *intake) {
    const samples *own = &body->track->samples;
    if (body_is_streaming(body))
        return;
    for (const struct body *other = cast->bodies; other < body; other++)
        if (other->track && samples_start(own) <= samples_end(&other->track->samples) &&
            samples_end(own) >= samples_start(&other->track->samples))
            return;
    for (const struct body *other = cast->bodies; other < body; other++)
        if (other->track && !body_is_streaming(other)) {
            warn_at_key(intake, body->keys, motion,
                        "the motion of %s, from %.15g s to %.15g s, shares no time with that of %s; line "
                        "them up with "
                        "`time_offset`",
                        quoted(body->keys->name).text, samples_start(own), samples_end(own),
                        quoted(other->keys->name).text);
            return;
        }
}

/* A readout's heading counts from the show's north, and must be the one in the file. */
static void audit_north(const cast *cast, const body *body, intake *intake) {
    const dvec3 north =
        dquat_rotate(body->placement.rotation, body->track->is_geographic ? (dvec3){0, 1, 0} : cast->north);
    const double off_deg = degrees(atan2(dvec3_cross(north, cast->north).z, dvec3_dot(north, cast->north)));
    if ((body->track->is_geographic || body->track->has_heading) && !body->parent && fabs(off_deg) > 0.01)
        warn_at_key(intake, body->keys, motion,
                    "north in the motion of %s is %.4g° from the show's, so its heading will read wrongly; "
                    "remove the show's `north`, or the yaw in the body's `attitude`",
                    quoted(body->keys->name).text, fabs(off_deg));
}

static void audit_use(const body *body, intake *intake) {
    const show_body *keys = body->keys;
    if (!body->track->has_position && !body->track->has_rotation && !keys->motion->joints.count &&
        !keys->state)
        warn_at_key(intake, keys->motion, files, "this motion moves nothing; %s",
                    body->machine ? "name the columns of `joints`, or of `position` and `attitude`"
                                  : "add `format`, or name the columns of `position` and `attitude`");
}

void audit_bodies(const cast *cast, intake *intake) {
    for (const body *body = cast->bodies; body < cast->bodies + cast->count; body++) {
        if (body->track)
            audit_span(cast, body, intake), audit_north(cast, body, intake), audit_use(body, intake);
        if (!is_vessel(cast, body))
            continue;
        audit_size(body, intake);
        audit_pivot(cast, body, intake);
        if (cast->show->sea && !body_is_streaming(body))
            audit_flotation(cast, body, intake);
    }
}

/* The eye in the body's frame. */
static pose eye_in(const body *body, const camera *camera, double time) {
    const pose at = body_pose_at(body, time);
    const dquat back = dquat_inverse(at.rotation);
    return pose_mul((pose){dquat_rotate(back, dvec3_scale(at.position, -1)), back},
                    camera_pose_at(camera, time));
}

static bool sees_point(pose eye, dvec3 point, const rig *rig) {
    return framing_sees(rig, dquat_rotate(dquat_inverse(eye.rotation), dvec3_sub(point, eye.position)));
}

/* By its middle, unless it lies all round the eye, as a hall or a harbour does. */
static bool is_on_screen(const camera *camera, const body *body, double time, const rig *rig) {
    const pose eye = eye_in(body, camera, time);
    const dvec3 off = dvec3_sub(eye.position, body_middle(body)), half = dvec3_scale(size_of(body), 0.5);
    return (fabs(off.x) <= half.x && fabs(off.y) <= half.y && fabs(off.z) <= half.z) ||
           sees_point(eye, body_middle(body), rig);
}

/* By the corners of its bounds, and the middles of their edges and faces. */
static bool is_partly_on_screen(const camera *camera, const body *body, double time, const rig *rig) {
    const pose eye = eye_in(body, camera, time);
    const dvec3 half = dvec3_scale(size_of(body), 0.5);
    for (int x = 0; x < 3; x++)
        for (int y = 0; y < 3; y++)
            for (int z = 0; z < 3; z++)
                if (sees_point(eye, dvec3_add(body->low, (dvec3){x * half.x, y * half.y, z * half.z}), rig))
                    return true;
    return false;
}

static bool ever_sees_a_body(const cast *cast, const camera *camera, const rig *rig) {
    for (size_t i = 0; i < FRAMING_MOMENTS; i++)
        for (const body *body = cast->bodies; body < cast->bodies + cast->count; body++)
            if (is_on_screen(camera, body, framing_moment(cast, i), rig) ||
                (i % CLOSE_LOOK_EVERY == 0 &&
                 is_partly_on_screen(camera, body, framing_moment(cast, i), rig)))
                return true;
    return false;
}

void audit_cameras(const cast *cast, const camera *cameras, size_t count, const rig *rig, intake *intake) {
    if (intake->feeds->len)
        return;
    if (cast->has_motion && cast->count && !cast->fleet_count && cameras->keys && !cameras->body &&
        !ever_sees_a_body(cast, cameras, rig))
        warn_at_key(intake, cameras->keys, position,
                    "every body is off the screen of camera %s for the whole show; remove its `position` and "
                    "`attitude` to have them framed",
                    quoted(cameras->name).text);
    for (const camera *camera = cameras; camera < cameras + count; camera++) {
        const bool is_aimed = camera->keys && camera->body && camera->kind->keeps_body_in_view;
        for (size_t i = 0; is_aimed && i < FRAMING_MOMENTS; i++)
            if (!is_on_screen(camera, camera->body, framing_moment(cast, i), rig)) {
                warn_at_key(
                    intake, camera->keys, position,
                    "%s leaves the screen of camera %s at %.6g s; move the camera farther out or lower, or "
                    "remove its `position` to have it framed",
                    quoted(camera->body->keys->name).text, quoted(camera->name).text,
                    framing_moment(cast, i));
                break;
            }
    }
}
