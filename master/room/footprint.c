#include "master/room/footprint.h"

#include <glib.h>

#include "master/room/caster.h"
#include "master/room/globe.h"
#include "master/room/tessellate.h"

static void free_footprint(void *user) {
    footprint *footprint = user;
    caster_free(footprint->caster);
    g_free(footprint->pixels), g_free(footprint->points), g_free(footprint->indices), g_free(footprint);
}

bool rig_survey(rig *rig, error *error) {
    bool all_lit = true;
    for (rig_channel *channel = rig->channels; channel < rig->channels + rig->channel_count; channel++) {
        if (!channel->footprint) {
            footprint made = (channel->is_globe ? globe_tessellate : tessellate)(rig, channel);
            made.caster = caster_make(made.points, made.indices, made.triangle_count);
            channel->footprint = rig_keep(rig, g_memdup2(&made, sizeof made), free_footprint);
        }
        if (all_lit && !channel->footprint->triangle_count)
            all_lit =
                fail(error, "channel '%s' misses the screen: none of its pixels lands on it", channel->name);
    }
    return all_lit;
}

rig rig_surveyed(const rig *source) {
    rig copy = rig_copy(source);
    rig_survey(&copy, &(error){0});
    return copy;
}

static footprint_spot spot_in(const footprint *footprint, size_t triangle, const double weights[3]) {
    footprint_spot spot = {0};
    for (size_t k = 0; k < 3; k++) {
        const uint32_t vertex = footprint->indices[3 * triangle + k];
        spot.across += weights[k] * footprint->pixels[vertex][0] / footprint->size[0];
        spot.down += weights[k] * footprint->pixels[vertex][1] / footprint->size[1];
        spot.point = dvec3_add(spot.point, dvec3_scale(footprint->points[vertex], weights[k]));
    }
    return spot;
}

bool footprint_find(const footprint *footprint, dvec3 origin, dvec3 direction, footprint_spot *spot) {
    caster_hit hit;
    if (!caster_cast(footprint->caster, origin, direction, &hit))
        return false;
    *spot = spot_in(footprint, hit.triangle, hit.weights);
    return true;
}

bool footprint_find_any(const rig *rig, dvec3 direction, footprint_spot *spot) {
    for (const rig_channel *channel = rig->channels; channel < rig->channels + rig->channel_count; channel++)
        if (footprint_find(channel->footprint, rig->eye, direction, spot))
            return true;
    return false;
}

footprint_spot footprint_middle(const rig *rig, const rig_channel *channel) {
    footprint_spot best = {.across = 0.5, .down = 0.5};
    if (rig_trace(rig, channel, 0.5, 0.5, &best.point))
        return best;
    double nearest = INFINITY;
    for (size_t i = 0; i < channel->footprint->triangle_count; i++) {
        const footprint_spot spot = spot_in(channel->footprint, i, (double[]){1 / 3.0, 1 / 3.0, 1 / 3.0});
        const double distance = hypot(spot.across - 0.5, spot.down - 0.5);
        if (distance < nearest)
            nearest = distance, best = spot;
    }
    return best;
}
