#include "master/room/seams.h"

#include "common/memory.h"
#include "common/order.h"
#include "master/room/extent.h"
#include "master/room/footprint.h"
#include "master/room/overlaps.h"

#define BISECTIONS 12
#define GAP_STEP_DEG 0.5
#define WIDEST_GAP_DEG 89.0  /* more is the open side of the room */
#define WIDEST_WEDGE_DEG 5.0 /* likewise, between channels that meet elsewhere */
#define FEWEST_TOUCHES 3     /* fewer is a corner */

/* What was found from one channel's edge, of another. */
typedef struct findings {
    GArray *overlaps_deg, *overlaps_pixels, *gaps_deg;
    size_t touches;
} findings;

/* A place on a channel's edge, and the way into its picture from there. */
typedef struct foothold {
    const rig *rig;
    const rig_channel *channel;
    double at[2], inwards[2];
} foothold;

static bool trace_in(const foothold *hold, double pixels, dvec3 *point) {
    return outline_trace(hold->rig, hold->channel, hold->at[0] + hold->inwards[0] * pixels,
                         hold->at[1] + hold->inwards[1] * pixels, point);
}

static double degrees_apart(const rig *rig, dvec3 a, dvec3 b) {
    double from[2], to[2];
    a = dvec3_sub(a, rig->eye), b = dvec3_sub(b, rig->eye);
    extent_angles(a, from), extent_angles(b, to);
    return fmax(fabs(from[1]), fabs(to[1])) < 60
               ? fmax(fabs(remainder(to[0] - from[0], 360)), fabs(to[1] - from[1]))
               : degrees(dvec3_angle(a, b));
}

static bool both_light(const foothold *hold, const rig_channel *other, double pixels) {
    dvec3 point;
    return trace_in(hold, pixels, &point) &&
           overlaps_locate(hold->rig, hold->channel, point, other, (double[2]){0});
}

static void add_width(GArray **widths, double width) {
    if (!*widths)
        *widths = g_array_new(false, false, sizeof(double));
    g_array_append_val(*widths, width);
}

static void measure_overlap(const foothold *hold, dvec3 edge, const rig_channel *other, findings *findings) {
    double inside = 0.5, outside = 1;
    while (both_light(hold, other, outside))
        inside = outside, outside += fmin(outside, 64);
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (inside + outside) / 2;
        *(both_light(hold, other, middle) ? &inside : &outside) = middle;
    }
    dvec3 end;
    trace_in(hold, inside, &end);
    add_width(&findings->overlaps_deg, degrees_apart(hold->rig, edge, end));
    add_width(&findings->overlaps_pixels, inside);
}

static bool is_seen(const rig *rig, const rig_channel *channel, dvec3 direction) {
    return footprint_find(channel->footprint, rig->eye, direction, &(footprint_spot){0});
}

/* The first channel that shows that direction to the same eye, or NULL. */
static const rig_channel *channel_towards(const foothold *hold, dvec3 direction) {
    for (const rig_channel *other = hold->rig->channels;
         other < hold->rig->channels + hold->rig->channel_count; other++)
        if (overlaps_same_eye(hold->channel, other) && is_seen(hold->rig, other, direction))
            return other;
    return NULL;
}

static dvec3 direction_along(const double from_deg[2], int axis, double angle_deg) {
    return direction_at(from_deg[0] + (axis == 0) * angle_deg, from_deg[1] + (axis == 1) * angle_deg);
}

/* Looks on from the edge, along a parallel or a meridian, for the next light. */
static void measure_gap(const foothold *hold, dvec3 edge, dvec3 beyond, findings *findings) {
    double from[2], to[2];
    extent_angles(dvec3_sub(edge, hold->rig->eye), from), extent_angles(beyond, to);
    const double steps[] = {remainder(to[0] - from[0], 360) * cos(radians(from[1])), to[1] - from[1]};
    const int axis = fabs(steps[1]) > fabs(steps[0]);
    const double way = copysign(1, steps[axis]);
    const double limit = axis ? fmin(WIDEST_GAP_DEG, 90 - way * from[1]) : WIDEST_GAP_DEG;
    const rig_channel *other = NULL;
    double lit = 0;
    while (!other && (lit += GAP_STEP_DEG) < limit)
        other = channel_towards(hold, direction_along(from, axis, way * lit));
    if (!other || other == hold->channel)
        return;
    double dark = lit - GAP_STEP_DEG;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (lit + dark) / 2;
        *(is_seen(hold->rig, other, direction_along(from, axis, way * middle)) ? &lit : &dark) = middle;
    }
    add_width(&findings[other - hold->rig->channels].gaps_deg, lit);
}

