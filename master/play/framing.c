#include "master/play/framing.h"

#include "master/import/motion/rotation.h"
#include "master/play/fleet.h"
#include "master/room/footprint.h"

#define MARGIN 1.2           /* the subject is fitted as if it were this much larger */
#define COMFORT_DEG 42       /* it stays this near the front, however wide the screen */
#define LOOK_DOWN_DEG 9      /* at most; the middle of a low screen would make every view a bird's */
#define ROOM_DEG 8           /* of screen that the subject needs on each side */
#define BEZEL_DEG 3          /* a narrower gap between channels counts as screen */
#define HAIRLINE_DEG 0.05    /* a narrower one hides nothing */
#define QUARTER_DEG 55       /* from dead astern, where both heel and trim show */
#define LEAST_DISTANCE_M 0.3 /* from the subject, since nothing nearer than 0.2 m is drawn */
#define LEAST_EXERCISE_M 150

bool framing_sees(const rig *rig, dvec3 direction) {
    footprint_spot spot;
    if (footprint_find_any(rig, direction, &spot))
        return true;
    /* A diagonal step crosses bezels that run either way. */
    const double azimuth = azimuth_deg_of(direction), elevation = elevation_deg_of(direction);
    return rig->channel_count > 1 &&
           footprint_find_any(rig, direction_at(azimuth + BEZEL_DEG, elevation + BEZEL_DEG), &spot) &&
           footprint_find_any(rig, direction_at(azimuth - BEZEL_DEG, elevation - BEZEL_DEG), &spot);
}

bool framing_is_unbroken(const rig *rig, dvec3 from, dvec3 to) {
    footprint_spot spot;
    for (const rig_channel *channel = rig->channels; channel < rig->channels + rig->channel_count; channel++)
        if (footprint_find(channel->footprint, rig->eye, from, &spot) &&
            footprint_find(channel->footprint, rig->eye, to, &spot))
            return true;
    if (dvec3_length(dvec3_sub(dvec3_unit(from), dvec3_unit(to))) < radians(HAIRLINE_DEG))
        return true;
    const dvec3 middle = dvec3_lerp(from, to, 0.5);
    return footprint_find_any(rig, middle, &spot) && framing_is_unbroken(rig, from, middle) &&
           framing_is_unbroken(rig, middle, to);
}

/* From the eye to the middle of the channel that lies most nearly in that direction. */
static dvec3 nearest_middle(const rig *rig, dvec3 direction) {
    dvec3 nearest = {0};
    double best = -INFINITY;
    for (const rig_channel *channel = rig->channels; channel < rig->channels + rig->channel_count;
         channel++) {
        const dvec3 middle = dvec3_sub(footprint_middle(rig, channel).point, rig->eye);
        const double likeness = dvec3_dot(dvec3_unit(middle), direction);
        if (likeness > best)
            best = likeness, nearest = middle;
    }
    return nearest;
}

double framing_screen_distance(const rig *rig, dvec3 direction) {
    footprint_spot spot;
    return dvec3_length(footprint_find_any(rig, direction, &spot) ? dvec3_sub(spot.point, rig->eye)
                                                                  : nearest_middle(rig, direction));
}

static bool has_room_ahead(const rig *rig, double elevation_deg) {
    return framing_sees(rig, direction_at(-ROOM_DEG, elevation_deg - ROOM_DEG)) &&
           framing_sees(rig, direction_at(0, elevation_deg)) &&
           framing_sees(rig, direction_at(ROOM_DEG, elevation_deg + ROOM_DEG));
}

/* Where the subject goes: ahead and a little down, or as little above that as the screen allows, or else the
 * middle of the channel that is nearest to the front. */
static dvec3 front_of(const rig *rig) {
    for (int elevation_deg = -LOOK_DOWN_DEG; elevation_deg < COMFORT_DEG; elevation_deg++)
        if (has_room_ahead(rig, elevation_deg))
            return direction_at(0, elevation_deg);
    return dvec3_unit(nearest_middle(rig, (dvec3){1, 0, 0}));
}

static double yaw_of(dvec3 direction) {
    return degrees(atan2(direction.y, direction.x));
}

double framing_yaw_towards(const rig *rig, dvec3 direction) {
    return yaw_of(direction) - yaw_of(front_of(rig));
}

double framing_moment(const cast *cast, size_t index) {
    return cast->start + (cast->end - cast->start) * (double)index / (FRAMING_MOMENTS - 1);
}

/* Points to keep in view, and the least and greatest of their coordinates. */
typedef struct subject {
    GArray *points;
    dvec3 low, high;
} subject;

