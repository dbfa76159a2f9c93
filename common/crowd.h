/* Where the members of a scene.Crowd are at a time, for master and slave alike. Nothing here allocates. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/scene.h"
#include "common/space.h"

/* It owns nothing, and has at least one slice. */
typedef struct crowd {
    const scene_key *keys;
    const scene_stint *stints;
    const scene_cluster *clusters;
    const uint32_t *slices;
    const scene_look *looks;
    size_t key_count, stint_count, cluster_count, slice_count, look_count;
    double start_s, slice_s, trail_s;
    float symbol_rad;
} crowd;

/* The first or last slice, for a time outside them all. */
size_t crowd_slice_at(const crowd *crowd, double time);

/* Where a slice's clusters start, and a cluster's stints. Either index may be one past the last. */
static inline size_t crowd_clusters_before(const crowd *crowd, size_t slice) {
    return slice ? crowd->slices[slice - 1] : 0;
}

static inline size_t crowd_stints_before(const crowd *crowd, size_t cluster) {
    return cluster ? crowd->clusters[cluster - 1].stints_end : 0;
}

/* A time lies `fraction` of the way from `key` to the next. With a fraction of 0 there may be no next. */
typedef struct key_moment {
    const scene_key *key;
    double fraction;
} key_moment;

/* Gives the first or last key outside their span. There must be a key. O(log n). */
key_moment keys_find(const scene_key *keys, size_t count, double time);

/* False if it is not there at that time. */
bool crowd_find(const crowd *crowd, const scene_stint *stint, double time, key_moment *moment);

static inline dvec3 key_position(const scene_key *key) {
    return (dvec3){key->position[0], key->position[1], key->position[2]};
}

pose key_pose(const scene_key *key);

dvec3 key_moment_position(key_moment moment);
pose key_moment_pose(key_moment moment);
