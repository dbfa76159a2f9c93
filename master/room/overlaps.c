/* A channel's claim on a place is a power of its depth there: a smooth distance from those of its edges that
 * lie within another channel. Its share is its claim over the sum of all claims.
 *
 * The depth is (∫ ds / r³)^-½ along those edges. Beside a straight one that is proportional to the distance,
 * but unlike the distance to the nearest edge it has no crease where two edges are equally near. Edges that
 * channels have in common, such as the top of a row of them, do not count, so such a ramp is the same at
 * every height.
 *
 * In a row of plain bands the depth is simply the azimuth to the nearer side, and ramps are straight unless
 * the rig says otherwise. Stored rigs rely on exactly that. */
#include "master/room/overlaps.h"

#include "common/memory.h"
#include "master/room/footprint.h"
#include "master/room/shape.h"

#define USUAL_CURVE 1.5
#define TOUCH_PIXELS 0.45 /* channels that overlap by less only touch */
#define SAME_SURFACE 0.02 /* of the distance from the eye */
#define STEEP_PIXELS 64   /* at a lesser depth, a footprint's error would show in the sum */
#define PROBES 8          /* each way, for channels whose edges all coincide */

#define FOR_EACH_IN(index, set)                                                                              \
    for (channel_set rest = (set), index; rest && ((index) = (channel_set)__builtin_ctzll(rest), true);      \
         rest &= rest - 1)

typedef struct member {
    int size[2];
    double pixel_rad;
    bool is_in_row;
    channel_set peers, neighbours;
    GArray *pieces; /* the strokes of its outline that lie within another channel */
    GArray *edges;  /* the same, joined where they run straight on */
} member;

struct overlaps {
    const rig *rig;
    double curve;
    double brightest_black[3];
    member members[RIG_CHANNEL_LIMIT];
};

static channel_set only(size_t channel) {
    return (channel_set)1 << channel;
}

/* One that serves both eyes blends with the left eye's channels, and is taken to suit the right's too. */
bool overlaps_same_eye(const rig_channel *channel, const rig_channel *other) {
    return other->stereo == STEREO_RIGHT ? channel->stereo == STEREO_RIGHT
                                         : other->stereo != STEREO_LEFT || channel->stereo != STEREO_RIGHT;
}

static double distance_of(const rig *rig, const rig_channel *channel, dvec3 point) {
    return shape_is_by_angles(channel) ? channel->distance_m : dvec3_length(dvec3_sub(point, rig->eye));
}

/* A channel that is given by angles stands in for the screen at about its distance. A wall is its own screen.
 */
bool overlaps_same_surface(const rig *rig, const rig_channel *channel, dvec3 point, const rig_channel *other,
                           dvec3 other_point) {
    if (rig->is_at_infinity)
        return true;
    if ((shape_is_by_angles(channel) || shape_is_by_angles(other)) && channel->shape != CHANNEL_WALL &&
        other->shape != CHANNEL_WALL) {
        const double ratio = distance_of(rig, channel, point) / distance_of(rig, other, other_point);
        return ratio > 0.5 && ratio < 2;
    }
    const dvec3 apart = dvec3_sub(point, other_point), ray = dvec3_sub(point, rig->eye);
    return dvec3_dot(apart, apart) < SAME_SURFACE * SAME_SURFACE * dvec3_dot(ray, ray);
}

/* A projector may light places that the eye cannot see, such as a pillar's side and the wall behind it. */
bool overlaps_locate(const rig *rig, const rig_channel *source, dvec3 point, const rig_channel *channel,
                     double pixel[2]) {
    const dvec3 origin = channel->shape == CHANNEL_PROJECTOR ? channel->lens.pose.position : rig->eye;
    footprint_spot spot;
    if (!footprint_find(channel->footprint, origin, dvec3_sub(point, origin), &spot) ||
        !overlaps_same_surface(rig, source, point, channel, spot.point))
        return false;
    pixel[0] = spot.across * channel->footprint->size[0], pixel[1] = spot.down * channel->footprint->size[1];
    return true;
}

/* Takes the footprint's own error out of a pixel that was found in it. */
static void refine(const rig *rig, const rig_channel *channel, double pixel[2]) {
    dvec3 point;
    double again[2];
    if (outline_trace(rig, channel, pixel[0], pixel[1], &point) &&
        overlaps_locate(rig, channel, point, channel, again))
        pixel[0] += pixel[0] - again[0], pixel[1] += pixel[1] - again[1];
}

static bool is_surrounded(const rig *rig, const rig_channel *channel, const double pixel[2]) {
    for (int side = 0; side < 4; side++) {
        const double step = side & 1 ? TOUCH_PIXELS : -TOUCH_PIXELS;
        if (!outline_trace(rig, channel, pixel[0] + (side & 2 ? step : 0), pixel[1] + (side & 2 ? 0 : step),
                           &(dvec3){0}))
            return false;
    }
    return true;
}

