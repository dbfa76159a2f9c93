/* Where a channel's light lands, as flat triangles that follow rig_trace() to about a tenth of a pixel. Views
 * are cut from it, and it answers the reverse question: which pixel lights this place? */
#pragma once

#include "common/error.h"
#include "master/room/rig.h"

typedef struct footprint {
    size_t vertex_count, triangle_count;
    double (*pixels)[2]; /* of each vertex: right and down from the picture's top left corner */
    dvec3 *points;       /* of each vertex, in the room */
    uint32_t *indices;   /* three to a triangle */
    int size[2];         /* of the picture */
    struct caster *caster;
} footprint;

typedef struct footprint_spot {
    double across, down; /* as rig_trace() takes them */
    dvec3 point;
} footprint_spot;

/* Gives a footprint to each channel that has none, so set a channel's to NULL after changing its geometry.
 * Fails, by name, for a channel that lights nothing. A rig from rig_read() is surveyed.
 */
bool rig_survey(rig *rig, error *error);

/* A surveyed copy, in which a channel may light nothing. */
rig rig_surveyed(const rig *source);

/* The lit place that is nearest to the middle of a channel's picture. */
footprint_spot footprint_middle(const rig *rig, const rig_channel *channel);

/* Of a triangle, in pixels. */
static inline double footprint_area(const footprint *footprint, const uint32_t corners[3]) {
    return signed_area(footprint->pixels[corners[0]], footprint->pixels[corners[1]],
                       footprint->pixels[corners[2]]);
}

/* The nearest lit place along a ray. O(log n). */
bool footprint_find(const footprint *footprint, dvec3 origin, dvec3 direction, footprint_spot *spot);

/* As the nominal eye sees it, on the first channel of a surveyed rig that lights that direction. */
bool footprint_find_any(const rig *rig, dvec3 direction, footprint_spot *spot);
