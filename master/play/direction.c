#include "master/play/direction.h"

#include "common/memory.h"
#include "master/config/words.h"
#include "master/import/motion/rotation.h"
#include "master/play/curve.h"

enum { CURVES = 6 }; /* x, y, z, roll, pitch and yaw */

typedef struct itinerary {
    camera_kind kind;
    size_t count;
    double *times;

    const camera_kind *plain; /* what the camera would be if it stood at one keyframe */
    double (*keys)[2];        /* `count` for each curve */

    const camera **cuts;
} itinerary;

struct direction {
    size_t count;
    itinerary *itineraries; /* one for each camera */
};

static pose path_pose(const camera *camera, double show_time) {
    const itinerary *itinerary = camera->itinerary;
    double values[CURVES];
    for (size_t i = 0; i < CURVES; i++)
        values[i] = curve_at(
            (curve){itinerary->count, (const double(*)[2])itinerary->keys + i * itinerary->count}, show_time);
    struct camera here = *camera;
    here.position = (dvec3){values[0], values[1], values[2]};
    here.attitude = rotation_from_attitude((dvec3){values[3], values[4], values[5]});
    return itinerary->plain->pose_at(&here, show_time);
}

const camera *direction_cut_at(const camera *camera, double show_time) {
    const itinerary *itinerary = camera->itinerary;
    if (!itinerary || !itinerary->cuts)
        return camera;
    size_t cut = 0;
    while (cut + 1 < itinerary->count && itinerary->times[cut + 1] <= show_time)
        cut++;
    return itinerary->cuts[cut];
}

static pose cut_pose(const camera *camera, double show_time) {
    return camera_pose_at(direction_cut_at(camera, show_time), show_time);
}

static bool find_times(itinerary *itinerary, const show_cue *cues, size_t count,
                       const annotations *annotations, error *error) {
    itinerary->count = count;
    itinerary->times = allocate(count, sizeof *itinerary->times);
    for (size_t i = 0; i < count; i++) {
        const show_cue *cue = &cues[i];
        itinerary->times[i] = cue->time_s;
        if (cue->event && !annotations_find_event(annotations, cue->event, &itinerary->times[i], error))
            return fail_within_key(error, cue, event);
        if (i > 0 && !(itinerary->times[i] - itinerary->times[i - 1] > 1e-9))
            return fail_at_key(
                error, cue, time_s,
                "this comes at %.6g s, and the one before it at %.6g s; list them in order of time",
                itinerary->times[i], itinerary->times[i - 1]);
    }
    return true;
}

/* A keyframe with no attitude keeps the one before, or the camera's own. */
static void plan_path(itinerary *itinerary, const camera *camera) {
    itinerary->plain = camera->kind;
    itinerary->kind = (camera_kind){camera->body ? camera->kind->name : "on a path", path_pose,
                                    camera->kind->keeps_body_in_view};
    itinerary->keys = allocate(CURVES * itinerary->count, sizeof *itinerary->keys);
    dvec3 attitude = camera->keys->attitude_deg;
    for (size_t i = 0; i < itinerary->count; i++) {
        const show_cue *cue = &camera->keys->path.items[i];
        attitude = key_given(cue, attitude_deg) ? cue->attitude_deg : attitude;
        const double values[CURVES] = {cue->position.x, cue->position.y, cue->position.z,
                                       attitude.x,      attitude.y,      attitude.z};
        for (size_t curve = 0; curve < CURVES; curve++)
            memcpy(itinerary->keys[curve * itinerary->count + i],
                   (double[]){itinerary->times[i], values[curve]}, sizeof *itinerary->keys);
    }
}

static bool plan_cuts(itinerary *itinerary, const show_cue *cues, const camera *cameras, size_t count,
                      error *error) {
    itinerary->kind = (camera_kind){"cutting among others", cut_pose, false};
    itinerary->cuts = allocate(itinerary->count, sizeof(camera *));
    for (size_t i = 0; i < itinerary->count; i++) {
        const char *names[SHOW_CAMERA_LIMIT + 1] = {0}, **name = names;
        for (const camera *other = cameras; other < cameras + count; other++)
            if (!other->keys->cuts.count && g_str_equal(*name++ = other->name, cues[i].camera))
                itinerary->cuts[i] = other;
        if (!itinerary->cuts[i])
            return fail_at_key(error, &cues[i], camera, "%s is not a camera without cuts of its own; %s",
                               quoted(cues[i].camera).text,
                               *names ? suggest(cues[i].camera, names).text : "add one");
    }
    return true;
}

direction *direction_make(camera *cameras, size_t count, const annotations *annotations, error *error) {
    direction *direction = allocate(1, sizeof *direction);
    *direction = (struct direction){count, allocate(count, sizeof(itinerary))};
    for (size_t i = 0; i < count; i++) {
        const show_camera *keys = cameras[i].keys;
        if (!keys || (!keys->path.count && !keys->cuts.count))
            continue;
        itinerary *itinerary = &direction->itineraries[i];
        const show_cue *cues = keys->path.count ? keys->path.items : keys->cuts.items;
        if (!find_times(itinerary, cues, keys->path.count + keys->cuts.count, annotations, error) ||
            (keys->cuts.count && !plan_cuts(itinerary, cues, cameras, count, error))) {
            direction_free(direction);
            return NULL;
        }
        if (keys->path.count)
            plan_path(itinerary, &cameras[i]);
        cameras[i].itinerary = itinerary;
        cameras[i].kind = &itinerary->kind;
    }
    return direction;
}

void direction_free(direction *direction) {
    if (!direction)
        return;
    for (itinerary *itinerary = direction->itineraries; itinerary < direction->itineraries + direction->count;
         itinerary++)
        free(itinerary->times), free(itinerary->keys), free(itinerary->cuts);
    free(direction->itineraries);
    free(direction);
}
