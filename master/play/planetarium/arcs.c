/* The arcs from a keyword to its relations, and the ribs that show the dome from outside. */
#include "master/play/planetarium/planetarium_private.h"

#include "master/compile/starmap/firmament.h"

#define ARC_SEGMENTS 18
#define BOW 0.14 /* of its length */
#define RIBS 12
#define HOOPS 7
#define RIB_SEGMENTS 18
#define HOOP_SEGMENTS 48
#define RIB_INK 0x3a5a86ffu

sketch_room arcs_room(void) {
    return (sketch_room){.lines = TABLEAU_ARC_LIMIT + 1,
                         .points = TABLEAU_ARC_LIMIT * (ARC_SEGMENTS + 1) + RIBS * (RIB_SEGMENTS + 1) +
                                   HOOPS * (HOOP_SEGMENTS + 1)};
}

/* Dark and opaque, since translucent segments would show where they overlap. */
static uint32_t arc_ink(colour from, colour to, double fraction, double light) {
    const double a = light * (1 - fraction), b = light * fraction;
    return colour_pack((colour){(uint8_t)(from.r * a + to.r * b), (uint8_t)(from.g * a + to.g * b),
                                (uint8_t)(from.b * a + to.b * b), 0xff});
}

/* It grows from the keyword. `weight` is 1 for its strongest relation. */
static void draw_arc(const planetarium *sky, sketch *sketch, uint32_t other, double weight) {
    const uint32_t own = sky->leading->star;
    const dvec3 ends[] = {sky->luminaries[own].point, sky->luminaries[other].point};
    const dvec3 start = dvec3_unit(ends[0]), normal = dvec3_cross(start, dvec3_unit(ends[1]));
    const dvec3 axis = direction_of_sum(normal, direction_beside(start, M_PI / 2, 0));
    const double angle = dvec3_angle(ends[0], ends[1]);
    /* Each bows upwards, as a jet of water does. */
    const double bow = BOW * fmin(angle, 1) * CLAMP(2 * axis.z, -1, 1);
    const double glint = sky->moment.clock_s * 0.3 + other * 0.618;
    sketch_line(sketch, (line_style){.least_width_deg = sky->heavens.vault.em_deg * (0.035 + 0.17 * weight)});
    for (int i = 0; i <= ARC_SEGMENTS; i++) {
        const double along = sky->emphasis * i / ARC_SEGMENTS;
        const dvec3 direction = dvec3_add(dquat_rotate(dquat_about(axis, angle * along), start),
                                          dvec3_scale(axis, 4 * bow * along * (1 - along)));
        const double distance = dvec3_length(ends[0]) * (1 - along) + dvec3_length(ends[1]) * along;
        const double light = (0.45 + 0.35 * weight) * (0.9 + 0.2 * cos(2 * M_PI * (along - glint)));
        sketch_point(sketch, sketch_in_world(sketch, dvec3_scale(dvec3_unit(direction), distance)),
                     arc_ink(star_colour(sky, own), star_colour(sky, other), along,
                             light * sky->emphasis * sky->luminaries[other].presence));
    }
}

/* A line of azimuth or elevation, where the screen has it. */
static void draw_rib(const planetarium *sky, sketch *sketch, const double from[2], const double step[2],
                     int count) {
    const colour ink = colour_unpack(RIB_INK);
    for (int i = 0; i <= count; i++) {
        const dvec3 here = direction_at(from[0] + step[0] * i, from[1] + step[1] * i),
                    midway = direction_at(from[0] + step[0] * (i + 0.5), from[1] + step[1] * (i + 0.5));
        const bool is_drawn = i < count && vault_holds(&sky->heavens.vault, midway) > 0;
        sketch_point(sketch, sketch_in_world(sketch, sky_lens_point(&sky->lens, here)),
                     is_drawn ? arc_ink(ink, ink, 0, sky->moment.pose.outside) : 0);
    }
}

static void draw_ribs(const planetarium *sky, sketch *sketch) {
    const vault *vault = &sky->heavens.vault;
    const bool is_band = vault->half_height_deg < 30;
    const double low = is_band ? vault->elevation_deg - vault->half_height_deg : -90,
                 span = is_band ? 2 * vault->half_height_deg : 180;
    sketch_line(sketch, (line_style){.least_width_deg = 0.08 * vault->em_deg});
    for (int i = 0; i < RIBS; i++)
        draw_rib(sky, sketch, (double[]){360.0 * i / RIBS, low}, (double[]){0, span / RIB_SEGMENTS},
                 RIB_SEGMENTS);
    for (int i = 0; i < HOOPS; i += is_band ? 2 : 1)
        draw_rib(sky, sketch, (double[]){0, is_band ? low + span * i / (HOOPS - 1) : 20.0 * i - 60},
                 (double[]){360.0 / HOOP_SEGMENTS, 0}, HOOP_SEGMENTS);
}

void arcs_draw(planetarium *sky, sketch *sketch) {
    const tableau *tableau = sky->leading;
    if (sky->moment.pose.outside > 0)
        draw_ribs(sky, sketch);
    if (tableau->subject != SUBJECT_SELECTION && tableau->subject != SUBJECT_FOCUS)
        return;
    const relation *relations = sky->heavens.map->stars[tableau->star].relations;
    for (size_t i = 0; i < tableau->marked_count; i++)
        if (sky->emphasis > 0 && sky->luminaries[relations[i].star].presence > 0)
            draw_arc(sky, sketch, relations[i].star, relations[i].strength / relations->strength);
}
