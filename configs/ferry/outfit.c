/* Boats, masts and deck gear. */
#include "configs/ferry/ferry.h"

static void make_lifeboat(workshop *shop, double x) {
    workshop_place(shop, (dvec3){x, 10.1, BOAT_DECK + 2.7}, 0);
    shape_pod(shop, WHITE, (dvec3){0, 0, 0}, (dvec3){4.7, 1.65, 1.2}, 2.5);
    shape_pod(shop, ORANGE, (dvec3){0, 0, 0.55}, (dvec3){4.45, 1.6, 1.25}, 3);
    shape_pod(shop, ORANGE, (dvec3){-2.5, 0, 1.8}, (dvec3){0.8, 0.7, 0.55}, 4);
    for (int i = -2; i <= 2; i++)
        shape_pod(shop, GLASS, (dvec3){i * 1.1, 1.47, 0.95}, (dvec3){0.3, 0.16, 0.17}, 4);
    for (int end = -1; end <= 1; end += 2) {
        const double at = end * 3.5 - 0.2;
        shape_prism(shop, WHITE,
                    (dvec3[]){{at, -2.3, -2.7}, {at, -1.8, -2.7}, {at, -1.5, 2.7}, {at, -2.1, 2.7}}, 4,
                    (dvec3){0.4, 0, 0});
        shape_prism(shop, WHITE, (dvec3[]){{at, -2.1, 2.7}, {at, -1.5, 2.7}, {at, 0.4, 3.1}, {at, 0.4, 3.45}},
                    4, (dvec3){0.4, 0, 0});
        shape_tube(shop, STEEL, (dvec3){at + 0.2, 0, 3.1}, (dvec3){at + 0.2, 0, 1.2}, 0.05);
    }
    workshop_place(shop, (dvec3){0}, 0);
}

static void make_radar(workshop *shop, dvec3 foot, double yaw_deg) {
    workshop_place(shop, foot, yaw_deg);
    shape_cone(shop, WHITE, (dvec3){0}, (dvec3){0, 0, 0.6}, 0.28, 0.2);
    shape_box(shop, WHITE, (dvec3){-0.12, -1.6, 0.55}, (dvec3){0.12, 1.6, 0.8});
    workshop_place(shop, (dvec3){0}, 0);
}

static void make_masts(workshop *shop) {
    const double roof = SUN_DECK + STOREY;
    shape_cone(shop, WHITE, (dvec3){33, 0, roof}, (dvec3){31, 0, roof + 7}, 0.75, 0.28);
    shape_tube(shop, WHITE, (dvec3){31, 0, roof + 6.8}, (dvec3){31, 0, roof + 9.5}, 0.07);
    shape_tube(shop, WHITE, (dvec3){31.4, -3.6, roof + 5.6}, (dvec3){31.4, 3.6, roof + 5.6}, 0.1);
    shape_box(shop, WHITE, (dvec3){32, -0.9, roof + 2.2}, (dvec3){35.2, 0.9, roof + 2.4});
    shape_box(shop, WHITE, (dvec3){31.6, -0.7, roof + 4.2}, (dvec3){34, 0.7, roof + 4.4});
    make_radar(shop, (dvec3){34.4, 0, roof + 2.3}, 35);
    make_radar(shop, (dvec3){33.4, 0, roof + 4.3}, -50);
    shape_cone(shop, WHITE, (dvec3){65, 0, UPPER_DECK}, (dvec3){64.4, 0, UPPER_DECK + 8}, 0.32, 0.12);
    shape_tube(shop, WHITE, (dvec3){64.55, -1.1, UPPER_DECK + 6}, (dvec3){64.55, 1.1, UPPER_DECK + 6}, 0.07);

    shop->mirrored = true;
    shape_tube(shop, WHITE, (dvec3){28.5, 2, roof}, (dvec3){31.6, 0, roof + 4.6}, 0.16);
    shape_cone(shop, WHITE, (dvec3){26, 4.6, roof}, (dvec3){26, 4.6, roof + 1.6}, 0.5, 0.35);
    shape_pod(shop, WHITE, (dvec3){26, 4.6, roof + 2.3}, (dvec3){1.05, 1.05, 1.1}, 2);
    shape_tube(shop, GREY, (dvec3){37, 5, roof}, (dvec3){37, 5, roof + 4.5}, 0.035);
    shape_railing(
        shop, WHITE,
        (dvec3[]){{23.3, 0, roof}, {23.3, 6.2, roof}, {38, 6.2, roof}, {41, 3.5, roof}, {41.6, 0, roof}}, 5);
    shop->mirrored = false;
}

