/* The shell is one faired surface. Its paint comes in strakes that share their edges, so none lies on
 * another. */
#include "common/memory.h"
#include "configs/ferry/ferry.h"

#define BOOT_TOP_LOW 5.2
#define STATIONS 96
#define BULWARK 1.2

static double keel_z(double along) {
    return 4.7 * ease(0.33, -0.04, along) + 1.2 * pow(ease(0.93, 1.02, along), 2);
}

static double section_squareness(double along) {
    return 6.5 - 4.6 * ease(0.55, 0.95, along) - 3 * ease(0.35, 0.05, along);
}

/* The side as it would be if it ran straight down with no bilge. Waterlines grow fuller towards the deck. */
static dvec3 wall_point(double along, double z) {
    const double flare = pow(fmax(z - 4.5, 0) / 12, 1.7);
    const double shoulder = blend(0.54, 0.74, fmin(flare * 1.25, 1));
    const double entrance = fmin(fmax(along - shoulder, 0) / (1 - shoulder), 1);
    const double bow = pow(1 - pow(entrance, blend(1.9, 2.5, flare)), blend(0.92, 0.56, flare));
    const double stem_x = 62 + 10.5 * pow(fmax(z - 4.5, 0) / 12, 1.3);
    return (dvec3){blend(STERN, 62, along) +
                       (stem_x - 62) * pow(ease(0.72, 1.25, along) / ease(0.72, 1.25, 1), 1.3),
                   HALF_BEAM * bow * (1 - 0.035 * ease(0.12, -0.03, along)), z};
}

dvec3 hull_side(double along, double z) {
    dvec3 point = wall_point(along, z);
    const double depth = fmin((BOOT_TOP_LOW - z) / (BOOT_TOP_LOW - keel_z(along)), 1);
    if (depth > 0)
        point.y *= pow(1 - pow(depth, section_squareness(along)), 1 / section_squareness(along));
    return point;
}

/* Stations crowd towards the stem, where the curvature is. */
static double station(double u) {
    return blend(u, sin(u * M_PI_2), u);
}

static dvec3 bottom_point(const void *shape, double u, double v) {
    (void)shape;
    const double along = station(u);
    const dvec3 section = squircle(v * M_PI_2, section_squareness(along));
    dvec3 point = wall_point(along, blend(BOOT_TOP_LOW, keel_z(along), section.x));
    point.y *= section.y;
    return point;
}

/* The height of an edge between strakes, at the stern and at the stem. */
typedef struct seam {
    double aft_z, forward_z;
} seam;

static const struct strake {
    seam top;
    paint paint;
    int rows;
} strakes[] = {
    {{BOOT_TOP_LOW, BOOT_TOP_LOW}, ANTIFOULING, 20},
    {{6.3, 6.3}, BLACK, 2},
    {{6.5, 6.5}, WHITE, 1},
    {{11.5, 13.0}, NAVY, 8},
    {{11.75, 13.25}, WHITE, 1},
    {{12.3, 13.85}, ORANGE, 1},
    {{UPPER_DECK, UPPER_DECK}, WHITE, 3},
};

static double seam_z(seam seam, double along) {
    return blend(seam.aft_z, seam.forward_z, pow(ease(0.5, 1.3, along) / ease(0.5, 1.3, 1), 1.4));
}

static dvec3 strake_point(const void *shape, double u, double v) {
    const struct strake *strake = shape;
    if (strake == strakes)
        return bottom_point(NULL, u, v);
    const double along = station(u);
    return wall_point(along, blend(seam_z(strake[-1].top, along), seam_z(strake->top, along), v));
}

static dvec3 transom_point(const void *strake, double u, double v) {
    dvec3 point = strake_point(strake, 0, v);
    point.y *= u;
    return point;
}

typedef struct stretch {
    double from_u, to_u;
} stretch;

static dvec3 deck_point(const void *shape, double u, double v) {
    const stretch *stretch = shape;
    dvec3 point = wall_point(station(blend(stretch->from_u, stretch->to_u, u)), UPPER_DECK);
    point.y *= v;
    return point;
}

static dvec3 bulwark_point(const void *shape, double u, double v) {
    const stretch *stretch = shape;
    const double along = station(blend(stretch->from_u, stretch->to_u, u));
    const double forecastle = ease(0.8, 0.85, along) * (BULWARK + 0.7 * ease(0.85, 1.05, along));
    return wall_point(along, UPPER_DECK + v * (along < 0.5 ? BULWARK : 0.01 + forecastle));
}

static void make_bulwark(workshop *shop, stretch stretch, int columns) {
    shape_surface(shop, WHITE, bulwark_point, &stretch, columns, 2);
    for (int i = 0; i < columns; i++) {
        const dvec3 top = bulwark_point(&stretch, (double)i / columns, 1);
        const dvec3 foot = bulwark_point(&stretch, (double)i / columns, 0);
        shape_tube(shop, WHITE, top, bulwark_point(&stretch, (i + 1.0) / columns, 1), 0.075);
        if (top.z - foot.z > 0.5 && foot.y > 1)
            shape_polygon(shop, WHITE,
                          (dvec3[]){{top.x, top.y - 0.1, top.z},
                                    {foot.x, foot.y - 0.1, foot.z},
                                    {foot.x, foot.y - 0.55, foot.z}},
                          3);
    }
}

