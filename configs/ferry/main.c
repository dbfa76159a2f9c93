/* Writes the models and tables that the shows in this folder play. */
#include <stdio.h>
#include <string.h>

#include "configs/ferry/ferry.h"

/* Finenesses that give about 100,000 triangles with the lorries, and about a million. */
#define NORMAL 1.3
#define FINE 5.1

static bool write_ship(const char *folder, const char *name, double fineness) {
    workshop shop = workshop_open(fineness);
    make_hull(&shop);
    make_appendages(&shop);
    make_superstructure(&shop);
    make_outfit(&shop);
    make_lashed_cargo(&shop);
    return workshop_save(&shop, folder, name);
}

static bool write_lorries(const char *folder) {
    for (int row = 0; row < LORRY_ROWS; row++) {
        g_autofree char *name = g_strdup_printf("lorries-%d.glb", row + 1);
        workshop shop = workshop_open(1);
        make_lorry_row(&shop, row);
        if (!workshop_save(&shop, folder, name))
            return false;
    }
    return true;
}

int main(int count, char **arguments) {
    if (count == 3 && strcmp(arguments[2], "--fine") == 0)
        return !write_ship(arguments[1], "ferry-fine.glb", FINE);
    if (count == 2)
        return !(write_motions(arguments[1]) && write_lorries(arguments[1]) &&
                 write_ship(arguments[1], "ferry.glb", NORMAL));
    fprintf(stderr, "usage: %s FOLDER [--fine]\n", arguments[0]);
    return 2;
}
