#include "master/export/projection.h"

#include <glib.h>
#include <stdio.h>

#include "master/export/room_extent.h"
#include "master/room/globe.h"

#define DISTANCE_M 2.5 /* at which readouts stand, where they are laid out for the frame */
#define LEAST_PINCHED_WIDTH 1024
#define USUAL_FLAT_FOV_DEG 90
#define USUAL_TILT_DEG 30 /* a level dome would cut a ship off at the horizon */

static double given_or(double given, double usual) {
    return isnan(given) ? usual : given;
}

static void aim_equirect(outlook *outlook, const rig *room, rig *whole) {
    (void)outlook, (void)room;
    whole->channels[0] = (rig_channel){.shape = CHANNEL_ANGLES,
                                       .azimuth_deg = {-180, 180},
                                       .elevation_deg = {-90, 90},
                                       .distance_m = DISTANCE_M};
}

static void aim_fisheye(outlook *outlook, const rig *room, rig *whole) {
    const bool has_dome = room->screen.shape == SCREEN_DOME;
    outlook->fov_deg = given_or(outlook->fov_deg, has_dome ? room->screen.aperture_deg : 180);
    outlook->tilt_deg = given_or(outlook->tilt_deg, has_dome ? room->screen.tilt_deg : USUAL_TILT_DEG);
    whole->screen = (rig_screen){.shape = SCREEN_DOME,
                                 .centre = whole->eye,
                                 .radius = DISTANCE_M,
                                 .aperture_deg = outlook->fov_deg,
                                 .tilt_deg = outlook->tilt_deg};
    whole->channels[0] = (rig_channel){.shape = CHANNEL_FISHEYE, .part = RIG_WHOLE};
}

static void aim_panorama(outlook *outlook, const rig *room, rig *whole) {
    (void)outlook;
    whole->channels[0] = room_extent(room, &whole->screen);
}

static void aim_flat(outlook *outlook, const rig *room, rig *whole) {
    (void)room;
    outlook->fov_deg = given_or(outlook->fov_deg, USUAL_FLAT_FOV_DEG);
    const double across = DISTANCE_M * tan(radians(outlook->fov_deg / 2)),
                 up = across * outlook->size[1] / outlook->size[0];
    whole->channels[0] = (rig_channel){.shape = CHANNEL_WALL,
                                       .corners = {dvec3_add(whole->eye, (dvec3){DISTANCE_M, across, -up}),
                                                   dvec3_add(whole->eye, (dvec3){DISTANCE_M, -across, -up}),
                                                   dvec3_add(whole->eye, (dvec3){DISTANCE_M, across, up})}};
}

const projection projections[] = {
    {"equirect", {4096, 2048}, .is_sphere = true, .aim = aim_equirect},
    {"fisheye", {4096, 4096}, {90, 360}, .is_round = true, .lays_out_artwork = true, .aim = aim_fisheye},
    {"panorama", .aim = aim_panorama},
    {"flat", {1920, 1080}, {10, 150}, .lays_out_artwork = true, .aim = aim_flat},
    {0},
};

static void fit_size(const rig_channel *channel, int side_limit, double area_limit, int size[2]) {
    const double width = channel->width, height = channel->height;
    const double scale = fmin(fmin(1, side_limit / fmax(width, height)), sqrt(area_limit / (width * height)));
    size[0] = MAX(16, (int)(width * scale + 1e-6) / 2 * 2);
    size[1] = MAX(16, (int)(height * scale + 1e-6) / 2 * 2);
}

