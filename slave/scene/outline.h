/* A triangle in an image, row by row, for the sieve. Depth is kept as nearness, its reciprocal, which is
 * linear across the image. */
#pragma once

#include <cglm/cglm.h>

#include "common/space.h"

typedef struct projected {
    vec3 corners[3]; /* homogeneous: texel x and y, times depth, and depth */
    vec2 low, high;  /* within the image and its margin */
    float nearest;
} projected;

/* Each edge limits x to one side of slope·y + offset. Nearness is a plane over the image. */
typedef struct outline {
    double left[3][2], right[3][2];
    double per_x, per_y, at_origin;
} outline;

/* Needs no clipping where a triangle passes behind the eye. Two triangles that share an edge get the same
 * line for it, so no texel falls between them. Returns false if it is seen edge on, or has less than that
 * area. */
static inline bool trace(const projected *triangle, double least_area, outline *to) {
    dvec3 corners[3], edges[3];
    for (int i = 0; i < 3; i++)
        corners[i] = dvec3_from_floats(triangle->corners[i]);
    for (int i = 0; i < 3; i++)
        edges[i] = dvec3_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
    const double volume = dvec3_dot(corners[0], edges[0]);
    if (!(fabs(volume) > 2 * least_area * fabs(corners[0].z * corners[1].z * corners[2].z)))
        return false;

    for (int i = 0; i < 3; i++) {
        const dvec3 edge = volume > 0 ? edges[i] : dvec3_scale(edges[i], -1);
        const double across = edge.x != 0 ? edge.x : 1e-30, per_across = -1 / across;
        const double slope = edge.y * per_across, offset = edge.z * per_across;
        to->left[i][0] = across > 0 ? slope : 0, to->left[i][1] = across > 0 ? offset : -INFINITY;
        to->right[i][0] = across > 0 ? 0 : slope, to->right[i][1] = across > 0 ? INFINITY : offset;
    }
    const dvec3 plane = dvec3_scale(dvec3_add(edges[0], dvec3_add(edges[1], edges[2])), 1 / volume);
    to->per_x = plane.x, to->per_y = plane.y, to->at_origin = plane.z;
    return true;
}

/* Unlike fmin() and fmax(), these compile to one instruction. A NaN in `a` gives `b`. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

/* Narrows a span of x to what the triangle may hold between two heights. */
static inline bool narrow(const outline *outline, double y0, double y1, double span[2]) {
    for (int i = 0; i < 3; i++) {
        span[0] = greater(lesser(outline->left[i][0] * y0, outline->left[i][0] * y1) + outline->left[i][1],
                          span[0]);
        span[1] = lesser(greater(outline->right[i][0] * y0, outline->right[i][0] * y1) + outline->right[i][1],
                         span[1]);
    }
    return span[0] <= span[1];
}
