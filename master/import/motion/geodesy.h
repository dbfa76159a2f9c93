/* Latitude and longitude on WGS 84, as metres east (X) and north (Y) of an origin: a transverse Mercator
 * projection through it, whose scale is true to 1 in 8,000 within 100 km. */
#pragma once

#include "common/error.h"
#include "common/space.h"

typedef struct geodesy geodesy;

/* Loads PROJ, which with the forty libraries that it needs would slow every start if it were linked. */
geodesy *geodesy_open(const double origin_deg[2], error *error);
void geodesy_close(geodesy *geodesy);

/* Sets x and y. `north_rad` is how far true north there lies anticlockwise of +Y. False too far from the
 * origin. */
bool geodesy_place(const geodesy *geodesy, double latitude_deg, double longitude_deg, dvec3 *point,
                   double *north_rad);
