/* A show's cameras: each gives the pose of the rig's nominal eye at any time. */
#pragma once

#include "master/play/cast.h"
#include "master/room/rig.h"

typedef struct camera camera;

typedef struct camera_kind {
    const char *name;
    pose (*pose_at)(const camera *camera, double show_time);
    bool keeps_body_in_view; /* or is meant to */
} camera_kind;

struct camera {
    const char *name;
    const show_camera *keys; /* NULL for the camera of a show that has none */
    const camera_kind *kind;
    const body *body;  /* or NULL */
    const body *mount; /* of a camera with a motion */
    dvec3 position;
    dquat attitude;
    double front_deg; /* added to a bearing, gives the yaw that puts it at the screen's front */
    double start_s, period_s;
    const struct itinerary *itinerary; /* of a camera with a path or cuts (direction.h) */
};

/* At least one: a show with none gets one that frames its bodies. The caller frees the array. */
camera *cameras_make(const cast *cast, const rig *rig, size_t *count, error *error);

static inline pose camera_pose_at(const camera *camera, double show_time) {
    return camera->kind->pose_at(camera, show_time);
}
