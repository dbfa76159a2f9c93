#include "master/export/room_extent.h"

#include <glib.h>

#include "master/room/extent.h"
#include "master/room/footprint.h"
#include "master/room/shape.h"

#define CLOSED_GAP_DEG 6

/* A ring with only a narrow gap, such as a door, still has its front in the middle. */
static void close_ring(double azimuth_deg[2]) {
    if (azimuth_deg[1] - azimuth_deg[0] > 360 - CLOSED_GAP_DEG)
        azimuth_deg[0] = -180, azimuth_deg[1] = 180;
}

static int pixels_over(const double range[2], double pixels_per_unit) {
    return (int)lround(fmin(fmax((range[1] - range[0]) * pixels_per_unit, 1), 1e9));
}

static rig_channel whole_band(const rig *room) {
    rig_channel band = {.shape = CHANNEL_BAND, .trim = {1, 1}};
    g_autoptr(GArray) arcs = g_array_new(false, false, sizeof(extent_arc));
    double per_deg = 0, per_height = 0;
    for (const rig_channel *channel = room->channels; channel < room->channels + room->channel_count;
         channel++) {
        const double span_deg = channel->azimuth_deg[1] - channel->azimuth_deg[0];
        const double from_deg = remainder(channel->azimuth_deg[0], 360);
        g_array_append_val(arcs, ((extent_arc){from_deg, from_deg + span_deg}));
        int size[2];
        shape_upright_size(channel, size);
        per_deg = fmax(per_deg, size[0] / span_deg);
        per_height = fmax(per_height, size[1] / (1 - channel->trim[0] - channel->trim[1]));
        band.trim[0] = fmin(band.trim[0], channel->trim[0]),
        band.trim[1] = fmin(band.trim[1], channel->trim[1]);
    }
    extent_span(arcs, band.azimuth_deg);
    close_ring(band.azimuth_deg);
    band.width = pixels_over(band.azimuth_deg, per_deg);
    band.height = pixels_over((double[]){band.trim[0], 1 - band.trim[1]}, per_height);
    return band;
}

static bool ray_at(const rig *room, const rig_channel *channel, double across, double down, dvec3 *ray) {
    if (!rig_trace(room, channel, across, down, ray))
        return false;
    *ray = dvec3_unit(dvec3_sub(*ray, room->eye));
    return true;
}

/* At its middle. */
static double pixels_per_deg(const rig *room, const rig_channel *channel) {
    const footprint_spot middle = footprint_middle(room, channel);
    int size[2];
    rig_picture_size(channel, size);
    dvec3 here, next;
    for (int side = -1; side <= 1; side += 2)
        if (ray_at(room, channel, middle.across, middle.down, &here) &&
            ray_at(room, channel, middle.across + (double)side / size[0], middle.down, &next))
            return 1 / degrees(dvec3_length(dvec3_sub(next, here)));
    return 0;
}

static rig_channel lit_angles(const rig *room) {
    double per_deg = 0;
    for (size_t i = 0; i < room->channel_count; i++)
        per_deg = fmax(per_deg, pixels_per_deg(room, &room->channels[i]));
    extent lit = extent_of(room, 0, room->channel_count);
    close_ring(lit.azimuth_deg);
    return (rig_channel){.shape = CHANNEL_ANGLES,
                         .width = pixels_over(lit.azimuth_deg, per_deg),
                         .height = pixels_over(lit.elevation_deg, per_deg),
                         .azimuth_deg = {lit.azimuth_deg[0], lit.azimuth_deg[1]},
                         .elevation_deg = {lit.elevation_deg[0], lit.elevation_deg[1]},
                         .distance_m = 1};
}

static rig_channel lone_wall(const rig_channel *wall) {
    int size[2];
    shape_upright_size(wall, size);
    return (rig_channel){.shape = CHANNEL_WALL,
                         .width = size[0],
                         .height = size[1],
                         .corners = {wall->corners[0], wall->corners[1], wall->corners[2]}};
}

static bool is_all_bands(const rig *room) {
    for (size_t i = 0; i < room->channel_count; i++)
        if (room->channels[i].shape != CHANNEL_BAND)
            return false;
    return true;
}

rig_channel room_extent(const rig *room, rig_screen *screen) {
    *screen = is_all_bands(room) ? room->screen : (rig_screen){0};
    if (is_all_bands(room))
        return whole_band(room);
    return room->channel_count == 1 && room->channels->shape == CHANNEL_WALL ? lone_wall(room->channels)
                                                                             : lit_angles(room);
}