void overlaps_black(const overlaps *overlaps, channel_set channels, double black[3]) {
    black[0] = black[1] = black[2] = 0;
    FOR_EACH_IN (index, channels)
        for (int k = 0; k < 3; k++)
            black[k] += rig_black_level(overlaps->rig, &overlaps->rig->channels[index], k);
}

/* Notes who else lights a pixel and all around it. Returns whether any of them is unmasked there. */
static bool probe(overlaps *overlaps, size_t channel, const double at[2]) {
    const rig *rig = overlaps->rig;
    dvec3 point;
    if (!outline_trace(rig, &rig->channels[channel], at[0], at[1], &point))
        return false;
    channel_set lighting = only(channel);
    bool is_shared = false;
    FOR_EACH_IN (index, overlaps->members[channel].peers) {
        const rig_channel *other = &rig->channels[index];
        double pixel[2];
        if (!overlaps_locate(rig, &rig->channels[channel], point, other, pixel) ||
            !is_surrounded(rig, other, pixel))
            continue;
        lighting |= only(index);
        overlaps->members[channel].neighbours |= only(index);
        overlaps->members[index].neighbours |= only(channel) & overlaps->members[index].peers;
        is_shared |= outline_openness(other, pixel[0], pixel[1]) == 1;
    }
    double black[3];
    overlaps_black(overlaps, lighting, black);
    for (int k = 0; k < 3; k++)
        overlaps->brightest_black[k] = fmax(overlaps->brightest_black[k], black[k]);
    return is_shared;
}

static void add_edge(GArray *edges, const stroke *next) {
    stroke *last = edges->len ? &g_array_index(edges, stroke, edges->len - 1) : NULL;
    if (last && hypot(last->to[0] - next->from[0], last->to[1] - next->from[1]) < 1e-6) {
        const stroke joined = {{last->from[0], last->from[1]}, {next->to[0], next->to[1]}};
        if (stroke_distance(&joined, next->from[0], next->from[1]) < 1e-6) {
            *last = joined;
            return;
        }
    }
    g_array_append_val(edges, *next);
}

static void find_edges(overlaps *overlaps, size_t channel) {
    member *member = &overlaps->members[channel];
    g_autoptr(GArray) outline = g_array_new(false, false, sizeof(stroke));
    outline_add_picture(overlaps->rig, &overlaps->rig->channels[channel], outline);
    outline_add_masks(&overlaps->rig->channels[channel], outline);
    for (guint i = 0; i < outline->len; i++) {
        const stroke *piece = &g_array_index(outline, stroke, i);
        if (probe(overlaps, channel, piece->from) || probe(overlaps, channel, piece->to)) {
            g_array_append_val(member->pieces, *piece);
            add_edge(member->edges, piece);
        }
    }
    for (int row = 0; row < PROBES; row++)
        for (int column = 0; column < PROBES; column++)
            probe(overlaps, channel,
                  (double[]){(column + 0.5) / PROBES * member->size[0],
                             (row + 0.5) / PROBES * member->size[1]});
}

static double mean_pixel_rad(const rig *rig, const footprint *footprint) {
    double solid_angle = 0, pixels = 0;
    for (const uint32_t *corners = footprint->indices;
         corners < footprint->indices + 3 * footprint->triangle_count; corners += 3) {
        dvec3 rays[3];
        for (int k = 0; k < 3; k++)
            rays[k] = dvec3_unit(dvec3_sub(footprint->points[corners[k]], rig->eye));
        solid_angle += dvec3_length(dvec3_cross(dvec3_sub(rays[1], rays[0]), dvec3_sub(rays[2], rays[0])));
        pixels += 2 * fabs(footprint_area(footprint, corners));
    }
    return sqrt(solid_angle / pixels);
}

static bool is_plain_band(const rig_channel *channel) {
    return channel->shape == CHANNEL_BAND && channel->trim[0] == 0 && channel->trim[1] == 0 &&
           !channel->nudge && !channel->warp && !channel->light.mask_count;
}

/* It may have walls too. */
static bool is_row(const rig *rig) {
    size_t bands = 0, walls = 0;
    for (size_t i = 0; i < rig->channel_count; i++)
        bands += is_plain_band(&rig->channels[i]), walls += rig->channels[i].shape == CHANNEL_WALL;
    return bands && bands + walls == rig->channel_count;
}

double overlaps_curve(const rig *rig) {
    return rig->light.blend_curve > 0 ? rig->light.blend_curve : is_row(rig) ? 1 : USUAL_CURVE;
}

overlaps *overlaps_find(const rig *rig) {
    overlaps *overlaps = allocate(1, sizeof *overlaps);
    overlaps->rig = rig, overlaps->curve = overlaps_curve(rig);
    for (size_t i = 0; i < rig->channel_count; i++) {
        member *member = &overlaps->members[i];
        rig_picture_size(&rig->channels[i], member->size);
        member->pixel_rad = mean_pixel_rad(rig, rig->channels[i].footprint);
        member->is_in_row = is_row(rig) && is_plain_band(&rig->channels[i]);
        member->pieces = g_array_new(false, false, sizeof(stroke));
        member->edges = g_array_new(false, false, sizeof(stroke));
        for (size_t other = 0; other < rig->channel_count; other++)
            if (other != i && overlaps_same_eye(&rig->channels[i], &rig->channels[other]))
                member->peers |= only(other);
    }
    for (size_t i = 0; i < rig->channel_count; i++)
        find_edges(overlaps, i);
    return overlaps;
}

