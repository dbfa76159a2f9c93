#include "master/compile/normals.h"

#include <glib.h>
#include <meshoptimizer.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/space.h"
#include "master/import/model/fans.h"
#include "master/room/parallel.h"

#define BATCH 32768 /* triangles for a thread to take at once */

typedef struct face {
    float normal[3], area;
} face;

typedef struct shading {
    const model_mesh *mesh;
    const uint32_t *places;
    size_t triangle_count;
    face *faces;
    fans fans; /* unless the file gives every normal */
    int8_t (*normals)[3];
} shading;

static void find_faces(void *user, size_t batch) {
    const shading *shading = user;
    const model_mesh *mesh = shading->mesh;
    for (size_t i = batch * BATCH; i < MIN((batch + 1) * BATCH, shading->triangle_count); i++) {
        dvec3 corner[3];
        for (size_t k = 0; k < 3; k++)
            corner[k] = dvec3_from_floats(mesh->positions[mesh->indices[3 * i + k]]);
        const dvec3 normal = dvec3_cross(dvec3_sub(corner[1], corner[0]), dvec3_sub(corner[2], corner[0]));
        const double length = dvec3_length(normal);
        if (length > 0)
            dvec3_to_floats(dvec3_scale(normal, 1 / length), shading->faces[i].normal);
        shading->faces[i].area = (float)(length / 2);
    }
}

uint32_t *normals_find_places(const model_mesh *mesh, size_t *count) {
    /* Adding zero turns -0 into 0: a mirrored hull has both along its keel. */
    float(*positions)[3] = allocate(mesh->vertex_count, sizeof *positions);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (int k = 0; k < 3; k++)
            positions[i][k] = mesh->positions[i][k] + 0.0f;

    uint32_t *places = allocate(mesh->vertex_count, sizeof *places);
    *count = meshopt_generateVertexRemap(places, NULL, mesh->vertex_count, positions, mesh->vertex_count,
                                         sizeof *positions);
    free(positions);
    return places;
}

/* Weighted by area, so that a flat side stays flat beside a finely meshed bilge. */
static dvec3 smoothed(const fans *fans, const face *faces, uint32_t place, dvec3 own) {
    const uint32_t *run = &fans->start[place];
    if (run[1] - run[0] > FAN_LIMIT)
        return own;
    dvec3 sum = {0};
    for (uint32_t i = run[0]; i < run[1]; i++) {
        const face *other = &faces[fans->triangles[i]];
        const dvec3 normal = dvec3_from_floats(other->normal);
        const double cosine = dvec3_dot(normal, own);
        if (fabs(cosine) > CREASE_COSINE)
            sum = dvec3_add(sum, dvec3_scale(normal, copysign(other->area, cosine)));
    }
    return sum;
}

static bool usable(dvec3 normal) {
    return isnormal(dvec3_dot(normal, normal));
}

static dvec3 given_normal(const model_mesh *mesh, size_t corner) {
    return mesh->normals ? dvec3_from_floats(mesh->normals[mesh->indices[corner]]) : (dvec3){0};
}

static void find_normals(void *user, size_t batch) {
    const shading *shading = user;
    for (size_t i = 3 * batch * BATCH; i < 3 * MIN((batch + 1) * BATCH, shading->triangle_count); i++) {
        const dvec3 own = dvec3_from_floats(shading->faces[i / 3].normal);
        dvec3 normal = given_normal(shading->mesh, i);
        if (!usable(normal))
            normal =
                smoothed(&shading->fans, shading->faces, shading->places[shading->mesh->indices[i]], own);
        if (!usable(normal))
            normal = (dvec3){0, 0, 1};
        normal = dvec3_scale(normal, copysign(127 / dvec3_length(normal), dvec3_dot(normal, own)));
        shading->normals[i][0] = (int8_t)lrint(normal.x);
        shading->normals[i][1] = (int8_t)lrint(normal.y);
        shading->normals[i][2] = (int8_t)lrint(normal.z);
    }
}

int8_t (*normals_at_corners(const model_mesh *mesh, const uint32_t *places, size_t place_count))[3] {
    const size_t count = mesh->index_count / 3, batches = (count + BATCH - 1) / BATCH;
    shading shading = {mesh, places, count, allocate(count, sizeof(face)),
                       .normals = allocate(mesh->index_count, sizeof *shading.normals)};
    size_t given = 0;
    while (given < mesh->index_count && usable(given_normal(mesh, given)))
        given++;
    if (given < mesh->index_count)
        shading.fans = fans_make(mesh->indices, mesh->index_count, places, place_count);
    parallel_for(batches, find_faces, &shading);
    parallel_for(batches, find_normals, &shading);
    fans_clear(&shading.fans), free(shading.faces);
    return shading.normals;
}
