/* What shows once she is on her side: bulb, skeg, bilge keels, shafts, propellers and rudders. */
#include "configs/ferry/ferry.h"

#define SHAFT_Y 4.4
#define SHAFT_Z 1.9
#define PROPELLER_X (-62.5)
#define BLADES 4

/* A streamlined plate, from the leading edge of its root to that of its tip. */
typedef struct foil {
    dvec3 root, tip;
    double root_chord, tip_chord, thickness;
} foil;

static dvec3 foil_point(const void *shape, double u, double v) {
    const foil *foil = shape;
    const dvec3 across = dvec3_unit(dvec3_cross(dvec3_sub(foil->tip, foil->root), (dvec3){1, 0, 0}));
    const double aft = (1 + cos(2 * M_PI * u)) / 2, span = fmin(v * 1.2, 1);
    const double half = 0.62 * foil->thickness * sin(2 * M_PI * u) * (1.25 - aft) * fmin((1 - v) * 6, 1);
    dvec3 point = dvec3_add(dvec3_lerp(foil->root, foil->tip, span), dvec3_scale(across, half));
    point.x -= aft * blend(foil->root_chord, foil->tip_chord, span);
    return point;
}

static void make_foil(workshop *shop, foil foil) {
    shape_surface(shop, ANTIFOULING, foil_point, &foil, 20, 6);
}

/* A skewed blade on a helix of constant pitch. */
static dvec3 blade_point(const void *root_angle, double u, double v) {
    const double span = sin(v * M_PI_2), radius = blend(0.4, 1.95, span);
    const double chord = (u - 0.5) * 1.75 * sqrt(1 - pow(blend(-0.85, 1, span), 2));
    const double pitch = atan2(0.7, radius);
    const double angle = *(const double *)root_angle + 0.45 * span * span + chord * cos(pitch) / radius;
    return (dvec3){PROPELLER_X - chord * sin(pitch), SHAFT_Y + radius * cos(angle),
                   SHAFT_Z + radius * sin(angle)};
}

static dvec3 bilge_keel_point(const void *shape, double u, double v) {
    (void)shape;
    const dvec3 root = hull_side(blend(0.32, 0.58, u), 0.9);
    const double reach = v * (0.15 + 0.75 * ease(0, 0.1, u) * ease(1, 0.9, u)) - 0.1;
    return dvec3_add(root, (dvec3){0, reach * 0.7, -reach * 0.7});
}

static dvec3 bulb_point(const void *shape, double u, double v) {
    (void)shape;
    const double x = -cos(M_PI * v), girth = sin(M_PI * v), upwards = sin(2 * M_PI * u);
    return (dvec3){64 + x * (x > 0 ? 4.5 : 22), girth * cos(2 * M_PI * u) * (1.55 + 0.3 * upwards),
                   2.75 + 0.35 * x + 2.25 * girth * upwards};
}

static void make_drive(workshop *shop) {
    const dvec3 hub = {PROPELLER_X, SHAFT_Y, SHAFT_Z};
    shape_tube(shop, STEEL, hub, (dvec3){-44, SHAFT_Y, SHAFT_Z}, 0.26);
    shape_cone(shop, ANTIFOULING, (dvec3){-51, SHAFT_Y, SHAFT_Z}, (dvec3){-40, SHAFT_Y, SHAFT_Z + 0.1}, 0.45,
               1.0);
    shape_pod(shop, ANTIFOULING, (dvec3){-60.3, SHAFT_Y, SHAFT_Z}, (dvec3){1.6, 0.55, 0.55}, 2.6);
    shape_pod(shop, BRONZE, hub, (dvec3){1.1, 0.58, 0.58}, 2.3);
    for (int blade = 0; blade < BLADES; blade++)
        shape_surface(shop, BRONZE, blade_point, &(double){2 * M_PI * blade / BLADES}, 6, 10);
    for (int side = -1; side <= 1; side += 2)
        make_foil(shop,
                  (foil){{-59.6, SHAFT_Y + side * 1.7, 4.7}, {-59.7, SHAFT_Y, SHAFT_Z}, 1.3, 1.1, 0.25});
    make_foil(shop, (foil){{-64.6, SHAFT_Y, 4.9}, {-65.1, SHAFT_Y, 0.3}, 3.7, 2.7, 0.7});
}

void make_appendages(workshop *shop) {
    shape_surface(shop, ANTIFOULING, bulb_point, NULL, 28, 32);
    make_foil(shop, (foil){{-26, 0, 4.4}, {-26, 0, 0.05}, 33, 29, 1.3});

    shop->mirrored = true;
    make_drive(shop);
    shape_surface(shop, ANTIFOULING, bilge_keel_point, NULL, 20, 1);
    for (int i = 0; i < 2; i++) { /* the bow thrusters' tunnels */
        const dvec3 mouth = hull_side(0.885 + i * 0.024, 2.9);
        const dvec3 forward = dvec3_sub(hull_side(0.886 + i * 0.024, 2.9), mouth);
        const dvec3 up = dvec3_sub(hull_side(0.885 + i * 0.024, 3), mouth);
        const dvec3 outwards = dvec3_unit(dvec3_cross(up, forward));
        shape_tube(shop, BLACK, dvec3_sub(mouth, outwards), dvec3_add(mouth, dvec3_scale(outwards, PROUD)),
                   0.9);
    }
    shop->mirrored = false;
}
