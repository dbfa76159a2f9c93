#include "common/crowd.h"

size_t crowd_slice_at(const crowd *crowd, double time) {
    return (size_t)fmin(fmax((time - crowd->start_s) / crowd->slice_s, 0), (double)(crowd->slice_count - 1));
}

key_moment keys_find(const scene_key *keys, size_t count, double time) {
    size_t low = 0, high = count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(keys[middle].time <= time ? &low : &high) = middle;
    }
    const double since = time - keys[low].time;
    return (key_moment){&keys[low],
                        high < count && since > 0 ? since / (keys[high].time - keys[low].time) : 0};
}

bool crowd_find(const crowd *crowd, const scene_stint *stint, double time, key_moment *moment) {
    const scene_key *keys = crowd->keys + stint->first_key;
    if (!(time >= keys->time && time <= keys[stint->key_count - 1].time))
        return false;
    *moment = keys_find(keys, stint->key_count, time);
    return true;
}

pose key_pose(const scene_key *key) {
    const float *parts = key->rotation;
    return (pose){key_position(key), dquat_unit((dquat){parts[3], parts[0], parts[1], parts[2]})};
}

dvec3 key_moment_position(key_moment moment) {
    return dvec3_lerp(key_position(moment.key), key_position(moment.key + (moment.fraction > 0)),
                      moment.fraction);
}

pose key_moment_pose(key_moment moment) {
    return pose_between(key_pose(moment.key), key_pose(moment.key + (moment.fraction > 0)), moment.fraction);
}
