/* The azimuths and elevations between which the nominal eye sees some channels' light. */
#pragma once

#include "master/room/rig.h"

typedef struct extent {
    double azimuth_deg[2];   /* left, from -180 to 180, and right, up to 360 further */
    double elevation_deg[2]; /* bottom and top */
} extent;

/* Of a run of a surveyed rig's channels. */
extent extent_of(const rig *rig, size_t first, size_t count);

typedef struct extent_arc {
    double from_deg, to_deg; /* as an extent's azimuths */
} extent_arc;

/* The shortest that holds them all, which is all but the widest gap. It sorts them. */
void extent_span(GArray *arcs, double azimuth_deg[2]);

/* The azimuth and elevation of a direction. */
void extent_angles(dvec3 direction, double angles_deg[2]);
