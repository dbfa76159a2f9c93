#include "slave/scene/census.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

#define POINT_LIMIT ((size_t)1 << 22)
#define SMALLEST_MODEL 3     /* its length, in symbols */
#define TRAIL_STEP_RAD 0.012 /* a trail passes over keys that lie closer together than this */
#define TRAIL_OPACITY 220

typedef struct survey {
    census *census;
    const crowd *crowd;
    double time;
    dvec3 camera, eye;
    dvec3 inwards[4]; /* the unit normals of the image's edges */
} survey;

census census_make(const catalogue *catalogue) {
    size_t members = 0, points = 0;
    for (const crowd *crowd = catalogue->crowds; crowd < catalogue->crowds + catalogue->index->n_crowds;
         crowd++) {
        size_t most_members = 0, most_points = 0;
        for (size_t slice = 0; slice < crowd->slice_count; slice++) {
            const size_t first = crowd_stints_before(crowd, crowd_clusters_before(crowd, slice)),
                         end = crowd_stints_before(crowd, crowd->slices[slice]);
            size_t slice_points = 0;
            for (size_t i = first; i < end && crowd->trail_s > 0; i++)
                slice_points += 2 * ((size_t)crowd->stints[i].key_count + 1);
            most_members = end - first > most_members ? end - first : most_members;
            most_points = slice_points > most_points ? slice_points : most_points;
        }
        members += most_members, points += most_points;
    }
    points = points < POINT_LIMIT ? points : POINT_LIMIT;
    return (census){
        .instances = allocate(members + FRAME_STATE_LIMIT / sizeof(scene_instance), sizeof(scene_instance)),
        .symbols = allocate(members, sizeof(symbol)),
        .points = allocate(points, sizeof(scene_point)),
        .catalogue = catalogue,
        .point_limit = points};
}

void census_clear(census *census) {
    free(census->instances), free(census->symbols), free(census->points);
    *census = (struct census){0};
}

/* One bit for each edge of the image that a ball in the world lies wholly beyond. */
static unsigned edges_beyond(const survey *survey, dvec3 centre, double radius_m) {
    const dvec3 ray = dvec3_sub(centre, survey->eye);
    unsigned beyond = 0;
    for (unsigned edge = 0; edge < 4; edge++)
        beyond |= dvec3_dot(ray, survey->inwards[edge]) < -radius_m ? 1u << edge : 0;
    return beyond;
}

static double range_to(const survey *survey, dvec3 point) {
    return dvec3_length(dvec3_sub(point, survey->camera));
}

static void add_member(const survey *survey, const scene_look *look, key_moment now) {
    census *census = survey->census;
    const dvec3 position = key_moment_position(now);
    const double symbol_m = survey->crowd->symbol_rad * range_to(survey, position);
    if (edges_beyond(survey, position, look->radius_m + symbol_m))
        return;
    const pose pose = key_moment_pose(now);
    if (look->radius_m > 0 && 2 * look->radius_m >= SMALLEST_MODEL * symbol_m) {
        scene_instance *instance = &census->instances[census->instance_count++];
        *instance = (scene_instance){.colour = look->colour, .model = look->model, .flags = look->flags};
        dvec3_to_floats(dvec3_sub(pose_apply(pose, dvec3_from_floats(look->offset)), survey->camera),
                        instance->position);
        dquat_to_floats(pose.rotation, instance->rotation);
        return;
    }
    symbol *symbol = &census->symbols[census->symbol_count++];
    *symbol =
        (struct symbol){.size_rad = survey->crowd->symbol_rad, .colour = look->colour, .kind = look->symbol};
    dvec3_to_floats(dvec3_sub(position, survey->camera), symbol->position);
    dvec3_to_floats(dquat_rotate(pose.rotation, (dvec3){1, 0, 0}), symbol->forward);
}

typedef struct trail_point {
    dvec3 position;
    double time, range_m;
    unsigned beyond;
} trail_point;

static trail_point trail_point_at(const survey *survey, dvec3 position, double time) {
    const double range_m = range_to(survey, position);
    return (trail_point){position, time, range_m,
                         edges_beyond(survey, position, 2 * CENSUS_TRAIL_WIDTH_RAD * range_m)};
}

/* It lies on its path rather than astride it, so that none of it sinks into the surface that it runs on. */
static void add_point(const survey *survey, trail_point point) {
    scene_point *added = &survey->census->points[survey->census->point_count++];
    *added = (scene_point){0};
    point.position.z += CENSUS_TRAIL_WIDTH_RAD / 2 * point.range_m;
    dvec3_to_floats(dvec3_sub(point.position, survey->camera), added->position);
}

