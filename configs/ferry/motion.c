/* Heel, trim, speed and rate of turn are scripted. Heave is solved, so that the hull always displaces her
 * weight and that of the water which she has taken in. */
#include "common/memory.h"
#include "configs/ferry/ferry.h"
#include "master/play/curve.h"

#define DURATION_S 110
#define RATE_HZ 10
#define KNOT 0.514444
#define CELL_M 1.5 /* a cell counts as partly wet within this height of the surface */
#define SLIDE_M 5.5

typedef struct voyage {
    const char *file;
    curve heel_deg, trim_deg, speed_knots, turn_deg_s, flood_tonnes;
} voyage;

static const voyage voyages[] = {
    {"capsize.csv",
     CURVE({0, 0}, {8, 0}, {11, -1.5}, {19, 11}, {26, 17}, {33, 29}, {38, 31}, {50, 41}, {64, 62}, {76, 92},
           {86, 135}, {95, 183}, {101, 174}, {110, 178}),
     CURVE({0, 0}, {30, 0}, {60, -0.8}, {85, -1}, {110, 2.2}),
     CURVE({0, 18}, {10, 18}, {30, 13}, {50, 5.5}, {80, 1.2}, {110, 0.3}),
     CURVE({0, 0}, {8, 0}, {18, 2.1}, {32, 1.9}, {55, 0.5}, {80, 0.1}, {110, 0}),
     CURVE({0, 0}, {40, 0}, {64, 2600}, {86, 6200}, {110, 8200})},
    {"lashed.csv",
     CURVE({0, 0}, {8, 0}, {11, -1.5}, {19, 11}, {26, 17}, {34, 13}, {48, 3}, {58, -1}, {70, 0}, {110, 0}),
     CURVE({0, 0}, {110, 0}), CURVE({0, 18}, {10, 18}, {30, 13}, {50, 8}, {80, 3}, {110, 1}),
     CURVE({0, 0}, {8, 0}, {18, 2.1}, {32, 1.9}, {50, 0}, {110, 0}), CURVE({0, 0}, {110, 0})},
};

typedef struct cell {
    dvec3 centre; /* from the centre of gravity */
    double volume;
} cell;

static GArray *hull_cells(void) {
    const int stations = 28, levels = 10, strips = 12;
    GArray *cells = g_array_new(false, false, sizeof(cell));
    for (int station = 0; station < stations; station++)
        for (int level = 0; level < levels; level++) {
            const double z = UPPER_DECK * (level + 0.5) / levels;
            const dvec3 side = hull_side((station + 0.5) / stations, z);
            const double length =
                hull_side((station + 1.0) / stations, z).x - hull_side((double)station / stations, z).x;
            for (int strip = 0; strip < strips; strip++) {
                const cell cell = {
                    {side.x, side.y * ((2 * strip + 1.0) / strips - 1), z - CENTRE_OF_GRAVITY_Z},
                    length * UPPER_DECK / levels * 2 * side.y / strips};
                g_array_append_val(cells, cell);
            }
        }
    return cells;
}

/* With the centre of gravity at height z. `up` is the world's, in the ship's axes. */
static double displaced_m3(const GArray *cells, dvec3 up, double z) {
    double volume = 0;
    for (guint i = 0; i < cells->len; i++) {
        const cell *cell = &g_array_index(cells, struct cell, i);
        const double wet = 0.5 - (z + dvec3_dot(up, cell->centre)) / (2 * CELL_M);
        volume += cell->volume * CLAMP(wet, 0, 1);
    }
    return volume;
}

static double floating_height(const GArray *cells, dvec3 up, double volume_m3, double guess) {
    for (int i = 0; i < 3; i++) {
        const double here = displaced_m3(cells, up, guess);
        guess += 0.01 * (here - volume_m3) / (here - displaced_m3(cells, up, guess + 0.01));
    }
    return guess;
}

static bool write_voyage(const char *folder, const voyage *voyage, const GArray *cells) {
    g_autoptr(GString) table =
        g_string_new("# Synthetic: a scripted voyage, not a solver's result or a real accident\n"
                     "time,x,y,z,roll,pitch,yaw,floodwater (t)\n");
    dvec3 position = {0, 0, CENTRE_OF_GRAVITY_Z - DRAUGHT};
    const double intact_m3 = displaced_m3(cells, (dvec3){0, 0, 1}, position.z);
    double yaw_deg = 0;
    for (int sample = 0; sample <= DURATION_S * RATE_HZ; sample++) {
        const double time = (double)sample / RATE_HZ, flood = curve_at(voyage->flood_tonnes, time);
        const double roll = radians(curve_at(voyage->heel_deg, time) + 0.6 * sin(time * 0.55));
        const double pitch = radians(curve_at(voyage->trim_deg, time) + 0.12 * sin(time * 0.83));
        const dvec3 up = {-sin(pitch), sin(roll) * cos(pitch), cos(roll) * cos(pitch)};
        position.z = floating_height(cells, up, intact_m3 + flood / 1.025, position.z);
        g_string_append_printf(table, "%.1f,%.3f,%.3f,%.3f,%.3f,%.3f,%.3f,%.0f\n", time, position.x,
                               position.y, position.z, degrees(roll), degrees(pitch), yaw_deg, flood);

        /* In a turn the bow points inside the track. */
        const double turn = curve_at(voyage->turn_deg_s, time), course = radians(yaw_deg - 5 * turn);
        position = dvec3_add(position, dvec3_scale((dvec3){cos(course), sin(course), 0},
                                                   curve_at(voyage->speed_knots, time) * KNOT / RATE_HZ));
        yaw_deg += turn / RATE_HZ;
    }
    return workshop_write(folder, voyage->file, table);
}

/* Each row gathers speed until it fetches up against the starboard bulwark. */
static bool write_slide(const char *folder) {
    g_autoptr(GString) table =
        g_string_new("# Synthetic: lorries in the ship's axes, from her centre of gravity\ntime");
    for (int row = 1; row <= LORRY_ROWS; row++)
        g_string_append_printf(table, ",x%d,y%d,z%d,yaw%d (deg)", row, row, row, row);
    for (int sample = 0; sample <= DURATION_S * RATE_HZ; sample++) {
        const double time = (double)sample / RATE_HZ;
        g_string_append_printf(table, "\n%.1f", time);
        for (int row = 0; row < LORRY_ROWS; row++) {
            const double slid = pow(fmin(fmax((time - 26 - row * 1.3) / 3.5, 0), 1), 2);
            const dvec3 start = lorry_row_position(row);
            g_string_append_printf(table, ",%.3f,%.3f,%.3f,%.2f", start.x, start.y - SLIDE_M * slid,
                                   start.z - CENTRE_OF_GRAVITY_Z, slid * (row % 2 ? 4 : -3));
        }
    }
    return workshop_write(folder, "lorries.csv", g_string_append_c(table, '\n'));
}

bool write_motions(const char *folder) {
    g_autoptr(GArray) cells = hull_cells();
    for (size_t i = 0; i < COUNT_OF(voyages); i++)
        if (!write_voyage(folder, &voyages[i], cells))
            return false;
    return write_slide(folder);
}