static void add_body(subject *subject, const body *body, pose pose) {
    for (unsigned corner = 0; corner < 8; corner++) {
        const dvec3 point = pose_apply(pose, body_corner(body, corner));
        subject->low = subject->points->len ? dvec3_min(subject->low, point) : point;
        subject->high = subject->points->len ? dvec3_max(subject->high, point) : point;
        g_array_append_val(subject->points, point);
    }
}

static bool fits(const subject *subject, dvec3 middle, viewpoint view, const rig *rig, dvec3 front) {
    const dquat room_from_world = rotation_from_attitude((dvec3){0, 0, -view.yaw_deg});
    for (guint i = 0; i < subject->points->len; i++) {
        const dvec3 point = dvec3_lerp(middle, g_array_index(subject->points, dvec3, i), MARGIN);
        const dvec3 direction = dquat_rotate(room_from_world, dvec3_sub(point, view.position));
        if (dvec3_dot(dvec3_unit(direction), front) < cos(radians(COMFORT_DEG)) ||
            !framing_sees(rig, direction))
            return false;
    }
    return true;
}

/* Backs away from `middle`, looking along a bearing, until everything fits. Stays above `water_z`, unless the
 * subject lies wholly below it. */
static viewpoint back_away(const subject *subject, dvec3 middle, double bearing_deg, double water_z,
                           const rig *rig) {
    const dvec3 front = front_of(rig);
    viewpoint view = {.yaw_deg = bearing_deg - yaw_of(front)};
    const dvec3 look = dquat_rotate(rotation_from_attitude((dvec3){0, 0, view.yaw_deg}), front);
    double distance = dvec3_length(dvec3_sub(subject->high, subject->low)) / 2 + LEAST_DISTANCE_M;
    for (int step = 0; step < 120; step++) {
        view.position = dvec3_sub(middle, dvec3_scale(look, distance));
        if (subject->high.z > water_z)
            view.position.z = fmax(view.position.z, water_z + 0.03 * distance);
        else
            view.position.z = fmin(view.position.z, (subject->high.z + water_z) / 2);
        if (fits(subject, middle, view, rig, front))
            break;
        distance *= 1.04;
    }
    return view;
}

static double water_level(const cast *cast) {
    return cast->show->sea ? cast->show->sea->level : -INFINITY;
}

/* From high up and looking along +Y, as at a chart, over where most things happen. */
static viewpoint overlook(const exercise *exercise, const rig *rig) {
    const double radius = fmax(exercise->radius_m, LEAST_EXERCISE_M);
    return (viewpoint){dvec3_add(exercise->middle, (dvec3){0, -1.3 * radius, 0.34 * radius}),
                       framing_yaw_towards(rig, (dvec3){0, 1, 0})};
}

viewpoint framing_of_run(const cast *cast, const rig *rig) {
    if (cast->fleet_count)
        return overlook(&cast->fleets->exercise, rig);
    if (cast->count == 0)
        return (viewpoint){.position = {0, 0, fmax(water_level(cast), 0) + rig->eye.z}};
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(dvec3));
    subject subject = {.points = points};
    const body *lead = cast->bodies;
    for (const body *body = cast->bodies; body < cast->bodies + cast->count; body++) {
        const size_t stride = body_moves(body) ? 1 + cast->count / 20 : FRAMING_MOMENTS;
        for (size_t i = 0; i < FRAMING_MOMENTS; i += stride)
            add_body(&subject, body, body_pose_at(body, framing_moment(cast, i)));
        add_body(&subject, body, body_pose_at(body, cast->end));
        lead = body->track && !lead->track ? body : lead;
    }

    const pose first = body_pose_at(lead, cast->start);
    const dvec3 travel = dvec3_sub(body_pose_at(lead, cast->end).position, first.position);
    const double bearing_deg = hypot(travel.x, travel.y) > 2 * body_radius(lead)
                                   ? yaw_of(travel) + 90
                                   : rotation_yaw_deg(first.rotation) + QUARTER_DEG;
    return back_away(&subject, dvec3_lerp(subject.low, subject.high, 0.5), bearing_deg, water_level(cast),
                     rig);
}

dvec3 framing_offset(const cast *cast, const body *body, const rig *rig, bool from_all_sides) {
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(dvec3));
    subject subject = {.points = points};
    for (size_t i = 0; i < FRAMING_MOMENTS; i++) {
        const dquat rotation = body_pose_at(body, framing_moment(cast, i)).rotation;
        const dquat turn = rotation_from_attitude((dvec3){0, 0, from_all_sides ? 47.0 * (double)i : 0});
        add_body(&subject, body, (pose){.rotation = dquat_mul(turn, rotation)});
    }
    const pose first = body_pose_at(body, cast->start);
    const dvec3 middle = {0, 0, (subject.low.z + subject.high.z) / 2};
    return back_away(&subject, middle, rotation_yaw_deg(first.rotation) + QUARTER_DEG,
                     water_level(cast) - first.position.z, rig)
        .position;
}