bool projection_complete(outlook *outlook, const rig *room, int side_limit, double area_limit, rig *whole,
                         error *error) {
    const projection *projection = outlook->projection;
    const int eyes = outlook->is_stereo ? 2 : 1;
    if (!outlook->size[0])
        outlook->size[0] = projection->usual_size[0], outlook->size[1] = projection->usual_size[1] * eyes;
    if (outlook->is_stereo)
        outlook->eye_separation_m = given_or(outlook->eye_separation_m, RIG_EYE_SEPARATION_M);
    *whole = (rig){.eye = room->eye,
                   .gamma = room->gamma,
                   .samples = room->samples,
                   .light.blend = BLEND_NONE,
                   .eye_separation_m = outlook->is_stereo ? outlook->eye_separation_m : 0,
                   .is_at_infinity = true,
                   .channel_count = 1};
    projection->aim(outlook, room, whole);
    rig_channel *channel = whole->channels;
    if (!outlook->size[0])
        fit_size(channel, side_limit, area_limit, outlook->size);
    channel->width = outlook->size[0], channel->height = outlook->size[1] / eyes;
    g_strlcpy(channel->name, projection->name, sizeof channel->name);
    return !projection->lays_out_artwork || rig_survey(whole, error);
}

static void narrow(double *from, double *to, double first, double last) {
    const double start = *from, span = *to - *from;
    *from = start + span * first, *to = start + span * last;
}

/* Narrows whatever its shape reads to a rectangle of its pixels, which count from the bottom left. */
static rig_channel piece_of(const rig *whole, const int from[2], const int to[2]) {
    const rig_channel *channel = whole->channels;
    const double left = (double)from[0] / channel->width, right = (double)to[0] / channel->width;
    const double bottom = (double)from[1] / channel->height, top = (double)to[1] / channel->height;
    rig_channel piece = *channel;
    piece.footprint = NULL;
    piece.width = to[0] - from[0], piece.height = to[1] - from[1];
    narrow(&piece.azimuth_deg[0], &piece.azimuth_deg[1], left, right);
    narrow(&piece.elevation_deg[0], &piece.elevation_deg[1], bottom, top);
    piece.trim[1] = 1 - piece.trim[1];
    narrow(&piece.trim[0], &piece.trim[1], bottom, top);
    piece.trim[1] = 1 - piece.trim[1];
    piece.part = (rig_part){left, 1 - top, right, 1 - bottom};
    if (piece.shape == CHANNEL_WALL) {
        rig_trace(whole, channel, left, 1 - bottom, &piece.corners[0]);
        rig_trace(whole, channel, right, 1 - bottom, &piece.corners[1]);
        rig_trace(whole, channel, left, 1 - top, &piece.corners[2]);
    }
    return piece;
}

static int pieces_along(int pixels) {
    return (pixels + PROJECTION_PIECE_LIMIT - 1) / PROJECTION_PIECE_LIMIT;
}

bool projection_cut(const outlook *outlook, const rig *whole, mosaic *mosaic, error *error) {
    const int width = whole->channels->width, height = whole->channels->height,
              eyes = outlook->is_stereo ? 2 : 1;
    const int rows = pieces_along(height);
    /* Two slaves at least, so that one draws while the other's picture is read back. */
    const int columns = MAX(pieces_along(width), rows * eyes > 1 ? 1 : 2);
    const bool is_globe = outlook->projection->is_sphere;
    const bool is_pinched = is_globe && outlook->may_pinch && rows == 1 && width == 2 * height &&
                            width >= LEAST_PINCHED_WIDTH && width % (MAX(columns, 2) * GLOBE_FULL_ROW) == 0;
    *mosaic = (struct mosaic){.width = width, .height = height * eyes, .rig = rig_copy(whole)};
    rig *rig = &mosaic->rig;
    const int count = eyes * rows * columns;
    rig->channel_count = (size_t)count;
    for (int i = 0; i < count; i++) {
        const int column = i % columns, row = i / columns % rows, half = i / columns / rows;
        const int from[] = {width * column / columns, height * row / rows};
        const int to[] = {width * (column + 1) / columns, height * (row + 1) / rows};
        rig_channel *piece = &rig->channels[i];
        *piece = piece_of(whole, from, to);
        piece->stereo = eyes == 1 ? STEREO_NONE : half ? STEREO_LEFT : STEREO_RIGHT;
        piece->is_globe = is_globe, piece->is_pinched = is_pinched;
        snprintf(piece->name, sizeof piece->name, "piece-%d", i + 1);
        mosaic->first_pixels[i] = (half * height + from[1]) * width + from[0];
    }
    return rig_survey(rig, error);
}
