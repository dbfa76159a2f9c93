#include "master/room/extent.h"

#include "common/order.h"
#include "master/room/footprint.h"

#define NO_GAP_DEG 1e-3

void extent_angles(dvec3 direction, double angles_deg[2]) {
    angles_deg[0] = azimuth_deg_of(direction), angles_deg[1] = elevation_deg_of(direction);
}

/* A straight edge may rise or sink furthest between its ends. */
static double turning_elevation_deg(dvec3 from, dvec3 to) {
    const dvec3 along = dvec3_sub(to, from);
    const double lean = dvec3_dot(from, along);
    const double fraction = (from.z * lean - along.z * dvec3_dot(from, from)) /
                            (along.z * lean - from.z * dvec3_dot(along, along));
    return elevation_deg_of(dvec3_lerp(from, to, fmin(fmax(fraction, 0), 1)));
}

static void add_channel(const rig *rig, const footprint *footprint, extent *extent, GArray *arcs) {
    for (size_t i = 0; i < footprint->triangle_count; i++) {
        double angles[3][2], least = 0, most = 0;
        for (size_t k = 0; k < 3; k++) {
            const uint32_t *corners = footprint->indices + 3 * i;
            const dvec3 ray = dvec3_sub(footprint->points[corners[k]], rig->eye);
            const double turning_deg =
                turning_elevation_deg(ray, dvec3_sub(footprint->points[corners[(k + 1) % 3]], rig->eye));
            extent_angles(ray, angles[k]);
            const double turn = remainder(angles[k][0] - angles[0][0], 360);
            least = fmin(least, turn), most = fmax(most, turn);
            extent->elevation_deg[0] = fmin(extent->elevation_deg[0], fmin(angles[k][1], turning_deg));
            extent->elevation_deg[1] = fmax(extent->elevation_deg[1], fmax(angles[k][1], turning_deg));
        }
        const double from_deg = remainder(angles[0][0] + least, 360);
        g_array_append_val(arcs, ((extent_arc){from_deg, from_deg + most - least}));
    }
    for (int pole = 0; pole < 2; pole++)
        if (footprint_find(footprint, rig->eye, (dvec3){0, 0, 2 * pole - 1}, &(footprint_spot){0}))
            extent->elevation_deg[pole] = 180 * pole - 90;
}

static int by_start(const void *a, const void *b) {
    const extent_arc *first = a, *second = b;
    return ORDER_OF(first->from_deg, second->from_deg);
}

void extent_span(GArray *arcs, double azimuth_deg[2]) {
    azimuth_deg[0] = -180, azimuth_deg[1] = 180;
    g_array_sort(arcs, by_start);
    double reached_deg = -INFINITY, widest_deg = NO_GAP_DEG;
    for (guint i = 0; i < arcs->len; i++)
        reached_deg = fmax(reached_deg, g_array_index(arcs, extent_arc, i).to_deg - 360);
    for (guint i = 0; i < arcs->len; i++) {
        const extent_arc *next = &g_array_index(arcs, extent_arc, i);
        if (next->from_deg - reached_deg > widest_deg) {
            widest_deg = next->from_deg - reached_deg;
            azimuth_deg[0] = next->from_deg, azimuth_deg[1] = reached_deg + 360;
        }
        reached_deg = fmax(reached_deg, next->to_deg);
    }
}

extent extent_of(const rig *rig, size_t first, size_t count) {
    extent extent = {.elevation_deg = {90, -90}};
    g_autoptr(GArray) arcs = g_array_new(false, false, sizeof(extent_arc));
    for (size_t i = first; i < first + count; i++)
        add_channel(rig, rig->channels[i].footprint, &extent, arcs);
    extent_span(arcs, extent.azimuth_deg);
    return extent;
}