/* The next key back from `index` that is worth a point. Strides are powers of two that count from the crowd's
 * first key, so the same keys are chosen from frame to frame. */
static size_t step_back(const survey *survey, trail_point from, size_t index, size_t oldest) {
    size_t chosen = index;
    for (size_t stride = 2; chosen > oldest; stride *= 2) {
        const dvec3 step = dvec3_sub(key_position(&survey->crowd->keys[chosen]), from.position);
        if (!(dvec3_length(step) < TRAIL_STEP_RAD * from.range_m))
            break;
        chosen = index & ~(stride - 1);
    }
    return chosen > oldest ? chosen : oldest;
}

static void add_trail(const survey *survey, const scene_stint *stint, colour colour, key_moment now) {
    census *census = survey->census;
    const crowd *crowd = survey->crowd;
    const double since = survey->time - crowd->trail_s;
    const key_moment tail = keys_find(crowd->keys + stint->first_key, stint->key_count, since);
    const size_t oldest = (size_t)(tail.key - crowd->keys);
    trail_point from = trail_point_at(survey, key_moment_position(now), survey->time);
    bool is_joined = false;
    for (size_t index = (size_t)(now.key - crowd->keys) + 1;
         index > oldest && census->point_count + 2 <= census->point_limit;) {
        index = step_back(survey, from, index - 1, oldest);
        const scene_key *key = &crowd->keys[index];
        const trail_point to =
            index > oldest ? trail_point_at(survey, key_position(key), key->time)
                           : trail_point_at(survey, key_moment_position(tail), fmax(since, key->time));
        const bool is_seen =
            !(from.beyond & to.beyond) &&
            dvec3_length(dvec3_sub(to.position, from.position)) > CENSUS_TRAIL_WIDTH_RAD * from.range_m;
        if (is_seen) {
            if (!is_joined)
                add_point(survey, from);
            const double age = (survey->time - (from.time + to.time) / 2) / crowd->trail_s;
            colour.a = (uint8_t)fmin(fmax(TRAIL_OPACITY * (1 - age * age), 1), 255);
            census->points[census->point_count - 1].colour = colour;
            add_point(survey, to);
        }
        is_joined = is_seen;
        from = to;
    }
}

static void add_crowd(const survey *survey) {
    const crowd *crowd = survey->crowd;
    const size_t slice = crowd_slice_at(crowd, survey->time);
    for (size_t i = crowd_clusters_before(crowd, slice); i < crowd->slices[slice]; i++) {
        const scene_cluster *cluster = &crowd->clusters[i];
        const dvec3 centre = {cluster->centre[0], cluster->centre[1], cluster->centre[2]};
        const double overhang_m =
            (crowd->symbol_rad + 2 * CENSUS_TRAIL_WIDTH_RAD) * (range_to(survey, centre) + cluster->radius_m);
        if (edges_beyond(survey, centre, cluster->radius_m + overhang_m))
            continue;
        for (size_t k = crowd_stints_before(crowd, i); k < cluster->stints_end; k++) {
            const scene_stint *stint = &crowd->stints[k];
            key_moment now;
            survey->census->visited++;
            if (!crowd_find(crowd, stint, survey->time, &now))
                continue;
            add_member(survey, &crowd->looks[stint->look], now);
            if (crowd->trail_s > 0)
                add_trail(survey, stint, crowd->looks[stint->look].colour, now);
        }
    }
}

void census_take(census *census, const frame *frame, const lens *lens, const scene_instance *given,
                 size_t given_count) {
    if (given_count)
        memcpy(census->instances, given, given_count * sizeof *given);
    census->instance_count = given_count;
    census->symbol_count = census->point_count = census->visited = 0;

    survey survey = {.census = census,
                     .time = frame->show_time,
                     .camera = frame->camera.position,
                     .eye = dvec3_add(frame->camera.position, dvec3_from_floats(lens->eye))};
    const dvec3 forward = dvec3_from_floats(lens->forward);
    for (size_t axis = 0; axis < 2; axis++) {
        const dvec3 along = dvec3_from_floats(axis ? lens->up : lens->right);
        survey.inwards[2 * axis] = dvec3_unit(dvec3_sub(along, dvec3_scale(forward, lens->low[axis])));
        survey.inwards[2 * axis + 1] = dvec3_unit(dvec3_sub(dvec3_scale(forward, lens->high[axis]), along));
    }
    for (size_t i = 0; i < census->catalogue->index->n_crowds; i++) {
        survey.crowd = &census->catalogue->crowds[i];
        add_crowd(&survey);
    }
}