void overlaps_free(overlaps *overlaps) {
    for (size_t i = 0; i < overlaps->rig->channel_count; i++)
        g_array_unref(overlaps->members[i].pieces), g_array_unref(overlaps->members[i].edges);
    g_free(overlaps);
}

channel_set overlaps_neighbours(const overlaps *overlaps, size_t channel) {
    return overlaps->members[channel].neighbours;
}

const double *overlaps_brightest_black(const overlaps *overlaps) {
    return overlaps->brightest_black;
}

static double span(const double from[2], const double to[2]) {
    return sqrt((to[0] - from[0]) * (to[0] - from[0]) + (to[1] - from[1]) * (to[1] - from[1]));
}

static double inset_rad(const rig_channel *band, double across, double down) {
    shape_turn_upright(band, &across, &down);
    return fmax(fmin(across, 1 - across), 1e-9) * radians(band->azimuth_deg[1] - band->azimuth_deg[0]);
}

/* In pixels. With no edge near, it tends to the picture's size. */
static double depth_at(const overlaps *overlaps, size_t channel, const double pixel[2]) {
    const member *member = &overlaps->members[channel];
    if (member->is_in_row)
        return inset_rad(&overlaps->rig->channels[channel], pixel[0] / member->size[0],
                         pixel[1] / member->size[1]) /
               member->pixel_rad;
    double sum = 2.0 / (member->size[0] * member->size[1]);
    for (guint i = 0; i < member->edges->len; i++) {
        const stroke *edge = &g_array_index(member->edges, stroke, i);
        const double a = span(edge->from, pixel), b = span(edge->to, pixel),
                     length = span(edge->from, edge->to);
        sum += 2 * length * (a + b) / MAX(a * b * ((a + b) * (a + b) - length * length), 1e-12);
    }
    return sqrt(2 / sum);
}

static double claim_of(const overlaps *overlaps, size_t channel, double depth) {
    return pow(depth * overlaps->members[channel].pixel_rad, overlaps->curve);
}

overlap_share overlaps_share(const overlaps *overlaps, size_t channel, double x, double y) {
    const rig *rig = overlaps->rig;
    dvec3 point;
    if (!outline_trace(rig, &rig->channels[channel], x, y, &point))
        return (overlap_share){0};
    const double openness = outline_openness(&rig->channels[channel], x, y);
    double others = 0, most_open = openness;
    channel_set lighting = only(channel);
    FOR_EACH_IN (index, overlaps->members[channel].neighbours) {
        const rig_channel *other = &rig->channels[index];
        double pixel[2];
        if (!overlaps_locate(rig, &rig->channels[channel], point, other, pixel))
            continue;
        lighting |= only(index);
        double depth = depth_at(overlaps, index, pixel);
        if (depth < STEEP_PIXELS) {
            refine(rig, other, pixel);
            depth = depth_at(overlaps, index, pixel);
        }
        const double open = outline_openness(other, pixel[0], pixel[1]);
        others += open * claim_of(overlaps, index, depth);
        most_open = MAX(most_open, open);
    }
    if (others == 0)
        return (overlap_share){lighting, (float)openness, (float)openness};
    const double own = openness * claim_of(overlaps, channel, depth_at(overlaps, channel, (double[]){x, y}));
    return (overlap_share){lighting, (float)(most_open * own / (own + others)), (float)openness};
}

static bool carry_over(const rig *rig, size_t from, size_t to, const double pixel[2], double found[2]) {
    dvec3 point;
    return outline_trace(rig, &rig->channels[from], pixel[0], pixel[1], &point) &&
           overlaps_locate(rig, &rig->channels[from], point, &rig->channels[to], found);
}

void overlaps_add_creases(const overlaps *overlaps, size_t channel, GArray *strokes) {
    outline_add_masks(&overlaps->rig->channels[channel], strokes);
    FOR_EACH_IN (index, overlaps->members[channel].neighbours) {
        const GArray *pieces = overlaps->members[index].pieces;
        for (guint i = 0; i < pieces->len; i++) {
            const stroke *piece = &g_array_index(pieces, stroke, i);
            double ends[2][2];
            const bool has_from = carry_over(overlaps->rig, index, channel, piece->from, ends[0]),
                       has_to = carry_over(overlaps->rig, index, channel, piece->to, ends[1]);
            if (!has_from && !has_to)
                continue;
            const double *from = ends[!has_from], *to = ends[has_to];
            g_array_append_val(strokes, ((stroke){{from[0], from[1]}, {to[0], to[1]}}));
        }
    }
}
