/* A synthetic ro-ro ferry. Her origin is amidships, on the keel. She depicts no real ship or accident. */
#pragma once

#include "configs/workshop/workshop.h"

#define STERN (-70.0)
#define HALF_BEAM 11.5
#define DRAUGHT 5.6
#define UPPER_DECK 14.5
#define STOREY 2.9
#define BOAT_DECK (UPPER_DECK + STOREY)
#define SUN_DECK (BOAT_DECK + 2 * STOREY)
#define HOUSE_AFT (-16.0)        /* the vehicle deck lies open from the stern to here */
#define CENTRE_OF_GRAVITY_Z 10.0 /* the show's pivot */
#define LORRY_ROWS 3

/* A point on the port side. `along` runs from 0 at the transom to 1 at the stem. Below the keel, y is 0. */
dvec3 hull_side(double along, double z);

void make_hull(workshop *shop);
void make_appendages(workshop *shop);
void make_superstructure(workshop *shop);
void make_outfit(workshop *shop);
void make_lashed_cargo(workshop *shop);

/* One row of the lorries that break loose, about its own middle, and where that stands on the ship. */
void make_lorry_row(workshop *shop, int row);
dvec3 lorry_row_position(int row);

/* The motion tables: the capsize, the same turn with lashings that hold, and the slide of the lorries. */
bool write_motions(const char *folder);
