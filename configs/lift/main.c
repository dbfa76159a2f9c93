/* Writes the barge, crane and table of a synthetic salvage: two floating sheerlegs raise the ferry of
 * ../ferry from the seabed. It depicts no real operation. */
#include <stdio.h>

#include "configs/workshop/workshop.h"
#include "master/play/curve.h"

#define DECK 6.0
#define BOOM_BAYS 12
#define DURATION_S 120
#define RATE_HZ 5

static void make_deckhouse(workshop *shop) {
    for (int storey = 0; storey < 3; storey++) {
        const double floor = DECK + storey * 2.8, side = 11 - storey * 1.5, aft = -33 + storey, front = -23;
        shape_box(shop, WHITE, (dvec3){aft, -side, floor - 0.1},
                  (dvec3){front - 0.2 * storey, side, floor + 2.8});
        shop->mirrored = true;
        for (int i = 0; i < 4; i++) {
            shape_pane(shop, GLASS, (dvec3){aft + 1.3 + i * 1.7, side + PROUD, floor + 1.6},
                       (dvec3){0.55, 0, 0}, (dvec3){0, 0, 0.5}, 0.15);
            shape_pane(shop, GLASS,
                       (dvec3){front - 0.2 * storey + PROUD, (i + 0.5) * side / 4.2, floor + 1.6},
                       (dvec3){0, 0.7, 0}, (dvec3){0, 0, 0.5}, 0.15);
        }
        shop->mirrored = false;
    }
    shape_cone(shop, WHITE, (dvec3){-27, 0, DECK + 8}, (dvec3){-27, 0, DECK + 15}, 0.35, 0.1);
}

static bool write_barge(const char *folder) {
    workshop shop = workshop_open(1);
    const dvec3 bottom[] = {{-31, -15, 0}, {31, -15, 0}, {35, -15, 3.4}, {-35, -15, 3.4}};
    shape_prism(&shop, ANTIFOULING, bottom, 4, (dvec3){0, 30, 0});
    shape_box(&shop, BLACK, (dvec3){-35, -15, 3.4}, (dvec3){35, 15, DECK - 0.1});
    shape_box(&shop, DECK_GREEN, (dvec3){-34.8, -14.8, DECK - 0.2}, (dvec3){34.8, 14.8, DECK});
    make_deckhouse(&shop);

    /* The gantry that the crane's stays lead to. */
    shape_tube(&shop, YELLOW, (dvec3){-8, -5.5, 30}, (dvec3){-8, 5.5, 30}, 0.8);
    shop.mirrored = true;
    shape_tube(&shop, YELLOW, (dvec3){-20, 11, DECK - 0.3}, (dvec3){-8, 4.5, 30}, 0.55);
    shape_tube(&shop, YELLOW, (dvec3){8, 11, DECK - 0.3}, (dvec3){-8, 4.5, 30}, 0.7);
    shape_tube(&shop, YELLOW, (dvec3){-14, 7.75, 18}, (dvec3){0, 7.75, 18}, 0.3);
    shape_prism(&shop, YELLOW, (dvec3[]){{27, 10, DECK - 0.1}, {33, 10, DECK - 0.1}, {30, 10, DECK + 3}}, 3,
                (dvec3){0, 2, 0});
    for (int i = 0; i < 2; i++) { /* winches */
        shape_tube(&shop, STEEL, (dvec3){i * 8 - 9, 1, DECK + 1.9}, (dvec3){i * 8 - 9, 6.5, DECK + 1.9}, 1.5);
        shape_box(&shop, BLUE, (dvec3){i * 8 - 11, 6.4, DECK - 0.1}, (dvec3){i * 8 - 7, 8, DECK + 3.6});
    }
    for (int i = 0; i < 11; i++) /* fenders */
        shape_tube(&shop, STEEL, (dvec3){i * 6 - 30, 14.9, 4.7}, (dvec3){i * 6 - 30, 15.5, 4.7}, 0.85);
    shape_railing(&shop, YELLOW, (dvec3[]){{-34.5, 0, DECK}, {-34.5, 14.5, DECK}, {34.5, 14.5, DECK}}, 3);
    return workshop_save(&shop, folder, "barge.glb");
}

