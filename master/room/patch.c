#include "master/room/patch.h"

#define POLYGON_LIMIT 6 /* a triangle, cut twice */

patch patch_of(const footprint *footprint, dvec3 eye) {
    const patch whole = {g_new(facet, footprint->triangle_count), footprint->triangle_count};
    for (size_t i = 0; i < 3 * whole.count; i++) {
        const uint32_t vertex = footprint->indices[i];
        whole.facets[i / 3].corners[i % 3] =
            (facet_corner){{footprint->pixels[vertex][0], footprint->pixels[vertex][1]},
                           dvec3_sub(footprint->points[vertex], eye)};
    }
    return whole;
}

double facet_area(const facet *facet) {
    return signed_area(facet->corners[0].pixel, facet->corners[1].pixel, facet->corners[2].pixel);
}

typedef struct polygon {
    facet_corner corners[POLYGON_LIMIT];
    int count;
} polygon;

/* Keeps the side that the normal points to. */
static polygon clipped(const polygon *whole, dvec3 normal) {
    polygon kept = {.count = 0};
    for (int i = 0; i < whole->count && kept.count + 1 < POLYGON_LIMIT; i++) {
        const facet_corner *a = &whole->corners[i], *b = &whole->corners[(i + 1) % whole->count];
        const double from = dvec3_dot(a->ray, normal), to = dvec3_dot(b->ray, normal),
                     cut = from / (from - to);
        if (from >= 0)
            kept.corners[kept.count++] = *a;
        if ((from >= 0) != (to >= 0))
            kept.corners[kept.count++] = (facet_corner){{a->pixel[0] + (b->pixel[0] - a->pixel[0]) * cut,
                                                         a->pixel[1] + (b->pixel[1] - a->pixel[1]) * cut},
                                                        dvec3_lerp(a->ray, b->ray, cut)};
    }
    return kept;
}

/* The strips that a facet may touch, from `span[0]` to `span[1]`, which are yet to be wrapped. */
static void span_of(const facet *facet, int count, int span[2]) {
    double first = 0, low = 0, high = 0;
    for (int k = 0; k < 3; k++) {
        const double turns = atan2(-facet->corners[k].ray.y, facet->corners[k].ray.x) / (2 * M_PI);
        first = k ? first : turns;
        low = fmin(low, remainder(turns - first, 1)), high = fmax(high, remainder(turns - first, 1));
    }
    const bool rounds_pole = high - low > 0.25;
    span[0] = rounds_pole ? 0 : (int)floor((first + low + 1) * count);
    span[1] = rounds_pole ? count - 1 : (int)floor((first + high + 1) * count);
}

patch *patch_strips(patch whole, int count) {
    GArray **strips = g_new(GArray *, (size_t)count);
    dvec3 *rights = g_new(dvec3, (size_t)count);
    for (int i = 0; i < count; i++) {
        strips[i] = g_array_new(false, false, sizeof(facet));
        rights[i] = direction_at(360.0 * i / count + 90, 0);
    }
    for (const facet *each = whole.facets; each < whole.facets + whole.count; each++) {
        int span[2];
        span_of(each, count, span);
        for (int i = span[0]; i <= span[1]; i++) {
            polygon part = {{each->corners[0], each->corners[1], each->corners[2]}, 3};
            if (span[0] < span[1]) {
                part = clipped(&part, rights[i % count]);
                part = clipped(&part, dvec3_scale(rights[(i + 1) % count], -1));
            }
            for (int k = 2; k < part.count; k++) {
                const facet piece = {{part.corners[0], part.corners[k - 1], part.corners[k]}};
                if (facet_area(&piece) > 1e-7)
                    g_array_append_val(strips[i % count], piece);
            }
        }
    }
    patch *patches = g_new(patch, (size_t)count);
    for (int i = 0; i < count; i++) {
        patches[i].count = strips[i]->len;
        patches[i].facets = (facet *)g_array_free(strips[i], false);
    }
    g_free(strips), g_free(rights);
    return patches;
}

/* The middle of its bounds, which the two halves of a cell share. */
static double middle_of(const facet *facet, int axis) {
    const double a = facet->corners[0].pixel[axis], b = facet->corners[1].pixel[axis],
                 c = facet->corners[2].pixel[axis];
    return (fmin(a, fmin(b, c)) + fmax(a, fmax(b, c))) / 2;
}

patch patch_halve(patch whole, int axis, patch *rest) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < whole.count; i++)
        low = fmin(low, middle_of(&whole.facets[i], axis)),
        high = fmax(high, middle_of(&whole.facets[i], axis));
    g_autofree facet *later = g_new(facet, whole.count);
    patch first = {whole.facets, 0};
    size_t later_count = 0;
    for (size_t i = 0; i < whole.count; i++)
        *(middle_of(&whole.facets[i], axis) < (low + high) / 2 ? &first.facets[first.count++]
                                                               : &later[later_count++]) = whole.facets[i];
    *rest = (patch){whole.facets + first.count, later_count};
    memcpy(rest->facets, later, later_count * sizeof *later);
    return first;
}
