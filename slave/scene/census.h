/* What one lens sees of a pack's crowds: instances for the near, symbols for the far, and trails. It looks
 * only into the clusters that are in view. What becomes of a member depends on the camera and never on the
 * lens, so tiles and channels agree. Needs no GL. */
#pragma once

#include "common/frame.h"
#include "slave/room/lens.h"
#include "slave/scene/catalogue.h"

#define CENSUS_TRAIL_WIDTH_RAD 0.0018f

/* Faces the eye. */
typedef struct symbol {
    float position[3]; /* from the camera */
    float size_rad;
    float forward[3];
    colour colour;
    uint32_t kind;
} symbol;

typedef struct census {
    scene_instance *instances; /* those that it was given, then the crowds' */
    symbol *symbols;
    scene_point *points; /* of all trails as one line with breaks, from the camera */
    size_t instance_count, symbol_count, point_count;
    size_t visited; /* stints that were looked at */

    const catalogue *catalogue;
    size_t point_limit;
} census;

/* Makes room for the fullest slice. The catalogue must outlast the census. */
census census_make(const catalogue *catalogue);
void census_clear(census *census);

/* `given` holds at most as many instances as a frame can. Allocates nothing. */
void census_take(census *census, const frame *frame, const lens *lens, const scene_instance *given,
                 size_t given_count);