/* A corner of the lattice of one leg, which is thickest in its middle. */
static dvec3 chord_point(int bay, int corner) {
    const double along = (double)bay / BOOM_BAYS, half = 0.5 + 1.1 * ease(0, 0.17, fmin(along, 1 - along));
    const double x = corner % 4 < 2 ? half : -half, y = (corner + 1) % 4 < 2 ? half : -half;
    return dvec3_add(dvec3_lerp((dvec3){0, 11, 0}, (dvec3){32, 4.5, 38}, along),
                     (dvec3){0.77 * x, y, -0.64 * x});
}

/* Its origin is on its hinge. */
static bool write_crane(const char *folder) {
    workshop shop = workshop_open(1);
    shape_tube(&shop, RED, (dvec3){32, -6.5, 38}, (dvec3){32, 6.5, 38}, 1.0);
    shape_tube(&shop, RED, (dvec3){16, -7.75, 19}, (dvec3){16, 7.75, 19}, 0.5);
    shop.mirrored = true;
    shape_tube(&shop, RED, (dvec3){16, 7.75, 19}, (dvec3){32, 0, 38}, 0.3);
    shape_tube(&shop, BLACK, (dvec3){32, 5.4, 38}, (dvec3){32, 6.6, 38}, 1.8);
    for (int bay = 0; bay < BOOM_BAYS; bay++)
        for (int corner = 0; corner < 4; corner++) {
            const paint paint = bay / 2 % 2 ? WHITE : RED;
            shape_tube(&shop, paint, chord_point(bay, corner), chord_point(bay + 1, corner), 0.26);
            shape_tube(&shop, paint, chord_point(bay, corner + bay % 2),
                       chord_point(bay + 1, corner + 1 - bay % 2), 0.13);
        }
    return workshop_save(&shop, folder, "crane.glb");
}

/* The stern breaks out of the mud first, and the load grows again as she leaves the water. */
static bool write_table(const char *folder) {
    const curve bow_z = CURVE({22, -33.5}, {60, -21}, {100, -8}, {116, -4});
    const curve stern_z = CURVE({14, -33.5}, {55, -18}, {100, -7}, {116, -4});
    const curve bow_kn = CURVE({0, 600}, {14, 7000}, {22, 13200}, {27, 8200}, {84, 8400}, {116, 14600});
    const curve stern_kn = CURVE({0, 600}, {14, 12400}, {19, 7000}, {78, 7300}, {116, 12800});
    const curve roll_deg = CURVE({20, 90}, {60, 84}, {116, 88});

    g_autoptr(GString) table = g_string_new(
        "# Synthetic: a scripted lift, not a solver's result or a real operation\n"
        "time,z,roll (deg),pitch (deg),T1 (kN),T2 (kN),T3 (kN),T4 (kN),trim1 (deg),trim2 (deg)\n");
    for (int sample = 0; sample <= DURATION_S * RATE_HZ; sample++) {
        const double time = (double)sample / RATE_HZ, surge = 1 + 0.035 * sin(time * 0.8);
        const double bow = curve_at(bow_z, time), stern = curve_at(stern_z, time);
        const double fore = curve_at(bow_kn, time) * surge, aft = curve_at(stern_kn, time) / surge;
        g_string_append_printf(table, "%.1f,%.3f,%.3f,%.3f,%.0f,%.0f,%.0f,%.0f,%.3f,%.3f\n", time,
                               (bow + stern) / 2, curve_at(roll_deg, time), degrees(asin((stern - bow) / 70)),
                               fore, 0.8 * fore, aft, 0.7 * aft, fore / 6000 - 1, aft / 6000 - 1);
    }
    return workshop_write(folder, "lift.csv", table);
}

int main(int count, char **arguments) {
    if (count == 2)
        return !(write_table(arguments[1]) && write_barge(arguments[1]) && write_crane(arguments[1]));
    fprintf(stderr, "usage: %s FOLDER\n", arguments[0]);
    return 2;
}