static void look_from(const rig *rig, const rig_channel *channel, const stroke *piece, findings *findings) {
    const double x = piece->to[0] - piece->from[0], y = piece->to[1] - piece->from[1], length = hypot(x, y);
    if (length == 0)
        return;
    foothold hold = {
        rig, channel, {piece->from[0] + x / 2, piece->from[1] + y / 2}, {-y / length, x / length}};
    dvec3 edge, within;
    if (!trace_in(&hold, 0.5, &within))
        hold.inwards[0] *= -1, hold.inwards[1] *= -1;
    if (!trace_in(&hold, 0.5, &within) || !trace_in(&hold, 0, &edge))
        return;
    const dvec3 beyond = dvec3_sub(dvec3_lerp(within, edge, 2), rig->eye);
    bool is_met = false;
    for (size_t i = 0; i < rig->channel_count; i++) {
        const rig_channel *other = &rig->channels[i];
        if (other == channel || !overlaps_same_eye(channel, other) || !is_seen(rig, other, beyond))
            continue;
        is_met = true;
        if (both_light(&hold, other, 0.5))
            measure_overlap(&hold, edge, other, &findings[i]);
        else
            findings[i].touches++;
    }
    if (!is_met)
        measure_gap(&hold, edge, beyond, findings);
}

static double median_of(GArray *widths) {
    g_array_sort(widths, order_of_doubles);
    return g_array_index(widths, double, widths->len / 2);
}

static void add_seams(GArray *seams, size_t a, size_t b, const findings *ab, const findings *ba,
                      bool are_neighbours) {
    const findings *overlap = ab->overlaps_deg ? ab : ba;
    const bool touch = ab->touches + ba->touches >= FEWEST_TOUCHES;
    rig_seam seam = {are_neighbours ? SEAM_STACK : SEAM_TOUCH, {a, b}, 0, 0};
    if (overlap->overlaps_deg)
        seam = (rig_seam){SEAM_OVERLAP,
                          {overlap == ab ? a : b, overlap == ab ? b : a},
                          median_of(overlap->overlaps_deg),
                          median_of(overlap->overlaps_pixels)};
    const bool meet = overlap->overlaps_deg || are_neighbours || touch;
    if (meet)
        g_array_append_val(seams, seam);
    if (!ab->gaps_deg || !ba->gaps_deg)
        return;
    seam = (rig_seam){SEAM_GAP, {a, b}, fmin(median_of(ab->gaps_deg), median_of(ba->gaps_deg)), 0};
    if (!meet || seam.width_deg < WIDEST_WEDGE_DEG)
        g_array_append_val(seams, seam);
}

static bool is_wide_gap(const rig_seam *seam) {
    return seam->kind == SEAM_GAP && seam->width_deg >= WIDEST_WEDGE_DEG;
}

/* Two channels that both adjoin a third are only glimpsed past its ends. */
static void drop_glimpses(GArray *seams) {
    channel_set adjoining[RIG_CHANNEL_LIMIT] = {0};
    for (guint i = 0; i < seams->len; i++) {
        const rig_seam *seam = &g_array_index(seams, rig_seam, i);
        for (int k = 0; k < 2 && !is_wide_gap(seam); k++)
            adjoining[seam->channels[k]] |= (channel_set)1 << seam->channels[!k];
    }
    for (guint i = seams->len; i-- > 0;) {
        const rig_seam *seam = &g_array_index(seams, rig_seam, i);
        if (is_wide_gap(seam) && adjoining[seam->channels[0]] & adjoining[seam->channels[1]])
            g_array_remove_index(seams, i);
    }
}

GArray *seams_measure(const rig *rig) {
    const size_t count = rig->channel_count;
    g_autofree findings *all = allocate(count * count, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GArray) outline = g_array_new(false, false, sizeof(stroke));
        outline_add_picture(rig, &rig->channels[i], outline);
        for (guint k = 0; k < outline->len; k++)
            look_from(rig, &rig->channels[i], &g_array_index(outline, stroke, k), all + i * count);
    }
    GArray *seams = g_array_new(false, false, sizeof(rig_seam));
    overlaps *overlaps = overlaps_find(rig);
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++)
            add_seams(seams, a, b, &all[a * count + b], &all[b * count + a],
                      overlaps_neighbours(overlaps, a) >> b & 1);
    overlaps_free(overlaps);
    drop_glimpses(seams);
    for (findings *each = all; each < all + count * count; each++) {
        g_clear_pointer(&each->overlaps_deg, g_array_unref);
        g_clear_pointer(&each->overlaps_pixels, g_array_unref);
        g_clear_pointer(&each->gaps_deg, g_array_unref);
    }
    return seams;
}
