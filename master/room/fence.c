/* The eye must be on the near side of the plane of every lit triangle. */
#include "master/room/fence.h"

#include <glib.h>

#include "common/memory.h"
#include "master/room/footprint.h"

#define NORMAL_STEPS 256  /* of planes whose normals round alike, the nearest is kept */
#define LEAST_FACING 0.05 /* a triangle that is seen more edge on is a lip or a jump, and no wall */
#define LEAST_AREA_PX 0.5 /* a smaller one does not show which way the screen faces */
#define SLIDE_LIMIT 6

typedef struct rail {
    dvec3 outwards;
    double room_m; /* how far the eye may go that way */
} rail;

struct fence {
    size_t count;
    rail rails[];
};

static bool rail_of(const footprint *footprint, const uint32_t corners[3], dvec3 eye, rail *rail) {
    const dvec3 *points = footprint->points, sight = dvec3_sub(points[corners[0]], eye);
    const dvec3 normal =
        dvec3_unit(wall_normal((dvec3[]){points[corners[0]], points[corners[1]], points[corners[2]]}));
    const double distance = dvec3_dot(normal, sight);
    *rail = (struct rail){dvec3_scale(normal, distance < 0 ? -1 : 1),
                          fmax(fabs(distance) - FENCE_CLEARANCE_M, 0)};
    return fabs(distance) > LEAST_FACING * dvec3_length(sight) &&
           fabs(footprint_area(footprint, corners)) >= LEAST_AREA_PX;
}

static void *key_of(dvec3 normal) {
    const long steps = 2L * NORMAL_STEPS + 1;
    return GINT_TO_POINTER((lrint(normal.x * NORMAL_STEPS) * steps + lrint(normal.y * NORMAL_STEPS)) * steps +
                           lrint(normal.z * NORMAL_STEPS));
}

fence *fence_make(const rig *rig) {
    g_autoptr(GHashTable) nearest = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (const rig_channel *channel = rig->channels; channel < rig->channels + rig->channel_count; channel++)
        for (size_t i = 0; i < channel->footprint->triangle_count; i++) {
            rail found;
            if (!rail_of(channel->footprint, channel->footprint->indices + 3 * i, rig->eye, &found))
                continue;
            const rail *kept = g_hash_table_lookup(nearest, key_of(found.outwards));
            if (!kept || found.room_m < kept->room_m)
                g_hash_table_insert(nearest, key_of(found.outwards), g_memdup2(&found, sizeof found));
        }
    fence *fence = allocate(1, sizeof *fence + g_hash_table_size(nearest) * sizeof(rail));
    GHashTableIter each;
    g_hash_table_iter_init(&each, nearest);
    for (void *kept; g_hash_table_iter_next(&each, NULL, &kept);)
        fence->rails[fence->count++] = *(const rail *)kept;
    return fence;
}

/* It slides along the rail that it is furthest past, so that a head at a wall still moves sideways. What is
 * left after a few slides is taken back towards the nominal eye. */
dvec3 fence_hold(const fence *fence, dvec3 offset) {
    for (int slide = 0;; slide++) {
        const rail *worst = NULL;
        double worst_m = 1e-9, share = 1;
        for (const rail *rail = fence->rails; rail < fence->rails + fence->count; rail++) {
            const double reach_m = dvec3_dot(rail->outwards, offset), past_m = reach_m - rail->room_m;
            if (past_m > worst_m)
                worst = rail, worst_m = past_m;
            if (past_m > 1e-9)
                share = fmin(share, rail->room_m / reach_m);
        }
        if (!worst || slide == SLIDE_LIMIT)
            return dvec3_scale(offset, share);
        offset = dvec3_sub(offset, dvec3_scale(worst->outwards, worst_m));
    }
}
