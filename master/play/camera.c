#include "master/play/camera.h"

#include "common/memory.h"
#include "master/import/motion/rotation.h"
#include "master/play/framing.h"

#define STILL_ORBIT_S 60
#define FARTHEST_OVERVIEW                                                                                    \
    25 /* times the distance that frames the body itself; past that it would be a speck */

static dquat yaw_rotation(double yaw_deg) {
    return rotation_from_attitude((dvec3){0, 0, yaw_deg});
}

/* Level, and turned towards the target. `attitude` then turns it further. */
static pose facing(const camera *camera, dvec3 position, dvec3 target) {
    const dvec3 look = dvec3_sub(target, position);
    const double bearing_deg = hypot(look.x, look.y) > 1e-9 ? degrees(atan2(look.y, look.x)) : 0;
    return (pose){position, dquat_mul(yaw_rotation(bearing_deg + camera->front_deg), camera->attitude)};
}

static pose fixed_pose(const camera *camera, double show_time) {
    (void)show_time;
    return (pose){camera->position, camera->attitude};
}

static pose watching_pose(const camera *camera, double show_time) {
    return facing(camera, camera->position, body_pose_at(camera->body, show_time).position);
}

static pose beside(const camera *camera, dvec3 pivot, double turn_deg) {
    const dquat turn = yaw_rotation(turn_deg);
    const pose offset = facing(camera, camera->position, (dvec3){0});
    return pose_mul((pose){pivot, turn}, offset);
}

static pose following_pose(const camera *camera, double show_time) {
    const pose followed = body_pose_at(camera->body, show_time);
    const bool turns = camera->keys && camera->keys->turn;
    return beside(camera, followed.position, turns ? rotation_yaw_deg(followed.rotation) : 0);
}

static pose orbiting_pose(const camera *camera, double show_time) {
    return beside(camera, body_pose_at(camera->body, show_time).position,
                  360 * (show_time - camera->start_s) / camera->period_s);
}

static pose aboard_pose(const camera *camera, double show_time) {
    return pose_mul(body_pose_at(camera->body, show_time), fixed_pose(camera, show_time));
}

static pose mounted_pose(const camera *camera, double show_time) {
    return body_pose_at(camera->mount, show_time);
}

static const camera_kind mounted = {"moved by its motion", mounted_pose, false};
static const camera_kind fixed = {"fixed", fixed_pose, false}, watching = {"watching", watching_pose, true},
                         following = {"following", following_pose, true},
                         orbiting = {"orbiting", orbiting_pose, true},
                         aboard = {"aboard", aboard_pose, false};

static bool find_kind(camera *camera, const cast *cast, error *error) {
    const show_camera *keys = camera->keys;
    const struct {
        const char *const *body;
        const camera_kind *kind;
    } kinds[] = {{&keys->watch, &watching},
                 {&keys->follow, &following},
                 {&keys->orbit, &orbiting},
                 {&keys->aboard, &aboard}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (*kinds[i].body) {
            camera->kind = kinds[i].kind;
            camera->body =
                cast_find(cast, *kinds[i].body, config_key_line(&keys->place, kinds[i].body), error);
            return camera->body;
        }
    return true;
}

static void frame_whole_run(camera *camera, const cast *cast, const rig *rig) {
    const viewpoint view = framing_of_run(cast, rig);
    camera->position = view.position;
    if (camera->kind == &fixed && !(camera->keys && key_given(camera->keys, attitude_deg)))
        camera->attitude = yaw_rotation(view.yaw_deg);
}

/* For a camera that is given no position. */
static void choose_position(camera *camera, const cast *cast, const rig *rig) {
    const body *body = camera->body;
    if (camera->kind == &aboard) {
        /* Over the stern and looking forward along the deck, at the height of the model's top. */
        const double length = body->high.x - body->low.x;
        camera->position =
            (dvec3){body->low.x + 0.1 * length, body_middle(body).y, body->high.z + 0.05 * length};
    } else if (camera->kind == &following || camera->kind == &orbiting) {
        const bool turns = camera->keys && camera->keys->turn;
        const double heading_deg = turns ? rotation_yaw_deg(body_pose_at(body, cast->start).rotation) : 0;
        camera->position = dquat_rotate(yaw_rotation(-heading_deg),
                                        framing_offset(cast, body, rig, turns || camera->kind == &orbiting));
    } else if (camera->kind == &watching || !key_given(camera->keys, attitude_deg)) {
        frame_whole_run(camera, cast, rig);
    }
}

static void make_default(camera *camera, const cast *cast, const rig *rig) {
    camera->name = "overview";
    frame_whole_run(camera, cast, rig);
    const body *mover = NULL;
    for (const body *body = cast->bodies; body < cast->bodies + cast->count; body++)
        if (body->track && (!mover || body_radius(body) > body_radius(mover)))
            mover = body;
    if (!mover)
        return;
    const dvec3 offset = framing_offset(cast, mover, rig, false),
                start = body_pose_at(mover, cast->start).position;
    const double travel = dvec3_length(dvec3_sub(body_pose_at(mover, cast->end).position, start));
    /* Where a live body will go is not known. */
    if (travel > FARTHEST_OVERVIEW * dvec3_length(offset) ||
        (body_is_live(mover) && mover->track->has_position)) {
        camera->name = "follow", camera->kind = &following, camera->body = mover;
        camera->position = offset, camera->attitude = DQUAT_IDENTITY;
    }
}

camera *cameras_make(const cast *cast, const rig *rig, size_t *count, error *error) {
    const show *show = cast->show;
    *count = MAX(show->cameras.count, 1);
    g_autofree camera *cameras = allocate(*count, sizeof *cameras);
    for (size_t i = 0; i < *count; i++)
        cameras[i] = (camera){.kind = &fixed,
                              .attitude = DQUAT_IDENTITY,
                              .front_deg = framing_yaw_towards(rig, (dvec3){1, 0, 0}),
                              .start_s = cast->start,
                              .period_s = cast->end > cast->start ? cast->end - cast->start : STILL_ORBIT_S};
    if (show->cameras.count == 0)
        make_default(cameras, cast, rig);

    const body *mount = cast->bodies + cast->count;
    for (size_t i = 0; i < show->cameras.count; i++) {
        camera *camera = &cameras[i];
        const show_camera *keys = camera->keys = &show->cameras.items[i];
        camera->name = keys->name;
        camera->position = keys->position;
        camera->attitude = rotation_from_attitude(keys->attitude_deg);
        camera->period_s = key_given(keys, period_s) ? keys->period_s : camera->period_s;
        if (!find_kind(camera, cast, error))
            return NULL;
        if (keys->motion)
            camera->kind = &mounted, camera->mount = mount++;
        else if (!key_given(keys, position) && !keys->path.count && !keys->cuts.count)
            choose_position(camera, cast, rig);
    }
    return g_steal_pointer(&cameras);
}
