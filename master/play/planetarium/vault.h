/* The screen as a planetarium uses it, and how the sky lies on it. Directions are from the eye, in room axes.
 */
#pragma once

#include "master/compile/sketch.h"
#include "master/room/rig.h"

#define VAULT_RADIUS_M 20 /* far enough that the stars stand still for a viewer who moves */

typedef struct vault {
    const rig *rig;
    dvec3 front;                            /* where an audience looks with ease */
    double azimuth_deg, elevation_deg;      /* of the front */
    double half_width_deg, half_height_deg; /* of the screen about it, as far as is comfortable */
    double bottom_deg;                      /* of the screen, below the front */
    double em_deg;                          /* the size of a lesser label */
    double unit_deg;                        /* of the focus, which is 104 of them by 43 */
    double outside_distance, outside_lift;  /* of the dome's centre when seen from outside, in its radii */
    bool is_lit[181][360];                  /* at each degree, from the nadir and from behind */
} vault;

/* The rig must be surveyed, and outlast it. */
void vault_survey(vault *vault, const rig *rig);

/* 1 on the screen and 0 off it, changing smoothly over the degree at its edge. Any vector will do. */
double vault_holds(const vault *vault, dvec3 direction);

/* How far the screen reaches to both sides of the front at an elevation, in degrees of arc. */
double vault_reach_deg(const vault *vault, double elevation_deg);

/* So many degrees of arc to the right of the front, and above it, on the sphere of the stars. */
dvec3 vault_point(const vault *vault, double right_deg, double up_deg);

/* Upright artwork about a point. */
sheet_place vault_sheet(const vault *vault, dvec3 point, double unit_deg);

typedef struct sky_pose {
    dquat turn;     /* of the sky, about the eye */
    double zoom;    /* at the front */
    double outside; /* from 0 to 1, as the eye leaves the dome */
} sky_pose;

#define SKY_AT_REST ((sky_pose){DQUAT_IDENTITY, 1, 0})

sky_pose sky_pose_between(sky_pose from, sky_pose to, double fraction);

/* The turn that brings a direction of the sky to the front, upright. */
dquat vault_turn_to(const vault *vault, dvec3 direction);

/* A pose, as the affine map from a star's direction to its point in the room. */
typedef struct sky_lens {
    dvec3 origin, axes[3];
    double zoom;
} sky_lens;

sky_lens vault_lens(const vault *vault, sky_pose pose);

static inline dvec3 sky_lens_point(const sky_lens *lens, dvec3 star) {
    return dvec3_add(dvec3_add(lens->origin, dvec3_scale(lens->axes[0], star.x)),
                     dvec3_add(dvec3_scale(lens->axes[1], star.y), dvec3_scale(lens->axes[2], star.z)));
}

/* How many times the sky is enlarged about such a point. */
static inline double sky_lens_power(const sky_lens *lens, dvec3 point) {
    return lens->zoom * VAULT_RADIUS_M / fmax(dvec3_length(point), 0.1);
}