/* A dark opening that follows the shell. */
static void make_opening(workshop *shop, paint paint, double along, double z, double width, double height) {
    const dvec3 centre = wall_point(along, z);
    const dvec3 right = dvec3_unit(dvec3_sub(wall_point(along + 1e-3, z), centre));
    const dvec3 up = dvec3_unit(dvec3_sub(wall_point(along, z + 0.01), centre));
    const dvec3 outwards = dvec3_unit(dvec3_cross(up, right));
    shape_pane(shop, paint, dvec3_add(centre, dvec3_scale(outwards, 1.5 * PROUD)),
               dvec3_scale(right, width / 2), dvec3_scale(up, height / 2), 0.45 * fmin(width, height));
}

#define BAR(left, bottom, right, top)                                                                        \
    {                                                                                                        \
        {left, bottom}, {right, bottom}, {right, top}, {                                                     \
            left, top                                                                                        \
        }                                                                                                    \
    }

/* Letters are quadrilaterals on a grid 4 wide and 5 high. */
static const struct stroke {
    char letter;
    double corners[4][2];
} strokes[] = {
    {'S', {{0, 0}, {3.3, 0}, {4, 1}, {0, 1}}},
    {'S', BAR(3, 1, 4, 2)},
    {'S', {{0.7, 2}, {4, 2}, {3.3, 3}, {0, 3}}},
    {'S', BAR(0, 3, 1, 4)},
    {'S', {{0, 4}, {4, 4}, {4, 5}, {0.7, 5}}},
    {'Y', BAR(1.5, 0, 2.5, 2)},
    {'Y', {{1.5, 2}, {2, 3}, {1, 5}, {-0.1, 5}}},
    {'Y', {{1.5, 2}, {2.5, 2}, {4.1, 5}, {3, 5}}},
    {'N', BAR(0, 0, 1, 5)},
    {'N', BAR(3, 0, 4, 5)},
    {'N', {{3, 0}, {3, 1.8}, {1, 5}, {1, 3.2}}},
    {'T', BAR(1.5, 0, 2.5, 4)},
    {'T', BAR(0, 4, 4, 5)},
    {'H', BAR(0, 0, 1, 5)},
    {'H', BAR(3, 0, 4, 5)},
    {'H', BAR(1, 2, 3, 3)},
    {'E', BAR(0, 0, 1, 5)},
    {'E', BAR(1, 0, 4, 1)},
    {'E', BAR(1, 2, 3.4, 3)},
    {'E', BAR(1, 4, 4, 5)},
    {'I', BAR(0, 0, 1, 5)},
    {'C', BAR(0, 1, 1, 4)},
    {'C', {{0.7, 0}, {4, 0}, {4, 1}, {0, 1}}},
    {'C', {{0, 4}, {4, 4}, {4, 5}, {0.7, 5}}},
};

static void make_name(workshop *shop, double side) {
    double pen = 0;
    for (const char *letter = "SYNTHETIC"; *letter; letter++) {
        for (const struct stroke *stroke = strokes; stroke < strokes + COUNT_OF(strokes); stroke++) {
            if (stroke->letter != *letter)
                continue;
            dvec3 corners[4];
            for (int i = 0; i < 4; i++) {
                const double x = pen + stroke->corners[i][0], y = stroke->corners[i][1];
                corners[i] = (dvec3){-21 - side * 0.85 * (x + 0.2 * y - 22), side * (HALF_BEAM + PROUD),
                                     8.1 + 0.55 * y};
            }
            shape_polygon(shop, WHITE, corners, 4);
        }
        pen += *letter == 'I' ? 2.2 : 5.2;
    }
}

static void make_stern_door(workshop *shop) {
    shape_box(shop, STEEL, (dvec3){STERN - 0.45, -6.5, 7.2}, (dvec3){STERN + 0.1, 6.5, 13.8});
    for (int rib = -4; rib <= 4; rib++)
        shape_box(shop, GREY, (dvec3){STERN - 0.8, rib * 1.5 - 0.12, 7.4},
                  (dvec3){STERN - 0.3, rib * 1.5 + 0.12, 13.6});
    shape_tube(shop, BLACK, (dvec3){STERN - 0.4, -7, 7.1}, (dvec3){STERN - 0.4, 7, 7.1}, 0.4);
    shape_railing(shop, WHITE, (dvec3[]){{STERN + 0.1, -11, UPPER_DECK}, {STERN + 0.1, 11, UPPER_DECK}}, 2);
}

void make_hull(workshop *shop) {
    shop->mirrored = true;
    for (const struct strake *strake = strakes; strake < strakes + COUNT_OF(strakes); strake++) {
        shape_surface(shop, strake->paint, strake_point, strake, STATIONS, strake->rows);
        shape_surface(shop, strake->paint, transom_point, strake, 1, strake->rows);
    }
    shape_surface(shop, ASPHALT, deck_point, &(stretch){0, 0.5}, STATIONS / 2, 1);
    shape_surface(shop, DECK_GREEN, deck_point, &(stretch){0.5, 1}, STATIONS / 2, 1);
    make_bulwark(shop, (stretch){0, 0.348}, 26);
    make_bulwark(shop, (stretch){0.67, 1}, 32);

    for (int i = 0; i < 24; i++) /* the fender belt */
        shape_tube(shop, BLACK, wall_point(0.002 + i * 0.027, 7.3), wall_point(0.002 + (i + 1) * 0.027, 7.3),
                   0.24);
    for (int i = 0; i < 9; i++)
        make_opening(shop, BLACK, 0.04 + i * 0.042, 13.4, 3.4, 1.0);
    for (int i = 0; i < 18; i++)
        make_opening(shop, GLASS, 0.44 + i * 0.018, 13.6, 0.65, 0.65);
    make_opening(shop, BLACK, 0.93, 11.0, 1.7, 2.0); /* the anchor pocket */
    shop->mirrored = false;

    make_name(shop, 1);
    make_name(shop, -1);
    make_stern_door(shop);
}
