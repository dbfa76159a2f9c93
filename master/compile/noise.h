/* Smooth noise, for surfaces that have no picture of their own. */
#pragma once

/* From -1 to 1, with `cells` blotches across each unit of u and v, after which it repeats. Neither may be
 * negative. */
double noise_at(double u, double v, unsigned cells);
