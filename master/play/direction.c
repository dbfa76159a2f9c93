#include "master/play/direction.h"

#include "common/memory.h"
#include "master/config/words.h"
#include "master/import/motion/rotation.h"
#include "master/play/curve.h"

enum { CURVES = 6 }; /* x, y, z, roll, pitch and yaw */

typedef struct plot {
    camera_kind kind;
    size_t count;
    double *times;

    const camera_kind *plain; /* what the camera would be if it stood at one keyframe */
    double (*keys)[2];        /* `count` for each curve */

    const camera **cuts;
} plot;

struct direction {
    size_t count;
    plot *plots; /* one for each camera */
};

static pose path_pose(const camera *camera, double show_time) {
    const plot *plot = camera->plot;
    double values[CURVES];
    for (size_t i = 0; i < CURVES; i++)
        values[i] =
            curve_at((curve){plot->count, (const double(*)[2])plot->keys + i * plot->count}, show_time);
    struct camera here = *camera;
    here.position = (dvec3){values[0], values[1], values[2]};
    here.attitude = rotation_from_attitude((dvec3){values[3], values[4], values[5]});
    return plot->plain->pose_at(&here, show_time);
}

const camera *direction_cut_at(const camera *camera, double show_time) {
    const plot *plot = camera->plot;
    if (!plot || !plot->cuts)
        return camera;
    size_t cut = 0;
    while (cut + 1 < plot->count && plot->times[cut + 1] <= show_time)
        cut++;
    return plot->cuts[cut];
}

static pose cut_pose(const camera *camera, double show_time) {
    return camera_pose_at(direction_cut_at(camera, show_time), show_time);
}

static bool find_times(plot *plot, const show_cue *cues, size_t count, const annotations *annotations,
                       error *error) {
    plot->count = count;
    plot->times = allocate(count, sizeof *plot->times);
    for (size_t i = 0; i < count; i++) {
        const show_cue *cue = &cues[i];
        plot->times[i] = cue->time_s;
        if (cue->event && !annotations_find_event(annotations, cue->event, &plot->times[i], error))
            return fail_within_key(error, cue, event);
        if (i > 0 && !(plot->times[i] - plot->times[i - 1] > 1e-9))
            return fail_at_key(
                error, cue, time_s,
                "this comes at %.6g s, and the one before it at %.6g s; list them in order of time",
                plot->times[i], plot->times[i - 1]);
    }
    return true;
}

/* A keyframe with no attitude keeps the one before, or the camera's own. */
static void plot_path(plot *plot, const camera *camera) {
    plot->plain = camera->kind;
    plot->kind = (camera_kind){camera->body ? camera->kind->name : "on a path", path_pose,
                               camera->kind->keeps_body_in_view};
    plot->keys = allocate(CURVES * plot->count, sizeof *plot->keys);
    dvec3 attitude = camera->keys->attitude_deg;
    for (size_t i = 0; i < plot->count; i++) {
        const show_cue *cue = &camera->keys->path.items[i];
        attitude = key_given(cue, attitude_deg) ? cue->attitude_deg : attitude;
        const double values[CURVES] = {cue->position.x, cue->position.y, cue->position.z,
                                       attitude.x,      attitude.y,      attitude.z};
        for (size_t curve = 0; curve < CURVES; curve++)
            memcpy(plot->keys[curve * plot->count + i], (double[]){plot->times[i], values[curve]},
                   sizeof *plot->keys);
    }
}

static bool plot_cuts(plot *plot, const show_cue *cues, const camera *cameras, size_t count, error *error) {
    plot->kind = (camera_kind){"cutting among others", cut_pose, false};
    plot->cuts = allocate(plot->count, sizeof(camera *));
    for (size_t i = 0; i < plot->count; i++) {
        const char *names[SHOW_CAMERA_LIMIT + 1] = {0}, **name = names;
        for (const camera *other = cameras; other < cameras + count; other++)
            if (!other->keys->cuts.count && g_str_equal(*name++ = other->name, cues[i].camera))
                plot->cuts[i] = other;
        if (!plot->cuts[i])
            return fail_at_key(error, &cues[i], camera, "%s is not a camera without cuts of its own; %s",
                               quoted(cues[i].camera).text,
                               *names ? suggest(cues[i].camera, names).text : "add one");
    }
    return true;
}

direction *direction_make(camera *cameras, size_t count, const annotations *annotations, error *error) {
    direction *direction = allocate(1, sizeof *direction);
    *direction = (struct direction){count, allocate(count, sizeof(plot))};
    for (size_t i = 0; i < count; i++) {
        const show_camera *keys = cameras[i].keys;
        if (!keys || (!keys->path.count && !keys->cuts.count))
            continue;
        plot *plot = &direction->plots[i];
        const show_cue *cues = keys->path.count ? keys->path.items : keys->cuts.items;
        if (!find_times(plot, cues, keys->path.count + keys->cuts.count, annotations, error) ||
            (keys->cuts.count && !plot_cuts(plot, cues, cameras, count, error))) {
            direction_free(direction);
            return NULL;
        }
        if (keys->path.count)
            plot_path(plot, &cameras[i]);
        cameras[i].plot = plot;
        cameras[i].kind = &plot->kind;
    }
    return direction;
}

void direction_free(direction *direction) {
    if (!direction)
        return;
    for (plot *plot = direction->plots; plot < direction->plots + direction->count; plot++)
        free(plot->times), free(plot->keys), free(plot->cuts);
    free(direction->plots);
    free(direction);
}