static void make_winch(workshop *shop, double x, double y) {
    workshop_place(shop, (dvec3){x, y, UPPER_DECK}, 0);
    shape_box(shop, STEEL, (dvec3){-0.9, -1.5, -0.1}, (dvec3){0.9, 1.5, 0.25});
    shape_box(shop, GREY, (dvec3){-0.6, -1.4, 0.2}, (dvec3){0.6, -0.7, 1.4});
    shape_tube(shop, CREAM, (dvec3){0, -0.6, 0.95}, (dvec3){0, 1.1, 0.95}, 0.48);
    for (int end = 0; end < 2; end++)
        shape_tube(shop, GREY, (dvec3){0, -0.55 + end * 1.6, 0.95}, (dvec3){0, -0.4 + end * 1.6, 0.95}, 0.8);
    workshop_place(shop, (dvec3){0}, 0);
}

static void make_bollards(workshop *shop, double x, double y) {
    for (int i = 0; i < 2; i++)
        shape_cone(shop, BLACK, (dvec3){x + i, y, UPPER_DECK - 0.1}, (dvec3){x + i, y, UPPER_DECK + 0.8},
                   0.22, 0.28);
}

/* A flight that climbs one storey, forwards from its foot. */
static void make_stairs(workshop *shop, dvec3 foot) {
    const int steps = 11;
    for (int i = 1; i <= steps; i++) {
        const dvec3 tread = {foot.x + 3.4 * i / steps, foot.y, foot.z + STOREY * i / (steps + 1)};
        shape_box(shop, GREY, (dvec3){tread.x - 0.3, tread.y - 0.6, tread.z - 0.1},
                  (dvec3){tread.x, tread.y + 0.6, tread.z});
    }
    for (int side = -1; side <= 1; side += 2) {
        const double y = foot.y + side * 0.6;
        shape_railing(shop, WHITE, (dvec3[]){{foot.x, y, foot.z}, {foot.x + 3.4, y, foot.z + STOREY}}, 2);
    }
}

static void make_sun_deck(workshop *shop) {
    for (int i = 0; i < 4; i++) { /* benches */
        const double x = 14.6 + i * 1.9;
        shape_box(shop, CREAM, (dvec3){x, 1.2, SUN_DECK - 0.1}, (dvec3){x + 0.55, 6, SUN_DECK + 0.45});
        shape_box(shop, CREAM, (dvec3){x + 0.55, 1.2, SUN_DECK - 0.1}, (dvec3){x + 0.68, 6, SUN_DECK + 0.95});
    }
    for (int i = 0; i < 3; i++) { /* fan housings */
        const double x = -2.5 + i * 4.6;
        shape_box(shop, WHITE, (dvec3){x, 4.9, SUN_DECK - 0.1}, (dvec3){x + 2.8, 6.7, SUN_DECK + 1.5});
        shape_pane(shop, STEEL, (dvec3){x + 1.4, 6.7 + PROUD, SUN_DECK + 0.8}, (dvec3){1.1, 0, 0},
                   (dvec3){0, 0, 0.45}, 0.08);
    }
    for (int i = 0; i < 6; i++) { /* life rafts */
        const dvec3 middle = {20.6 + i * 1.75, 10.4, SUN_DECK + 0.6};
        shape_pod(shop, WHITE, middle, (dvec3){0.75, 0.42, 0.42}, 3);
        shape_box(shop, ORANGE, dvec3_sub(middle, (dvec3){0.1, 0.48, 0.7}),
                  dvec3_add(middle, (dvec3){0.1, 0.48, 0.48}));
    }
}

void make_outfit(workshop *shop) {
    make_masts(shop);
    shop->mirrored = true;
    make_lifeboat(shop, 1.2);
    make_lifeboat(shop, 12.6);
    make_sun_deck(shop);
    make_stairs(shop, (dvec3){-13.5, 6.6, BOAT_DECK});
    make_stairs(shop, (dvec3){-8.5, 4.4, BOAT_DECK + STOREY});
    make_winch(shop, 55, 4.2);
    make_winch(shop, 60, 2.4);
    make_bollards(shop, 52, 8);
    make_bollards(shop, 58, 6.2);
    make_bollards(shop, 64, 3.2);
    make_bollards(shop, -68.6, 9.6);
    shop->mirrored = false;
}
