#include "master/compile/dents.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/space.h"

/* A normal implies a bulge: the other corners lie so far off its tangent plane. A true one is: */
#define PER_LEAF_BULGE 1.5 /* about what the vertex had among the model's own triangles, */
#define PER_ERROR 8        /* and more by the curve that was flattened, */
#define PER_LENGTH 0.02    /* and by the normal's rounding */

static double bulge_of(const int8_t normal[3], const dvec3 edges[2]) {
    const dvec3 along = {normal[0], normal[1], normal[2]};
    return MAX(fabs(dvec3_dot(along, edges[0])), fabs(dvec3_dot(along, edges[1]))) / 127;
}

static void edges_from(const scene_vertex *vertices, const uint32_t corners[3], int corner, dvec3 edges[2]) {
    for (int i = 0; i < 2; i++)
        edges[i] = dvec3_sub(dvec3_from_floats(vertices[corners[(corner + 1 + i) % 3]].position),
                             dvec3_from_floats(vertices[corners[corner]].position));
}

/* Another corner's normal if one will do, since a sliver's own may point anywhere. */
static void mend(scene_vertex *vertex, const scene_vertex *vertices, const uint32_t corners[3],
                 const dvec3 edges[2], double allowed_m) {
    const dvec3 own = dvec3_cross(edges[0], edges[1]);
    const dvec3 scaled = dvec3_scale(own, 127 / fmax(dvec3_length(own), 1e-30));
    memcpy(vertex->normal,
           (int8_t[]){(int8_t)lrint(scaled.x), (int8_t)lrint(scaled.y), (int8_t)lrint(scaled.z)}, 3);
    for (int k = 0; k < 3; k++) {
        const double bulge_m = bulge_of(vertices[corners[k]].normal, edges);
        if (bulge_m < allowed_m)
            allowed_m = bulge_m, memcpy(vertex->normal, vertices[corners[k]].normal, 3);
    }
}

static void mend_triangle(const scene_vertex *vertices, size_t count, const float *leaf_bulges, float error_m,
                          uint32_t *triangle, GArray *added) {
    const uint32_t corners[] = {triangle[0], triangle[1], triangle[2]};
    for (int k = 0; k < 3; k++) {
        dvec3 edges[2];
        edges_from(vertices, corners, k, edges);
        const double allowed_m = PER_LEAF_BULGE * leaf_bulges[corners[k]] + PER_ERROR * error_m +
                                 PER_LENGTH * MAX(dvec3_length(edges[0]), dvec3_length(edges[1]));
        scene_vertex vertex = vertices[corners[k]];
        if (bulge_of(vertex.normal, edges) <= allowed_m)
            continue;
        mend(&vertex, vertices, corners, edges, allowed_m);
        triangle[k] = (uint32_t)count + added->len;
        g_array_append_val(added, vertex);
    }
}

size_t dents_remove(scene_vertex **vertices, size_t vertex_count, const detail_tree *tree,
                    size_t leaf_index_count) {
    if (tree->index_count == leaf_index_count)
        return vertex_count;
    float *leaf_bulges = allocate(vertex_count, sizeof *leaf_bulges);
    for (const uint32_t *corners = tree->indices; corners < tree->indices + leaf_index_count; corners += 3) {
        for (int k = 0; k < 3; k++) {
            dvec3 edges[2];
            edges_from(*vertices, corners, k, edges);
            const float bulge_m = (float)bulge_of((*vertices)[corners[k]].normal, edges);
            leaf_bulges[corners[k]] = MAX(leaf_bulges[corners[k]], bulge_m);
        }
    }
    g_autoptr(GArray) added = g_array_new(false, false, sizeof(scene_vertex));
    for (const scene_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++)
        for (size_t i = 0; node->first_index >= leaf_index_count && i < node->index_count; i += 3)
            mend_triangle(*vertices, vertex_count, leaf_bulges, node->error_m,
                          tree->indices + node->first_index + i, added);
    free(leaf_bulges);
    if (added->len) {
        *vertices = reallocate(*vertices, vertex_count + added->len, sizeof(scene_vertex));
        memcpy(*vertices + vertex_count, added->data, added->len * sizeof(scene_vertex));
    }
    return vertex_count + added->len;
}
