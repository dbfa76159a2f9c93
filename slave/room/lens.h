/* The perspective through which one tile sees the world. A ray is a point's offset from the eye, in world
 * axes. */
#pragma once

#include <cglm/cglm.h>

typedef struct lens {
    vec3 right, up, forward;
    vec3 eye;              /* from the camera */
    float low[2], high[2]; /* the image's edges, as tangents along `right` and `up` */
    int texels[2];         /* the image's size */
    bool is_antialiased;
    float pixel_rad; /* the same for every tile of a rig */
    int eye_side;    /* -1 for the left eye, 1 for the right, and 0 without stereo */
} lens;

/* Takes a ray to (x, y, depth), where x/depth and y/depth run from 0 to 1 across the image. */
void lens_image_from_ray(const lens *lens, mat3 image_from_ray);

/* Takes a ray to OpenGL's eye space, which looks along -Z. */
void lens_view_from_ray(const lens *lens, mat4 view);

/* The OpenGL projection that keeps depths from `near_m` to `far_m`. */
void lens_clip_from_ray(const lens *lens, float near_m, float far_m, mat4 clip_from_ray);
