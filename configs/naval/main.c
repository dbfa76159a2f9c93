/* Writes the synthetic table of the naval example: a task group crosses a shipping lane, and is raided. */
#include <stdio.h>

#include "configs/workshop/workshop.h"

#define END_S 600
#define KNOT_M_S (1852.0 / 3600)
#define MERCHANTS 150

/* It holds its speed, and turns at a steady rate from `turn_s` until it has turned through `turn_deg`. */
typedef struct unit {
    const char *name, *type, *side;
    double length_m;
    dvec3 start; /* east, north and up */
    double heading_deg, speed_kn;
    double turn_s, turn_deg, turn_deg_s;
    double from_s, to_s;
} unit;

static const unit units[] = {
    {"Carrier", "carrier", "blue", 280, {0, 0, 0}, 70, 22, 240, -55, 0.4, 0, END_S},
    {"Frigate 1", "frigate", "blue", 135, {-180, -520, 0}, 70, 22, 245, -55, 0.4, 0, END_S},
    {"Frigate 2", "frigate", "blue", 135, {900, 1000, 0}, 70, 22, 225, -55, 0.4, 0, END_S},
    {"Destroyer", "destroyer", "blue", 155, {1500, -150, 0}, 70, 23, 235, -55, 0.4, 0, END_S},
    {"Oiler", "tanker", "blue", 190, {-1200, 350, 0}, 70, 21, 260, -55, 0.4, 0, END_S},
    {"Submarine", "submarine", "blue", 75, {2600, 2400, 0}, 20, 12, 0, 0, 0, 0, 280},
    {"Helicopter", "helicopter", "blue", 18, {700, -500, 110}, 70, 70, 0, -1440, 2, 0, END_S},
    {"Patrol 1", "fighter", "blue", 17, {-3000, 3000, 700}, 80, 260, 40, -1440, 2.2, 0, END_S},
    {"Patrol 2", "fighter", "blue", 17, {-3300, 2700, 760}, 80, 260, 42, -1440, 2.2, 0, END_S},
    {"Corvette 1", "corvette", "red", 90, {9500, 7500, 0}, 235, 28, 260, 110, 0.9, 0, END_S},
    {"Corvette 2", "corvette", "red", 90, {10600, 6400, 0}, 240, 28, 270, -100, 0.9, 0, END_S},
    {"Raider 1", "fighter", "red", 19, {9000, 22000, 450}, 195, 380, 215, 165, 5, 120, 400},
    {"Raider 2", "fighter", "red", 19, {10200, 22400, 520}, 195, 380, 218, -150, 5, 120, 400},
};

static void write_unit(GString *table, int id, const unit *unit) {
    const int step_s = unit->start.z > 0 ? 1 : 5;
    const double speed = unit->speed_kn * KNOT_M_S;
    dvec3 at = unit->start;
    double heading_deg = unit->heading_deg;
    for (int time = (int)unit->from_s; time <= unit->to_s; time++) {
        const double until_s =
            unit->turn_s + (unit->turn_deg_s > 0 ? fabs(unit->turn_deg) / unit->turn_deg_s : 0);
        const double rate_deg_s =
            copysign(unit->turn_deg_s, unit->turn_deg) *
            (ease(unit->turn_s, unit->turn_s + 5, time) - ease(until_s, until_s + 5, time));
        /* An aircraft banks into its turn, and a ship heels out of it. */
        const double bank_deg = degrees(atan(speed * radians(rate_deg_s) / 9.81));
        if (time % step_s == 0)
            g_string_append_printf(table, "%d,%d,%.2f,%.2f,%.0f,%.2f,%.2f,%.0f,%s,%s,%s\n", time, id, at.x,
                                   at.y, at.z, fmod(heading_deg + 3600, 360),
                                   at.z > 0 ? bank_deg : -5 * bank_deg, unit->length_m, unit->name,
                                   unit->type, unit->side);
        const double middle_rad = radians(heading_deg + rate_deg_s / 2);
        at.x += speed * sin(middle_rad), at.y += speed * cos(middle_rad);
        heading_deg += rate_deg_s;
    }
}

/* Two lanes of merchant ships, and fishing boats beyond them. */
static void write_traffic(GString *table) {
    static const char *const types[] = {"cargo", "tanker", "cargo", "passenger", "fishing"};
    g_autoptr(GRand) chance = g_rand_new_with_seed(5);
    for (int i = 0; i < MERCHANTS; i++) {
        const bool fishes = i % 5 == 4;
        const double along = g_rand_double_range(chance, -28000, 34000),
                     aside = g_rand_double_range(chance, -700, 700);
        g_autofree char *name = g_strdup_printf("%s %d", fishes ? "Trawler" : "Merchant", i + 1);
        unit ship = {name, types[i % 5], "", .to_s = END_S};
        ship.length_m = fishes ? 24 : g_rand_double_range(chance, 110, 260);
        ship.start = fishes ? (dvec3){along / 5 - 6000, 6000 + 2 * aside, 0}
                            : (dvec3){along, (i % 2 ? 9000 : 12500) + aside - 0.17 * along, 0};
        ship.heading_deg = fishes ? g_rand_double_range(chance, 0, 360) : i % 2 ? 100 : 280;
        ship.speed_kn = fishes ? 6 : g_rand_double_range(chance, 12, 20);
        ship.turn_deg = fishes ? 300 : 0, ship.turn_deg_s = 0.4;
        write_unit(table, 100 + i, &ship);
    }
}

int main(int count, char **arguments) {
    if (count != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", *arguments);
        return 2;
    }
    g_autoptr(GString) table =
        g_string_new("# Synthetic: it depicts no real exercise.\n"
                     "time,id,east,north,altitude,heading (deg),roll (deg),length,name,type,side\n");
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        write_unit(table, (int)i + 1, &units[i]);
    write_traffic(table);
    return !workshop_write(arguments[1], "naval.csv", table);
}
