/* A show's ground as a model: a plane, or a height map with a plane around it. */
#pragma once

#include "master/config/machine.h"
#include "master/import/intake.h"
#include "master/import/model/model.h"

#define TERRAIN_SAMPLE_LIMIT 2049 /* a side */
#define TERRAIN_REACH_M 8000      /* of the plane, past which a float no longer places its texture well */

typedef struct terrain {
    model model;       /* about the ground's `position`; its first image is the plane's */
    int columns, rows; /* of the height map, or 0 */
    double low, high;  /* world Z */
    double level;      /* of the plane */
} terrain;

/* `soil` is the plane's image where the show names none, and is taken over. Either way, the caller clears the
 * model. */
bool terrain_read(terrain *terrain, const show_ground *keys, model_image soil, intake *intake, error *error);
