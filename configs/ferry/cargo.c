/* Lorries and containers on the open vehicle deck. */
#include "common/memory.h"
#include "configs/ferry/ferry.h"

#define LANE_WIDTH 3.3
#define ROW_LENGTH 16.8

/* Round the container's section, starting at the foot of one side. */
static dvec3 container_corner(dvec3 foot, double x, double inset, int corner) {
    return (dvec3){foot.x + x, foot.y + (corner < 2 ? -1 : 1) * (1.22 - inset),
                   foot.z + (corner % 3 ? 2.6 - inset : 0)};
}

static void make_container(workshop *shop, paint paint, dvec3 foot, double length) {
    const int folds = 2 * (int)(length / 0.75);
    for (int i = 0; i <= folds; i++) {
        dvec3 here[4], next[4];
        for (int k = 0; k < 4; k++) {
            here[k] = container_corner(foot, length * ((double)i / folds - 0.5), i % 2 ? 0.08 : 0, k);
            next[k] = container_corner(foot, length * ((i + 1.0) / folds - 0.5), i % 2 ? 0 : 0.08, k);
        }
        if (i == 0 || i == folds)
            shape_polygon(shop, paint, here, 4);
        for (int k = 0; k < 3 && i < folds; k++)
            shape_polygon(shop, paint, (dvec3[]){here[k], next[k], next[k + 1], here[k + 1]}, 4);
    }
    const double half = length / 2, floor = foot.z + PROUD;
    shape_polygon(shop, paint,
                  (dvec3[]){{foot.x - half, foot.y - 1.18, floor},
                            {foot.x + half, foot.y - 1.18, floor},
                            {foot.x + half, foot.y + 1.18, floor},
                            {foot.x - half, foot.y + 1.18, floor}},
                  4);
}

static void make_axle(workshop *shop, double x) {
    for (int side = -1; side <= 1; side += 2) {
        shape_tube(shop, BLACK, (dvec3){x, side * 0.75, 0.52}, (dvec3){x, side * 1.2, 0.52}, 0.52);
        shape_tube(shop, GREY, (dvec3){x, side, 0.52}, (dvec3){x, side * (1.2 + PROUD), 0.52}, 0.27);
    }
}

static void make_cab(workshop *shop, paint paint) {
    const dvec3 profile[] = {{5.3, -1.2, 0.9}, {7.5, -1.2, 0.5}, {7.5, -1.2, 2.1},
                             {7.3, -1.2, 3.1}, {6.7, -1.2, 3.7}, {5.3, -1.2, 3.85}};
    shape_prism(shop, paint, profile, COUNT_OF(profile), (dvec3){0, 2.4, 0});
    shape_pane(shop, GLASS, (dvec3){7.4 + PROUD, 0, 2.6}, (dvec3){0, 1.08, 0}, (dvec3){-0.085, 0, 0.42},
               0.12);
    shape_pane(shop, BLACK, (dvec3){7.5 + PROUD, 0, 1.4}, (dvec3){0, 0.8, 0}, (dvec3){0, 0, 0.42}, 0.12);
    for (int side = -1; side <= 1; side += 2)
        shape_pane(shop, GLASS, (dvec3){6.7, side * (1.2 + PROUD), 2.6}, (dvec3){0.48, 0, 0},
                   (dvec3){0, 0, 0.38}, 0.12);
}

typedef enum load { LOAD_BOX, LOAD_CONTAINER, LOAD_TANK } load;

typedef struct lorry {
    paint cab, trailer;
    load load;
} lorry;

static void make_lorry(workshop *shop, lorry lorry, dvec3 position) {
    static const double axles[] = {6.4, 3.2, -3.4, -4.7, -6};
    workshop_place(shop, position, 0);
    for (size_t i = 0; i < COUNT_OF(axles); i++)
        make_axle(shop, axles[i]);
    make_cab(shop, lorry.cab);
    shape_box(shop, BLACK, (dvec3){-7.2, -0.55, 0.55}, (dvec3){6, 0.55, 1.15});
    shape_box(shop, STEEL, (dvec3){-7.5, -1.15, 1.1}, (dvec3){4.8, 1.15, 1.35});
    if (lorry.load == LOAD_CONTAINER) {
        make_container(shop, lorry.trailer, (dvec3){-1.35, 0, 1.3}, 12.1);
    } else if (lorry.load == LOAD_TANK) {
        shape_tube(shop, lorry.trailer, (dvec3){-6.8, 0, 2.45}, (dvec3){4.1, 0, 2.45}, 1.15);
        for (int end = 0; end < 2; end++)
            shape_pod(shop, lorry.trailer, (dvec3){end ? 4.1 : -6.8, 0, 2.45}, (dvec3){0.6, 1.1, 1.1}, 2);
    } else {
        shape_box(shop, lorry.trailer, (dvec3){-7.6, -1.25, 1.3}, (dvec3){4.9, 1.25, 4});
        for (int side = -1; side <= 1; side += 2)
            shape_pane(shop, lorry.cab, (dvec3){-1.35, side * (1.25 + PROUD), 2.2}, (dvec3){5.6, 0, 0},
                       (dvec3){0, 0, 0.3}, 0.25);
    }
    workshop_place(shop, (dvec3){0}, 0);
}

dvec3 lorry_row_position(int row) {
    return (dvec3){HOUSE_AFT - 9.6 - row * ROW_LENGTH, 0, UPPER_DECK};
}

void make_lorry_row(workshop *shop, int row) {
    static const lorry lorries[LORRY_ROWS][3] = {
        {{RED, WHITE, LOAD_BOX}, {WHITE, TEAL, LOAD_CONTAINER}, {BLUE, CREAM, LOAD_BOX}},
        {{YELLOW, GREY, LOAD_TANK}, {TEAL, WHITE, LOAD_BOX}, {WHITE, RED, LOAD_CONTAINER}},
        {{WHITE, BLUE, LOAD_BOX}, {ORANGE, YELLOW, LOAD_CONTAINER}, {NAVY, WHITE, LOAD_BOX}},
    };
    for (int lane = 0; lane < 3; lane++)
        make_lorry(shop, lorries[row][lane],
                   (dvec3){0.3 * ((row + lane) % 3 - 1), (lane - 1) * LANE_WIDTH, 0});
}

void make_lashed_cargo(workshop *shop) {
    static const paint paints[] = {RED, BLUE, CREAM, TEAL, ORANGE, GREY, NAVY};
    for (size_t bay = 0, count = 0; bay < 4; bay++)
        for (size_t stack = 0; stack < 2; stack++)
            for (size_t level = 0; level < ((bay + stack) % 3 == 2 ? 1u : 2u); level++)
                make_container(shop, paints[count++ * 3 % COUNT_OF(paints)],
                               (dvec3){HOUSE_AFT - 7.4 - (double)bay * 12.6, 9.3 - (double)stack * 2.7,
                                       UPPER_DECK + (double)level * 2.66},
                               12.2);

    for (int line = -2; line <= 1; line++)
        for (int dash = 0; dash < 13; dash++)
            shape_pane(shop, YELLOW,
                       (dvec3){STERN + 3 + dash * 4, (line + 0.5) * LANE_WIDTH, UPPER_DECK + PROUD},
                       (dvec3){1.3, 0, 0}, (dvec3){0, 0.1, 0}, 0.05);
}
