/* A channel of latitudes and longitudes with no screen, for one eye. Its slave finds each pixel's ray
 * exactly, so its cells can be large, even at a pole. */
#pragma once

#include "master/room/patch.h"

#define GLOBE_FULL_ROW 16 /* rows are pinched in steps of a sixteenth */

/* As tessellate(), but a plain grid. */
footprint globe_tessellate(const rig *rig, const rig_channel *channel);

/* Whole rows of cells, at much the same latitude. */
typedef struct globe_band {
    int bottom;          /* the row at which the next starts */
    double farthest_deg; /* from the equator */
    bool is_polar;       /* the one row of cells that touches a pole */
} globe_band;

/* The first band starts at row 0. */
globe_band globe_band_from(const rig_channel *channel, int top);

/* The columns in a sector, for at least that many round the whole sphere. */
int globe_sector_width(const rig_channel *channel, int sectors);

/* The cells of a rectangle of pixels in one band. The caller frees its facets with g_free(). */
patch globe_patch(const rig *rig, const rig_channel *channel, const int from[2], const int to[2]);

/* How many sixteenths of the picture's width a row, from the top, is squeezed into, against its left edge. A
 * pinched row's pixels span no more of the sphere than those of the equator do. The cells at a pole keep
 * their full width, and so their longitudes. Rows 2n and 2n + 1 of a picture with at least 4 rows in 6° are
 * alike. */
int globe_row_width(const rig_channel *channel, int row);
