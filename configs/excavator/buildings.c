/* What stands on the site and around it. Each thing is made about its own origin, with its front towards -X.
 */
#include "configs/excavator/excavator.h"

#define STOREY_M 3.0
#define BAY_M 3.0
#define HOARDING_M 29

/* On the wall that faces -X, at that depth from the origin. */
static void add_windows(workshop *shop, double depth, int bays, int storeys) {
    for (int storey = 0; storey < storeys; storey++)
        for (int bay = 0; bay < bays; bay++) {
            const double y = (bay + 0.5 - bays / 2.0) * BAY_M, z = storey * STOREY_M + 0.9,
                         x = -depth - PROUD;
            shape_polygon(
                shop, GLASS,
                (dvec3[]){{x, y - 0.9, z}, {x, y + 0.9, z}, {x, y + 0.9, z + 1.5}, {x, y - 0.9, z + 1.5}}, 4);
            shape_polygon(shop, WHITE,
                          (dvec3[]){{x, y - 1, z - 0.18}, {x, y + 1, z - 0.18}, {x, y + 1, z}, {x, y - 1, z}},
                          4);
        }
}

static void add_block(workshop *shop, dvec3 at, double yaw_deg, paint paint, int bays, int storeys) {
    const double half = bays * BAY_M / 2, top = storeys * STOREY_M;
    workshop_place(shop, at, yaw_deg);
    shape_box(shop, paint, (dvec3){-6, -half, -0.2}, (dvec3){6, half, top});
    shape_box(shop, GREY, (dvec3){-6.25, -half - 0.25, top}, (dvec3){6.25, half + 0.25, top + 0.45});
    shape_box(shop, paint, (dvec3){-2, -2, top + 0.45}, (dvec3){2, 2, top + 2.6});
    for (int wall = 0; wall < 4; wall++) {
        workshop_place(shop, at, yaw_deg + 90 * wall);
        add_windows(shop, wall % 2 ? half : 6, wall % 2 ? 4 : bays, storeys);
    }
}

/* A concrete frame that is still going up. */
static void add_frame(workshop *shop) {
    for (int storey = 0; storey < 3; storey++) {
        const double floor = storey * STOREY_M + 0.2;
        shape_box(shop, CONCRETE, (dvec3){-4.3, -6.3, floor - 0.3}, (dvec3){4.3, 6.3, floor});
        for (int x = -4; x <= 4; x += 4)
            for (int y = -6; y <= 6; y += 4)
                shape_box(shop, CONCRETE, (dvec3){x - 0.2, y - 0.2, floor},
                          (dvec3){x + 0.2, y + 0.2, floor + STOREY_M - 0.3});
        if (storey < 2)
            shape_box(shop, BRICK, (dvec3){-4.1, storey ? 2.2 : -1.8, floor},
                      (dvec3){-3.9, 5.8, floor + (storey ? 1.2 : 2.7)});
        if (storey)
            shape_railing(shop, RED,
                          (dvec3[]){{4.25, 6.25, floor}, {-4.25, 6.25, floor}, {-4.25, -6.25, floor}}, 3);
    }
}

static void add_cabin(workshop *shop, paint paint) {
    shape_box(shop, paint, (dvec3){-1.2, -3, 0}, (dvec3){1.2, 3, 2.5});
    shape_box(shop, WHITE, (dvec3){-1.3, -3.1, 2.5}, (dvec3){1.3, 3.1, 2.65});
    shape_pane(shop, WHITE, (dvec3){-1.2 - PROUD, 2, 1.1}, (dvec3){0, 0.45, 0}, (dvec3){0, 0, 1}, 0.05);
    for (int i = 0; i < 2; i++)
        shape_pane(shop, GLASS, (dvec3){-1.2 - PROUD, 0.3 - 2 * i, 1.6}, (dvec3){0, 0.65, 0},
                   (dvec3){0, 0, 0.45}, 0.05);
}

static void add_pipe(workshop *shop, dvec3 from, double length) {
    shape_tube(shop, BLUE, from, dvec3_add(from, (dvec3){length, 0, 0}), 0.3);
    shape_tube(shop, BLACK, dvec3_add(from, (dvec3){-0.02, 0, 0}), from, 0.25);
}

static void add_worker(workshop *shop) {
    shape_pod(shop, ORANGE, (dvec3){0, 0, 1.2}, (dvec3){0.14, 0.21, 0.33}, 3.5);
    shape_pod(shop, WHITE, (dvec3){0, 0, 1.13}, (dvec3){0.148, 0.218, 0.035}, 3.5);
    shape_pod(shop, SKIN, (dvec3){0, 0, 1.64}, (dvec3){0.1, 0.09, 0.12}, 2);
    shape_pod(shop, WHITE, (dvec3){-0.01, 0, 1.73}, (dvec3){0.135, 0.115, 0.075}, 2);
    for (int side = -1; side <= 1; side += 2) {
        shape_cone(shop, NAVY, (dvec3){0, side * 0.13, 0}, (dvec3){0, side * 0.09, 0.95}, 0.07, 0.1);
        shape_cone(shop, ORANGE, (dvec3){-0.04, side * 0.3, 0.85}, (dvec3){0, side * 0.22, 1.45}, 0.04, 0.06);
    }
}

static void add_cone(workshop *shop) {
    shape_box(shop, BLACK, (dvec3){-0.2, -0.2, -0.02}, (dvec3){0.2, 0.2, 0.04});
    for (int band = 0; band < 3; band++)
        shape_cone(shop, band == 1 ? WHITE : ORANGE, (dvec3){0, 0, 0.24 * band},
                   (dvec3){0, 0, 0.24 * (band + 1)}, 0.15 - 0.04 * band, 0.11 - 0.04 * band);
}

static void add_tree(workshop *shop, double height) {
    shape_cone(shop, BARK, (dvec3){0}, (dvec3){0, 0, height / 2}, 0.25, 0.15);
    for (int i = 0; i < 7; i++) {
        const double out = height * 0.2 * (1 - i / 6.0 * i / 6.0), size = height * (0.2 - 0.008 * i);
        shape_pod(shop, LEAF, (dvec3){out * cos(2.4 * i), out * sin(2.4 * i), height * (0.48 + 0.06 * i)},
                  (dvec3){size, size, 0.85 * size}, 2);
    }
}

static void add_surroundings(workshop *shop) {
    for (int wall = 0; wall < 4; wall++) {
        workshop_place(shop, (dvec3){0}, 90 * wall);
        for (int y = -HOARDING_M; y < HOARDING_M; y += 2)
            shape_polygon(
                shop, (y + HOARDING_M) % 8 ? TEAL : WHITE,
                (dvec3[]){
                    {HOARDING_M, y, 0}, {HOARDING_M, y + 2, 0}, {HOARDING_M, y + 2, 2}, {HOARDING_M, y, 2}},
                4);
    }
    const struct {
        double bearing_deg, distance;
        paint paint;
        int bays, storeys;
    } blocks[] = {{4, 62, BRICK, 9, 4},   {31, 70, CREAM, 6, 6},  {60, 58, BRICK, 8, 3},
                  {92, 52, CREAM, 10, 4}, {-24, 85, WHITE, 7, 7}, {-58, 60, CREAM, 9, 4},
                  {-92, 55, BRICK, 8, 5}, {135, 64, BRICK, 9, 5}, {180, 56, CREAM, 10, 4},
                  {-138, 66, WHITE, 8, 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
        add_block(shop, dvec3_scale(direction_at(-blocks[i].bearing_deg, 0), blocks[i].distance),
                  90 * round(blocks[i].bearing_deg / 90), blocks[i].paint, blocks[i].bays, blocks[i].storeys);
    shop->fineness = 0.4;
    for (int i = 0; i < 16; i++) {
        const dvec3 outwards = squircle(radians(22.5 * i + 6 * sin(3 * i) + 17), 12);
        workshop_place(shop, dvec3_scale(outwards, 36 + 2 * cos(5 * i)), 50 * i);
        add_tree(shop, 7 + 1.5 * sin(7 * i));
    }
}

bool write_buildings(const char *folder) {
    workshop shop = workshop_open(1);
    for (int i = 0; i < 4; i++)
        add_pipe(&shop, (dvec3){10.5 + 3.2 * i, 0, -1.1}, 3.1);
    for (int i = 0; i < 5; i++)
        add_pipe(&shop, (dvec3){11 + 0.15 * (i % 2), -9.4 + 0.31 * i, i % 2 ? 0.83 : 0.3}, 3.1);
    for (int i = 0; i < 7; i++) {
        workshop_place(&shop, (dvec3){5.5 + 3 * i, -2, 0}, 20 * i);
        add_cone(&shop);
    }
    workshop_place(&shop, (dvec3){21, -18, 0}, 0);
    add_frame(&shop);
    for (int i = 0; i < 3; i++) {
        workshop_place(&shop, (dvec3){i % 2 ? 13 : 6, 20, i == 2 ? 2.65 : 0}, 90);
        add_cabin(&shop, i == 2 ? CREAM : BLUE);
    }
    for (int i = 0; i < 2; i++) {
        workshop_place(&shop, (dvec3){2.6 - 1.1 * i, 7.6 - 0.5 * i, 0}, 50 + 70 * i);
        add_worker(&shop);
    }
    add_surroundings(&shop);
    return workshop_save(&shop, folder, "site-buildings.glb");
}
